//! JSON's tokens with their positions. serde_json validates the text, but keeps no positions.

use serde::de::IgnoredAny;
use std::borrow::Cow;
use std::ops::Range;

pub struct Invalid {
    pub range: Range<usize>,
    pub message: String,
}

impl Invalid {
    fn new(range: Range<usize>, error: &serde_json::Error) -> Self {
        let reason = error.to_string();
        Self { range, message: format!("invalid JSON: {}", reason.split(" at line ").next().unwrap_or_default()) }
    }
}

/// Walks valid text, or the valid start of invalid text. Commas and colons are skipped.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    pub at: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Result<Self, Invalid> {
        match Self::until_error(text) {
            (tokens, None) => Ok(tokens),
            (_, Some(invalid)) => Err(invalid),
        }
    }

    /// Returns the tokens that come before the first syntax error, and that error.
    pub(super) fn until_error(text: &'a str) -> (Self, Option<Invalid>) {
        let Err(error) = serde_json::from_str::<IgnoredAny>(text) else {
            return (Self { text, at: 0 }, None);
        };
        let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
        // When the text ends too early, the error points at its last character, which is valid.
        let valid = if error.is_eof() { text } else { &text[..at] };
        (Self { text: valid, at: 0 }, Some(Invalid::new(at..at, &error)))
    }

    /// The offset at which the tokens end.
    pub(super) fn end(&self) -> usize {
        self.text.len()
    }

    /// Whether a whole token is next. A syntax error may have cut the last one short, as in `[tru`.
    pub(super) fn has_whole_token(&mut self) -> bool {
        if matches!(self.peek(), Some(b'{' | b'[')) {
            return true;
        }
        let mut rest = self.clone();
        let token = rest.take();
        !token.is_empty() && (rest.peek().is_some() || serde_json::from_str::<IgnoredAny>(token).is_ok())
    }

    /// Moves to the next token, and gives its first byte.
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match self.text.as_bytes().get(self.at) {
                Some(b' ' | b'\t' | b'\n' | b'\r' | b',' | b':') => self.at += 1,
                next => return next.copied(),
            }
        }
    }

    /// Takes a closing bracket, if one is next.
    pub fn closes(&mut self) -> bool {
        let closes = matches!(self.peek(), Some(b']' | b'}'));
        self.at += usize::from(closes);
        closes
    }

    /// Takes a bracket, or a scalar as it is written.
    pub fn take(&mut self) -> &'a str {
        let (first, start) = (self.peek(), self.at);
        let rest = &self.text.as_bytes()[start..];
        self.at += match first {
            Some(b'{' | b'[' | b']' | b'}') => 1,
            Some(b'"') => {
                let mut at = 1;
                while at < rest.len() && rest[at] != b'"' {
                    at += 1 + usize::from(rest[at] == b'\\');
                }
                rest.len().min(at + 1)
            }
            _ => rest.iter().take_while(|byte| !matches!(byte, 0..=b' ' | b',' | b']' | b'}')).count(),
        };
        &self.text[start..self.at]
    }

    /// Takes a string. Fails on an unpaired surrogate, which validation does not catch.
    pub fn string(&mut self) -> Result<Cow<'a, str>, Invalid> {
        let token = self.take();
        if !token.bytes().any(|byte| byte == b'\\') {
            return Ok(token[1..token.len() - 1].into());
        }
        let decoded = serde_json::from_str(token).map(Cow::Owned);
        decoded.map_err(|error| Invalid::new(self.at - token.len()..self.at, &error))
    }

    /// Passes over one whole value. If it nests more than `limit` deep, gives the offset where it does.
    pub fn skip_value(&mut self, limit: usize) -> Result<(), usize> {
        let mut depth = 0;
        loop {
            match self.take().as_bytes() {
                [b'{' | b'['] if depth == limit => return Err(self.at - 1),
                [b'{' | b'['] => depth += 1,
                [b'}' | b']'] => depth -= 1,
                [] => return Ok(()),
                _ => {}
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }
}
