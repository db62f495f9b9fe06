//! The packed files: each table's rows, ids and hash tables, and the pools that they share.

use crate::config::PREFABS;
use crate::emit::ident;
use crate::model::Model;
use crate::prefab::pool_keys;
use crate::value::{Node, Value};
use foldhash::HashMap;
use oracle_schema::format::{self, DYNAMIC_SIZE, INDEX_SIZE, SLOT_SIZE, SPAN_SIZE, TAGGED_SIZE, dynamic};
use oracle_schema::layout::Layout;
use oracle_schema::model::{Dynamic, MessageId, Reference, Shape, TableId, Type};
use std::borrow::Cow;

pub(super) const STRINGS: &str = "strings.txt";
pub(super) const POOL: &str = "pool.bin";
pub(super) const REGISTRY: &str = "registry.bin";

/// The name of one of a table's files: `rows`, `ids`, `names`, `keys` or `pool_keys`.
pub(super) fn file_name(model: &Model, table: TableId, part: &str) -> String {
    format!("table-{}.{part}", ident::snake(model.catalog.table_name(table)))
}

pub(super) fn pack(model: &Model, layout: &Layout) -> Vec<(String, Vec<u8>)> {
    // Offset zero means none, so nothing lies there.
    let mut packer = Packer {
        model,
        layout,
        strings: String::new(),
        pool: vec![0],
        known_strings: HashMap::default(),
        known_bytes: HashMap::default(),
    };
    let mut files: Vec<_> = model.catalog.table_ids().flat_map(|table| packer.table(table)).collect();
    files.push((REGISTRY.to_owned(), packer.row(model.catalog.builtin.registry, &model.registry)));
    files.extend([(STRINGS.to_owned(), packer.strings.into_bytes()), (POOL.to_owned(), packer.pool)]);
    files
}

struct Packer<'a> {
    model: &'a Model,
    layout: &'a Layout<'a>,
    strings: String,
    pool: Vec<u8>,
    known_strings: HashMap<Cow<'a, str>, u32>,
    known_bytes: HashMap<Vec<u8>, u32>,
}

/// A key, the record's index, and the detail that confirms a match.
type Slot = (u64, usize, [u8; 8]);

impl<'a> Packer<'a> {
    fn table(&mut self, table: TableId) -> Vec<(String, Vec<u8>)> {
        let (model, described) = (self.model, &self.model.catalog.tables[table.0]);
        let (records, size) = (&model.tables[table].records, self.layout.row(described.message).size);
        let (mut rows, mut ids, mut names, mut keys) =
            (vec![0; size * records.len()], Vec::new(), Vec::new(), Vec::new());
        let key_field = described
            .key_field
            .filter(|field| model.catalog.schema[described.message].fields[*field].is_in_group(self.layout.group()));
        for (index, record) in records.iter().enumerate() {
            self.fields(&mut rows[index * size..][..size], described.message, &record.value);
            let first_name = names.len();
            for name in [&record.id].into_iter().chain(&record.aliases) {
                names.push((format::stable_id(&name.text), index, self.string((&*name.text).into())));
            }
            let (key, (stable, _, text)) = (key_field.and_then(|field| record.value.int_of(field)), names[first_name]);
            ids.extend([text, stable.to_le_bytes(), (key.unwrap_or(0) as u64).to_le_bytes()].as_flattened());
            keys.extend(key.map(|key| (key as u64, index, [0; 8])));
        }
        let owners = (table == PREFABS).then(|| pool_keys(&model.catalog, &model.tables[table])).into_iter().flatten();
        let owners: Vec<_> = owners
            .map(|((category, ty, variant), holders)| {
                (format::pool_key(ty, variant), holders[0], pair(category as u32, 0))
            })
            .collect();
        let parts = [
            ("rows", rows),
            ("ids", ids),
            ("names", hash_table(&names)),
            ("keys", hash_table(&keys)),
            ("pool_keys", hash_table(&owners)),
        ];
        parts
            .into_iter()
            .filter(|(_, bytes)| !bytes.is_empty())
            .map(|(part, bytes)| (file_name(model, table, part), bytes))
            .collect()
    }

