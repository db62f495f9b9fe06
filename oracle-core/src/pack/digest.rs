//! A hash of each record. It changes whenever the record would be packed differently, but not
//! when another record only moves.

use super::entry::Entry;
use crate::model::Model;
use crate::value::{ListMemo, Node, Value};
use oracle_schema::model::Type;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

/// The digest of each entry. Fields of other groups make no difference.
pub fn digests(model: &Model, entries: &[Entry], group: Option<&str>) -> Vec<u64> {
    let memo = ListMemo::default();
    let digester = || Digester { model, group, memo: &memo, bytes: Vec::new() };
    entries.par_iter().with_min_len(64).map_init(digester, Digester::entry).collect()
}

/// The digest of one value. `memo` must be for the same model and group.
pub(super) fn of_value(model: &Model, group: Option<&str>, memo: &ListMemo<u64>, ty: &Type, node: &Node) -> u64 {
    let mut digester = Digester { model, group, memo, bytes: Vec::new() };
    digester.value(ty, node);
    xxh3_64(&digester.bytes)
}

struct Digester<'a> {
    model: &'a Model,
    group: Option<&'a str>,
    memo: &'a ListMemo<u64>,
    bytes: Vec<u8>,
}

impl Digester<'_> {
    fn entry(&mut self, entry: &Entry) -> u64 {
        self.bytes.clear();
        self.number(b'T', entry.table as u64);
        self.block(b'#', entry.id.as_bytes());
        for alias in entry.aliases {
            self.block(b'@', alias.text.as_bytes());
        }
        self.bytes.push(entry.pool_key.is_some().into());
        self.value(&Type::Message(entry.message), entry.value);
        xxh3_64(&self.bytes)
    }

    fn value(&mut self, ty: &Type, node: &Node) {
        let (model, ty) = (self.model, ty.present());
        match &node.value {
            Value::Null | Value::Invalid | Value::Computed(_) => self.bytes.push(b'0'),
            Value::Bool(flag) => self.number(b'b', (*flag).into()),
            Value::Int(whole) => {
                self.number(b'i', whole.get() as u64);
                self.number(b'h', (whole.get() >> 64) as u64);
            }
            Value::Float(real) => self.number(b'f', real.to_bits()),
            Value::Text(text) => self.block(b's', text.as_bytes()),
            Value::Translated(own) => {
                self.block(b's', own.text.as_bytes());
                for (locale, text) in &own.translations {
                    self.block(b'l', model.catalog.config.locale_tags()[usize::from(*locale)].as_bytes());
                    self.block(b's', text.as_bytes());
                }
            }
            Value::Bytes(bytes) => self.block(b'y', bytes),
            Value::Time(seconds, nanos) => {
                self.number(b't', *seconds as u64);
                self.number(b'n', *nanos as u64);
            }
            Value::Enum(ordinal) => self.number(b'e', *ordinal as u64),
            Value::List(elements) => {
                let element = if let Type::List(inner) | Type::Array(inner, _) = ty { inner } else { ty };
                let digest = self.memo.get(node, || {
                    let start = self.bytes.len();
                    for one in elements.iter() {
                        self.value(element, one);
                    }
                    let digest = xxh3_64(&self.bytes[start..]);
                    self.bytes.truncate(start);
                    digest
                });
                self.number(b'[', digest);
            }
            Value::Map(entries) => {
                let (keys, values) = if let Type::Map(keys, values) = ty { (&**keys, &**values) } else { (ty, ty) };
                self.number(b'{', entries.len() as u64);
                for (key, value) in entries.iter() {
                    self.value(keys, key);
                    self.value(values, value);
                }
            }
            Value::Message(fields) => {
                let Type::Message(id) = *ty else { return };
                self.bytes.push(b'(');
                for (position, value) in fields.iter() {
                    let field = &model.catalog.schema[id].fields[position];
                    if (field.stored || field.exported) && field.is_in_group(self.group) {
                        self.number(b'.', position as u64);
                        self.value(&field.ty, value);
                    }
                }
                self.bytes.push(b')');
            }
        }
        // These references can lead to another record while their text stays the same.
        if let Type::Ref(reference) = ty
            && (reference.weak || reference.tables.len() > 1 || reference.number.is_some() || !reference.by.is_empty())
            && let Some(target) = model.tables.target(&model.catalog, reference, node)
        {
            self.number(b'>', target.arm as u64);
            self.block(b'#', target.record.id.text.as_bytes());
        }
    }

    fn number(&mut self, tag: u8, number: u64) {
        self.bytes.push(tag);
        self.bytes.extend_from_slice(&number.to_le_bytes());
    }

    fn block(&mut self, tag: u8, bytes: &[u8]) {
        self.number(tag, bytes.len() as u64);
        self.bytes.extend_from_slice(bytes);
    }
}
