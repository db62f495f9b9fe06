//! Renders HTML that cannot run anything.

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::stripped::{Stripped, Token};
use super::{autolink, footnotes};

const SAFE_SCHEMES: [&str; 4] = ["http", "https", "mailto", "tel"];

pub(super) fn inert_html(page: &Stripped) -> String {
    let mut events = link_bare_addresses(page.tokens());
    remove_unsafe_targets(&mut events);
    mark_task_lists(&mut events);
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, footnotes::move_to_end(events).into_iter());
    html
}

fn link_bare_addresses<'a>(tokens: impl Iterator<Item = Token<'a>>) -> Vec<Event<'a>> {
    let mut events = Vec::new();
    // The parser splits text at escapes and at signs that might have been markup.
    let mut run = String::new();
    let mut link_or_code_depth = 0;
    for Token { event, is_value, .. } in tokens {
        match &event {
            Event::Text(text) if link_or_code_depth == 0 && !is_value => {
                run.push_str(text);
                continue;
            }
            Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::CodeBlock(_)) => link_or_code_depth += 1,
            Event::End(TagEnd::Link | TagEnd::Image | TagEnd::CodeBlock) => link_or_code_depth -= 1,
            _ => {}
        }
        push_linked(&std::mem::take(&mut run), &mut events);
        events.push(event);
    }
    events
}

fn push_linked(text: &str, events: &mut Vec<Event>) {
    let mut copied = 0;
    for link in autolink::find_all(text) {
        let address = &text[link.range.clone()];
        let dest_url = format!("{}{address}", link.prefix).into();
        events.extend([
            Event::Text(text[copied..link.range.start].to_owned().into()),
            Event::Start(Tag::Link { link_type: LinkType::Autolink, dest_url, title: "".into(), id: "".into() }),
            Event::Text(address.to_owned().into()),
            Event::End(TagEnd::Link),
        ]);
        copied = link.range.end;
    }
    if copied < text.len() {
        events.push(Event::Text(text[copied..].to_owned().into()));
    }
}

/// Leaves only the text of a link or an image whose target could run something.
fn remove_unsafe_targets(events: &mut Vec<Event>) {
    let mut open_targets_are_safe = Vec::new();
    events.retain(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            let safe = is_safe(dest_url);
            open_targets_are_safe.push(safe);
            safe
        }
        Event::End(TagEnd::Link | TagEnd::Image) => open_targets_are_safe.pop() == Some(true),
        _ => true,
    });
}

/// Uses an allowlist, because browsers ignore tabs and control characters in a scheme.
fn is_safe(target: &str) -> bool {
    match target.split_once(':') {
        Some((scheme, _)) if !scheme.contains(['/', '?', '#']) => {
            SAFE_SCHEMES.iter().any(|safe| scheme.eq_ignore_ascii_case(safe))
        }
        _ => true,
    }
}

/// Writes checkboxes as Astro does, with its classes on their items and lists.
fn mark_task_lists(events: &mut [Event]) {
    let mut open_lists = Vec::new();
    let mut item = 0;
    for position in 0..events.len() {
        match events[position] {
            Event::Start(Tag::List(first_number)) => open_lists.push((position, first_number)),
            Event::End(TagEnd::List(_)) => _ = open_lists.pop(),
            Event::Start(Tag::Item) => item = position,
            Event::TaskListMarker(is_done) => {
                let checked = if is_done { " checked" } else { "" };
                events[position] = Event::Html(format!("<input type=\"checkbox\"{checked} disabled> ").into());
                events[item] = Event::Html("<li class=\"task-list-item\">".into());
                if let Some(&(list, first_number)) = open_lists.last() {
                    let tag = match first_number {
                        None => "ul".to_owned(),
                        Some(1) => "ol".to_owned(),
                        Some(number) => format!("ol start=\"{number}\""),
                    };
                    events[list] = Event::Html(format!("<{tag} class=\"contains-task-list\">\n").into());
                }
            }
            _ => {}
        }
    }
}
