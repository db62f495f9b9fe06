//! What the keys of a mapping are: the fields of a message, or data.

use super::column::{Column, Value};
use super::scalar;
use oracle_syntax::Kind;
use oracle_syntax::names::same_name;

const MAX_FIELDS: usize = 250;

/// The keys that a bare value stands for, where other records have a mapping.
const SHORTHAND_KEYS: [&str; 7] = ["text", "ref", "id", "item", "name", "value", "description"];

#[derive(Clone, Copy, PartialEq)]
enum ValueKind {
    List,
    Mapping,
    Number,
    Other,
}

/// Whether the keys are too many, no names, or hardly ever the same.
pub(super) fn has_data_as_keys(columns: &[Column], mappings: usize) -> bool {
    let mut kinds = columns.iter().flat_map(|column| &column.values).filter(|value| !value.tree.is_null()).map(kind_of);
    let first = kinds.next();
    let only_kind = first.filter(|first| kinds.all(|kind| kind == *first));
    let most_are = |test: fn(&Column) -> bool| columns.iter().filter(|one| test(one)).count() * 2 > columns.len();
    // The more alike the values are, the fewer keys it takes to tell.
    let min_keys = match only_kind {
        Some(ValueKind::Mapping) => 3,
        Some(_) => 6,
        None => 30,
    };
    let is_scattered = columns.len() >= min_keys
        && most_are(|column| column.values.len() == 1)
        && columns.iter().all(|column| column.values.len() * 3 <= mappings * 2);
    columns.len() > MAX_FIELDS || is_scattered || only_kind.is_some() && most_are(|column| !is_name(column.key))
}

fn kind_of(value: &Value) -> ValueKind {
    let scalar = || scalar::integer_type(&[*value]).or_else(|| scalar::other_type(&[*value]));
    match value.tree.kind {
        Kind::List(_) => ValueKind::List,
        Kind::Map(_) => ValueKind::Mapping,
        _ if scalar().is_some_and(|name| name != "bool") => ValueKind::Number,
        _ => ValueKind::Other,
    }
}

fn is_name(key: &str) -> bool {
    key.starts_with(|first: char| first.is_alphabetic() || matches!(first, '_' | '$'))
        && key.chars().skip(1).all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-'))
}

/// The column that a bare value belongs in.
pub(super) fn shorthand<'c, 'a>(columns: &'c mut [Column<'a>], mappings: usize) -> Option<&'c mut Column<'a>> {
    let fits = |column: &Column| {
        column.has_path()
            && column.values.len() * 2 > mappings
            && column.values.iter().all(|value| value.tree.text().is_some())
    };
    let position = SHORTHAND_KEYS
        .iter()
        .find_map(|key| columns.iter().position(|column| same_name(column.key, key) && fits(column)));
    Some(&mut columns[position?])
}
