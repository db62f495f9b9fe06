//! Parses JSON into nodes. serde_json checks the syntax but keeps no positions, so a second pass
//! walks the text, trusting it to be valid.

use std::{borrow::Cow, sync::Arc};

use serde::de::IgnoredAny;

use super::{
    Error, ErrorKind, Place,
    node::{Kind, Node},
};

pub(super) fn parse<'a>(file: &'a Arc<str>, text: &'a str) -> Result<Node<'a>, Error> {
    let mut walker = Walker { file, text, at: 0 };
    serde_json::from_str::<IgnoredAny>(text).map_err(|e| walker.invalid(&e))?;
    walker.peek();
    walker.value("".into(), walker.at, 0, false)
}

struct Walker<'a> {
    file: &'a Arc<str>,
    text: &'a str,
    at: usize,
}

impl<'a> Walker<'a> {
    fn value(
        &mut self,
        name: Cow<'a, str>,
        start: usize,
        depth: usize,
        in_properties: bool,
    ) -> Result<Node<'a>, Error> {
        let first = self.peek();
        let mut node = Node::new(Kind::Text, name, self.file, start..self.at + 1);
        node.check_depth(depth)?;
        // Tile data is most of a map, and of no use here.
        if node.name == "data" && !in_properties {
            self.token()?;
        } else if matches!(first, Some(b'{' | b'[')) {
            let is_list = first == Some(b'[');
            node.kind = if is_list { Kind::List } else { Kind::Record };
            let in_properties = in_properties || node.name == "properties";
            self.at += 1;
            while !matches!(self.peek(), Some(b'}' | b']') | None) {
                let start = self.at;
                let key = if is_list { "".into() } else { self.string()? };
                if !is_list && self.peek() == Some(b'n') {
                    self.token()?; // A null member is an absent one.
                    continue;
                }
                let child = self.value(key, start, depth + 1, in_properties)?;
                node.children.push(child);
            }
            node.children.shrink_to_fit();
            self.at += 1;
        } else {
            node.text = match first {
                Some(b'"') => self.string()?,
                _ => self.token()?.into(),
            };
            if matches!(first, Some(b'-' | b'0'..=b'9')) {
                node.kind = Kind::Number;
            }
            node.range.end = self.at;
        }
        Ok(node)
    }

    /// Moves to the start of the next key, value or closing bracket.
    fn peek(&mut self) -> Option<u8> {
        loop {
            match self.text.as_bytes().get(self.at) {
                Some(b' ' | b'\t' | b'\n' | b'\r' | b',' | b':') => self.at += 1,
                next => return next.copied(),
            }
        }
    }

    /// Takes the source text of one whole value.
    fn token(&mut self) -> Result<&'a str, Error> {
        let rest = &self.text[self.at..];
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        values.next().transpose().map_err(|e| self.invalid(&e))?;
        self.at += values.byte_offset();
        Ok(&rest[..values.byte_offset()])
    }

    fn string(&mut self) -> Result<Cow<'a, str>, Error> {
        let start = self.at;
        let quoted = self.token()?;
        if !quoted.contains('\\') {
            return Ok(quoted.trim_matches('"').into());
        }
        serde_json::from_str(quoted).map(Cow::Owned).map_err(|e| {
            self.at = start;
            self.invalid(&e)
        })
    }

    /// Places an error whose line and column count from the current position.
    fn invalid(&self, error: &serde_json::Error) -> Error {
        let lines = self.text[self.at..].split_inclusive('\n');
        let line_start: usize = lines.take(error.line().saturating_sub(1)).map(str::len).sum();
        let offset = self.at + line_start + error.column().saturating_sub(1);
        let message = error.to_string();
        let message = message.split(" at line ").next().unwrap_or_default();
        Place::at(self.file, self.text, offset).error(ErrorKind::Syntax, format!("invalid JSON: {message}"))
    }
}
