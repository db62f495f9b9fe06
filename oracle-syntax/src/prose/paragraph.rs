//! Picks the paragraph that serves as a summary.

use pulldown_cmark::{Event, TagEnd};

use super::elements::Context;
use super::stripped::{Stripped, Token};

/// The text, and the offset in the Markdown at which it ends.
pub(super) fn first(page: &Stripped) -> (String, usize) {
    let mut first_inside = None;
    let mut text = String::new();
    // One word outside every element is enough to put the paragraph outside.
    let mut best_context = Context::Hidden;
    let mut item_or_quote_depth = 0;
    let mut hidden_depth = 0;
    for Token { event, context, end, .. } in page.tokens() {
        let (tag, step) = match event {
            Event::Start(tag) => (tag.to_end(), 1),
            Event::End(tag) => (tag, -1),
            _ if hidden_depth > 0 || context == Context::Hidden => continue,
            Event::Text(words) | Event::Code(words) => {
                if !words.trim().is_empty() {
                    best_context = best_context.min(context);
                }
                text.push_str(&words);
                continue;
            }
            Event::FootnoteReference(_) | Event::TaskListMarker(_) => continue,
            Event::Rule => (TagEnd::Paragraph, 0),
            _ => {
                text.push(' ');
                continue;
            }
        };
        if hides_text(tag) {
            hidden_depth += step;
        }
        if is_inline(tag) {
            continue;
        }
        // Any block boundary ends the text, since tight list items have no paragraph events.
        if best_context == Context::Outside && item_or_quote_depth == 0 {
            return (single_spaced(&text), end);
        } else if best_context != Context::Hidden {
            first_inside.get_or_insert_with(|| (single_spaced(&text), end));
        }
        text.clear();
        best_context = Context::Hidden;
        if matches!(tag, TagEnd::Item | TagEnd::BlockQuote(_)) {
            item_or_quote_depth += step;
        }
    }
    first_inside.unwrap_or((String::new(), usize::MAX))
}

fn hides_text(tag: TagEnd) -> bool {
    use TagEnd::{CodeBlock, FootnoteDefinition, Heading, HtmlBlock, Image, Table};
    matches!(tag, Image | Heading(_) | CodeBlock | HtmlBlock | Table | FootnoteDefinition)
}

fn is_inline(tag: TagEnd) -> bool {
    matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image)
}

fn single_spaced(text: &str) -> String {
    let words: Vec<_> = text.trim().split_ascii_whitespace().collect();
    words.join(" ")
}
