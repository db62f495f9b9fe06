//! Numbers footnotes in the order of their use and moves them to the end, in Astro's markup.

use foldhash::HashMap;
use pulldown_cmark::{Event, Tag, TagEnd};

const OPENING: &str = "<section data-footnotes class=\"footnotes\">\
                       <h2 class=\"sr-only\" id=\"footnote-label\">Footnotes</h2>\n<ol>\n";

pub(super) fn move_to_end(events: Vec<Event<'_>>) -> Vec<Event<'_>> {
    let mut footnotes = Footnotes::default();
    let text = footnotes.take_definitions(events);
    let mut output = footnotes.link_references(text);

    // A footnote may use another, so the list grows while it is read.
    let mut bodies = Vec::new();
    while let Some(id) = footnotes.order.get(bodies.len()) {
        let body = footnotes.definitions.remove(id).unwrap_or_default();
        bodies.push(footnotes.link_references(body));
    }
    if bodies.is_empty() {
        return output;
    }

    output.push(Event::Html(OPENING.into()));
    for (id, mut body) in footnotes.order.iter().zip(bodies) {
        let links = footnotes.usage[id].links_back(id);
        match body.last() {
            Some(Event::End(TagEnd::Paragraph)) => body.insert(body.len() - 1, Event::Html(format!(" {links}").into())),
            _ => body.push(Event::Html(format!("{links}\n").into())),
        }
        output.push(Event::Html(format!("<li id=\"user-content-fn-{id}\">\n").into()));
        output.extend(body);
        output.push(Event::Html("</li>\n".into()));
    }
    output.push(Event::Html("</ol>\n</section>\n".into()));
    output
}

#[derive(Default)]
struct Footnotes<'a> {
    definitions: HashMap<String, Vec<Event<'a>>>,
    usage: HashMap<String, Usage>,
    /// The ids of the footnotes that are used, in the order of their numbers.
    order: Vec<String>,
}

impl<'a> Footnotes<'a> {
    /// Returns the events that belong to no footnote. Of two definitions of a label, the first counts.
    fn take_definitions(&mut self, events: Vec<Event<'a>>) -> Vec<Event<'a>> {
        let mut current = Vec::new();
        let mut enclosing = Vec::new();
        for event in events {
            match event {
                Event::Start(Tag::FootnoteDefinition(label)) => {
                    enclosing.push((id_of(&label), std::mem::take(&mut current)));
                }
                Event::End(TagEnd::FootnoteDefinition) => {
                    if let Some((id, outer)) = enclosing.pop() {
                        let body = std::mem::replace(&mut current, outer);
                        self.definitions.entry(id).or_insert(body);
                    }
                }
                event => current.push(event),
            }
        }
        current
    }

    fn link_references(&mut self, mut events: Vec<Event<'a>>) -> Vec<Event<'a>> {
        for event in &mut events {
            let Event::FootnoteReference(label) = event else { continue };
            let id = id_of(label);
            let usage = self.usage.entry(id.clone()).or_insert_with(|| {
                self.order.push(id.clone());
                Usage { number: self.order.len(), count: 0 }
            });
            usage.count += 1;
            let (number, suffix) = (usage.number, suffix(usage.count));
            let link = format!(
                "<sup><a href=\"#user-content-fn-{id}\" id=\"user-content-fnref-{id}{suffix}\" \
                 data-footnote-ref aria-describedby=\"footnote-label\">{number}</a></sup>"
            );
            // pulldown-cmark escapes inline HTML in an image's `alt`.
            *event = Event::InlineHtml(link.into());
        }
        events
    }
}

struct Usage {
    number: usize,
    /// How many references there are to the footnote.
    count: usize,
}

impl Usage {
    fn links_back(&self, id: &str) -> String {
        let mut links = Vec::new();
        for nth in 1..=self.count {
            let (number, suffix) = (self.number, suffix(nth));
            let mark = if nth > 1 { format!("<sup>{nth}</sup>") } else { String::new() };
            links.push(format!(
                "<a href=\"#user-content-fnref-{id}{suffix}\" data-footnote-backref=\"\" \
                 aria-label=\"Back to reference {number}{suffix}\" class=\"data-footnote-backref\">↩{mark}</a>"
            ));
        }
        links.join(" ")
    }
}

/// The id suffix for the `nth` reference to one footnote. The first has none.
fn suffix(nth: usize) -> String {
    if nth > 1 { format!("-{nth}") } else { String::new() }
}

/// A label in lower case and percent-encoded, so that it is safe in an attribute.
fn id_of(label: &str) -> String {
    let mut id = String::new();
    // Labels match by Unicode case folding, under which `ß` is `ss`.
    for byte in label.to_lowercase().to_uppercase().to_lowercase().bytes() {
        if byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) {
            id.push(byte.into());
        } else {
            id += &format!("%{byte:02X}");
        }
    }
    id
}
