//! Types and values as forms need them.

use oracle_core::config::PREFABS;
use oracle_core::json::Exporter;
use oracle_core::model::Model;
use oracle_core::resolve::Record;
use oracle_core::value::Node;
use oracle_schema::model::{ElementField, Field, Message, MessageId, Number, Shape, Span, TableId, Type};
use serde_json::{Value, json};

pub(crate) fn message_of(model: &Model, table: TableId, record: &Record) -> MessageId {
    let is_variant = table == PREFABS && record.owner.is_some();
    if is_variant { model.catalog.builtin.variant } else { model.catalog.tables[table.0].message }
}

pub(crate) fn default(model: &Model, message: MessageId, field: usize) -> Option<&Node> {
    model.catalog.defaults(message).iter().find(|(own, _)| *own == field).map(|(_, node)| node)
}

/// A key of a map of the type `map`, as text.
pub(crate) fn key(model: &Model, map: &Type, node: &Node) -> String {
    let ty = if let Type::Map(key, _) = map.present() { key } else { &Type::Text };
    Exporter { model, group: None }.key(ty, node).into_owned()
}

/// Whether a form has a row for each of its fields. An enum with data is edited as JSON.
pub(crate) fn has_rows(model: &Model, message: MessageId) -> bool {
    let message = &model.catalog.schema[message];
    message.shape != Shape::Union && message.only_field().is_none()
}

/// The type inside `ty`, if that is a tuple of one field. A form shows such a tuple as that field.
pub(crate) fn inside<'a>(model: &'a Model, ty: &Type) -> Option<&'a Type> {
    let Type::Message(id) = ty.present() else { return None };
    model.catalog.schema[*id].only_field().map(|field| &field.ty)
}

/// Every message's fields, by the message's number.
pub(crate) fn messages(model: &Model) -> Value {
    let described = |message: &Message, field: &Field| {
        let bound = |bound: Option<Number>| bound.map(Number::as_f64);
        json!({
            "name": field.json_name, "doc": field.doc, "type": describe(model, &field.ty),
            "required": field.rules.required, "optional": matches!(field.ty, Type::Optional(_)),
            "min": bound(field.rules.min), "max": bound(field.rules.max), "reading": format!("{:?}", field.reading),
            "id": element_field(model, field, &field.rules.id), "weight": element_field(model, field, &field.rules.weight),
            "oneof": field.oneof.and_then(|oneof| message.oneofs.get(oneof)).map(|oneof| json!({ "name": oneof.name, "doc": oneof.doc, "required": oneof.required })),
        })
    };
    let messages = model.catalog.schema.messages.iter().map(|message| {
        let fields: Vec<_> =
            message.fields.iter().filter(|field| field.writable).map(|field| described(message, field)).collect();
        json!({ "fields": fields, "isVector": message.shape == Shape::Vector || message.is_range })
    });
    messages.collect()
}

/// The name that forms have for the field which one of a list's rules names.
fn element_field<'a>(model: &'a Model, list: &Field, field: &Option<ElementField>) -> Option<&'a str> {
    Some(&model.catalog.schema[list.ty.element_message()?].fields[field.as_ref()?.position].json_name)
}

pub(super) fn describe(model: &Model, ty: &Type) -> Value {
    match ty {
        Type::Optional(inner) => describe(model, inner),
        _ if let Some(inner) = inside(model, ty) => describe(model, inner),
        Type::Bool => json!({ "kind": "bool" }),
        Type::Int(int) => {
            json!({ "kind": "number", "whole": true, "min": *int.range().start() as f64, "max": *int.range().end() as f64 })
        }
        Type::F32 | Type::F64 => json!({ "kind": "number", "whole": false }),
        Type::Text | Type::Bytes | Type::Timestamp | Type::Duration => json!({ "kind": "text" }),
        Type::Enum(id) => json!({ "kind": "enum", "values": model.catalog.enum_spellings(*id) }),
        Type::Ref(reference) if let Some(list) = &reference.list => {
            let list = &model.catalog.schema[list.message].fields[list.position];
            let id = element_field(model, list, &list.rules.id);
            json!({ "kind": "element", "list": list.json_name, "id": id, "byKey": reference.number.is_some() })
        }
        Type::Ref(reference) => {
            let tables: Vec<_> = reference.tables.iter().map(|table| model.catalog.table_name(*table)).collect();
            json!({ "kind": "ref", "tables": tables, "by": reference.by.first(), "byKey": reference.number.is_some() })
        }
        Type::List(of) => json!({ "kind": "list", "of": describe(model, of) }),
        Type::Array(of, length) => json!({ "kind": "list", "of": describe(model, of), "length": length }),
        Type::Map(_, of) => json!({ "kind": "map", "of": describe(model, of) }),
        Type::Message(id) if has_rows(model, *id) => json!({ "kind": "message", "message": id.0 }),
        Type::Message(_) | Type::Dynamic(_) | Type::Unknown => json!({ "kind": "json" }),
    }
}

