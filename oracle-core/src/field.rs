//! Reading one field of a record, for a game's own rules.

use crate::model::Model;
use crate::typed::{self, Reading, Typed};
use crate::view::Record;
use oracle_schema::model::{Shape, Type};
use oracle_syntax::names::{self, same_name};
use oracle_syntax::problem::quoted;
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

/// One value of a [`Record`], at any depth. It may be unset.
#[derive(Clone)]
pub struct Field<'a> {
    record: Record<'a>,
    value: Typed<'a>,
    /// False if it lies in a message, a list or a map that does not have it.
    is_there: bool,
    pointer: String,
}

/// A path that the schema does not have, or a value that is not of the type asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldError(String);

impl fmt::Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for FieldError {}

impl<'a> Record<'a> {
    /// The value at a path, as a `T`. See [`Field::field`] for paths, and [`FromField`] for the types.
    pub fn get<T: FromField<'a>>(self, path: &str) -> Result<T, FieldError> {
        self.field(path)?.read()
    }

    /// The field at a path. See [`Field::field`].
    pub fn field(self, path: &str) -> Result<Field<'a>, FieldError> {
        Field { record: self, value: self.typed(), is_there: true, pointer: String::new() }.field(path)
    }
}

impl<'a> Field<'a> {
    /// The value at a path below this one, as a `T`.
    pub fn get<T: FromField<'a>>(&self, path: &str) -> Result<T, FieldError> {
        self.field(path)?.read()
    }

    /// This value as a `T`.
    pub fn read<T: FromField<'a>>(&self) -> Result<T, FieldError> {
        T::from_field(self)
    }

    /// The field at a path below this one, such as `recipe.0.item`. A step is a field's name in any spelling that
    /// a page may use, a position in a list, or a key of a map.
    ///
    /// A name that the schema does not have is an error, even below a value that is unset.
    pub fn field(&self, path: &str) -> Result<Self, FieldError> {
        path.split('.').try_fold(self.clone(), |field, step| field.step(step))
    }

    /// Where it is in [`Record::to_json`], for a finding to point at.
    pub fn pointer(&self) -> &str {
        &self.pointer
    }

    fn step(&self, step: &str) -> Result<Self, FieldError> {
        let schema = &self.model().catalog.schema;
        let nth = |position: usize| match self.reading() {
            Reading::List(elements) => elements.get(position).copied(),
            _ => None,
        };
        let by_key = || {
            let Reading::Map(entries) = self.reading() else { return None };
            Some(entries.into_iter().find(|(key, _)| self.key_text(*key) == step)?.1)
        };
        let (ty, position) = (self.ty(), step.parse::<usize>().ok());
        let (ty, value, name) = match (ty, position) {
            (Type::List(element) | Type::Array(element, _), Some(position)) => (&**element, nth(position), step),
            (Type::Message(id), Some(position))
                if schema[*id].shape == Shape::Tuple && position < schema[*id].fields.len() =>
            {
                (&schema[*id].fields[position].ty, nth(position), step)
            }
            (Type::Map(_, value), _) => (&**value, by_key(), step),
            (Type::Dynamic(_), _) => (ty, by_key().or_else(|| nth(position?)), step),
            (Type::Message(id), _) => {
                let (message, fields) = (&schema[*id], typed::readable(&schema[*id]));
                let exact = fields.clone().find(|(_, field)| field.name == step);
                let Some((position, field)) =
                    exact.or_else(|| fields.clone().find(|(_, field)| same_name(&field.name, step)))
                else {
                    let advice = names::advice(step, fields.map(|(_, field)| field.name.as_str()));
                    let advice = advice.map(|help| format!("; {}", help.text)).unwrap_or_default();
                    return Err(FieldError(format!("`{}` has no field {}{advice}", message.name, quoted(step))));
                };
                let node = if let Reading::Message(_, node) = self.reading() { Some(node) } else { None };
                (&field.ty, node.and_then(|node| Typed::field(message, node, position)), field.json_name.as_str())
            }
            (Type::List(_) | Type::Array(..), None) => {
                return Err(self.error(&format!("is a list, and {} is no position in it", quoted(step))));
            }
            _ => return Err(self.error(&format!("has no field {}", quoted(step)))),
        };
        Ok(self.below(name, value.unwrap_or(Typed::new(ty, None)), value.is_some()))
    }

    fn below(&self, step: &str, value: Typed<'a>, is_there: bool) -> Self {
        let pointer = format!("{}/{}", self.pointer, step.replace('~', "~0").replace('/', "~1"));
        Self { record: self.record, value, is_there, pointer }
    }

    fn key_text(&self, key: Typed<'a>) -> String {
        key.node.and_then(|node| node.label(&self.model().catalog.schema, key.ty)).unwrap_or_default()
    }

    fn model(&self) -> &'a Model {
        self.record.model()
    }

    fn ty(&self) -> &'a Type {
        typed::unwrapped(&self.model().catalog.schema, self.value.ty)
    }

    fn reading(&self) -> Reading<'a> {
        if self.is_there { self.value.read(self.model()) } else { Reading::Absent }
    }

    fn error(&self, what: &str) -> FieldError {
        FieldError(format!(
            "`{}` of `{:?}` {what}",
            self.pointer.trim_start_matches('/').replace('/', "."),
            self.record
        ))
    }

    fn is_no(&self, expected: &str) -> FieldError {
        match self.reading() {
            Reading::Absent => self.error("is not set; read it as an `Option`"),
            _ => self.error(&format!("is not {expected}")),
        }
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}{}", self.record, self.pointer)
    }
}

