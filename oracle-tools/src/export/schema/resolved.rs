//! The schema of a record in the JSON export.

use super::{any_of, definition, described, document, number, or_null, text_like, tuple};
use crate::export::authoring::Range;
use crate::export::exported::{self, DIGITS, NOT_FINITE, Named, Presence, Reach, Whole};
use oracle_core::json::Exporter;
use oracle_schema::model::{Dynamic, Enum, Field, Int, Message, Shape, TableId, Type};
use schemars::{Schema, json_schema};
use serde_json::Map;

pub(super) fn table(exporter: Exporter, table: TableId) -> Schema {
    let catalog = &exporter.model.catalog;
    let root = catalog.tables[table.0].message;
    let writer = Writer { exporter, reach: Reach::new(exporter, [root], str::to_owned) };
    let definitions = writer.reach.order.iter().map(|named| {
        let schema = match *named {
            Named::Message(id) => described(writer.message(&catalog.schema[id]), &catalog.schema[id].doc),
            Named::Enum(id) => enumeration(&catalog.schema[id]),
        };
        (writer.reach.names[named].clone(), schema.into())
    });
    let record = described(writer.named(Named::Message(root)), &catalog.schema[root].doc);
    document(&format!("{}, resolved", catalog.table_name(table)), record, definitions.collect())
}

fn enumeration(definition: &Enum) -> Schema {
    let values = definition.values.iter().map(|value| described(json_schema!({ "const": value.name }), &value.doc));
    described(any_of(values), &definition.doc)
}

struct Writer<'a> {
    exporter: Exporter<'a>,
    reach: Reach<'a>,
}

impl Writer<'_> {
    fn named(&self, named: Named) -> Schema {
        definition(&[&self.reach.names[&named]])
    }

    fn message(&self, message: &Message) -> Schema {
        let fields = exported::fields(message, self.exporter.group);
        if message.shape == Shape::Tuple && !message.fields.is_empty() {
            // A field of another group keeps its place, with its zero.
            let element = |field: &Field| match field.is_in_group(self.exporter.group) {
                true => self.field(message, field),
                false => true.into(),
            };
            let mut elements: Vec<_> = message.fields.iter().map(element).collect();
            return if elements.len() == 1 { elements.remove(0) } else { tuple(elements) };
        }
        let properties: Map<_, _> =
            fields.clone().map(|field| (field.json_name.clone(), self.field(message, field).into())).collect();
        let mut schema = json_schema!({ "type": "object", "properties": properties, "additionalProperties": false });
        if message.shape == Shape::Union {
            schema.insert("minProperties".to_owned(), 1.into());
            schema.insert("maxProperties".to_owned(), 1.into());
            let bare = fields.filter(|arm| exported::is_bare(self.exporter, arm));
            return any_of([schema].into_iter().chain(bare.map(|arm| json_schema!({ "const": arm.json_name }))));
        }
        let is_there =
            |field: &&Field| matches!(exported::presence(message, field), Presence::Always | Presence::Nullable);
        let required: Vec<_> = fields.filter(is_there).map(|field| field.json_name.as_str()).collect();
        if !required.is_empty() {
            schema.insert("required".to_owned(), required.into());
        }
        schema
    }

    fn field(&self, message: &Message, field: &Field) -> Schema {
        let ty = if exported::presence(message, field) == Presence::Nullable { &field.ty } else { field.ty.present() };
        described(self.value(ty, message, field), &field.doc)
    }

    fn value(&self, ty: &Type, message: &Message, field: &Field) -> Schema {
        let inner = |ty| self.value(ty, message, field);
        let range = |int| exported::range(int, &field.rules, exported::presence(message, field));
        match ty {
            Type::Bool => json_schema!({ "type": "boolean" }),
            Type::Int(int) => whole(*int, range(Some(*int)), message),
            Type::F32 | Type::F64 => any_of([number(range(None)), json_schema!({ "enum": NOT_FINITE })]),
            Type::Ref(reference) => match reference.number {
                Some(int) => whole(int, Range::of(Some(int), &Default::default()), message),
                None => json_schema!({ "type": "string" }),
            },
            Type::Text => json_schema!({ "type": "string" }),
            Type::Bytes => json_schema!({ "type": "string", "contentEncoding": "base64" }),
            Type::Timestamp => text_like(r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$"),
            Type::Duration => text_like(r"^-?\d+(\.\d+)?s$"),
            Type::Dynamic(Dynamic::Struct) => json_schema!({ "type": "object" }),
            Type::Dynamic(Dynamic::List) => json_schema!({ "type": "array" }),
            Type::Dynamic(Dynamic::Any) | Type::Unknown => true.into(),
            Type::Enum(id) => self.named(Named::Enum(*id)),
            Type::Message(id) => self.named(Named::Message(*id)),
            Type::Optional(ty) => or_null(inner(ty)),
            Type::List(element) => json_schema!({ "type": "array", "items": inner(element) }),
            Type::Array(element, length) => {
                json_schema!({ "type": "array", "items": inner(element), "minItems": length, "maxItems": length })
            }
            Type::Map(_, value) => json_schema!({ "type": "object", "additionalProperties": inner(value) }),
        }
    }
}

fn whole(int: Int, range: Range, message: &Message) -> Schema {
    match exported::whole(int, message) {
        Whole::Number => number(range),
        Whole::Text => text_like(DIGITS),
        Whole::Either => any_of([number(range), text_like(DIGITS)]),
    }
}
