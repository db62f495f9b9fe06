//! Values to the bytes of rows, and of the pools that rows point into.

use super::entry::Entry;
use super::scopes::Scopes;
use crate::model::Model;
use crate::value::{LONG_LIST, Node, Translated, Value};
use foldhash::HashMap;
use oracle_schema::format::{DYNAMIC_SIZE, ID_SIZE, INDEX_SIZE, SPAN_SIZE, TAGGED_SIZE, dynamic, pool_key, stable_id};
use oracle_schema::layout::Layout;
use oracle_schema::model::{Dynamic, Field, Int, MessageId, Reference, Shape, Type};
use oracle_schema::reload::Lookup;
use oracle_schema::{chances, translated};
use std::borrow::Cow;

pub struct Packer<'a> {
    model: &'a Model,
    layout: &'a Layout<'a>,
    pub strings: String,
    pub pool: Vec<u8>,
    known_strings: HashMap<Cow<'a, str>, u32>,
    known_bytes: HashMap<Vec<u8>, u32>,
    /// By their address, so that a list is packed once however many records have inherited it.
    long_lists: HashMap<(usize, u64), [u8; 8]>,
    /// The chances of weighted lists, in the same way.
    long_weights: HashMap<usize, u32>,
    scopes: Scopes<'a>,
}

impl<'a> Packer<'a> {
    pub fn new(model: &'a Model, layout: &'a Layout<'a>) -> Self {
        let (known_strings, known_bytes, long_lists, long_weights, scopes) = Default::default();
        // Offset zero means none, so nothing lies there.
        Self {
            model,
            layout,
            strings: String::new(),
            pool: vec![0],
            known_strings,
            known_bytes,
            long_lists,
            long_weights,
            scopes,
        }
    }

    pub fn append_row(&mut self, rows: &mut Vec<u8>, message: MessageId, node: &'a Node) {
        let start = rows.len();
        rows.resize(start + self.layout.row(message).size, 0);
        self.fields(&mut rows[start..], message, node);
    }

    /// The record's entry among the ids. `slot` is given each key that finds it, with its detail.
    pub fn id(&mut self, entry: &Entry<'a>, mut slot: impl FnMut(Lookup, u64, [u8; 8])) -> [u8; ID_SIZE] {
        let (text, stable) = (self.string(entry.id.into()), stable_id(entry.id));
        slot(Lookup::Name, stable, text);
        for alias in entry.aliases {
            slot(Lookup::Name, stable_id(&alias.text), self.string((&*alias.text).into()));
        }
        if let Some(key) = entry.key {
            slot(Lookup::Key, key as u64, [0; 8]);
        }
        if let Some((category, ty, variant)) = entry.pool_key {
            slot(Lookup::PoolKey, pool_key(ty, variant), pair(category as u32, 0));
        }
        let mut id = [0; ID_SIZE];
        put(&mut id, [text, stable.to_le_bytes(), (entry.key.unwrap_or(0) as u64).to_le_bytes()].as_flattened());
        id
    }

    fn fields(&mut self, out: &mut [u8], message: MessageId, node: &'a Node) {
        let (fields, row) = (&self.model.catalog.schema[message].fields, self.layout.row(message));
        let depth = self.scopes.enter(self.model, self.layout, &mut self.pool, message, node);
        for (position, value) in node.fields().into_iter().flat_map(|fields| fields.iter()) {
            let field = &fields[position];
            let Some(offset) = row.offsets[position].filter(|_| field.is_in_group(self.layout.group())) else {
                continue;
            };
            let out = &mut out[offset..];
            if let Some(int) = field.flags {
                flags(out, &field.ty, int, value);
            } else if let Some(list) = self.scopes.list(message, position) {
                let (start, is_written) = (list.offset, std::mem::replace(&mut list.is_written, true));
                put(out, &pair(self::offset(start), value.elements().len() as u32));
                if !is_written {
                    let bytes = self.element_bytes(field.ty.leaf(), value.elements());
                    put(&mut self.pool[start..], &bytes);
                }
            } else {
                self.write(out, &field.ty, value);
            }
            if let Some(weight) = self.layout.weight(message, field) {
                put(&mut out[SPAN_SIZE..], &self.chances(field, value.elements(), weight).to_le_bytes());
            }
        }
        self.scopes.leave(depth);
    }

    /// Pools the chances of a list, whose elements have their weights in the field `weight`.
    fn chances(&mut self, list: &Field, elements: &[Node], weight: usize) -> u32 {
        if let Some(known) = self.long_weights.get(&elements.as_ptr().addr()) {
            return *known;
        }
        // A pack's chances are worked out from its rows, so these must start from the same numbers.
        let ty = list.ty.element_message().map(|id| self.model.catalog.schema[id].fields[weight].ty.present());
        let as_stored = |number: f64| if ty == Some(&Type::F32) { f64::from(number as f32) } else { number };
        let weights: Vec<_> =
            elements.iter().map(|one| one.get(weight).and_then(Node::as_number).map_or(0.0, as_stored)).collect();
        let pooled = self.pooled(chances::table(&weights));
        if elements.len() >= LONG_LIST {
            self.long_weights.insert(elements.as_ptr().addr(), pooled);
        }
        pooled
    }

