//! The tree that both formats are parsed into.

use std::{borrow::Cow, ops::Range, str::FromStr, sync::Arc};

use super::{Error, ErrorKind, Place};
use crate::check::number;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// An XML element. Its children are its attributes, then its elements.
    Element,
    /// A JSON object.
    Record,
    /// A JSON array.
    List,
    /// An XML attribute, or a JSON string or boolean.
    Text,
    /// A JSON number.
    Number,
}

pub(super) struct Node<'a> {
    pub kind: Kind,
    pub name: Cow<'a, str>,
    pub text: Cow<'a, str>,
    pub children: Vec<Node<'a>>,
    pub file: &'a Arc<str>,
    /// A scalar with its name, or only the opening of anything larger.
    pub range: Range<usize>,
}

impl<'a> Node<'a> {
    pub fn new(kind: Kind, name: Cow<'a, str>, file: &'a Arc<str>, range: Range<usize>) -> Self {
        Self { kind, name, text: Cow::Borrowed(""), children: Vec::new(), file, range }
    }

    pub fn place(&self) -> Place {
        Place::new(self.file, self.range.clone())
    }

    /// An element's tag, or a record's `key`, since Tiled gives a `{` a line of its own.
    pub fn place_by(&self, key: &str) -> Place {
        match self.get(key) {
            Ok(Some(field)) if self.kind == Kind::Record => field.place(),
            _ => self.place(),
        }
    }

    pub fn invalid(&self, message: impl Into<String>) -> Error {
        self.place().error(ErrorKind::Syntax, message)
    }

    pub fn expect_root(&self, expected: &str) -> Result<(), Error> {
        let found = match self.kind {
            Kind::Element => &self.name,
            _ => self.string("type")?.unwrap_or(expected),
        };
        if found != expected {
            return Err(self.invalid(format!("expected a Tiled {expected}, found `{found}`")));
        }
        Ok(())
    }

    pub fn get(&self, name: &str) -> Result<Option<&Self>, Error> {
        if !matches!(self.kind, Kind::Element | Kind::Record) {
            return Err(self.invalid("expected an object with keys"));
        }
        let mut found = self.children.iter().filter(|child| child.name == name);
        match (found.next(), found.next()) {
            (_, Some(second)) => Err(second.invalid(format!("`{name}` is given twice"))),
            (first, None) => Ok(first),
        }
    }

    pub fn require(&self, name: &str) -> Result<&Self, Error> {
        self.get(name)?.ok_or_else(|| self.invalid(format!("`{name}` is missing")))
    }

    pub fn elements(&self) -> impl Iterator<Item = &Self> {
        let children = self.children.iter();
        children.filter(|child| child.kind == Kind::Element)
    }

    /// The elements called `tag` in XML, or the array called `key` in JSON.
    pub fn items(&self, tag: &str, key: &str) -> Result<Vec<&Self>, Error> {
        if self.kind == Kind::Element {
            return Ok(self.elements().filter(|child| child.name == tag).collect());
        }
        match self.get(key)? {
            None => Ok(Vec::new()),
            Some(list) if list.kind == Kind::List => Ok(list.children.iter().collect()),
            Some(other) => Err(other.invalid(format!("`{key}` must be a list"))),
        }
    }

    pub fn scalar(&self) -> Result<&str, Error> {
        match self.kind {
            Kind::Text | Kind::Number => Ok(&self.text),
            _ => Err(self.invalid(format!("`{}` must be a single value", self.name))),
        }
    }

    pub fn parse<T: FromStr>(&self, expected: &str) -> Result<T, Error> {
        let parsed = self.scalar()?.trim().parse();
        parsed.map_err(|_| self.invalid(format!("`{}` must be {expected}", self.name)))
    }

    /// Tiled makes no difference between an empty string and an absent one.
    pub fn string(&self, name: &str) -> Result<Option<&str>, Error> {
        let text = self.get(name)?.map(Self::scalar).transpose()?;
        Ok(text.filter(|text| !text.is_empty()))
    }

    pub fn integer(&self, name: &str) -> Result<Option<u32>, Error> {
        self.get(name)?.map(Self::whole).transpose()
    }

    /// Scripts that write maps often write `1.0` for 1.
    pub fn whole(&self) -> Result<u32, Error> {
        let whole = number::whole(self.scalar()?.trim()).ok().and_then(|whole| whole.try_into().ok());
        whole.ok_or_else(|| self.invalid(format!("`{}` must be a whole number from 0 to 4294967295", self.name)))
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>, Error> {
        let parse = |field: &Self| match field.parse::<f64>("a number")? {
            number if number.is_finite() => Ok(number),
            _ => Err(field.invalid(format!("`{name}` must be a finite number"))),
        };
        self.get(name)?.map(parse).transpose()
    }

    /// Two numbers that default to zero.
    pub fn pair(&self, first: &str, second: &str) -> Result<[f64; 2], Error> {
        Ok([self.number(first)?, self.number(second)?].map(Option::unwrap_or_default))
    }

    /// Tiled 1.9 writes `class`; versions before and after it write `type`.
    pub fn class(&self) -> Result<Option<(String, Place)>, Error> {
        for key in ["class", "type"] {
            if let Some(class) = self.string(key)? {
                return Ok(Some((class.to_owned(), self.require(key)?.place())));
            }
        }
        Ok(None)
    }
}