/// The value as an author would write it, without what nobody wrote.
pub(crate) fn written(model: &Model, ty: &Type, node: Option<&Node>) -> Value {
    let node = node.filter(|node| !node.is_null());
    match (ty, node) {
        (Type::Optional(inner), Some(_)) => written(model, inner, node),
        (_, Some(node)) if node.is_invalid() => Value::Null,
        (Type::Message(_), _) if let Some(inner) = inside(model, ty) => {
            written(model, inner, node.and_then(|node| node.get(0)))
        }
        (Type::Enum(id), _) => json!(model.catalog.enum_spellings(*id).get(node.and_then(Node::ordinal).unwrap_or(0))),
        (Type::Ref(_), Some(node)) if let Some(text) = node.text() => text.into(),
        (Type::Ref(_), Some(node)) => Exporter { model, group: None }.value(&Type::I32, Some(node), false).to_value(),
        (Type::List(of), Some(node)) => node.elements().iter().map(|one| written(model, of, Some(one))).collect(),
        (Type::Message(id), _) if has_rows(model, *id) => {
            let fields = &model.catalog.schema[*id].fields;
            let own = node.and_then(Node::fields).into_iter().flat_map(|own| own.iter());
            let own = own.filter(|(field, node)| {
                fields[*field].writable && default(model, *id, *field).is_none_or(|default| default.span != node.span)
            });
            own.map(|(field, node)| (fields[field].json_name.clone(), written(model, &fields[field].ty, Some(node))))
                .collect()
        }
        _ => Exporter { model, group: None }.value(ty, node, false).to_value(),
    }
}

/// The value as a tree for a form. `origin` tells who wrote a span.
pub(crate) fn shown(model: &Model, ty: &Type, node: Option<&Node>, origin: &dyn Fn(Span) -> Value) -> Value {
    let node = node.filter(|node| !node.is_null());
    let inner = |ty, node| shown(model, ty, node, origin);
    let (name, value) = match ty.present() {
        _ if node.is_some_and(Node::is_invalid) => ("invalid", true.into()),
        _ if node.is_none() && matches!(ty, Type::Optional(_)) => ("absent", true.into()),
        _ if let Some(of) = inside(model, ty) => {
            let mut shown = inner(of, node.and_then(|node| node.get(0)));
            if let Some(node) = node {
                shown["origin"] = origin(node.span);
            }
            return shown;
        }
        Type::Message(id) if has_rows(model, *id) => {
            let fields = model.catalog.schema[*id].fields.iter().enumerate().filter(|(_, field)| field.writable);
            let fields = fields.map(|(position, field)| {
                let value = node.and_then(|node| node.get(position)).or_else(|| default(model, *id, position));
                (field.json_name.clone(), inner(&field.ty, value))
            });
            ("fields", fields.collect())
        }
        Type::List(of) => {
            ("items", node.into_iter().flat_map(Node::elements).map(|one| inner(of, Some(one))).collect())
        }
        Type::Array(of, length) => {
            ("items", (0..*length).map(|at| inner(of, node.and_then(|node| node.elements().get(at)))).collect())
        }
        Type::Map(_, of) => {
            let entries = node.into_iter().flat_map(Node::entries).filter(|(_, value)| !value.is_null());
            ("fields", entries.map(|(name, value)| (key(model, ty, name), inner(of, Some(value)))).collect())
        }
        _ => ("value", written(model, ty, node)),
    };
    let target = match (ty.present(), node) {
        (Type::Ref(reference), Some(node)) => model.tables.target(&model.catalog, reference, node),
        _ => None,
    };
    let mut shown = Value::from_iter([(name, value), ("origin", node.map_or(Value::Null, |node| origin(node.span)))]);
    if let Some(target) = target {
        shown["target"] = json!([model.catalog.table_name(target.key.table()), &*target.record.id.text]);
    }
    shown
}

/// A tree from [`shown`], with nothing but its values.
pub(crate) fn plain(mut shown: Value) -> Value {
    if let Value::Object(fields) = shown["fields"].take() {
        return fields.into_iter().map(|(key, inner)| (key, plain(inner))).collect();
    }
    match shown["items"].take() {
        Value::Array(items) => items.into_iter().map(plain).collect(),
        _ => shown["value"].take(),
    }
}
