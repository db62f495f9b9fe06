//! Authors' text as doc comments that stay text: no code, links, HTML or doctests.

use proc_macro2::TokenStream;
use quote::quote;

/// `text` as doc attributes, a line for each paragraph, or `fallback` if it is empty.
pub(super) fn attributes(text: &str, fallback: &str) -> TokenStream {
    let mut lines = Vec::new();
    let all: Vec<_> = text.lines().collect();
    for paragraph in all.split(|line| line.trim().is_empty()).filter(|paragraph| !paragraph.is_empty()) {
        if !lines.is_empty() {
            lines.push(String::new());
        }
        lines.push(format!(" {}", escaped(&paragraph.join(" "))));
    }
    if lines.is_empty() {
        lines.push(format!(" {fallback}"));
    }
    quote!(#(#[doc = #lines])*)
}

/// `text` on one line, with all that Markdown could take for markup escaped.
pub(super) fn escaped(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split(|letter: char| letter.is_whitespace() || letter.is_control()).filter(|word| !word.is_empty())
    {
        let is_first = line.is_empty();
        if !is_first {
            line.push(' ');
        }
        for (at, letter) in word.char_indices() {
            let (before, after) = (&word[..at], &word[at + letter.len_utf8()..]);
            let is_markup = match letter {
                '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '&' | '~' | '|' => true,
                '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
                ':' => after.starts_with("//") || is_first && at == 0,
                '#' | '-' | '+' | '=' => is_first && at == 0,
                '.' | ')' => is_first && after.is_empty() && before.bytes().all(|digit| digit.is_ascii_digit()),
                _ => false,
            };
            // rustc refuses the characters that change the direction of text.
            let is_directional = matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
            if is_markup {
                line.push('\\');
            }
            if !is_directional {
                line.push(letter);
            }
        }
    }
    line
}
