//! Laying one value over another.

use super::operators;
use crate::schema::Catalog;
use crate::value::{Node, Value};
use oracle_schema::model::{Message, Shape, Type};

/// Messages and maps merge key by key. Lists, scalars and the arm of a oneof are replaced, or
/// changed by operators. A null is kept, and reads as absent.
pub fn merge(catalog: &Catalog, ty: &Type, base: &mut Node, over: &Node) {
    let schema = &catalog.schema;
    match (ty.present(), &base.value, &over.value) {
        (Type::Message(id), Value::Message(_), Value::Message(fields)) if schema[*id].shape != Shape::Union => {
            for (field, node) in fields.written() {
                merge_field(catalog, &schema[*id], base, *field, node);
            }
        }
        (Type::Map(_, inner), Value::Map(old), Value::Map(new)) => base.value = merge_entries(catalog, inner, old, new),
        (dynamic @ Type::Dynamic(_), Value::Map(old), Value::Map(new)) => {
            base.value = merge_entries(catalog, dynamic, old, new)
        }
        (ty, Value::List(old), Value::List(new)) if ty.axes().is_some() => base.value = Value::merged_axes(old, new),
        _ => operators::replace(catalog, base, over),
    }
    base.span = over.span.or(base.span);
}

pub fn merge_field(catalog: &Catalog, message: &Message, base: &mut Node, position: usize, over: &Node) {
    let (field, fields) = (&message.fields[position], base.fields_mut());
    let mut is_cleared = fields.span_of(position).is_some();
    if field.oneof.is_some() && !over.is_null() {
        let is_rival = |other: usize| other != position && message.fields[other].oneof == field.oneof;
        is_cleared |= fields.iter().any(|(other, _)| is_rival(other));
        fields.retain(|other, _| !is_rival(other));
    }
    match fields.get_mut(position) {
        Some(old) if field.oneof.is_some() => {
            operators::replace(catalog, old, over);
            old.span = over.span;
        }
        Some(old) => merge(catalog, &field.ty, old, over),
        None => {
            let mut node = over.clone();
            if is_cleared {
                operators::mark_applied(catalog, &mut node);
            }
            fields.set(position, node);
        }
    }
}

fn merge_entries(catalog: &Catalog, ty: &Type, old: &[(Node, Node)], new: &[(Node, Node)]) -> Value {
    let find = |entries: &[(Node, Node)], key: &Node| entries.binary_search_by(|(own, _)| own.key_order(key));
    let kept = old.iter().filter(|(key, _)| find(new, key).is_err()).cloned();
    let changed = new.iter().filter_map(|(key, over)| {
        let Ok(at) = find(old, key) else { return Some((key.clone(), over.clone())) };
        let mut value = old[at].1.clone();
        merge(catalog, ty, &mut value, over);
        // In a `Struct` a kept null would be a value.
        (!(over.is_null() && matches!(ty, Type::Dynamic(_)))).then(|| (key.clone(), value))
    });
    Value::map(kept.chain(changed))
}
