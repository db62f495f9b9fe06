//! What a game is told of its own types, so that it can make rows from packs and reloads.

use super::describe::{Describer, stored};
use super::encode::Encoder;
use super::units::{Units, lists_outside};
use crate::config::PREFABS;
use crate::model::Model;
use crate::resolve::complete;
use crate::schema::Holders;
use crate::schema::builtin::{attachment, prefab, spawn_entry, spawn_table};
use crate::value::Node;
use oracle_schema::layout::Layout;
use oracle_schema::model::{ElementField, Field, MessageId, Number, Shape, Type};
use oracle_schema::portable::{
    Bound, FieldLayout, Game, Loop, MessageLayout, SpawnFields, Storage, TableLayout, Target, Unique, put,
};

/// The bytes of a [`Game`]. Its tables are the catalog's, and then the registry.
pub fn describe_game(model: &Model, layout: &Layout) -> Vec<u8> {
    let (catalog, mut describer) = (&*model.catalog, Describer::new(&model.catalog, layout));
    for table in catalog.table_ids() {
        describer.table(catalog.table_name(table), catalog.tables[table.0].message);
    }
    describer.table("", catalog.builtin.registry);

    let writer = Writer { model, describer: &describer, encoder: Encoder::new(model, layout.group()) };
    let storage = describer.types.iter().map(|(ty, field, is_key)| writer.storage(ty, field, *is_key)).collect();
    let is_record =
        |id: &MessageId| *id == catalog.builtin.registry || catalog.tables.iter().any(|table| table.message == *id);
    let units: Vec<_> =
        describer.messages.iter().map(|id| is_record(id).then(|| Units::of(catalog, layout.group(), *id))).collect();
    let messages =
        describer.messages.iter().zip(&units).map(|(id, units)| writer.message(*id, units.as_ref())).collect();
    let (tables, loops) = (writer.tables(), writer.loops());
    let (mut bytes, locales) = (Vec::new(), catalog.config.locale_tags().iter().map(String::as_str).collect());
    put(
        &mut bytes,
        &Game { schema: describer.schema, group: layout.group(), locales, storage, messages, tables, loops },
    );
    bytes
}

struct Writer<'a> {
    model: &'a Model,
    describer: &'a Describer<'a>,
    encoder: Encoder<'a>,
}

