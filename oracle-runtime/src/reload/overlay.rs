//! How one table differs from the one that was built in.
//!
//! A record keeps its index for as long as the game runs, and a new one gets the next that is free.

use super::record::Record;
use crate::read::{Row, Table};
use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use oracle_schema::reload::{Lookup, Slot, groups};

#[derive(Clone, Default)]
pub(crate) struct Overlay {
    /// The records that were changed, added or removed. One that was removed can still be read.
    pub(super) records: BTreeMap<u32, Record>,
    /// The index of every record that was ever added, by stable id.
    pub(super) added: BTreeMap<u64, u32>,
    /// The slots of `records`, by lookup, key and index.
    slots: BTreeMap<(u64, u64, u32), Row>,
    /// The indexes by id, where they are not the ones that were built in.
    pub order: Option<Arc<[u32]>>,
}

impl Overlay {
    pub fn record(&self, index: u32) -> Option<Record> {
        self.records.get(&index).copied()
    }

    /// What `lookup` finds now, given what it finds among the records that were built in.
    pub fn find(&self, lookup: Lookup, key: u64, accept: impl Fn(Row) -> bool, baked: Option<u32>) -> Option<u32> {
        let mut slots = self.slots.range((lookup as u64, key, 0)..=(lookup as u64, key, u32::MAX));
        let own = slots.find(|(_, detail)| accept(**detail)).map(|((.., index), _)| *index);
        own.or(baked.filter(|index| !self.records.contains_key(index)))
    }

    /// How many indexes there are beyond those that were built in.
    pub fn added(&self) -> u32 {
        self.added.len() as u32
    }

    /// Of the 64 indexes in this word of a bitset: those that differ, and those that were removed.
    pub fn word(&self, at: u32) -> (u64, u64) {
        self.records.range(at * 64..(at + 1) * 64).fold((0, 0), |(differing, removed), (index, record)| {
            (differing | 1 << (index % 64), removed | u64::from(record.digest.is_none()) << (index % 64))
        })
    }

    /// None for a record that is not there now.
    pub(super) fn digest(&self, table: &Table, index: u32) -> Option<u64> {
        self.records.get(&index).map_or_else(|| table.live.baked_digest(index), |record| record.digest)
    }

    /// The index that this stable id has or had. `guess` saves a search in a run of old records.
    pub(super) fn index(&self, table: &Table, stable: u64, guess: u32) -> Option<u32> {
        let is_own = |index: &u32| *index < table.baked_count() && table.baked_id(*index).u64(8) == stable;
        let searched = || table.probe(Lookup::Name, stable, &|_| true).filter(is_own);
        Some(guess).filter(is_own).or_else(searched).or_else(|| self.added.get(&stable).copied())
    }

    pub(super) fn index_slots(&mut self) {
        let slots = self.records.iter().filter(|(_, record)| record.digest.is_some()).flat_map(|(index, record)| {
            let slots = groups(record.slots).into_iter().flatten().enumerate();
            slots.map(move |(position, [lookup, key, _]): (usize, Slot)| {
                ((lookup, key, *index), record.id.sibling(record.slots).slice(position * size_of::<Slot>() + 16, 8))
            })
        });
        self.slots = slots.collect();
    }
}
