//! Parses JSON into a document.

use std::{borrow::Cow, sync::Arc};

use super::document::{Document, Kind};
use super::error::{Error, ErrorKind, Location};
use crate::json::{Invalid, Tokens};

pub(super) fn parse(file: &Arc<str>, text: &str) -> Result<Document, Error> {
    let tokens = Tokens::new(text).map_err(|invalid| syntax_error(file, text, invalid))?;
    let mut parser = Parser { file, text, tokens, document: Document::new(file) };
    parser.tokens.peek();
    parser.value("", parser.tokens.at, false)?;
    Ok(parser.document)
}

fn syntax_error(file: &Arc<str>, text: &str, invalid: Invalid) -> Error {
    let location = Location::of_character(file, text, invalid.range.start);
    location.error(ErrorKind::Syntax, invalid.message)
}

struct Parser<'a> {
    file: &'a Arc<str>,
    text: &'a str,
    tokens: Tokens<'a>,
    document: Document,
}

impl<'a> Parser<'a> {
    /// Adds the next value, whose key is `name` and starts at `start`. The document limits how
    /// deep this recurses.
    fn value(&mut self, name: &str, start: usize, in_properties: bool) -> Result<(), Error> {
        let (kind, text) = match self.tokens.peek() {
            Some(b'{') => return self.parent(Kind::Record, name, start, in_properties),
            Some(b'[') => return self.parent(Kind::List, name, start, in_properties),
            Some(b'"') => (Kind::Text, self.string()?),
            Some(b'-' | b'0'..=b'9') => (Kind::Number, self.tokens.take().into()),
            _ => (Kind::Text, self.tokens.take().into()),
        };
        self.document.push(kind, name, &text, start..self.tokens.at);
        Ok(())
    }

    /// Adds an object or an array, with all that it holds.
    fn parent(&mut self, kind: Kind, name: &str, start: usize, in_properties: bool) -> Result<(), Error> {
        self.tokens.take();
        self.document.open(kind, name, start..self.tokens.at)?;
        let in_properties = in_properties || name == "properties";
        while !self.tokens.closes() {
            let start = self.tokens.at;
            if kind == Kind::List {
                self.value("", start, in_properties)?;
                continue;
            }
            let key = self.string()?;
            // A null member counts as absent. Tile data is most of a map, and is not used.
            if self.tokens.peek() == Some(b'n') || key == "data" && !in_properties {
                _ = self.tokens.skip_value(usize::MAX);
            } else {
                self.value(&key, start, in_properties)?;
            }
        }
        self.document.close();
        Ok(())
    }

    fn string(&mut self) -> Result<Cow<'a, str>, Error> {
        let string = self.tokens.string();
        string.map_err(|invalid| syntax_error(self.file, self.text, invalid))
    }
}
