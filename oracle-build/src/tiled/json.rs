//! Parses JSON into nodes.

use std::{borrow::Cow, sync::Arc};

use super::{
    Error, ErrorKind, Place,
    census::Surveyed,
    limits,
    node::{Kind, Node},
};
use crate::syntax::json::{Invalid, Tokens};

pub(super) fn survey<'a>(file: &'a Arc<str>, text: &'a str) -> Result<Surveyed<'a>, Error> {
    let invalid = |Invalid { range, message }| Place::at(file, text, range.start).error(ErrorKind::Syntax, message);
    let tokens = Tokens::new(text).map_err(invalid)?;
    let census = limits::check_json(file, tokens.clone())?;
    let parse_at = move |offset| {
        let mut tokens = tokens.clone();
        tokens.at = offset;
        tokens.peek();
        let start = tokens.at;
        Walker { file, tokens }.value("".into(), start, false).map_err(invalid)
    };
    Ok(Surveyed { census, parse_at: Box::new(parse_at) })
}

struct Walker<'a> {
    file: &'a Arc<str>,
    tokens: Tokens<'a>,
}

impl<'a> Walker<'a> {
    fn value(&mut self, name: Cow<'a, str>, start: usize, in_properties: bool) -> Result<Node<'a>, Invalid> {
        let first = self.tokens.peek();
        let mut node = Node::new(Kind::Text, name, self.file, start..self.tokens.at + 1);
        // Tile data is most of a map, and of no use here.
        if node.name == "data" && !in_properties {
            _ = self.tokens.skip_value(usize::MAX);
        } else if matches!(first, Some(b'{' | b'[')) {
            let is_list = self.tokens.take() == "[";
            node.kind = if is_list { Kind::List } else { Kind::Record };
            let in_properties = in_properties || node.name == "properties";
            while !self.tokens.closes() {
                let start = self.tokens.at;
                let key = if is_list { "".into() } else { self.tokens.string()? };
                if !is_list && self.tokens.peek() == Some(b'n') {
                    self.tokens.take(); // A null member is an absent one.
                    continue;
                }
                node.children.push(self.value(key, start, in_properties)?);
            }
            node.children.shrink_to_fit();
        } else {
            node.text = match first {
                Some(b'"') => self.tokens.string()?,
                _ => self.tokens.take().into(),
            };
            if matches!(first, Some(b'-' | b'0'..=b'9')) {
                node.kind = Kind::Number;
            }
            node.range.end = self.tokens.at;
        }
        Ok(node)
    }
}