    fn row(&mut self, message: MessageId, node: &'a Node) -> Vec<u8> {
        let mut row = vec![0; self.layout.row(message).size];
        self.fields(&mut row, message, node);
        row
    }

    fn fields(&mut self, out: &mut [u8], message: MessageId, node: &'a Node) {
        let (fields, row) = (&self.model.catalog.schema[message].fields, self.layout.row(message));
        for (position, value) in node.fields().into_iter().flat_map(|fields| fields.iter()) {
            if let Some(offset) = row.offsets[position].filter(|_| fields[position].is_in_group(self.layout.group())) {
                self.write(&mut out[offset..], &fields[position].ty, value);
            }
        }
    }

    /// `out` starts zeroed, which is what an absent value reads as.
    fn write(&mut self, out: &mut [u8], ty: &Type, node: &'a Node) {
        match (ty, &node.value) {
            (_, Value::Null | Value::Invalid) => {}
            (Type::Dynamic(_), _) => self.dynamic(out, node),
            (Type::Optional(inner), _) => match (self.layout.pointee(ty), &**inner) {
                (Some(message), _) => put(out, &self.pooled_row(message, node).to_le_bytes()),
                (_, Type::Ref(reference)) if !reference.weak => {
                    out[0] = self.target(&mut out[1..], reference, node).into()
                }
                _ => {
                    out[0] = 1;
                    self.write(&mut out[1..], inner, node);
                }
            },
            (Type::Ref(reference), _) if reference.weak => {
                let is_unset =
                    node.int() == Some(0) && self.model.tables.target(&self.model.catalog, reference, node).is_none();
                put(out, &self.string(node.as_name().filter(|_| !is_unset).unwrap_or_default()));
                out[SPAN_SIZE] = self.target(&mut out[SPAN_SIZE + 1..], reference, node).into();
            }
            (Type::Ref(reference), _) => drop(self.target(out, reference, node)),
            (Type::Message(id), _) => self.message(out, *id, node),
            (Type::Array(element, _), _) => self.elements(out, element, node.elements()),
            (Type::List(element), _) => put(out, &self.list(element, node.elements())),
            (Type::Map(key, value), _) => put(out, &self.map(key, value, node.entries())),
            (Type::Int(int), Value::Int(whole)) => put(out, &whole.get().to_le_bytes()[..int.size]),
            (Type::F32, Value::Float(real)) => put(out, &(*real as f32).to_le_bytes()),
            (_, Value::Float(real)) => put(out, &real.to_le_bytes()),
            (_, Value::Bool(flag)) => out[0] = u8::from(*flag),
            (_, Value::Enum(ordinal)) => put(out, &(*ordinal as u32).to_le_bytes()),
            (_, Value::Text(text)) => put(out, &self.string((&**text).into())),
            (_, Value::Bytes(bytes)) => put(out, &pair(self.pooled(bytes.to_vec()), bytes.len() as u32)),
            (_, Value::Time(seconds, nanos)) => put(out, &[&seconds.to_le_bytes()[..], &nanos.to_le_bytes()].concat()),
            (ty, value) => unreachable!("the checker gave {value:?} for {ty:?}"),
        }
    }

    fn message(&mut self, out: &mut [u8], id: MessageId, node: &'a Node) {
        let message = &self.model.catalog.schema[id];
        if !matches!(message.shape, Shape::Union | Shape::Components) {
            return self.fields(out, id, node);
        }
        let present = node.fields().into_iter().flat_map(|fields| fields.iter());
        let tagged = present.filter_map(|(position, value)| match message.fields[position].ty.present() {
            Type::Message(payload) => Some(pair(position as u32, self.pooled_row(*payload, value))),
            _ => None,
        });
        let tagged: Vec<u8> = tagged.flatten().collect();
        let count = (tagged.len() / TAGGED_SIZE) as u32;
        if message.shape == Shape::Union { put(out, &tagged) } else { put(out, &pair(self.pooled(tagged), count)) }
    }

    /// Writes the record that a reference leads to, and tells whether there is one.
    fn target(&self, out: &mut [u8], reference: &Reference, node: &Node) -> bool {
        let Some(target) = self.model.tables.target(&self.model.catalog, reference, node) else { return false };
        let tagged = pair(target.arm as u32, target.record as u32);
        put(out, if reference.tables.len() == 1 { &tagged[INDEX_SIZE..] } else { &tagged });
        true
    }

