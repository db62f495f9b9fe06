//! Parses XML into a document.

use std::{fmt::Display, ops::Range, sync::Arc};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::document::{Document, Kind};
use super::error::{Error, ErrorKind, Location};

pub(super) fn parse(file: &Arc<str>, text: &str) -> Result<Document, Error> {
    let mut parser = Parser { file, text, document: Document::new(file) };
    if !text.trim_start().starts_with('<') {
        return Err(parser.invalid(0, "expected XML"));
    }
    parser.read()?;

    let document = &parser.document;
    if let Some(element) = document.innermost() {
        let message = format!("`<{}>` is never closed", document.name(element));
        return Err(document.location(element).error(ErrorKind::Syntax, message));
    }
    if document.is_empty() {
        return Err(parser.invalid(0, "the document is empty"));
    }
    Ok(parser.document)
}

struct Parser<'a> {
    file: &'a Arc<str>,
    text: &'a str,
    document: Document,
}

impl Parser<'_> {
    fn read(&mut self) -> Result<(), Error> {
        let mut reader = Reader::from_str(self.text);
        reader.config_mut().expand_empty_elements = true;
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| self.invalid(start, error))?;
            let source = start..reader.buffer_position() as usize;
            match event {
                Event::Start(_) if self.has_ended() => {
                    return Err(self.invalid(start, "the document has already ended"));
                }
                // Tile data is most of a map, and is not used.
                Event::Start(tag) if tag.name().into_inner() == "data" => {
                    let skipped = reader.read_to_end(tag.name());
                    skipped.map_err(|error| self.invalid(start, error))?;
                }
                Event::Start(tag) => self.element(&tag, source)?,
                Event::End(_) => self.document.close(),
                Event::Text(text) => self.characters(&text, source),
                Event::CData(text) => self.characters(&text, source),
                Event::GeneralRef(name) => {
                    let entity = format!("&{};", &*name);
                    match escape::unescape(&entity) {
                        Ok(text) => self.characters(&text, source),
                        Err(error) => return Err(self.invalid(start, error)),
                    }
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn has_ended(&self) -> bool {
        !self.document.is_empty() && self.document.innermost().is_none()
    }

    /// Opens an element, and adds its attributes.
    fn element(&mut self, tag: &BytesStart, source: Range<usize>) -> Result<(), Error> {
        let tag_start = source.start;
        self.document.open(Kind::Element, tag.name().into_inner(), source)?;
        // An attribute that is given twice is reported when it is read.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = match attribute {
                Ok(attribute) => attribute,
                Err(error) => return Err(self.invalid(tag_start, error)),
            };
            let name = attribute.key.into_inner();
            let closing_quote = self.offset_of(&attribute.value) + attribute.value.len();
            let source = self.offset_of(name)..closing_quote + 1;
            match attribute.normalized_value(XmlVersion::Explicit1_0) {
                Ok(value) => self.document.push(Kind::Text, name, &value, source),
                Err(error) => {
                    let location = Location::new(self.file, source);
                    return Err(location.error(ErrorKind::Syntax, format!("invalid XML: {error}")));
                }
            }
        }
        Ok(())
    }

    /// Adds text that stands between tags. Only a property's value is ever written there.
    fn characters(&mut self, text: &str, source: Range<usize>) {
        if let Some(element) = self.document.innermost()
            && matches!(self.document.name(element), "property" | "item")
        {
            self.document.push(Kind::Characters, "", text, source);
        }
    }

    /// The reader returns slices of the text, so the address of a slice gives its position.
    fn offset_of(&self, slice: &str) -> usize {
        slice.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn invalid(&self, offset: usize, reason: impl Display) -> Error {
        let location = Location::of_character(self.file, self.text, offset);
        location.error(ErrorKind::Syntax, format!("invalid XML: {reason}"))
    }
}
