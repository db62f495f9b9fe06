//! Why YAML did not parse, in its author's terms. A parser often stops a line after the mistake.

use crate::problem::{Code, Problem};
use crate::tree::too_deep;
use oracle_schema::model::Span;
use std::ops::Range;

/// The problem in the YAML at `text[block]`, where the parser stopped `at` an offset for a `reason`.
pub(super) fn explain(file: u32, text: &str, block: Range<usize>, at: usize, reason: &str) -> Problem {
    let point = |at: usize| Span::new(file, at..at);
    if reason.contains("recursion limit") {
        return too_deep(point(at));
    }
    let lines_from = |start: usize| {
        text[start..block.end].split('\n').scan(start, |next, line| {
            let start = std::mem::replace(next, *next + line.len() + 1);
            Some((start, line))
        })
    };
    let is_marker = |line: &str| ["<<<<<<< ", ">>>>>>> "].iter().any(|marker| line.starts_with(marker));
    if let Some((start, _)) = lines_from(block.start).find(|(_, line)| is_marker(line)) {
        return Problem::new(Code::Syntax, point(start), "this is the marker of a merge conflict")
            .help("resolve the conflict");
    }

    if text[at..].starts_with("```") {
        return Problem::new(Code::Syntax, point(at), "this is the fence of a Markdown code block")
            .help("remove it, and the one that closes the block");
    }

    let start_of_line = |at: usize| text[..at].rfind('\n').map_or(0, |line_break| line_break + 1).max(block.start);
    let line_at = |start: usize| lines_from(start).next().unwrap_or_default();
    let (start, line) = line_at(start_of_line(at));
    let tabbed = lines_from(start)
        .take(if reason.contains("tab") { usize::MAX } else { 1 })
        .find(|(_, line)| line.trim_start_matches(' ').starts_with('\t') && !line.trim().is_empty());
    if let Some((start, line)) = tabbed.filter(|_| !reason.contains("flow")) {
        return tab(point(start + line.len() - line.trim_start().len()));
    }

    let is_about_keys = reason.contains("mapping values") || reason.contains("simple key");
    let previous = line_at(start_of_line(text[..start].trim_end().len()));
    let colon =
        [previous, (start, line)].into_iter().find_map(|(start, line)| Some(start + colon_without_space(line)?));
    if let Some(colon) = colon.filter(|_| is_about_keys) {
        return Problem::new(Code::Syntax, point(colon), "this colon has no space after it")
            .help("write `key: value`, with an ordinary space");
    }
    Problem::new(Code::Syntax, point(at), format!("invalid YAML: {reason}"))
        .maybe_help(help(line, reason).map(str::to_owned))
}

pub(super) fn tab(span: Span) -> Problem {
    Problem::new(Code::Syntax, span, "this line is indented with a tab, which YAML does not allow")
        .help("indent with spaces")
}

/// YAML takes the start of `&copy; 2024` for an anchor, and drops it from the text.
pub(super) fn refuse_entity(anchored: &str, span: Span) -> Result<(), Problem> {
    let name = anchored.strip_prefix('&').and_then(|rest| rest.split(char::is_whitespace).next());
    if name.is_some_and(|name| name.contains(';')) {
        return Err(Problem::new(Code::Syntax, span, "this `&` starts a YAML anchor, and not text")
            .help("put text that starts with punctuation in quotes"));
    }
    Ok(())
}

/// Where the colon of `key:value` is.
fn colon_without_space(line: &str) -> Option<usize> {
    let (key, value) = line.split_once(':')?;
    let is_word = key
        .trim_start_matches([' ', '-'])
        .trim_start()
        .chars()
        .all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-'));
    let lacks_space = value.starts_with(|first| !matches!(first, ' ' | '\t' | '/')) && !value.contains(": ");
    (is_word && lacks_space && !value.ends_with(':')).then_some(key.len())
}

fn help(line: &str, reason: &str) -> Option<&'static str> {
    let value = line.split_once(": ").map(|(_, value)| value).or_else(|| line.trim_start().strip_prefix("- "));
    Some(match value.unwrap_or_default().trim() {
        _ if reason.contains("escape") => "in double quotes `\\` starts an escape; in single quotes it is itself",
        _ if reason.contains("trailing content") => {
            "a quote inside quotes is `''` in single ones, `\\\"` in double ones"
        }
        _ if reason.contains("quoted scalar") => "close the quote, or indent the lines that continue the text",
        _ if reason.contains("flow") => "close the bracket, separate values with commas, and indent the lines inside",
        value if value.starts_with(['@', '`', '%', '*', '&', '[', '{', '>', '|', '-', '?', ',']) => {
            "put text that starts with punctuation in quotes"
        }
        value if value.contains(": ") || value.ends_with(':') => "put text that holds `: ` or ends with `:` in quotes",
        _ if reason.contains("simple key") => "a line of a mapping is `key: value`; indent text that continues a value",
        _ if reason.contains("block") || reason.contains("mapping values") => {
            "indent this line as far as the others of its mapping or list"
        }
        _ => return None,
    })
}