    /// `out` starts zeroed, which is what an absent value reads as.
    fn write(&mut self, out: &mut [u8], ty: &Type, node: &'a Node) {
        match (ty, &node.value) {
            (_, Value::Null | Value::Invalid) => {}
            (Type::Dynamic(_), _) => self.dynamic(out, node),
            (Type::Optional(inner), _) => match (self.layout.pointee(ty), &**inner) {
                (Some(message), _) => put(out, &self.pooled_row(message, node).to_le_bytes()),
                (_, Type::Ref(reference)) if !reference.weak && !self.layout.is_plain(reference) => {
                    out[0] = self.target(&mut out[1..], reference, node).into()
                }
                _ => {
                    out[0] = 1;
                    self.write(&mut out[1..], inner, node);
                }
            },
            (Type::Ref(reference), _) if self.layout.is_plain(reference) => self.plain_reference(out, reference, node),
            (Type::Ref(reference), _) if reference.weak => {
                let is_unset = node.int() == Some(0)
                    && reference.list.is_none()
                    && self.model.tables.target(&self.model.catalog, reference, node).is_none();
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
            (_, Value::Translated(own)) => put(out, &self.translated(own)),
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

    /// Writes the record or the element that a reference leads to, and tells whether there is one.
    fn target(&mut self, out: &mut [u8], reference: &Reference, node: &'a Node) -> bool {
        if let Some(list) = &reference.list {
            let Some((start, position)) = self.scopes.element(list, node) else { return false };
            let id = self.string(node.as_name().unwrap_or_default());
            put(out, [id, pair(offset(start), position as u32)].as_flattened());
            return true;
        }
        let Some(target) = self.model.tables.target(&self.model.catalog, reference, node) else { return false };
        let table = target.key.table();
        let index = self.model.tables[table].position_of(target.key).expect("a reference leads to a built record");
        let tagged = pair(target.arm as u32, index as u32);
        put(out, if reference.tables.len() == 1 { &tagged[INDEX_SIZE..] } else { &tagged });
        true
    }

    /// Writes the target's id or key. A weak reference that dangles stays as it is written.
    fn plain_reference(&mut self, out: &mut [u8], reference: &Reference, node: &'a Node) {
        let Model { catalog, tables, .. } = self.model;
        let target = tables.target(catalog, reference, node);
        match reference.number {
            Some(int) => {
                let key = target.and_then(|to| to.record.value.int_of(catalog.tables[to.key.table().0].key_field?));
                put(out, &key.or(node.int()).unwrap_or(0).to_le_bytes()[..int.size]);
            }
            None => {
                let id = target.map(|target| &*target.record.id.text).or(node.text());
                put(out, &self.string(id.unwrap_or_default().into()));
            }
        }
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
        for (position, element) in elements.iter().enumerate() {
            self.write(&mut out[position * size..], ty, element);
        }
    }

    fn element_bytes(&mut self, ty: &Type, elements: &'a [Node]) -> Vec<u8> {
        let mut bytes = vec![0; self.layout.size_of(ty) * elements.len()];
        self.elements(&mut bytes, ty, elements);
        bytes
    }

    fn list(&mut self, ty: &Type, elements: &'a [Node]) -> [u8; 8] {
        let key = (elements.as_ptr().addr(), self.scopes.key());
        if let Some(packed) = self.long_lists.get(&key) {
            return *packed;
        }
        let bytes = self.element_bytes(ty, elements);
        let packed = pair(self.pooled(bytes), elements.len() as u32);
        if elements.len() >= LONG_LIST {
            self.long_lists.insert(key, packed);
        }
        packed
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
        let mut row = Vec::new();
        self.append_row(&mut row, message, node);
        self.pooled(row)
    }

    /// Equal bytes are stored once, so what many records inherit costs as much as one.
    fn pooled(&mut self, bytes: Vec<u8>) -> u32 {
        *self.known_bytes.entry(bytes).or_insert_with_key(|bytes| {
            self.pool.extend_from_slice(bytes);
            offset(self.pool.len()) - bytes.len() as u32
        })
    }

    pub(super) fn string(&mut self, text: Cow<'a, str>) -> [u8; 8] {
        let length = text.len() as u32;
        pair(self.start_of(text), length)
    }

    fn translated(&mut self, Translated { text, translations }: &Translated) -> [u8; 8] {
        let prefix = translated::prefix(translations).expect("longer translations are an error");
        let size = prefix.len() as u32;
        pair(self.start_of((prefix + text).into()) + size, text.len() as u32)
    }

    fn start_of(&mut self, text: Cow<'a, str>) -> u32 {
        *self.known_strings.entry(text).or_insert_with_key(|text| {
            let start = self.strings.len();
            translated::push(&mut self.strings, text);
            offset(start + text.len()) - text.len() as u32
        })
    }
}

/// Writes a list of an enum's values as the bits of `int`.
fn flags(mut out: &mut [u8], ty: &Type, int: Int, list: &Node) {
    if let Type::Optional(_) = ty {
        out[0] = 1;
        out = &mut out[1..];
    }
    let mut bits = 0u128;
    for ordinal in list.elements().iter().filter_map(Node::ordinal) {
        bits |= 1 << ordinal;
    }
    put(out, &bits.to_le_bytes()[..int.size]);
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
