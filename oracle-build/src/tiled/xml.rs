//! Parses XML into nodes.

use std::{borrow::Cow, fmt::Display, sync::Arc};

use quick_xml::{
    Reader,
    escape::unescape,
    events::{BytesStart, Event},
};

use super::{
    Error, ErrorKind, Place,
    census::Surveyed,
    limits,
    node::{Kind, Node},
};

pub(super) fn survey<'a>(file: &'a Arc<str>, text: &'a str) -> Result<Surveyed<'a>, Error> {
    if !text.trim_start().starts_with('<') {
        return Err(Place::at(file, text, 0).error(ErrorKind::Syntax, "expected XML"));
    }
    Ok(Surveyed { census: limits::check_xml(file, text)?, parse_at: Box::new(|offset| parse_at(file, text, offset)) })
}

fn parse_at<'a>(file: &'a Arc<str>, text: &'a str, from: usize) -> Result<Node<'a>, Error> {
    let invalid =
        |offset, message: &dyn Display| Place::at(file, text, offset).error(ErrorKind::Syntax, message.to_string());
    let mut reader = Reader::from_str(&text[from..]);
    reader.expand_empty_elements(true);
    let mut open: Vec<Node> = Vec::new();
    let mut root = None;
    loop {
        let start = from + reader.buffer_position();
        let event = reader.read_event().map_err(|e| invalid(start, &e))?;
        let end = from + reader.buffer_position();
        match event {
            // The reader takes the end of the text for the end of a tag.
            Event::Start(_) | Event::End(_) if !text[..end].ends_with('>') => {
                return Err(invalid(start, &"this tag has no `>`"));
            }
            Event::Start(_) if root.is_some() => {
                return Err(invalid(start, &"the document has already ended"));
            }
            // Tile data is most of a map, and of no use here.
            Event::Start(tag) if tag.name().as_ref() == b"data" => {
                let skipped = reader.read_to_end(tag.name());
                skipped.map_err(|e| invalid(start, &e))?;
            }
            Event::Start(tag) => open.push(element(file, text, start, end, &tag)?),
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some(mut element), Some(parent)) => {
                    element.children.shrink_to_fit();
                    parent.children.push(element);
                }
                (Some(element), None) if from > 0 => return Ok(element),
                (element, _) => root = element,
            },
            Event::Text(characters) => {
                let characters = characters.unescape().map_err(|e| invalid(start, &e))?;
                append(open.last_mut(), &characters);
            }
            Event::CData(bytes) => append(open.last_mut(), &String::from_utf8_lossy(&bytes)),
            Event::Eof => break,
            _ => {}
        }
    }
    match open.last() {
        Some(element) => Err(element.invalid(format!("`<{}>` is never closed", element.name))),
        None => root.ok_or_else(|| invalid(0, &"the document is empty")),
    }
}

fn append(element: Option<&mut Node>, characters: &str) {
    if let Some(element) = element.filter(|element| matches!(&*element.name, "property" | "item")) {
        element.text.to_mut().push_str(characters);
    }
}

fn element<'a>(
    file: &'a Arc<str>,
    text: &'a str,
    start: usize,
    end: usize,
    tag: &BytesStart,
) -> Result<Node<'a>, Error> {
    let (offset, source) = (|part: &[u8]| offset(text, part), |part: &[u8]| source(text, part));
    let name = source(tag.name().as_ref());
    let mut element = Node::new(Kind::Element, name.into(), file, start..end);
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|e| element.invalid(format!("bad attribute: {e}")))?;
        let (key, value) = (attribute.key.as_ref(), &*attribute.value);
        let range = offset(key)..offset(value) + value.len() + 1;
        let mut field = Node::new(Kind::Text, source(key).into(), file, range);
        field.text = attribute_text(source(value)).map_err(|e| field.invalid(e.to_string()))?;
        element.children.push(field);
    }
    Ok(element)
}

/// The reader lends out slices of `text`, so an address gives a position.
fn offset(text: &str, part: &[u8]) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub(super) fn source<'a>(text: &'a str, part: &[u8]) -> &'a str {
    &text[offset(text, part)..][..part.len()]
}

/// In an attribute, XML reads a line break or tab as a space unless it is escaped.
fn attribute_text(source: &str) -> quick_xml::Result<Cow<'_, str>> {
    if source.contains(['\n', '\t']) {
        let spaced = source.replace(['\n', '\t'], " ");
        return Ok(unescape(&spaced)?.into_owned().into());
    }
    Ok(unescape(source)?)
}
