//! Fields with no schema.

use super::{List, Map, PrefabValue, Row};
use oracle_schema::format::{DYNAMIC_SIZE, Fingerprint, dynamic};

/// A `google.protobuf.Struct`, `ListValue` or `Value`: anything that JSON can hold.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Value {
    /// `null`.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A finite number.
    Number(f64),
    /// Text.
    String(&'static str),
    /// A list.
    List(List<Value>),
    /// A mapping. A `Struct` field is always this.
    Map(Map<&'static str, Value>),
}

impl Value {
    #[doc(hidden)]
    #[inline]
    pub const fn __read(row: Row, at: usize) -> Self {
        match row.u8(at) {
            dynamic::BOOL => Self::Bool(row.bool(at + 1)),
            dynamic::NUMBER => Self::Number(row.f64(at + 1)),
            dynamic::STRING => Self::String(row.str(at + 1)),
            dynamic::LIST => Self::List(List::__read(row, at + 1)),
            dynamic::MAP => Self::Map(Map::__read(row, at + 1)),
            _ => Self::Null,
        }
    }

    /// The value under `key`, if this is a mapping that has one.
    pub fn get(&self, key: &str) -> Option<Self> {
        self.as_map()?.get(key)
    }

    /// The bool, if this is one.
    pub const fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(flag) = *self { Some(flag) } else { None }
    }

    /// The number, if this is one.
    pub const fn as_f64(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    /// The text, if this is text.
    pub const fn as_str(&self) -> Option<&'static str> {
        if let Self::String(text) = *self { Some(text) } else { None }
    }

    /// The list, if this is one.
    pub const fn as_list(&self) -> Option<List<Self>> {
        if let Self::List(list) = *self { Some(list) } else { None }
    }

    /// The mapping, if this is one.
    pub const fn as_map(&self) -> Option<Map<&'static str, Self>> {
        if let Self::Map(map) = *self { Some(map) } else { None }
    }
}

impl PrefabValue for Value {
    const __SIZE: usize = DYNAMIC_SIZE;
    const __FINGERPRINT: u64 = Fingerprint::of("dynamic").finish();

    #[inline]
    fn __decode(row: Row, at: usize) -> Self {
        Self::__read(row, at)
    }
}
