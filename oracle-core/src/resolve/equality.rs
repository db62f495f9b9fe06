//! Comparing two values as a game would read them.

use crate::value::{Node, Value};
use foldhash::fast::FixedState;
use oracle_schema::model::{Schema, Shape, Type};
use std::hash::BuildHasher;

/// Whether two values read the same from a row, where an absent one is zero.
pub fn same(schema: &Schema, ty: &Type, a: Option<&Node>, b: Option<&Node>) -> bool {
    let (a, b) = (a.filter(|a| !a.is_null()), b.filter(|b| !b.is_null()));
    match (ty, a, b) {
        (_, None, None) => true,
        (Type::Optional(inner), Some(_), Some(_)) => same(schema, inner, a, b),
        (Type::Optional(_), ..) => false,
        (Type::Message(id), ..) if schema[*id].shape != Shape::Union => {
            schema[*id].fields.iter().enumerate().all(|(position, field)| {
                same(schema, &field.ty, a.and_then(|a| a.get(position)), b.and_then(|b| b.get(position)))
            })
        }
        (Type::List(element), Some(a), Some(b)) => {
            let (a, b) = (a.elements(), b.elements());
            std::ptr::eq(a, b)
                || a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(schema, element, Some(a), Some(b)))
        }
        (_, Some(a), Some(b)) => a == b,
        (_, Some(only), None) | (_, None, Some(only)) => only.is_zero(),
    }
}

/// Values that are the [`same`] have one hash, so a zero adds as little to it as an absent field.
pub fn hash(node: &Node) -> u64 {
    fn sum<'a>(parts: impl Iterator<Item = (usize, &'a Node)>) -> u64 {
        let mut total = 0u64;
        for (position, part) in parts {
            total = total.wrapping_add(hash(part).wrapping_mul(FixedState::default().hash_one(position) | 1));
        }
        total
    }
    let state = FixedState::default();
    match &node.value {
        _ if node.is_zero() => 0,
        Value::Bool(_) => 1,
        Value::Int(whole) => state.hash_one(whole.get()),
        Value::Float(real) if *real != 0.0 => state.hash_one(real.to_bits()),
        _ if let Some(text) = node.text() => state.hash_one(text),
        Value::Bytes(bytes) => state.hash_one(bytes),
        Value::Time(seconds, nanos) => state.hash_one((seconds, nanos)),
        Value::Enum(ordinal) => state.hash_one(ordinal),
        Value::List(elements) => sum(elements.iter().enumerate()),
        Value::Map(entries) => sum(entries.iter().flat_map(|(key, value)| [key, value]).enumerate()),
        Value::Message(fields) => sum(fields.iter()),
        _ => 0,
    }
}
