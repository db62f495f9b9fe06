//! Values that are written as a change to the inherited one, such as `{ $mul: 1.5 }`.

use super::{Node, Value};
use crate::diagnostic::Problems;
use oracle_schema::model::{Rules, Span, Type};
use std::sync::{Arc, OnceLock};

/// A value, and the operators that make it.
#[derive(Clone, Debug)]
pub struct Computed {
    /// In the order of the ancestors that wrote them.
    pub operators: Vec<Arc<Operator>>,
    /// The value that the first operator works on. With none, the operators may yet be laid over one.
    pub base: Option<Node>,
    /// The result so far. It is worked out once, and shared by the heirs.
    pub outcome: OnceLock<Outcome>,
}

impl Computed {
    pub fn new(operator: Operator) -> Self {
        Self { operators: vec![Arc::new(operator)], base: None, outcome: OnceLock::new() }
    }
}

impl PartialEq for Computed {
    fn eq(&self, other: &Self) -> bool {
        match (self.outcome.get(), other.outcome.get()) {
            (Some(own), Some(theirs)) => own.value == theirs.value,
            _ => std::ptr::eq(self, other),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Outcome {
    /// Null if there is no value.
    pub value: Node,
    /// These are reported only for a record that is built, since a mixin has nothing to work on by itself.
    pub problems: Problems,
}

/// One mapping of operators, with all that it needs to know of its field.
#[derive(Clone, Debug)]
pub struct Operator {
    pub change: Change,
    pub span: Span,
    /// The type of the number, or of the list.
    pub ty: Type,
    pub rules: Rules,
    /// What it works on if nothing is inherited.
    pub default: Option<Node>,
    /// Whether an absent number is unset, and not zero.
    pub is_optional: bool,
    /// Whether a failure is a warning, which leaves the value as it was.
    pub is_lenient: bool,
    /// The keys that lead to it.
    pub path: String,
}

#[derive(Clone, Debug)]
pub enum Change {
    /// Each operand is the text of a finite number, so that a whole result can be exact.
    Number { factor: Option<String>, addend: Option<String> },
    List {
        removed: Vec<Node>,
        /// Each is laid over the element with its id.
        patched: Vec<Node>,
        added: Vec<Node>,
    },
}

impl Node {
    /// Lists are not searched, since the operators in a `$patch` are worked out when it is applied.
    pub fn has_operators(&self) -> bool {
        match &self.value {
            Value::Computed(_) => true,
            Value::Message(fields) => fields.iter().any(|(_, field)| field.has_operators()),
            Value::Map(entries) => entries.iter().any(|(_, value)| value.has_operators()),
            _ => false,
        }
    }
}
