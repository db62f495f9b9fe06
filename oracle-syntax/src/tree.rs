//! The untyped tree that YAML, JSON and TOML all become. A scalar keeps its text: the schema decides its type later.

use crate::names::same_name;
use crate::problem::{Code, Problem, quoted};
use oracle_schema::model::{Literal, Span};
use std::borrow::Cow;
use std::sync::Arc;

pub const NESTING_LIMIT: usize = 64;

#[derive(Clone, Debug)]
pub struct Tree<'a> {
    /// Where diagnostics point: a scalar's text, or a collection's opening bracket or first key.
    pub span: Span,
    pub kind: Kind<'a>,
    end: u32,
}

/// Collections are reference-counted, so that an alias does not copy them.
#[derive(Clone, Debug)]
pub enum Kind<'a> {
    Null,
    /// Nothing but a comment that looks like a colour: `color: #4CAF50`.
    CommentedColor,
    /// Unquoted, so its look decides its type where there is no schema.
    Plain(Cow<'a, str>),
    Quoted(Cow<'a, str>),
    List(Arc<Vec<Tree<'a>>>),
    Map(Arc<Vec<Entry<'a>>>),
}

#[derive(Clone, Debug)]
pub struct Entry<'a> {
    pub key: Cow<'a, str>,
    pub span: Span,
    pub value: Tree<'a>,
    /// Whether it was merged in with `<<`. An earlier entry with the same key overrides it.
    pub merged: bool,
    /// Whether a `rename` moved it here. No other `rename` applies to it then.
    pub renamed: bool,
    /// Whether it is a key in braces with no `: ` after it, like both keys of `{ str:1, dex }`.
    pub bare: bool,
}

impl<'a> Entry<'a> {
    pub fn new(key: impl Into<Cow<'a, str>>, span: Span, value: Tree<'a>) -> Self {
        Self { key: key.into(), span, value, merged: false, renamed: false, bare: false }
    }

    pub fn duplicate_of(&self, first: Span) -> Problem {
        Problem::new(Code::DuplicateKey, self.span, format!("{} is given twice", quoted(&self.key)))
            .related(first, "first given here")
            .help("keep one of them")
    }
}

impl<'a> Tree<'a> {
    /// Makes a value that ends where `span` does.
    pub fn new(span: Span, kind: Kind<'a>) -> Self {
        Self { span, kind, end: span.end }
    }

    pub(crate) fn with_end(self, end: usize) -> Self {
        Self { end: end as u32, ..self }
    }

    /// The offset in the file just after the value, without the comments and blank lines that follow it.
    ///
    /// - A YAML alias ends after its `*name`. Its `span` and its children are those of the anchored value.
    /// - An empty value ends after its key's colon. An empty list element ends at its `span`.
    /// - A collection that a syntax error left open ends at the error.
    pub fn end(&self) -> usize {
        self.end as usize
    }

    pub fn quoted(span: Span, text: impl Into<Cow<'a, str>>) -> Self {
        Self::new(span, Kind::Quoted(text.into()))
    }

    pub fn list(span: Span, elements: Vec<Self>) -> Self {
        Self::new(span, Kind::List(Arc::new(elements)))
    }

    pub fn map(span: Span, entries: Vec<Entry<'a>>) -> Self {
        Self::new(span, Kind::Map(Arc::new(entries)))
    }

    pub fn from_literal(literal: &'a Literal, span: Span) -> Self {
        match literal {
            Literal::Scalar(text) => Self::new(span, Kind::Plain(text.into())),
            Literal::List(elements) => {
                Self::list(span, elements.iter().map(|one| Self::from_literal(one, span)).collect())
            }
            Literal::Map(entries) => Self::map(
                span,
                entries.iter().map(|(key, one)| Entry::new(key, span, Self::from_literal(one, span))).collect(),
            ),
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.kind, Kind::Null | Kind::CommentedColor)
    }

    /// Whether this is `""`, which is how a form saves a field that was left empty.
    pub fn is_blank(&self) -> bool {
        matches!(&self.kind, Kind::Quoted(text) if text.trim().is_empty())
    }

    pub fn text(&self) -> Option<&str> {
        match &self.kind {
            Kind::Plain(text) | Kind::Quoted(text) => Some(text),
            _ => None,
        }
    }

    /// A mapping's entries. Null has none.
    pub fn entries(&self) -> Option<&[Entry<'a>]> {
        match &self.kind {
            Kind::Map(entries) => Some(entries),
            _ => self.is_null().then_some(&[]),
        }
    }

    /// A list's elements. Null has none, and any other value is a list of one.
    pub fn elements(&self) -> &[Self] {
        match &self.kind {
            Kind::List(elements) => elements,
            _ if self.is_null() => &[],
            _ => std::slice::from_ref(self),
        }
    }

    /// The first entry whose key is `name`, folded.
    pub fn entry(&self, name: &str) -> Option<&Entry<'a>> {
        self.entries()?.iter().find(|entry| same_name(&entry.key, name))
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        self.entry(name).map(|entry| &entry.value)
    }

    /// Describes the value for a message such as "expected …, found …".
    pub fn describe(&self) -> String {
        match &self.kind {
            Kind::Null | Kind::CommentedColor => "nothing".to_owned(),
            Kind::Plain(text) | Kind::Quoted(text) => quoted(text),
            Kind::List(_) => "a list".to_owned(),
            Kind::Map(_) => "a mapping".to_owned(),
        }
    }

    /// The value as the baseline lists it.
    pub fn gist(&self) -> &str {
        match &self.kind {
            Kind::List(_) => "[…]",
            Kind::Map(_) => "{…}",
            _ => self.text().unwrap_or_default(),
        }
    }
}

pub(crate) fn too_deep(span: Span) -> Problem {
    Problem::new(Code::Limit, span, format!("values nest more than {NESTING_LIMIT} deep"))
        .help("move the inner part to a record of its own, and refer to it")
}
