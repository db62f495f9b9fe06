//! The catalog's types as a portable schema. It has only what the described tables reach, and what the group sees.

use crate::schema::Catalog;
use foldhash::HashMap;
use oracle_schema::layout::Layout;
use oracle_schema::model::{EnumId, Field, MessageId, Origin, Shape, Type};
use oracle_schema::portable::{self, Kind, Member};

/// The fields of a message that a game reads, with their positions in the message.
pub(super) fn stored<'a>(
    catalog: &'a Catalog,
    group: Option<&str>,
    id: MessageId,
) -> impl Iterator<Item = (usize, &'a Field)> {
    catalog.schema[id].fields.iter().enumerate().filter(move |(_, field)| field.stored && field.is_in_group(group))
}

pub(super) fn member(field: &Field) -> Member<'_> {
    Member { name: &field.name, number: field.number }
}

pub(super) fn enum_member(catalog: &Catalog, id: EnumId, ordinal: usize) -> Member<'_> {
    let (definition, value) = (&catalog.schema[id], &catalog.schema[id].values[ordinal]);
    Member { name: &value.name, number: (definition.origin == Origin::Proto).then_some(value.number) }
}

pub struct Describer<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) layout: &'a Layout<'a>,
    pub schema: portable::Schema<'a>,
    /// The catalog's message for each of the schema's.
    pub(super) messages: Vec<MessageId>,
    /// For each of the schema's types, the catalog's, its field, and whether it is the key of a map.
    pub(super) types: Vec<(&'a Type, &'a Field, bool)>,
    pub(super) positions: HashMap<MessageId, usize>,
    enums: HashMap<EnumId, usize>,
}

impl<'a> Describer<'a> {
    pub fn new(catalog: &'a Catalog, layout: &'a Layout<'a>) -> Self {
        let (schema, messages, types, positions, enums) = Default::default();
        Self { catalog, layout, schema, messages, types, positions, enums }
    }

    /// Adds a table, and all that its records can hold.
    pub fn table(&mut self, name: &'a str, message: MessageId) {
        let (catalog, mut next) = (self.catalog, self.messages.len());
        let message = self.message(message);
        self.schema.tables.push(portable::Table { name, message });
        while let Some(&id) = self.messages.get(next) {
            for (_, field) in stored(catalog, self.layout.group(), id) {
                let ty = self.ty(&field.ty, field, false);
                self.schema.messages[next].fields.push(portable::Field { member: member(field), ty });
            }
            next += 1;
        }
    }

    /// The message's position. Its fields are added later, since messages may hold each other.
    fn message(&mut self, id: MessageId) -> usize {
        *self.positions.entry(id).or_insert_with(|| {
            let message = &self.catalog.schema[id];
            let kind = match message.shape {
                Shape::Union => Kind::Union,
                Shape::Components => Kind::Components,
                Shape::Named | Shape::Vector | Shape::Tuple => Kind::Fields,
            };
            self.schema.messages.push(portable::Message { name: &message.name, kind, fields: Vec::new() });
            self.messages.push(id);
            self.messages.len() - 1
        })
    }

    fn enumeration(&mut self, id: EnumId) -> usize {
        *self.enums.entry(id).or_insert_with(|| {
            let definition = &self.catalog.schema[id];
            let values = (0..definition.values.len()).map(|ordinal| enum_member(self.catalog, id, ordinal)).collect();
            self.schema.enums.push(portable::Enum { name: &definition.name, values });
            self.schema.enums.len() - 1
        })
    }

    fn ty(&mut self, ty: &'a Type, field: &'a Field, is_key: bool) -> usize {
        let described = match ty {
            Type::Bool => portable::Type::Bool,
            Type::Int(int) => portable::Type::Int { size: int.size as u8, is_signed: int.is_signed() },
            Type::F32 => portable::Type::F32,
            Type::F64 => portable::Type::F64,
            Type::Text if field.rules.localized && !is_key => portable::Type::Localized,
            Type::Text => portable::Type::Text,
            Type::Bytes => portable::Type::Bytes,
            Type::Timestamp => portable::Type::Timestamp,
            Type::Duration => portable::Type::Duration,
            Type::Dynamic(_) => portable::Type::Dynamic,
            Type::Enum(id) => portable::Type::Enum(self.enumeration(*id)),
            Type::Message(id) => portable::Type::Message(self.message(*id)),
            Type::Ref(reference) if reference.list.is_some() => portable::Type::Element,
            Type::Ref(reference) => {
                portable::Type::Record(reference.tables.iter().map(|table| self.catalog.table_name(*table)).collect())
            }
            Type::Optional(inner) => portable::Type::Optional(self.ty(inner, field, is_key)),
            Type::List(element) => match **element {
                Type::Enum(id) if field.flags.is_some() => portable::Type::Flags(self.enumeration(id)),
                _ => portable::Type::List(self.ty(element, field, is_key)),
            },
            Type::Array(element, length) => {
                portable::Type::Array { element: self.ty(element, field, is_key), length: *length }
            }
            Type::Map(key, value) => {
                portable::Type::Map { key: self.ty(key, field, true), value: self.ty(value, field, is_key) }
            }
            // A component that the scan could not settle. Content that names it has an error.
            Type::Unknown => portable::Type::Dynamic,
        };
        self.schema.types.push(described);
        self.types.push((ty, field, is_key));
        self.types.len() - 1
    }
}
