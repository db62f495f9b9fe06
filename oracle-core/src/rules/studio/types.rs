//! What is known of an expression's type before any record is seen.

use crate::typed::unwrapped;
use oracle_schema::model::{EnumId, MessageId, Schema, Shape, TableId, Type};

#[derive(Clone, PartialEq)]
pub(super) enum Static {
    Any,
    Bool,
    Number,
    Text,
    Enum(EnumId),
    Time,
    List(Box<Static>),
    /// The list that a `map` or a `filter` has made so far.
    Gathered,
    Tuple(Vec<Static>),
    Map(Box<Static>, Box<Static>),
    Message(MessageId),
    /// A table's message, which also has `id`.
    Record(TableId),
}

impl Static {
    pub fn of(schema: &Schema, ty: &Type) -> Self {
        let inner = |ty| Box::new(Self::of(schema, ty));
        match unwrapped(schema, ty) {
            Type::Bool => Self::Bool,
            Type::Int(_) | Type::F32 | Type::F64 => Self::Number,
            Type::Ref(reference) if reference.list.is_some() && reference.number.is_some() => Self::Number,
            Type::Text | Type::Ref(_) => Self::Text,
            Type::Enum(id) => Self::Enum(*id),
            Type::Timestamp | Type::Duration => Self::Time,
            Type::List(element) | Type::Array(element, _) => Self::List(inner(element)),
            Type::Map(key, value) => Self::Map(inner(key), inner(value)),
            Type::Message(id) if schema[*id].shape == Shape::Tuple && !schema[*id].fields.is_empty() => {
                Self::Tuple(schema[*id].fields.iter().map(|field| Self::of(schema, &field.ty)).collect())
            }
            Type::Message(id) => Self::Message(*id),
            Type::Bytes | Type::Dynamic(_) | Type::Optional(_) | Type::Unknown => Self::Any,
        }
    }

    /// The type that all of `types` have.
    pub fn common(types: impl IntoIterator<Item = Self>) -> Self {
        types.into_iter().reduce(|a, b| if a == b { a } else { Self::Any }).unwrap_or(Self::Any)
    }

    /// The types of a list's positions and elements, or of a map's keys and values.
    pub fn entry(&self) -> (Self, Self) {
        match self {
            Self::List(element) => (Self::Number, (**element).clone()),
            Self::Tuple(elements) => (Self::Number, Self::common(elements.iter().cloned())),
            Self::Map(key, value) => ((**key).clone(), (**value).clone()),
            _ => (Self::Any, Self::Any),
        }
    }

    /// What a loop over it gives, and what `in` looks for.
    pub fn member(&self) -> Self {
        if let Self::Map(key, _) = self { (**key).clone() } else { self.entry().1 }
    }

    /// Two values can be equal only if this is the same for both. None if it may be anything.
    pub fn noun(&self) -> Option<&'static str> {
        Some(match self {
            Self::Any => return None,
            Self::Bool => "a bool",
            Self::Number => "a number",
            Self::Text | Self::Enum(_) => "text",
            Self::Time => "a time",
            Self::List(_) | Self::Gathered | Self::Tuple(_) => "a list",
            Self::Map(..) => "a map",
            Self::Message(_) | Self::Record(_) => "a message",
        })
    }

    /// Whether copying such a value can take long.
    pub fn can_be_large(&self) -> bool {
        matches!(self, Self::Any | Self::Text | Self::List(_) | Self::Tuple(_) | Self::Map(..))
    }
}
