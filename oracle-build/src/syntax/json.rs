//! JSON. serde_json decides whether the text is valid; this adds the positions, and keeps the
//! numbers' text and repeated keys, all of which it would drop.

use super::{Entry, Kind, NESTING_LIMIT, Tree, too_deep};
use crate::diagnostic::{Code, Problem};
use oracle_schema::model::Span;
use serde::de::IgnoredAny;
use std::borrow::Cow;

pub(crate) fn parse(file: u32, text: &str) -> Result<Tree<'_>, Problem> {
    match serde_json::from_str::<IgnoredAny>(text) {
        Ok(_) => Reader { file, text, at: 0 }.tree(0),
        Err(error) => {
            let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let at = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
            let help = match text[at..].chars().next() {
                Some('/') => Some("JSON has no comments; a YAML file does"),
                Some('}' | ']') if text[..at].trim_end().ends_with(',') => Some("remove the comma before this"),
                Some('\'' | '“' | '”') => Some("JSON's text stands in straight double quotes"),
                Some('`') => Some("remove the fences of the Markdown code block"),
                Some('N' | 'I') => Some("JSON has no `NaN`, `Infinity` or `None`; write `null`, or put it in quotes"),
                _ => None,
            };
            Err(invalid(Span::new(file, at..at), &error).maybe_help(help.map(str::to_owned)))
        }
    }
}

fn invalid(span: Span, error: &serde_json::Error) -> Problem {
    let reason = error.to_string();
    Problem::new(Code::Syntax, span, format!("invalid JSON: {}", reason.split(" at line ").next().unwrap_or_default()))
}

/// Walks text that is known to be valid.
struct Reader<'a> {
    file: u32,
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    fn tree(&mut self, depth: usize) -> Result<Tree<'a>, Problem> {
        let (token, span) = self.token();
        match token {
            "{" | "[" if depth >= NESTING_LIMIT => Err(too_deep(span)),
            "[" => {
                let mut elements = Vec::new();
                while !self.closes() {
                    elements.push(self.tree(depth + 1)?);
                }
                Ok(Tree::list(span, elements))
            }
            "{" => {
                let mut entries = Vec::new();
                while !self.closes() {
                    let (key, key_span) = self.token();
                    entries.push(Entry::new(unquote(key, key_span)?, key_span, self.tree(depth + 1)?));
                }
                Ok(Tree::map(span, entries))
            }
            "null" => Ok(Tree { span, kind: Kind::Null }),
            _ if token.starts_with('"') => Ok(Tree::quoted(span, unquote(token, span)?)),
            _ => Ok(Tree { span, kind: Kind::Plain(token.into()) }),
        }
    }

    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start_matches([' ', '\t', '\n', ',', ':']);
        self.at = self.text.len() - rest.len();
        rest
    }

    fn closes(&mut self) -> bool {
        let closes = self.rest().starts_with([']', '}']);
        self.at += usize::from(closes);
        closes
    }

    fn token(&mut self) -> (&'a str, Span) {
        let rest = self.rest();
        let length = match rest.as_bytes() {
            [b'{' | b'[', ..] => 1,
            bytes @ [b'"', ..] => {
                let mut at = 1;
                while bytes[at] != b'"' {
                    at += 1 + usize::from(bytes[at] == b'\\');
                }
                at + 1
            }
            _ => rest.find([' ', '\t', '\n', ',', ']', '}']).unwrap_or(rest.len()),
        };
        self.at += length;
        (&rest[..length], Span::new(self.file, self.at - length..self.at))
    }
}

fn unquote(token: &str, span: Span) -> Result<Cow<'_, str>, Problem> {
    if token.contains('\\') {
        serde_json::from_str(token).map(Cow::Owned).map_err(|error| invalid(span, &error))
    } else {
        Ok(token[1..token.len() - 1].into())
    }
}
