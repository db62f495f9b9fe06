//! JSON, with the numbers' text and repeated keys, which serde_json would drop.

mod tokens;

use crate::problem::{Code, Problem};
use crate::tree::{Entry, Kind, NESTING_LIMIT, Tree, too_deep};
use oracle_schema::model::Span;
use std::borrow::Cow;
pub use tokens::{Invalid, Tokens};

/// Returns the tree and the first error. After an error, the tree holds what came before it.
pub fn parse(file: u32, text: &str) -> (Tree<'_>, Option<Problem>) {
    let nothing = Tree::new(Span::new(file, 0..0), Kind::Null);
    let (tokens, error) = Tokens::until_error(text);
    // Check the depth first: it bounds the recursion below, and is much faster than building the tree.
    if let Err(at) = tokens.clone().skip_value(NESTING_LIMIT) {
        let problem = match error {
            Some(invalid) => explain(file, text, invalid),
            None => too_deep(Span::new(file, at..at + 1)),
        };
        return (nothing, Some(problem));
    }
    let mut reader = Reader { file, tokens, error, stopped_at: None };
    let tree = reader.value().unwrap_or(nothing);
    (tree, reader.error.map(|invalid| explain(file, text, invalid)))
}

fn explain(file: u32, text: &str, Invalid { range, message }: Invalid) -> Problem {
    let at = range.start;
    let help = match text[at..].chars().next() {
        Some('/') => Some("JSON has no comments; a YAML file does"),
        Some('}' | ']') if text[..at].trim_end().ends_with(',') => Some("remove the comma before this"),
        Some('\'' | '“' | '”') => Some("JSON's text stands in straight double quotes"),
        Some('`') => Some("remove the fences of the Markdown code block"),
        Some('N' | 'I') => Some("JSON has no `NaN`, `Infinity` or `None`; write `null`, or put it in quotes"),
        _ => None,
    };
    Problem::new(Code::Syntax, Span::new(file, range), message).maybe_help(help.map(str::to_owned))
}

struct Reader<'a> {
    file: u32,
    tokens: Tokens<'a>,
    error: Option<Invalid>,
    /// The offset of the error, once the reader has reached it.
    stopped_at: Option<usize>,
}

impl<'a> Reader<'a> {
    /// Reads the next value. Returns `None` if the error comes first.
    fn value(&mut self) -> Option<Tree<'a>> {
        let first = self.tokens.peek();
        let (token, span) = self.token()?;
        Some(match first? {
            b'[' => self.list(span),
            b'{' => self.map(span),
            b'n' => Tree::new(span, Kind::Null),
            b'"' => Tree::quoted(span, token),
            _ => Tree::new(span, Kind::Plain(token)),
        })
    }

    fn list(&mut self, opening: Span) -> Tree<'a> {
        let mut elements = Vec::new();
        while self.has_next_item() {
            if let Some(element) = self.value() {
                elements.push(element);
            }
        }
        Tree::list(opening, elements).with_end(self.end())
    }

    fn map(&mut self, opening: Span) -> Tree<'a> {
        let mut entries = Vec::new();
        while self.has_next_item() {
            let Some((key, span)) = self.token() else { break };
            let value = self.value().unwrap_or_else(|| Tree::new(span, Kind::Null).with_end(self.end()));
            entries.push(Entry::new(key, span, value));
        }
        Tree::map(opening, entries).with_end(self.end())
    }

    /// Whether the current collection goes on. Takes its closing bracket if that is next.
    fn has_next_item(&mut self) -> bool {
        self.stopped_at.is_none() && !self.tokens.closes()
    }

    /// Takes the next token, and decodes it if it is a string. Returns `None` at the error.
    fn token(&mut self) -> Option<(Cow<'a, str>, Span)> {
        if self.error.is_some() && !self.tokens.has_whole_token() {
            self.stopped_at = Some(self.tokens.end());
            return None;
        }
        let (first, start) = (self.tokens.peek(), self.tokens.at);
        let token = if first == Some(b'"') { self.tokens.string() } else { Ok(self.tokens.take().into()) };
        match token {
            Ok(token) => Some((token, Span::new(self.file, start..self.tokens.at))),
            Err(invalid) => {
                self.stopped_at = Some(start);
                self.error.get_or_insert(invalid);
                None
            }
        }
    }

    /// The end of what has been read so far.
    fn end(&self) -> usize {
        self.stopped_at.unwrap_or(self.tokens.at)
    }
}
