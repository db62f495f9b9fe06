//! Comparing two values as a game would read them.

use crate::value::Node;
use oracle_schema::model::{Schema, Shape, Type};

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
