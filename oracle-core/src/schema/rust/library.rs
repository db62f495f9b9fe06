//! The types of the standard library and of the runtime that content can fill.

use oracle_schema::model::{Int, Type};

#[derive(Clone, PartialEq)]
pub(super) enum Library {
    Plain(Type),
    /// `NonZeroU8`, or with None `NonZero<T>`.
    NonZero(Option<Int>),
    /// The standard library's, which is never negative.
    Duration,
    Localized,
    Option,
    Box,
    List,
    WeakRef,
    Range,
    /// A `BTreeMap` or a `HashMap`.
    OwnedMap,
    /// The runtime's, which is searched in place.
    StaticMap,
}

impl Library {
    pub fn at(path: &[String]) -> Option<Self> {
        let segments: Vec<_> = path.iter().map(String::as_str).collect();
        let (name, module) = segments.split_last()?;
        let (is_runtime, module) = match module {
            [] => (false, ""),
            ["oracle_runtime", ..] => (true, ""),
            ["std" | "core" | "alloc", module, ..] => (false, *module),
            _ => return None,
        };
        Some(match (module, *name) {
            ("", "Duration") if is_runtime => Self::Plain(Type::Duration),
            ("", "Timestamp") if is_runtime => Self::Plain(Type::Timestamp),
            ("", "Localized") if is_runtime => Self::Localized,
            ("", "Map") if is_runtime => Self::StaticMap,
            ("", "List") | ("" | "vec" | "prelude", "Vec") => Self::List,
            ("", "WeakRef") => Self::WeakRef,
            ("" | "option" | "prelude", "Option") => Self::Option,
            ("" | "boxed" | "prelude", "Box") => Self::Box,
            ("" | "string" | "prelude", "String") => Self::Plain(Type::Text),
            ("time", "Duration") => Self::Duration,
            ("ops", "Range" | "RangeInclusive") => Self::Range,
            ("collections", "BTreeMap" | "HashMap") => Self::OwnedMap,
            ("num", "NonZero") => Self::NonZero(None),
            ("num", name) => Self::NonZero(Some(Int::named(&name.strip_prefix("NonZero")?.to_lowercase())?)),
            ("" | "primitive", "bool") => Self::Plain(Type::Bool),
            ("" | "primitive", "f32") => Self::Plain(Type::F32),
            ("" | "primitive", "f64") => Self::Plain(Type::F64),
            ("" | "primitive", name) => Self::Plain(Type::Int(Int::named(name)?)),
            _ => return None,
        })
    }
}

/// What to write on a field whose type, called `name`, content cannot fill.
pub(super) fn advice(name: &str) -> String {
    let vector = name.trim_end_matches('A').split_once("Vec").filter(|(_, size)| matches!(*size, "2" | "3" | "4"));
    if let Some((prefix, size)) = vector {
        let element = match prefix {
            "D" => "f64",
            "I" => "i32",
            "U" => "u32",
            _ => "f32",
        };
        return format!("write `#[oracle(from = [{element}; {size}])]` on the field");
    }
    if matches!(name, "Entity" | "Handle" | "Instant") {
        return "write `#[oracle(skip)]` on the field, which then starts as its `Default`; \
                or `#[oracle(from = T)]`, where it converts from a `T` that content can fill"
            .to_owned();
    }
    "write `#[oracle(from = T)]` on the field, where its type converts from a `T` that content can fill; \
     or `#[oracle(skip)]`, if it is no part of content"
        .to_owned()
}
