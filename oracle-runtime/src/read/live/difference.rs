//! How one table differs from the one that was built in.
//!
//! A record keeps its index for as long as the game runs, and a new one gets the next that is free.

use super::index::{Changed, IndexChanges, KeysOf};
use super::order::Order;
use super::record::Record;
use super::trie::Trie;
use crate::read::{Baked, Row, Table};
use alloc::{collections::BTreeMap, vec::Vec};
use oracle_schema::reload::Lookup;

#[derive(Clone, Copy, Default)]
pub(crate) struct Difference {
    /// The records that were changed, added or removed, by index. One that was removed can still be read.
    records: Trie<Record>,
    /// For each key that a pack or a reload gave to a record, the indexes of the records that have or had it.
    by_key: Trie<&'static [u32]>,
    /// How many indexes there are beyond those that were built in. Some may have no record here.
    pub added: u32,
    pub order: Option<Order>,
    /// Empty until a key of some index changes.
    pub indexes: &'static [IndexChanges],
}

impl Difference {
    #[inline]
    pub fn record(&self, index: u32) -> Option<&'static Record> {
        self.records.get(index.into())
    }

    /// What `lookup` finds now, given what it finds among the records that were built in.
    pub fn find(&self, lookup: Lookup, key: u64, accept: impl Fn(Row) -> bool, baked: Option<u32>) -> Option<u32> {
        let is_found = |record: &Record| record.slots().any(|slot| (slot.0, slot.1) == (lookup, key) && accept(slot.2));
        let built = baked
            .filter(|index| self.record(*index).is_none_or(|own| own.keeps_built[lookup as usize] || is_found(own)));
        built.or_else(|| {
            self.indexes_with_key(key).iter().copied().find(|index| self.record(*index).is_some_and(is_found))
        })
    }

    /// The next version, in which these records have taken the place of those with their indexes.
    pub fn with(mut self, Table { baked: table, live }: &Table, records: &mut [(u64, Record)]) -> Self {
        self.update_indexes(table, live.index_keys, records);
        let (mut by_key, mut has_new_order) = (BTreeMap::<u64, Vec<u32>>::new(), false);
        for (index, record) in records.iter().map(|(index, record)| (*index as u32, record)) {
            let was_there = self.record(index).map_or(index < table.count(), |old| old.digest.is_some());
            has_new_order |= was_there != record.digest.is_some();
            self.added = self.added.max((index + 1).saturating_sub(table.count()));
            for (lookup, key, detail) in record.slots() {
                // Pool keys of different categories can have the same number, so compare the category too.
                let is_same = |built: Row| lookup != Lookup::PoolKey || built.u64(0) == detail.u64(0);
                if table.probe(lookup, key, &is_same) != Some(index) && !self.indexes_with_key(key).contains(&index) {
                    by_key.entry(key).or_insert_with(|| self.indexes_with_key(key).to_vec()).push(index);
                }
            }
        }
        let by_key = by_key.into_iter().map(|(key, indexes)| (key, &*indexes.leak()));
        self.by_key = self.by_key.with(&mut by_key.collect::<Vec<_>>());
        self.records = self.records.with(records);
        if has_new_order {
            self.order = Order::of(table, self.records);
        }
        self
    }

    fn update_indexes(&mut self, table: &Baked, index_keys: &[KeysOf], records: &[(u64, Record)]) {
        let present = |record: &Record| record.digest.map(|_| record.row);
        let mut changed = Vec::new();
        for (index, new) in records.iter().filter(|_| !index_keys.is_empty()) {
            let record = *index as u32;
            let old = self.record(record).map_or_else(|| (record < table.count()).then(|| table.row(record)), present);
            changed.push(Changed { record, id: new.id.str(0), old, new: present(new) });
        }
        changed.sort_unstable_by_key(|one| one.record);
        let (mut indexes, mut has_changed) = (Vec::new(), false);
        for (number, (index, keys_of)) in table.indexes.iter().zip(index_keys).enumerate() {
            let old = self.indexes.get(number).copied().unwrap_or_default();
            let new = old.with(table, index, *keys_of, &changed);
            has_changed |= new.is_some();
            indexes.push(new.unwrap_or(old));
        }
        if has_changed {
            self.indexes = indexes.leak();
        }
    }

    fn indexes_with_key(&self, key: u64) -> &'static [u32] {
        self.by_key.get(key).copied().unwrap_or_default()
    }
}
