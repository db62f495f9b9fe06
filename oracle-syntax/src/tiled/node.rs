//! Reads a document's values in the same way for both formats.

use super::document::{Document, Kind};
use super::error::{Error, ErrorKind, Location};

/// A node of a document.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    document: &'a Document,
    index: usize,
}

/// An iterator over the children of a node.
pub(super) struct Children<'a> {
    document: &'a Document,
    next: usize,
    end: usize,
    /// If this is set, only the XML elements with this tag are returned.
    tag: Option<&'a str>,
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        while self.next < self.end {
            let child = Node { document: self.document, index: self.next };
            self.next = self.document.end(child.index);
            if self.tag.is_none_or(|tag| child.is_element() && child.name() == tag) {
                return Some(child);
            }
        }
        None
    }
}

impl<'a> Node<'a> {
    /// Returns the document's root, which must be a Tiled file of the `expected` type.
    pub fn root(document: &'a Document, expected: &str) -> Result<Self, Error> {
        let root = Self { document, index: 0 };
        let found = match root.kind() {
            Kind::Element => root.name(),
            _ => root.string("type")?.unwrap_or(expected),
        };
        if found != expected {
            return Err(root.invalid(format!("expected a Tiled {expected}, found `{found}`")));
        }
        Ok(root)
    }

    pub fn kind(self) -> Kind {
        self.document.kind(self.index)
    }

    pub fn is_element(self) -> bool {
        self.kind() == Kind::Element
    }

    /// Returns an element's tag, an attribute's name or a JSON member's key.
    pub fn name(self) -> &'a str {
        self.document.name(self.index)
    }

    pub fn location(self) -> Location {
        self.document.location(self.index)
    }

    /// Returns the location of an element's tag, or of the member `key` of a JSON object. Tiled puts
    /// an object's `{` on a line of its own, which would show the reader nothing.
    pub fn location_by(self, key: &str) -> Location {
        if self.kind() == Kind::Record
            && let Ok(Some(member)) = self.get(key)
        {
            return member.location();
        }
        self.location()
    }

    /// Returns a syntax error that points at this node.
    pub fn invalid(self, message: impl Into<String>) -> Error {
        self.location().error(ErrorKind::Syntax, message)
    }

    pub fn children(self) -> Children<'a> {
        let end = self.document.end(self.index);
        Children { document: self.document, next: self.index + 1, end, tag: None }
    }

    /// Returns the XML elements called `tag`, or the elements of the JSON array called `key`.
    pub fn items(self, tag: &'a str, key: &str) -> Result<Children<'a>, Error> {
        if self.is_element() {
            return Ok(Children { tag: Some(tag), ..self.children() });
        }
        match self.get(key)? {
            None => Ok(Children { end: 0, ..self.children() }),
            Some(list) if list.kind() == Kind::List => Ok(list.children()),
            Some(other) => Err(other.invalid(format!("`{key}` must be a list"))),
        }
    }

    /// Returns the XML attribute or the JSON member called `name`.
    pub fn get(self, name: &str) -> Result<Option<Self>, Error> {
        self.find(name, false)
    }

    /// Returns the XML element or the JSON member called `name`.
    pub fn child(self, name: &str) -> Result<Option<Self>, Error> {
        self.find(name, self.is_element())
    }

    fn find(self, name: &str, is_element: bool) -> Result<Option<Self>, Error> {
        if !matches!(self.kind(), Kind::Element | Kind::Record) {
            return Err(self.invalid("expected an object with keys"));
        }
        let mut found = None;
        for child in self.children() {
            if child.is_element() != is_element || child.name() != name {
                continue;
            }
            if found.is_some() {
                return Err(child.invalid(format!("`{name}` is given twice")));
            }
            found = Some(child);
        }
        Ok(found)
    }

    /// Returns the XML attribute or the JSON member called `name`, which must be present.
    pub fn require(self, name: &str) -> Result<Self, Error> {
        self.get(name)?.ok_or_else(|| self.invalid(format!("`{name}` is missing")))
    }

    /// Returns the text between an element's tags.
    pub fn characters(self) -> String {
        let mut text = String::new();
        for child in self.children() {
            if child.kind() == Kind::Characters {
                text.push_str(self.document.text(child.index));
            }
        }
        text
    }

    pub fn as_text(self) -> Result<&'a str, Error> {
        match self.kind() {
            Kind::Text | Kind::Number => Ok(self.document.text(self.index)),
            _ => Err(self.invalid(format!("`{}` must be a single value", self.name()))),
        }
    }

    /// Reads a whole number. Scripts that write maps often write `1.0` for 1.
    pub fn as_integer(self) -> Result<u32, Error> {
        if let Ok(number) = self.as_text()?.trim().parse::<f64>()
            && f64::from(number as u32) == number
        {
            return Ok(number as u32);
        }
        let name = self.name();
        Err(self.invalid(format!("`{name}` must be a whole number from 0 to {}", u32::MAX)))
    }

    fn as_number(self) -> Result<f64, Error> {
        match self.as_text()?.trim().parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(number),
            _ => Err(self.invalid(format!("`{}` must be a finite number", self.name()))),
        }
    }

    /// Returns the scalar called `name`, unless it is empty. Tiled treats an empty value as absent.
    pub fn scalar(self, name: &str) -> Result<Option<Self>, Error> {
        match self.get(name)? {
            Some(scalar) if !scalar.as_text()?.is_empty() => Ok(Some(scalar)),
            _ => Ok(None),
        }
    }

    pub fn string(self, name: &str) -> Result<Option<&'a str>, Error> {
        self.scalar(name)?.map(Self::as_text).transpose()
    }

    pub fn integer(self, name: &str) -> Result<Option<u32>, Error> {
        self.scalar(name)?.map(Self::as_integer).transpose()
    }

    pub fn number(self, name: &str) -> Result<Option<f64>, Error> {
        self.scalar(name)?.map(Self::as_number).transpose()
    }

    /// Reads two numbers, each of which is zero if it is absent.
    pub fn pair(self, first: &str, second: &str) -> Result<[f64; 2], Error> {
        let first = self.number(first)?.unwrap_or(0.0);
        let second = self.number(second)?.unwrap_or(0.0);
        Ok([first, second])
    }

    /// Reads an object's or a tile's class. Tiled 1.9 writes `class`, and other versions `type`.
    pub fn class(self) -> Result<Option<(String, Location)>, Error> {
        for key in ["class", "type"] {
            if let Some(class) = self.scalar(key)? {
                return Ok(Some((class.as_text()?.to_owned(), class.location())));
            }
        }
        Ok(None)
    }
}
