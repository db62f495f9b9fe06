//! Hashes of the content as a whole, and of the types that derives must agree on.

use crate::model::Model;
use crate::schema::Catalog;
use crate::value::{Node, Value};
use oracle_schema::format::Fingerprint;
use oracle_schema::model::{MessageId, Origin, Shape, Type};
use rayon::prelude::*;

/// Covers every schema and value, of every group, and no place or comment.
pub(crate) fn of_content(model: &Model) -> u64 {
    let catalog = &model.catalog;
    let mut hash = value(Fingerprint::of("content"), &model.registry);
    for message in &catalog.schema.messages {
        hash = message.fields.iter().fold(hash.text(&message.name), |hash, field| {
            let rules = &field.rules;
            let default = rules.default.as_ref().map(|(literal, _)| literal);
            let facts = (&field.ty, field.oneof, rules.required, default, rules.min, rules.max, &rules.group);
            hash.text(&field.name).text(&field.json_name).text(&format!("{facts:?}"))
        });
        // Field numbers and encodings are part of a proto, though no row holds them.
        let descriptor =
            catalog.protos.pool.get_message_by_name(&message.name).filter(|_| message.origin == Origin::Proto);
        for field in descriptor.iter().flat_map(prost_reflect::MessageDescriptor::fields) {
            hash = hash.number(field.number().into()).number(field.field_descriptor_proto().r#type() as u64);
        }
    }
    for definition in &catalog.schema.enums {
        hash = definition
            .values
            .iter()
            .fold(hash.text(&definition.name), |hash, value| hash.text(&value.name).number(value.number as u64));
    }
    for component in &catalog.rust.components {
        hash =
            hash.text(&format!("{:?}", (&component.requires, component.physics, component.visual, component.shared)));
    }
    for (table, described) in catalog.table_ids().zip(&catalog.tables) {
        let records = model.tables[table].records.par_iter().map(|record| {
            let names =
                record.aliases.iter().fold(Fingerprint::of(&record.id.text), |hash, alias| hash.text(&alias.text));
            value(names, &record.value).finish()
        });
        hash = hash.text(catalog.table_name(table)).text(&format!("{:?}", (described.message, described.key_field)));
        hash = records.collect::<Vec<_>>().into_iter().fold(hash, Fingerprint::number);
    }
    hash.finish()
}

fn value(hash: Fingerprint, node: &Node) -> Fingerprint {
    match &node.value {
        Value::Null | Value::Invalid => hash.bytes(b"0"),
        Value::Bool(flag) => hash.bytes(&[b'b', u8::from(*flag)]),
        Value::Int(whole) => hash.bytes(b"i").bytes(&whole.get().to_le_bytes()),
        Value::Float(real) => hash.bytes(b"f").number(real.to_bits()),
        Value::Text(text) => hash.bytes(b"s").text(text),
        Value::Bytes(bytes) => hash.bytes(b"y").number(bytes.len() as u64).bytes(bytes),
        Value::Time(seconds, nanos) => hash.bytes(b"t").number(*seconds as u64).number(*nanos as u64),
        Value::Enum(ordinal) => hash.bytes(b"e").number(*ordinal as u64),
        Value::List(elements) => elements.iter().fold(hash.bytes(b"["), value).bytes(b"]"),
        Value::Map(entries) => {
            entries.iter().fold(hash.bytes(b"{"), |hash, (key, one)| value(value(hash, key), one)).bytes(b"}")
        }
        Value::Message(fields) => {
            fields.iter().fold(hash.bytes(b"("), |hash, (field, one)| value(hash.number(field as u64), one)).bytes(b")")
        }
    }
}

/// The `PrefabValue::FINGERPRINT` that the type of a Rust field must have.
pub(crate) fn of_type(catalog: &Catalog, ty: &Type) -> u64 {
    let around = |kind, inner| Fingerprint::of(kind).number(of_type(catalog, inner));
    let hash = match ty {
        Type::Bool => Fingerprint::of("bool"),
        Type::Int(int) => Fingerprint::of(int.name),
        Type::F32 => Fingerprint::of("f32"),
        Type::F64 => Fingerprint::of("f64"),
        Type::Optional(inner) => around("option", inner),
        Type::List(inner) => around("list", inner),
        Type::Array(inner, length) => around("array", inner).number(*length as u64),
        Type::Ref(reference) => {
            let id = Fingerprint::of("id").text(catalog.table_name(reference.tables[0]));
            if reference.weak { Fingerprint::of("weak").number(id.finish()) } else { id }
        }
        Type::Enum(id) => match &catalog.schema[*id] {
            own if matches!(own.origin, Origin::Rust(_)) => {
                own.values.iter().fold(Fingerprint::of("enum"), |hash, value| {
                    hash.text(&value.name).number(Fingerprint::of("struct").finish())
                })
            }
            generated => Fingerprint::of("proto enum").text(&generated.name),
        },
        Type::Message(id) => of_message(catalog, *id),
        _ => Fingerprint::of("str"),
    };
    hash.finish()
}

fn of_message(catalog: &Catalog, id: MessageId) -> Fingerprint {
    let message = &catalog.schema[id];
    let kind = Fingerprint::of(if message.shape == Shape::Union { "enum" } else { "struct" });
    message.fields.iter().fold(kind, |hash, field| hash.text(&field.name).number(of_type(catalog, &field.ty)))
}
