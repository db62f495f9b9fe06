//! Hashes of the content as a whole, of what a build fixes, and of the types that derives must agree on.

use super::digest::digests;
use super::entry::Entry;
use crate::model::Model;
use crate::schema::Catalog;
use crate::schema::builtin::{layers, registry};
use crate::value::Node;
use oracle_schema::format::{Fingerprint, VERSION};
use oracle_schema::model::{Field, Message, Origin, Rules, Shape, Type};
use oracle_schema::reload;

/// Covers every schema and value, of every group, and no place or comment.
pub fn of_content(model: &Model) -> u64 {
    of_digests(of_rules(&model.catalog), digests(model, &Entry::all(model, None), None))
}

/// The content's fingerprint, from [`of_rules`] and the digests of all entries. They are added up, so that
/// a sum of some can stand for those.
pub fn of_digests(rules: u64, digests: impl IntoIterator<Item = u64>) -> u64 {
    Fingerprint::of("content").number(rules).number(digests.into_iter().fold(0, u64::wrapping_add)).finish()
}

/// Covers the types, and what their fields require.
pub fn of_rules(catalog: &Catalog) -> u64 {
    let fields = catalog.schema.messages.iter().flat_map(|message| &message.fields);
    let hash = fields.fold(of_types(catalog), |hash, field| {
        let (rules, default) = (&field.rules, field.rules.default.as_ref().map(|(literal, _)| literal));
        hash.text(&field.json_name).text(&format!("{:?}", (rules.required, default, rules.min, rules.max)))
    });
    let components = catalog.rust.components.iter();
    components.fold(hash, |hash, component| hash.text(&format!("{:?}", component.requires))).finish()
}

/// Covers what is compiled into a game but for its records, so a reload cannot change it.
pub fn of_build(model: &Model) -> u64 {
    let catalog = &model.catalog;
    let tables = catalog.config.tables.iter().zip(&catalog.tables);
    let constants: Vec<_> =
        tables.map(|(config, table)| (config.constants, config.single, config.has_enum, &table.indexes)).collect();
    let tags: Vec<_> = catalog.rust.tags.iter().map(|tag| &tag.name).collect();
    let kinds = [layers::PHYSICS, layers::RENDERING, layers::COLLISION_MASKS];
    let layers =
        model.registry.get(registry::LAYERS).into_iter().flat_map(|all| kinds.map(|kind| all.entries_of(kind)));
    let layers = layers.flatten().map(|(name, value)| {
        (name.text(), [value].into_iter().chain(value.elements()).filter_map(Node::int).collect::<Vec<_>>())
    });
    let facts = (&catalog.config.group, constants, tags, layers.collect::<Vec<_>>());
    of_types(catalog).number(VERSION).number(reload::LAYOUT).text(&format!("{facts:?}")).finish()
}

fn of_types(catalog: &Catalog) -> Fingerprint {
    let mut hash = Fingerprint::of("types");
    for message in &catalog.schema.messages {
        hash = message.fields.iter().fold(hash.text(&message.name).number(message.shape as u64), |hash, field| {
            let narrowing =
                (field.flags, field.rules.non_zero, field.rules.non_negative, &field.rules.id, &field.rules.weight);
            hash.text(&field.name)
                .text(&format!("{:?}", (&field.ty, field.oneof, field.stored, &field.rules.group, narrowing)))
        });
        for field in message.fields.iter().filter(|field| field.rules.localized) {
            hash = hash.text(&field.name);
        }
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
    for tag in catalog.config.locale_tags() {
        hash = hash.text(tag);
    }
    for component in &catalog.rust.components {
        hash = hash.text(&format!("{:?}", (component.physics, component.visual, component.shared)));
    }
    catalog.table_ids().zip(&catalog.tables).fold(hash, |hash, (table, described)| {
        hash.text(catalog.table_name(table)).text(&format!("{:?}", (described.message, described.key_field)))
    })
}

/// The `PrefabValue::__FINGERPRINT` that a Rust type must have. `rules` are those of the field that holds it.
pub fn of_type(catalog: &Catalog, ty: &Type, rules: &Rules) -> u64 {
    let around = |kind, inner| Fingerprint::of(kind).number(of_type(catalog, inner, rules));
    let hash = match ty {
        Type::Bool => Fingerprint::of("bool"),
        Type::Int(int) if rules.non_zero => Fingerprint::of("non-zero").number(Fingerprint::of(int.name).finish()),
        Type::Int(int) => Fingerprint::of(int.name),
        Type::F32 => Fingerprint::of("f32"),
        Type::F64 => Fingerprint::of("f64"),
        Type::Duration => Fingerprint::of(if rules.non_negative { "core duration" } else { "Duration" }),
        Type::Timestamp => Fingerprint::of("Timestamp"),
        Type::Optional(inner) => around("option", inner),
        Type::List(inner) => around("list", inner),
        Type::Array(inner, length) => around("array", inner).number(*length as u64),
        Type::Map(key, value) => Fingerprint::of("map")
            .number(of_type(catalog, key, &Rules::default()))
            .number(of_type(catalog, value, rules)),
        Type::Ref(reference) if reference.is_plain => {
            return of_type(catalog, &reference.as_written(), rules);
        }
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
        Type::Message(id) => of_message(catalog, &catalog.schema[*id]),
        _ => Fingerprint::of("str"),
    };
    hash.finish()
}

fn of_message(catalog: &Catalog, message: &Message) -> Fingerprint {
    if !message.is_rust() {
        return Fingerprint::of("view").text(&message.name);
    }
    let mut hash = Fingerprint::of(if message.shape == Shape::Union { "enum" } else { "struct" });
    for field in &message.fields {
        hash = hash.text(&field.name).number(of_field(catalog, field));
    }
    hash
}

fn of_field(catalog: &Catalog, field: &Field) -> u64 {
    let of = |ty: &Type| of_type(catalog, ty, &field.rules);
    let Some(int) = field.flags else { return of(&field.ty) };
    let bits = if let Type::Optional(_) = field.ty { Type::Int(int).optional() } else { Type::Int(int) };
    Fingerprint::of("flags").number(of(field.ty.leaf())).number(of(&bits)).finish()
}