/// A type that a [`Field`] can be read as. A plain field that nobody wrote is its zero.
///
/// | Type | Reads |
/// |---|---|
/// | `bool`, `f64`, the integers, `Duration` | Those values. A whole number can be read as an `f64` too. |
/// | `String` | Text, an enum's full name, or the id that a reference names |
/// | [`Record`] | The record that a reference names |
/// | `Vec<T>` | A list, an array or a tuple |
/// | `BTreeMap<String, T>` | A map |
/// | [`Field`] | Any value, to read further |
/// | `Option<T>` | A message, optional or arm that may be unset, or a weak reference that may dangle |
pub trait FromField<'a>: Sized + sealed::Sealed {
    #[doc(hidden)]
    fn from_field(field: &Field<'a>) -> Result<Self, FieldError>;

    #[doc(hidden)]
    fn is_absent(field: &Field<'a>) -> bool {
        matches!(field.reading(), Reading::Absent)
    }
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! scalars {
    ($($ty:ty, $expected:expr, { $($reading:pat => $value:expr),* };)*) => {$(
        impl sealed::Sealed for $ty {}

        impl FromField<'_> for $ty {
            fn from_field(field: &Field<'_>) -> Result<Self, FieldError> {
                let value = match field.reading() {
                    $($reading => $value,)*
                    _ => None,
                };
                value.ok_or_else(|| field.is_no($expected))
            }
        }
    )*};
}

macro_rules! integers {
    ($($ty:ident)*) => {
        scalars! {$(
            $ty, concat!("a whole number that fits `", stringify!($ty), "`"), { Reading::Int(whole) => whole.try_into().ok() };
        )*}
    };
}

integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

scalars! {
    bool, "a bool", { Reading::Bool(flag) => Some(flag) };
    f64, "a number", { Reading::Float(real) => Some(real), Reading::Int(whole) => Some(whole as f64) };
    String, "text, an enum or a reference", { Reading::Text(text) => Some(text.into_owned()) };
    Duration, "a duration of zero or more", {
        Reading::Duration(seconds @ 0.., nanos @ 0..) => Some(Duration::new(seconds as u64, nanos as u32))
    };
}

impl sealed::Sealed for Field<'_> {}

impl<'a> FromField<'a> for Field<'a> {
    fn from_field(field: &Self) -> Result<Self, FieldError> {
        Ok(field.clone())
    }
}

impl sealed::Sealed for Record<'_> {}

impl<'a> FromField<'a> for Record<'a> {
    fn from_field(field: &Field<'a>) -> Result<Self, FieldError> {
        let (Type::Ref(reference), Reading::Text(id)) = (field.ty(), field.reading()) else {
            return Err(field.is_no("a reference to a record"));
        };
        let Model { catalog, tables, .. } = field.model();
        let mut node = field.value.node;
        // A tuple of one field reads as that field.
        while let Some(outer) = node.filter(|node| node.fields().is_some()) {
            node = outer.get(0);
        }
        let target = node.and_then(|node| tables.target(catalog, reference, node));
        let target = target.ok_or_else(|| field.error(&format!("is {}, which names no record", quoted(&id))))?;
        Ok(Record::new(field.model(), target.key.table(), target.record))
    }

    fn is_absent(field: &Field<'a>) -> bool {
        let is_weak = matches!(field.ty(), Type::Ref(reference) if reference.weak && reference.list.is_none());
        matches!(field.reading(), Reading::Absent) || is_weak && Self::from_field(field).is_err()
    }
}

impl<T> sealed::Sealed for Option<T> {}

impl<'a, T: FromField<'a>> FromField<'a> for Option<T> {
    fn from_field(field: &Field<'a>) -> Result<Self, FieldError> {
        if T::is_absent(field) { Ok(None) } else { field.read().map(Some) }
    }
}

impl<T> sealed::Sealed for Vec<T> {}

impl<'a, T: FromField<'a>> FromField<'a> for Vec<T> {
    fn from_field(field: &Field<'a>) -> Result<Self, FieldError> {
        let Reading::List(elements) = field.reading() else { return Err(field.is_no("a list")) };
        elements
            .into_iter()
            .enumerate()
            .map(|(at, element)| field.below(&at.to_string(), element, true).read())
            .collect()
    }
}

impl<T> sealed::Sealed for BTreeMap<String, T> {}

impl<'a, T: FromField<'a>> FromField<'a> for BTreeMap<String, T> {
    fn from_field(field: &Field<'a>) -> Result<Self, FieldError> {
        let Reading::Map(entries) = field.reading() else { return Err(field.is_no("a map")) };
        let mut map = Self::new();
        for (key, value) in entries {
            let key = field.key_text(key);
            let value = field.below(&key, value, true).read()?;
            map.insert(key, value);
        }
        Ok(map)
    }
}
