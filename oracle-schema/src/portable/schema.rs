//! Types, with just enough to match those of one build to those of another.

use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Schema<'a> {
    /// A type comes after the types that it holds.
    #[serde(borrow)]
    pub types: Vec<Type<'a>>,
    pub enums: Vec<Enum<'a>>,
    pub messages: Vec<Message<'a>>,
    pub tables: Vec<Table<'a>>,
}

/// Each number is a position among the schema's types, enums or messages.
#[derive(PartialEq, Serialize, Deserialize)]
pub enum Type<'a> {
    Bool,
    Int {
        size: u8,
        is_signed: bool,
    },
    F32,
    F64,
    Text,
    Bytes,
    Timestamp,
    Duration,
    Dynamic,
    Enum(usize),
    Flags(usize),
    Message(usize),
    /// A reference to a record in one of these tables.
    Record(#[serde(borrow)] Vec<&'a str>),
    Element,
    Optional(usize),
    List(usize),
    Array {
        element: usize,
        length: usize,
    },
    Map {
        key: usize,
        value: usize,
    },
    /// Text with its translations.
    Localized,
}

/// A field or an enum's value. One of a proto is matched by its number, and any other by its name.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Member<'a> {
    pub name: &'a str,
    pub number: Option<i32>,
}

#[derive(Serialize, Deserialize)]
pub struct Enum<'a> {
    pub name: &'a str,
    pub values: Vec<Member<'a>>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Message<'a> {
    pub name: &'a str,
    pub kind: Kind,
    pub fields: Vec<Field<'a>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    #[default]
    Fields,
    /// A Rust enum with data: exactly one field is set.
    Union,
    /// A field for each component type.
    Components,
}

#[derive(Serialize, Deserialize)]
pub struct Field<'a> {
    #[serde(borrow)]
    pub member: Member<'a>,
    pub ty: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Table<'a> {
    /// Empty for the registry.
    pub name: &'a str,
    pub message: usize,
}

impl Schema<'_> {
    /// Whether every position is within bounds, and no type holds itself but through a message.
    pub fn is_sound(&self) -> bool {
        let is_sound = |(own, ty): (usize, &Type)| match *ty {
            Type::Enum(id) | Type::Flags(id) => id < self.enums.len(),
            Type::Message(id) => id < self.messages.len(),
            Type::Optional(inner) | Type::List(inner) | Type::Array { element: inner, .. } => inner < own,
            Type::Map { key, value } => key < own && value < own,
            _ => true,
        };
        self.types.iter().enumerate().all(is_sound)
            && self.messages.iter().flat_map(|message| &message.fields).all(|field| field.ty < self.types.len())
            && self.tables.iter().all(|table| table.message < self.messages.len())
    }

    /// The type inside `ty` if that is an optional, and else `ty`.
    #[inline]
    pub fn present(&self, ty: usize) -> usize {
        if let Type::Optional(inner) = self.types[ty] { inner } else { ty }
    }
}
