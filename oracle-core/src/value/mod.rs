//! Typed values. Each keeps the span of the text that gave it, also through inheritance.

mod computed;
mod memo;
mod places;
mod translated;

pub use computed::{Change, Computed, Operator, Outcome};
pub use memo::{LONG_LIST, ListMemo};
pub use translated::Translated;

use oracle_schema::model::{Schema, Span, Type};
use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Span,
    pub value: Value,
}

/// Collections are shared, so that a child costs only what it changes.
#[derive(Clone, Debug)]
pub enum Value {
    /// Absent, and in a child, cleared. Inside a `Struct` it is a value.
    Null,
    /// A value that has been reported as wrong. Later passes skip it, so that it is reported once.
    Invalid,
    Bool(bool),
    Int(Whole),
    Float(f64),
    Text(Arc<str>),
    /// Text that has translations. They go wherever it is inherited.
    Translated(Arc<Translated>),
    Bytes(Arc<[u8]>),
    /// Seconds and nanoseconds.
    Time(i64, i32),
    /// A position among the enum's values.
    Enum(usize),
    List(Arc<Vec<Node>>),
    /// Sorted by key.
    Map(Arc<Vec<(Node, Node)>>),
    Message(Fields),
    /// A number or a list that is written as operators. None is left once inheritance is done.
    Computed(Arc<Computed>),
}

/// What tells the elements of a list apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ElementId<'a> {
    Text(&'a str),
    Number(i128),
}

/// An `i128` that does not force its alignment on every value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(Rust, packed(8))]
pub struct Whole(i128);

impl Whole {
    pub fn get(self) -> i128 {
        self.0
    }
}

impl Value {
    pub fn int(whole: impl Into<i128>) -> Self {
        Self::Int(Whole(whole.into()))
    }

    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn list(elements: impl IntoIterator<Item = Node>) -> Self {
        Self::List(Arc::new(elements.into_iter().collect()))
    }

    /// A vector with the axes that `over` has written, and the others from `base`.
    pub fn merged_axes(base: &[Node], over: &[Node]) -> Self {
        Self::list(base.iter().zip(over).map(|(base, over)| if over.is_null() { base } else { over }).cloned())
    }

    pub fn map(entries: impl IntoIterator<Item = (Node, Node)>) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by(|(a, _), (b, _)| a.key_order(b));
        Self::Map(Arc::new(entries))
    }

    pub fn at(self, span: Span) -> Node {
        Node { span, value: self }
    }

    /// As a value that the compiler worked out, and nobody wrote.
    pub fn derived(self) -> Node {
        self.at(Span::NONE)
    }
}

/// Translations make no difference.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) | (Self::Invalid, Self::Invalid) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a == b,
            (Self::Bytes(a), Self::Bytes(b)) => a == b,
            (Self::Time(a, a_nanos), Self::Time(b, b_nanos)) => (a, a_nanos) == (b, b_nanos),
            (Self::Enum(a), Self::Enum(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Map(a), Self::Map(b)) => a == b,
            (Self::Message(a), Self::Message(b)) => a == b,
            (Self::Computed(a), Self::Computed(b)) => a == b,
            _ => self.source_text().is_some() && self.source_text() == other.source_text(),
        }
    }
}

