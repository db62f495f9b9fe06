//! Finds the addresses that GitHub Flavored Markdown links without any markup: `https://…`,
//! `www.…` and e-mail addresses.

use std::ops::Range;

/// No domain or e-mail address is longer. The limit keeps the search linear.
const MAX_NAME: usize = 255;

pub(super) struct BareLink {
    pub(super) range: Range<usize>,
    /// What goes before the text to make it a link's target.
    pub(super) prefix: &'static str,
}

/// The links in a run of text, in order.
pub(super) fn find_all(text: &str) -> Vec<BareLink> {
    let mut links = Vec::new();
    let mut at = 0;
    while at < text.len() {
        let web = || web_address(text, at, |letter| letter == '<');
        match email_address(text, at).or_else(web) {
            Some(link) => {
                at = link.range.end;
                links.push(link);
            }
            None => at += 1,
        }
    }
    links
}

/// The web address that starts at `start`. It ends at white space, or where `is_end` says.
pub(super) fn web_address(text: &str, start: usize, is_end: fn(char) -> bool) -> Option<BareLink> {
    let rest = text.get(start..)?;
    let starts_with = |head: &str| rest.get(..head.len()).is_some_and(|found| found.eq_ignore_ascii_case(head));
    let head = ["https://", "http://", "www."].into_iter().find(|head| starts_with(head))?;
    if text[..start].ends_with(|before: char| before.is_ascii_alphabetic()) || !has_domain(&rest[head.len()..]) {
        return None;
    }
    let mut end = rest.len();
    for (at, letter) in rest.char_indices() {
        let closes_link_text = rest[at..].starts_with("](") || rest[at..].starts_with("][");
        if letter.is_whitespace() || is_end(letter) || closes_link_text {
            end = at;
            break;
        }
    }
    let length = without_trailing_punctuation(&rest[..end]).len();
    Some(BareLink { range: start..start + length, prefix: if head == "www." { "http://" } else { "" } })
}

/// Whether `text` starts with a domain. Its last two parts may hold no underscore.
fn has_domain(text: &str) -> bool {
    let text = &text[..text.floor_char_boundary(MAX_NAME)];
    let end = text.find(|letter: char| !letter.is_alphanumeric() && !"-_.".contains(letter));
    let domain = text[..end.unwrap_or(text.len())].trim_end_matches(['.', '_']);
    domain.starts_with(char::is_alphanumeric) && !domain.rsplit('.').take(2).any(|part| part.contains('_'))
}

/// Leaves out what belongs to the sentence: punctuation, an entity and unopened parentheses.
fn without_trailing_punctuation(mut address: &str) -> &str {
    let mut unopened = address.matches(')').count().saturating_sub(address.matches('(').count());
    loop {
        if let Some(rest) = address.strip_suffix(')').filter(|_| unopened > 0) {
            unopened -= 1;
            address = rest;
        } else if let Some(rest) = address.strip_suffix(';') {
            let before_name = rest.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
            address = before_name.strip_suffix('&').unwrap_or(rest);
        } else if let Some(rest) = address.strip_suffix(['!', '"', '\'', '*', ',', '.', ':', '?', '_', '~', ']']) {
            address = rest;
        } else {
            return address;
        }
    }
}

fn email_address(text: &str, start: usize) -> Option<BareLink> {
    let is_name = |letter: char| letter.is_ascii_alphanumeric() || "+-._".contains(letter);
    let rest = text.get(start..)?;
    if text[..start].ends_with(|before| is_name(before) || before == '/') {
        return None;
    }
    let rest = &rest[..rest.floor_char_boundary(MAX_NAME)];
    let after_name = rest.trim_start_matches(is_name);
    let host = after_name.strip_prefix('@').filter(|_| after_name.len() < rest.len())?;
    let end = host.find(|letter| !is_name(letter) || letter == '+').unwrap_or(host.len());
    let domain = host[..end].split("..").next()?.trim_end_matches('.');
    let is_valid = domain.contains('.') && domain.ends_with(|last: char| last.is_ascii_alphabetic());
    is_valid.then(|| BareLink { range: start..start + rest.len() - host.len() + domain.len(), prefix: "mailto:" })
}
