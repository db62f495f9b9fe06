//! Finds where YAML values end. The parser's spans often include the white space and comments that follow.

use saphyr_parser::ScalarStyle;
use std::ops::Range;

const BLANKS: [char; 4] = [' ', '\t', '\r', '\n'];

/// The end of the scalar at `range`, which may start with an anchor or a tag.
pub(super) fn scalar(text: &str, range: Range<usize>, style: ScalarStyle) -> usize {
    match style {
        ScalarStyle::Plain => range.end,
        ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => quoted(&text[..range.end], range.start),
        ScalarStyle::Literal | ScalarStyle::Folded => range.start + text[range].trim_end_matches(BLANKS).len(),
    }
}

/// The offset after the closing quote of the scalar at `start`.
fn quoted(text: &str, start: usize) -> usize {
    let mut at = start;
    while text[at..].starts_with(['&', '!']) {
        let length = text[at..].find(BLANKS).unwrap_or(text.len() - at);
        at = next_token(text, at + length);
    }
    let Some((&quote, mut rest)) = text.as_bytes()[at..].split_first() else { return at };
    loop {
        rest = match (quote, rest) {
            (b'"', [b'\\', _, after @ ..]) | (b'\'', [b'\'', b'\'', after @ ..]) => after,
            (_, [byte, after @ ..]) if *byte == quote => return text.len() - after.len(),
            (_, [_, after @ ..]) => after,
            (_, []) => return text.len(),
        };
    }
}

/// The offset after a collection's closing bracket, given the range of its end event.
/// Returns `None` for a collection without brackets.
pub(super) fn bracket(text: &str, event: Range<usize>) -> Option<usize> {
    if event.is_empty() {
        return None;
    }
    // For `{ a: 1, }` the parser points at the comma.
    let at = next_token(text, after(text, event.start, ','));
    text[at..].starts_with([']', '}']).then_some(at + 1)
}

/// The offset after `sign` if that is the next token from `at`, or else `at`.
pub(super) fn after(text: &str, at: usize, sign: char) -> usize {
    let next = next_token(text, at);
    if text[next..].starts_with(sign) { next + 1 } else { at }
}

/// Skips white space and comments from `at`.
fn next_token(text: &str, at: usize) -> usize {
    let mut rest = text[at..].trim_start_matches(BLANKS);
    while rest.starts_with('#') {
        rest = rest.trim_start_matches(|letter| letter != '\n').trim_start_matches(BLANKS);
    }
    text.len() - rest.len()
}
