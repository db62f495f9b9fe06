//! Users' text in Markdown, where it must stay text.

use oracle_core::Location;

const MAX_VALUE_LENGTH: usize = 80;

pub(super) fn text(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        if "\\`*_[]<>&#|~$".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(if letter.is_control() { ' ' } else { letter });
    }
    escaped
}

/// A schema's comment. Its paragraphs and its `code` are kept.
pub(super) fn comment(comment: &str) -> String {
    let paragraph = |paragraph: &str| {
        if paragraph.matches('`').count() % 2 == 1 {
            return text(paragraph);
        }
        let parts = paragraph.split('`').enumerate();
        parts.map(|(position, part)| if position % 2 == 1 { code(part) } else { text(part) }).collect()
    };
    let lines: Vec<_> = comment.trim().lines().map(str::trim).collect();
    lines.split(|line| line.is_empty()).map(|lines| paragraph(&lines.join(" "))).collect::<Vec<_>>().join("\n\n")
}

pub(super) fn code(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest_run + 1), if longest_run > 0 || text.is_empty() { " " } else { "" });
    format!("{fence}{space}{text}{space}{fence}")
}

/// A value on one short line.
pub(super) fn short(value: &serde_json::Value) -> String {
    let text = value.as_str().filter(|text| !text.is_empty()).map_or_else(|| value.to_string(), str::to_owned);
    let text = text.replace(char::is_control, " ");
    match text.char_indices().nth(MAX_VALUE_LENGTH) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}

pub(super) fn place(at: &Location) -> String {
    text(&format!("{}:{}", at.file(), at.line()))
}