    fn dynamic(&mut self, out: &mut [u8], node: &'a Node) {
        let any = Type::Dynamic(Dynamic::Any);
        let (tag, payload) = match &node.value {
            Value::Bool(flag) => (dynamic::BOOL, u64::from(*flag).to_le_bytes()),
            Value::Float(real) => (dynamic::NUMBER, real.to_le_bytes()),
            Value::Text(text) => (dynamic::STRING, self.string((&**text).into())),
            Value::List(elements) => (dynamic::LIST, self.list(&any, elements)),
            Value::Map(entries) => (dynamic::MAP, self.map(&Type::Text, &any, entries)),
            _ => (dynamic::NULL, [0; 8]),
        };
        out[0] = tag;
        out[1..DYNAMIC_SIZE].copy_from_slice(&payload);
    }

    fn elements(&mut self, out: &mut [u8], ty: &Type, elements: &'a [Node]) {
        let size = self.layout.size_of(ty);
        elements
            .iter()
            .enumerate()
            .for_each(|(position, element)| self.write(&mut out[position * size..], ty, element));
    }

    fn list(&mut self, ty: &Type, elements: &'a [Node]) -> [u8; 8] {
        let mut bytes = vec![0; self.layout.size_of(ty) * elements.len()];
        self.elements(&mut bytes, ty, elements);
        pair(self.pooled(bytes), elements.len() as u32)
    }

    fn map(&mut self, key_type: &Type, value_type: &Type, entries: &'a [(Node, Node)]) -> [u8; 8] {
        let (key_size, value_size) = (self.layout.size_of(key_type), self.layout.size_of(value_type));
        let (mut bytes, mut count) = (Vec::new(), 0);
        for (key, value) in
            entries.iter().filter(|(_, value)| !value.is_null() || matches!(value_type, Type::Dynamic(_)))
        {
            let start = bytes.len();
            bytes.resize(start + key_size + value_size, 0);
            self.write(&mut bytes[start..], key_type, key);
            self.write(&mut bytes[start + key_size..], value_type, value);
            count += 1;
        }
        pair(self.pooled(bytes), count)
    }

    fn pooled_row(&mut self, message: MessageId, node: &'a Node) -> u32 {
        let row = self.row(message, node);
        self.pooled(row)
    }

    /// Equal bytes are stored once, so what many records inherit costs as much as one.
    fn pooled(&mut self, bytes: Vec<u8>) -> u32 {
        *self.known_bytes.entry(bytes).or_insert_with_key(|bytes| {
            self.pool.extend_from_slice(bytes);
            offset(self.pool.len()) - bytes.len() as u32
        })
    }

    fn string(&mut self, text: Cow<'a, str>) -> [u8; 8] {
        let length = text.len() as u32;
        let start = *self.known_strings.entry(text).or_insert_with_key(|text| {
            self.strings.push_str(text);
            offset(self.strings.len()) - length
        });
        pair(start, length)
    }
}

fn offset(end: usize) -> u32 {
    u32::try_from(end).expect("a pool holds at most 4 GiB")
}

fn put(out: &mut [u8], bytes: &[u8]) {
    out[..bytes.len()].copy_from_slice(bytes);
}

fn pair(first: u32, second: u32) -> [u8; 8] {
    (u64::from(second) << 32 | u64::from(first)).to_le_bytes()
}

/// Open addressing, at most half full.
fn hash_table(entries: &[Slot]) -> Vec<u8> {
    let capacity = if entries.is_empty() { 0 } else { (entries.len() * 2).next_power_of_two() };
    let mut slots = vec![[0; SLOT_SIZE]; capacity];
    for (key, index, detail) in entries {
        let mut at = format::home_slot(*key, capacity);
        while slots[at][8..12] != [0; 4] {
            at = (at + 1) % capacity;
        }
        put(&mut slots[at], &[&key.to_le_bytes()[..], &(*index as u32 + 1).to_le_bytes(), detail].concat());
    }
    slots.into_flattened()
}