/// Where two values were written makes no difference.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Node {
    pub fn empty_message() -> Self {
        Value::Message(Fields::default()).derived()
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub fn is_invalid(&self) -> bool {
        matches!(self.value, Value::Invalid)
    }

    /// Whether this is what an absent field reads as. A message never is.
    pub fn is_zero(&self) -> bool {
        match &self.value {
            Value::Null | Value::Bool(false) | Value::Enum(0) => true,
            Value::Int(whole) => whole.get() == 0,
            Value::Float(real) => real.to_bits() == 0,
            Value::Text(text) => text.is_empty(),
            Value::Bytes(bytes) => bytes.is_empty(),
            Value::List(elements) => elements.is_empty(),
            Value::Map(entries) => entries.iter().all(|(_, value)| value.is_null()),
            _ => false,
        }
    }

    pub fn text(&self) -> Option<&str> {
        self.value.source_text()
    }

    pub fn int(&self) -> Option<i128> {
        if let Value::Int(whole) = self.value { Some(whole.get()) } else { None }
    }

    pub fn float(&self) -> Option<f64> {
        if let Value::Float(real) = self.value { Some(real) } else { None }
    }

    /// A whole number or a float.
    pub fn as_number(&self) -> Option<f64> {
        self.float().or(self.int().map(|whole| whole as f64))
    }

    /// A number or a time, in a form that compares exactly with another of its type.
    pub fn magnitude(&self) -> (i128, f64) {
        match self.value {
            Value::Int(whole) => (whole.get(), 0.0),
            Value::Float(real) => (0, real),
            Value::Time(seconds, nanos) => (seconds.into(), nanos.into()),
            _ => (0, 0.0),
        }
    }

    pub fn bool(&self) -> Option<bool> {
        if let Value::Bool(flag) = self.value { Some(flag) } else { None }
    }

    pub fn ordinal(&self) -> Option<usize> {
        if let Value::Enum(ordinal) = self.value { Some(ordinal) } else { None }
    }

    pub fn elements(&self) -> &[Self] {
        if let Value::List(elements) = &self.value { elements } else { &[] }
    }

    pub fn entries(&self) -> &[(Self, Self)] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    pub fn fields(&self) -> Option<&Fields> {
        if let Value::Message(fields) = &self.value { Some(fields) } else { None }
    }

    /// This message's field, unless it is absent.
    pub fn get(&self, field: usize) -> Option<&Self> {
        self.fields()?.get(field)
    }

    pub fn text_of(&self, field: usize) -> Option<&str> {
        self.get(field)?.text()
    }

    pub fn int_of(&self, field: usize) -> Option<i128> {
        self.get(field)?.int()
    }

    pub fn bool_of(&self, field: usize) -> Option<bool> {
        self.get(field)?.bool()
    }

    pub fn list_of(&self, field: usize) -> &[Self] {
        self.get(field).map_or(&[], Self::elements)
    }

    pub fn entries_of(&self, field: usize) -> impl Iterator<Item = &(Self, Self)> + Clone {
        self.get(field).map_or(&[][..], Self::entries).iter().filter(|(_, value)| !value.is_null())
    }

    /// This message's fields to change. Anything else becomes an empty message first.
    pub fn fields_mut(&mut self) -> &mut Fields {
        if self.fields().is_none() {
            self.value = Value::Message(Fields::default());
        }
        let Value::Message(fields) = &mut self.value else { unreachable!() };
        fields
    }

    pub fn set(&mut self, field: usize, node: Self) {
        self.fields_mut().set(field, node);
    }

    /// Text or a number, as what a reference looks up.
    pub fn as_name(&self) -> Option<Cow<'_, str>> {
        self.text().map(Cow::Borrowed).or_else(|| self.int().map(|whole| whole.to_string().into()))
    }

    /// How a message names a scalar of type `ty`.
    pub fn label(&self, schema: &Schema, ty: &Type) -> Option<String> {
        match (ty, &self.value) {
            (Type::Enum(id), Value::Enum(ordinal)) => Some(schema[*id].values[*ordinal].name.clone()),
            (Type::F32, Value::Float(real)) => Some((*real as f32).to_string()),
            (_, Value::Float(real)) => Some(real.to_string()),
            (_, Value::Bool(flag)) => Some(flag.to_string()),
            _ => self.as_name().map(String::from),
        }
    }

    /// This value as the id of a list's element. Empty text is none.
    pub fn as_element_id(&self) -> Option<ElementId<'_>> {
        match &self.value {
            Value::Text(text) if !text.is_empty() => Some(ElementId::Text(text)),
            Value::Int(whole) => Some(ElementId::Number(whole.get())),
            Value::Enum(ordinal) => Some(ElementId::Number(*ordinal as i128)),
            _ => None,
        }
    }

    pub fn key_order(&self, other: &Self) -> Ordering {
        (self.text(), self.int(), self.bool(), self.ordinal()).cmp(&(
            other.text(),
            other.int(),
            other.bool(),
            other.ordinal(),
        ))
    }
}

/// A copy of `elements` with what `change` gives in their places. None if it gives nothing, so that they stay shared.
pub(crate) fn changed<T: Clone>(elements: &[T], mut change: impl FnMut(&T) -> Option<T>) -> Option<Vec<T>> {
    let mut all: Option<Vec<T>> = None;
    for (position, element) in elements.iter().enumerate() {
        if let Some(new) = change(element) {
            all.get_or_insert_with(|| elements.to_vec())[position] = new;
        }
    }
    all
}

/// The fields of a message that are written, sorted by their position in the message.
#[derive(Clone, Debug, Default)]
pub struct Fields(Arc<Vec<(usize, Node)>>);

impl PartialEq for Fields {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Fields {
    pub fn new(mut fields: Vec<(usize, Node)>) -> Self {
        fields.sort_unstable_by_key(|(field, _)| *field);
        Self(Arc::new(fields))
    }

    /// Nulls included.
    pub fn written(&self) -> &[(usize, Node)] {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Node)> + Clone {
        self.0.iter().filter(|(_, node)| !node.is_null()).map(|(field, node)| (*field, node))
    }

    pub fn get(&self, field: usize) -> Option<&Node> {
        self.position(field).ok().map(|at| &self.0[at].1).filter(|node| !node.is_null())
    }

    /// Where the field is written, even as null.
    pub fn span_of(&self, field: usize) -> Option<Span> {
        self.position(field).ok().map(|at| self.0[at].1.span)
    }

    pub fn get_mut(&mut self, field: usize) -> Option<&mut Node> {
        let at = self.position(field).ok()?;
        Some(&mut Arc::make_mut(&mut self.0)[at].1).filter(|node| !node.is_null())
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Node> {
        Arc::make_mut(&mut self.0).iter_mut().map(|(_, node)| node)
    }

    pub fn set(&mut self, field: usize, node: Node) {
        match self.position(field) {
            Ok(at) => Arc::make_mut(&mut self.0)[at].1 = node,
            Err(at) => Arc::make_mut(&mut self.0).insert(at, (field, node)),
        }
    }

    /// The field as it was written, null or not.
    pub fn remove(&mut self, field: usize) -> Option<Node> {
        let at = self.position(field).ok()?;
        Some(Arc::make_mut(&mut self.0).remove(at).1)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(usize, &Node) -> bool) {
        if !self.0.iter().all(|(field, node)| keep(*field, node)) {
            Arc::make_mut(&mut self.0).retain(|(field, node)| keep(*field, node));
        }
    }

    fn position(&self, field: usize) -> Result<usize, usize> {
        self.0.binary_search_by_key(&field, |(field, _)| *field)
    }
}