impl Writer<'_> {
    /// The positions that the game has for a message and one of its fields, if it has them.
    fn locate(&self, message: MessageId, field: usize) -> Option<(usize, usize)> {
        let mut fields = stored(&self.model.catalog, self.describer.layout.group(), message);
        Some((*self.describer.positions.get(&message)?, fields.position(|(own, _)| own == field)?))
    }

    fn storage(&self, ty: &Type, field: &Field, is_key: bool) -> Storage {
        let (layout, rules) = (self.describer.layout, &field.rules);
        let bound = |number| match number {
            Number::Whole(whole) => Bound::Whole(whole),
            Number::Real(real) => Bound::Real(real),
        };
        let target = if let Type::Ref(reference) = ty { Some(reference) } else { None }.map(|reference| Target {
            tables: reference.tables.iter().map(|table| table.0).collect(),
            list: reference.list.as_ref().and_then(|list| self.locate(list.message, list.position)),
            is_weak: reference.weak,
            is_plain: layout.is_plain(reference),
            is_number: reference.number.is_some(),
            is_acyclic: rules.acyclic,
        });
        Storage {
            size: field
                .flags
                .filter(|_| *ty != *ty.leaf())
                .map_or_else(|| layout.size_of(ty), |int| int.size + usize::from(matches!(ty, Type::Optional(_)))),
            has_zero: self.has_zero(ty, rules.non_zero && !is_key),
            is_pointer: layout.pointee(ty).is_some(),
            min: rules.min.filter(|_| !is_key).map(bound),
            max: rules.max.filter(|_| !is_key).map(bound),
            non_zero: rules.non_zero && !is_key,
            non_negative: rules.non_negative,
            target,
        }
    }

    fn has_zero(&self, ty: &Type, non_zero: bool) -> bool {
        let (catalog, layout) = (&*self.model.catalog, self.describer.layout);
        match ty {
            Type::Int(_) => !non_zero,
            Type::Ref(reference) => !non_zero && (reference.weak || layout.is_plain(reference)),
            Type::Enum(id) => !catalog.schema[*id].values.is_empty(),
            Type::Array(element, _) => self.has_zero(element, non_zero),
            Type::Message(id) => match catalog.schema[*id].shape {
                Shape::Union => false,
                Shape::Components => true,
                _ => stored(catalog, layout.group(), *id)
                    .all(|(_, field)| self.has_zero(&field.ty, field.rules.non_zero)),
            },
            _ => true,
        }
    }

    /// `units` are given for the message of a table.
    fn message<'u>(&self, id: MessageId, units: Option<&'u Units>) -> MessageLayout<'u> {
        let (catalog, layout) = (&*self.model.catalog, self.describer.layout);
        let (message, row) = (&catalog.schema[id], layout.row(id));
        let defaults = complete::value(catalog, &Type::Message(id), &Node::empty_message(), &mut Vec::new());
        let units = units.map_or(&[][..], |units| &units.of_fields);
        let fields = stored(catalog, layout.group(), id).map(|(position, field)| {
            let element_field = |named: &Option<ElementField>| {
                Some(self.locate(field.ty.element_message()?, named.as_ref()?.position)?.1)
            };
            let is_target = catalog.structure.targets.contains(&(id, position));
            FieldLayout {
                offset: row.offsets[position].unwrap_or(0),
                size: layout.field_size(id, field),
                default: defaults.get(position).and_then(|_| self.encoder.field(id, &defaults, position)),
                is_required: field.rules.required,
                oneof: field.oneof,
                is_target,
                is_joined: is_target || !lists_outside(catalog, field).is_empty(),
                id: element_field(&field.rules.id),
                weight: element_field(&field.rules.weight),
                has_chances: layout.weight(id, field).is_some(),
                unit: units.iter().find(|(_, fields)| fields.contains(&position)).map_or("", |(name, _)| name),
            }
        });
        MessageLayout { size: row.size, is_range: message.is_range, fields: fields.collect() }
    }

    fn tables(&self) -> Vec<TableLayout> {
        let catalog = &*self.model.catalog;
        let tables = catalog.table_ids().map(|table| {
            let (described, mut records) = (&catalog.tables[table.0], self.model.tables[table].records());
            let locate = |field: usize| Some(self.locate(described.message, field)?.1);
            let only_record =
                catalog.config.tables[table.0].single.then(|| records.position(|one| !one.is_derived)).flatten();
            let unique = catalog.structure.unique.iter().filter(|(own, _)| *own == table);
            TableLayout {
                key: described.key_field.and_then(locate),
                only_record: only_record.map(|index| index as u32),
                unique: unique
                    .filter_map(|&(_, field)| {
                        Some(Unique { field: locate(field)?, default: self.default_key(described.message, field) })
                    })
                    .collect(),
                pool_key: (table == PREFABS)
                    .then(|| {
                        Some([locate(prefab::CATEGORY)?, locate(prefab::TYPE_NUMBER)?, locate(prefab::VARIANT_ID)?])
                    })
                    .flatten(),
                spawn: self.spawn_fields().filter(|_| described.message == catalog.builtin.spawn_table),
            }
        });
        tables.chain([TableLayout { only_record: Some(0), ..TableLayout::default() }]).collect()
    }

    fn default_key(&self, message: MessageId, field: usize) -> Option<(i128, String)> {
        let Model { catalog, tables, .. } = self.model;
        let (_, node) = catalog.defaults(message).iter().find(|(own, _)| *own == field)?;
        let number = match catalog.schema[message].fields[field].ty.present() {
            Type::Ref(reference) if !reference.weak && !self.describer.layout.is_plain(reference) => {
                let key = tables.target(catalog, reference, node)?.key;
                tables[key.table()].position_of(key)? as i128
            }
            Type::Ref(reference) if reference.weak && !self.describer.layout.is_plain(reference) => {
                return Some((0, node.as_name()?.into()));
            }
            Type::F32 => (f64::from(node.float()? as f32) + 0.0).to_bits().into(),
            Type::F64 => (node.float()? + 0.0).to_bits().into(),
            Type::Enum(_) => node.ordinal()? as i128,
            Type::Bool => node.bool()?.into(),
            _ => node.int().unwrap_or(0),
        };
        Some((number, node.text().unwrap_or_default().to_owned()))
    }

    fn spawn_fields(&self) -> Option<SpawnFields> {
        let table = self.model.catalog.builtin.spawn_table;
        let entries = self.model.catalog.schema[table].fields[spawn_table::ENTRIES].ty.element_message()?;
        let (entry, weight) = self.locate(entries, spawn_entry::WEIGHT)?;
        Some(SpawnFields {
            entries: self.locate(table, spawn_table::ENTRIES)?.1,
            total: self.locate(table, spawn_table::TOTAL_WEIGHT)?.1,
            entry,
            weight,
            min: self.locate(entries, spawn_entry::MIN)?.1,
            max: self.locate(entries, spawn_entry::MAX)?.1,
        })
    }

    fn loops(&self) -> Vec<Loop> {
        let (catalog, builtin) = (&*self.model.catalog, &self.model.catalog.builtin);
        let parts = catalog.schema[builtin.prefab].fields[prefab::ATTACHMENTS].ty.element_message();
        let built_in = parts
            .map(|parts| (parts, attachment::ATTACHMENT_PREFAB_ID))
            .into_iter()
            .chain([(builtin.prefab, prefab::FALLBACK)]);
        let all = built_in.chain(catalog.structure.acyclic.iter().map(|(field, _)| *field));
        let loops = all.filter_map(|(id, field)| {
            let ((message, field), holders) =
                (self.locate(id, field)?, Holders::of(&catalog.schema, |other| other == id));
            Some(Loop {
                message,
                field,
                holders: self.describer.messages.iter().map(|id| holders.contains(*id)).collect(),
            })
        });
        loops.collect()
    }
}
