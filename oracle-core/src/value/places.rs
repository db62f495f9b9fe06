//! Comparing values together with the places where they were written.

use super::{Node, Value};
use oracle_schema::model::Span;
use std::sync::Arc;

impl Node {
    /// Whether the two are equal, and each part of them has the same span.
    pub fn is_identical(&self, other: &Self) -> bool {
        self.matches(other, |a, b| a == b)
    }

    /// Whether the two are equal, and each part of them comes from the same file.
    pub fn is_equal_in_same_files(&self, other: &Self) -> bool {
        self.matches(other, |a, b| a.file == b.file)
    }

    fn matches(&self, other: &Self, is_same_place: fn(Span, Span) -> bool) -> bool {
        let both = |a: &Self, b: &Self| a.matches(b, is_same_place);
        is_same_place(self.span, other.span)
            && match (&self.value, &other.value) {
                (Value::List(a), Value::List(b)) => {
                    Arc::ptr_eq(a, b) || a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| both(a, b))
                }
                (Value::Map(a), Value::Map(b)) => {
                    a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| both(&a.0, &b.0) && both(&a.1, &b.1))
                }
                (Value::Message(a), Value::Message(b)) => {
                    let (a, b) = (a.written(), b.written());
                    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && both(&a.1, &b.1))
                }
                // Zero and negative zero are equal as floats, but are packed differently.
                (Value::Float(a), Value::Float(b)) => a.to_bits() == b.to_bits(),
                (Value::Computed(a), Value::Computed(b)) => Arc::ptr_eq(a, b),
                (a, b) => a == b && self.translations() == other.translations(),
            }
    }
}
