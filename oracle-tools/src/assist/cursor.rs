//! Making a text that is being typed parse, with a marker in place of the word at the cursor.
//!
//! This only guesses at the punctuation that the line lacks. The real parser then says what the marker is.

use oracle_syntax::{Format, Kind, Tree, frontmatter};
use std::ops::Range;

pub(super) const MARKER: &str = "oracle0cursor0";

/// How many other broken lines are left out, to get at the keys around the cursor.
const MAX_BLANKED_LINES: usize = 4;

/// The word at the cursor.
pub(super) struct Word {
    /// Without its quotes.
    pub range: Range<usize>,
    pub quote: Option<char>,
    pub is_quote_closed: bool,
    /// Whether a colon follows it already.
    pub has_colon: bool,
    is_after_colon: bool,
    /// What would close the brackets that are open on its line, innermost first.
    closers: String,
}

impl Word {
    /// None in a comment, or just after a closing quote or bracket.
    pub fn at(text: &str, offset: usize, format: Format) -> Option<Self> {
        let line_start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
        let (mut start, mut quote, mut is_after_colon, mut closers) = (line_start, None, false, Vec::new());
        let (mut is_over, mut is_escaped) = (false, false);
        for (at, letter) in text[line_start..offset].char_indices().map(|(at, letter)| (line_start + at, letter)) {
            let (is_fresh, next) = (at == start, at + letter.len_utf8());
            let in_flow = !closers.is_empty() || is_over || matches!(format, Format::Json);
            let before_space = next < offset && text[next..].starts_with([' ', '\t']);
            match letter {
                _ if is_escaped => is_escaped = false,
                '\\' if quote == Some('"') => is_escaped = true,
                _ if quote == Some(letter) => (quote, is_over) = (None, true),
                _ if quote.is_some() => {}
                '#' if is_fresh || text[..at].ends_with([' ', '\t']) => return None,
                ' ' | '\t' if is_fresh => start = next,
                '-' if is_fresh && before_space && !is_after_colon => start = next,
                '"' | '\'' if is_fresh => (quote, start) = (Some(letter), next),
                '[' | '{' if is_fresh => {
                    closers.push(if letter == '[' { ']' } else { '}' });
                    (start, is_after_colon) = (next, false);
                }
                ']' | '}' if in_flow => {
                    closers.pop();
                    is_over = true;
                }
                ',' if in_flow => (start, is_after_colon, is_over) = (next, false, false),
                ':' if before_space || is_over => (start, is_after_colon, is_over) = (next, true, false),
                _ => {}
            }
        }
        let rest = text[offset..].split('\n').next().unwrap_or_default();
        let closing = quote.and_then(|quote| rest.find(quote));
        let is_in_word = |letter: char| letter.is_alphanumeric() || "_-./$@".contains(letter);
        let end = offset + closing.unwrap_or(rest.len() - rest.trim_start_matches(is_in_word).len());
        let has_colon = text[end + usize::from(closing.is_some())..].trim_start_matches(' ').starts_with(':');
        let closers = closers.into_iter().rev().collect();
        let is_quote_closed = closing.is_some();
        (!is_over).then_some(Self { range: start..end, quote, is_quote_closed, has_colon, is_after_colon, closers })
    }

    /// `text` with the marker for this word, repaired so that as much of it parses as can.
    pub fn marked(&self, text: &str, format: Format) -> Option<String> {
        let start = self.range.start - usize::from(self.quote.is_some());
        let end = self.range.end + usize::from(self.is_quote_closed);
        let (rest, later) = text[end..].split_at(text[end..].find('\n').unwrap_or(text.len() - end));
        let mut later = later.to_owned();
        if let Format::Page(_) = format {
            match frontmatter::split(0, text) {
                Ok((block, _)) if !block.contains(&start) => return None,
                Ok((block, _)) => later = format!("{}---\n", text.get(end + rest.len()..block.end)?),
                Err(_) if text[..start].trim_start().starts_with("---\n") => later = "\n---\n".to_owned(),
                Err(_) => return None,
            }
        }

        let as_value = format!("\"{MARKER}\"");
        let as_key = format!("{as_value}: null");
        let forms = if self.is_after_colon || self.has_colon { vec![as_value] } else { vec![as_key, as_value] };
        let closed = |more: &str| format!("{}{more}", self.closers);
        let endings = [rest.to_owned(), format!(",{rest}"), closed(""), closed(","), closed("]"), closed("}")];
        let mut attempts = Vec::new();
        for ending in &endings {
            attempts.extend(forms.iter().map(|form| [form, ending.as_str()].concat()));
        }

        // The line above may lack its comma.
        if let Format::Json = format {
            attempts.extend(attempts.clone().into_iter().map(|line| format!(",{line}")));
        }

        let (mut head, mut partly) = (text[..start].to_owned(), None);
        for _ in 0..=MAX_BLANKED_LINES {
            let mut broken = None;
            for line in &attempts {
                let whole = [&head, line, later.as_str()].concat();
                let (document, error) = oracle_syntax::parse_partial(format, 0, &whole);
                let is_marked = has_marker(&document.tree);
                let Some(at) = error.map(|error| error.span.start as usize) else {
                    if is_marked {
                        return Some(whole);
                    }
                    continue;
                };
                // An error after the line is counted from the end, since the lines that are tried differ in length.
                let own_line = head.rfind('\n').map_or(0, |at| at + 1)..=head.len() + line.len();
                if !own_line.contains(&at) && (is_marked || at < head.len()) {
                    broken = broken.or(Some((at < head.len(), at, whole.len() - at)));
                }
                if is_marked && partly.is_none() {
                    partly = Some(whole);
                }
            }
            match broken {
                Some((true, at, _)) => blank_line(&mut head, at),
                Some((false, _, from_end)) => {
                    let at = later.len().saturating_sub(from_end);
                    blank_line(&mut later, at);
                }
                // A key that lacks its colon runs on into the next line, which then has the error.
                None => match head.rfind('\n').map(|end| head[..end].trim_end()) {
                    Some(above) if partly.is_none() && !above.rsplit('\n').next()?.contains([':', '-']) => {
                        let at = above.len();
                        blank_line(&mut head, at);
                    }
                    _ => break,
                },
            }
        }
        partly
    }
}

fn blank_line(text: &mut String, at: usize) {
    let at = text.floor_char_boundary(at);
    let start = text[..at].rfind('\n').map_or(0, |at| at + 1);
    let end = text[at..].find('\n').map_or(text.len(), |length| at + length);
    text.replace_range(start..end, &" ".repeat(end - start));
}

fn has_marker(tree: &Tree) -> bool {
    match &tree.kind {
        Kind::List(elements) => elements.iter().any(has_marker),
        Kind::Map(entries) => entries.iter().any(|entry| entry.key == MARKER || has_marker(&entry.value)),
        _ => tree.text() == Some(MARKER),
    }
}
