//! Renders HTML that cannot run anything.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::stripped::Stripped;

const SAFE_SCHEMES: [&str; 4] = ["http", "https", "mailto", "tel"];

pub(super) fn inert_html(page: &Stripped) -> String {
    let mut open_targets_are_safe = Vec::new();
    let events = page.events().map(|(event, _)| event);
    let events = events.filter(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            let safe = is_safe(dest_url);
            open_targets_are_safe.push(safe);
            safe
        }
        Event::End(TagEnd::Link | TagEnd::Image) => open_targets_are_safe.pop() == Some(true),
        _ => true,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// Lists what is allowed, because browsers read a scheme through tabs and control characters.
fn is_safe(target: &str) -> bool {
    match target.split_once(':') {
        Some((scheme, _)) if !scheme.contains(['/', '?', '#']) => {
            SAFE_SCHEMES.iter().any(|safe| scheme.eq_ignore_ascii_case(safe))
        }
        _ => true,
    }
}
