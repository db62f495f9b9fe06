//! The arrays of a table's index. `oracle_schema::index` has their layout.

use super::Packer;
use crate::model::Model;
use crate::schema::Index;
use crate::value::Node;
use oracle_schema::index::{Key, MAX_COLUMNS, home_slot, slot_size};
use oracle_schema::model::{MessageId, TableId, Type};

#[derive(Default)]
pub struct PackedIndex {
    pub entries: Vec<u8>,
    pub slots: Vec<u8>,
    pub keys: Vec<u8>,
    pub starts: Vec<u8>,
}

impl PackedIndex {
    pub fn new<'a>(packer: &mut Packer<'a>, model: &'a Model, table: TableId, index: &Index) -> Self {
        let (entries, width) = (entries(model, table, index), index.columns.len());
        let groups: Vec<_> = entries.chunk_by(|a, b| a.0 == b.0).collect();
        let capacity = if groups.is_empty() { 0 } else { (groups.len() * 2).next_power_of_two() };
        let mut packed = Self { slots: vec![0; capacity * slot_size(width)], ..Self::default() };
        let (mut is_taken, mut start) = (vec![false; capacity], 0u32);
        for group in groups {
            let key = &group[0].0[..width];
            let mut slot = Vec::with_capacity(slot_size(width));
            for column in key {
                slot.extend(match *column {
                    Key::Number(number) => number.to_le_bytes(),
                    Key::Text(text) => packer.string(text.into()),
                });
            }
            if index.has_ranges() {
                packed.keys.extend(&slot);
                packed.starts.extend(start.to_le_bytes());
            }
            slot.extend([start, group.len() as u32].map(u32::to_le_bytes).as_flattened());
            let mut at = home_slot(key, capacity);
            while std::mem::replace(&mut is_taken[at], true) {
                at = (at + 1) % capacity;
            }
            packed.slots[at * slot.len()..][..slot.len()].copy_from_slice(&slot);
            packed.entries.extend(group.iter().flat_map(|(_, record)| record.to_le_bytes()));
            start += group.len() as u32;
        }
        packed
    }
}

/// Each key of each record, with the record's position, sorted.
fn entries<'a>(model: &'a Model, table: TableId, index: &Index) -> Vec<([Key<'a>; MAX_COLUMNS], u32)> {
    let mut entries = Vec::new();
    for (record, position) in model.tables[table].records().zip(0..) {
        let mut keys = vec![[Key::Number(0); MAX_COLUMNS]];
        for (number, column) in index.columns.iter().enumerate() {
            let mut values = Vec::new();
            add_keys(model, &model.catalog.tables[table.0].ty, Some(&record.value), &column.path, &mut values);
            let with = |mut key: [Key<'a>; MAX_COLUMNS], value: &Key<'a>| {
                key[number] = *value;
                key
            };
            keys = keys.iter().flat_map(|key| values.iter().map(|value| with(*key, value))).collect();
        }
        entries.extend(keys.into_iter().map(|key| (key, position)));
    }
    entries.sort_unstable();
    entries.dedup();
    entries
}

/// Adds the values at `path` below `node`. A plain field that is absent is zero, as its accessor gives it.
fn add_keys<'a>(
    model: &'a Model,
    ty: &Type,
    node: Option<&'a Node>,
    path: &[(MessageId, usize)],
    keys: &mut Vec<Key<'a>>,
) {
    let (schema, whole) = (&model.catalog.schema, || node.and_then(Node::int).unwrap_or(0));
    let real = || node.and_then(Node::float).unwrap_or(0.0);
    match (ty, path) {
        (Type::Optional(inner), _) if node.is_some() => add_keys(model, inner, node, path, keys),
        (Type::List(inner), _) => {
            for element in node.map_or(&[][..], Node::elements) {
                add_keys(model, inner, Some(element), path, keys);
            }
        }
        (Type::Map(key_type, value_type), _) => {
            let is_present = |value: &Node| !value.is_null() || matches!(**value_type, Type::Dynamic(_));
            for (key, _) in node.map_or(&[][..], Node::entries).iter().filter(|(_, value)| is_present(value)) {
                add_keys(model, key_type, Some(key), path, keys);
            }
        }
        (Type::Message(_), [(message, field), rest @ ..]) => {
            add_keys(model, &schema[*message].fields[*field].ty, node.and_then(|node| node.get(*field)), rest, keys);
        }
        (Type::Ref(reference), _) => {
            let target = node.and_then(|node| model.tables.target(&model.catalog, reference, node));
            keys.extend(
                target.and_then(|to| Some(Key::record(to.arm, model.tables[to.key.table()].position_of(to.key)?))),
            );
        }
        (Type::Bool, _) => keys.push(Key::Number(node.and_then(Node::bool).unwrap_or(false).into())),
        (Type::Int(int), _) if int.is_signed() => keys.push(Key::signed(whole() as i64)),
        (Type::Int(_), _) => keys.push(Key::Number(whole() as u64)),
        (Type::F32, _) => keys.push(Key::float((real() as f32).into())),
        (Type::F64, _) => keys.push(Key::float(real())),
        (Type::Enum(id), _) => {
            keys.push(Key::signed(schema[*id].values[node.and_then(Node::ordinal).unwrap_or(0)].number.into()));
        }
        (Type::Text, _) => keys.push(Key::Text(node.and_then(Node::text).unwrap_or_default())),
        _ => {}
    }
}
