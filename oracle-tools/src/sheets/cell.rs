//! A value as a cell, spelled so that reading the cell gives the value back.

use crate::bakery::fields;
use crate::edit::Data;
use oracle_core::Model;
use oracle_core::value::Node;
use oracle_schema::model::Type;
use serde_json::Value;

#[derive(Clone, PartialEq)]
pub(crate) enum Cell {
    Empty,
    Bool(bool),
    /// Its text is also what JSON would have.
    Number(String),
    Text(String),
}

impl Cell {
    pub fn of(model: &Model, ty: &Type, node: Option<&Node>) -> Self {
        let is_scalar = matches!(ty, Type::Bool | Type::Int(_) | Type::F32 | Type::F64 | Type::Enum(_));
        if node.is_none() && !is_scalar {
            return Self::Empty;
        }
        Self::spelling(ty, fields::written(model, ty, node))
    }

    /// `value` is as an author would write it.
    pub fn spelling(ty: &Type, value: Value) -> Self {
        match value {
            Value::Null => Self::Empty,
            Value::Bool(flag) => Self::Bool(flag),
            Value::Number(number) => Self::Number(number.to_string().trim_end_matches(".0").to_owned()),
            Value::String(text) if text.trim().is_empty() => Self::Empty,
            // JSON has the largest numbers as text.
            Value::String(text) if matches!(ty.present(), Type::Int(_)) => Self::Number(text),
            Value::String(text) => Self::Text(text.replace("\r\n", "\n").replace('\r', "\n")),
            Value::Array(elements) if elements.is_empty() => Self::Empty,
            Value::Array(ref elements) if let Some(parts) = bare_parts(ty, elements) => Self::Text(parts.join("|")),
            Value::Object(entries) if entries.is_empty() && matches!(ty, Type::Map(..)) => Self::Empty,
            value => Self::Text(Data::from(value).inline()),
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Empty => "",
            Self::Bool(true) => "TRUE",
            Self::Bool(false) => "FALSE",
            Self::Number(text) | Self::Text(text) => text,
        }
    }
}

/// The elements' texts, if they are words that `|` can part.
fn bare_parts<'a>(ty: &Type, elements: &'a [Value]) -> Option<Vec<&'a str>> {
    let is_bare = |text: &&str| {
        !text.is_empty()
            && text.trim() == *text
            && !text.contains(['|', ',', ';', '\n', '\r'])
            && !text.starts_with(['[', '{'])
    };
    let parts = elements.iter().map(|element| element.as_str().filter(is_bare)).collect();
    if matches!(ty.leaf(), Type::Dynamic(_)) { None } else { parts }
}
