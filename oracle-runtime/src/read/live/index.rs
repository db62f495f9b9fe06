//! How an index differs from the one that was built in. Its size grows with the changed keys, and not with the table.

use crate::read::{Baked, Index, Row};
use alloc::vec::Vec;
use core::ops::Range;
use oracle_schema::index::{Key, MAX_COLUMNS};

/// Gives each key that a row has in one index.
pub type KeysOf = fn(Row, &mut dyn FnMut(&[Key<'static>]));

/// A key of any width.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct WholeKey {
    columns: [Key<'static>; MAX_COLUMNS],
    width: usize,
}

impl WholeKey {
    fn as_slice(&self) -> &[Key<'static>] {
        &self.columns[..self.width]
    }

    /// Replaces `keys` by those of a row, sorted.
    fn fill(keys: &mut Vec<Self>, row: Option<Row>, keys_of: KeysOf) {
        keys.clear();
        if let Some(row) = row {
            keys_of(row, &mut |key| {
                let mut columns = [Key::Number(0); MAX_COLUMNS];
                columns[..key.len()].copy_from_slice(key);
                keys.push(Self { columns, width: key.len() });
            });
        }
        keys.sort_unstable();
        keys.dedup();
    }
}

/// An entry that the built index lacks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Added {
    key: WholeKey,
    id: &'static str,
    record: u32,
    /// The position of the built entry that it comes before.
    before: usize,
}

/// A record with its row before and after a change. It has none while it is not in the table.
pub(super) struct Changed {
    pub record: u32,
    pub id: &'static str,
    pub old: Option<Row>,
    pub new: Option<Row>,
}

/// The changes to a whole index, or to the entries that an iterator has left.
#[derive(Clone, Copy, Default)]
pub(crate) struct IndexChanges {
    /// The position of the first of those entries.
    start: usize,
    /// The positions of the built entries that are gone, sorted.
    removed: &'static [usize],
    added: &'static [Added],
}

impl IndexChanges {
    /// The next version, or None if no key has changed. `changed` is sorted by record.
    pub(super) fn with(self, table: &Baked, index: &Index, keys_of: KeysOf, changed: &[Changed]) -> Option<Self> {
        let (mut old, mut new) = (Vec::new(), Vec::new());
        let has_new_keys = |one: &&Changed| {
            WholeKey::fill(&mut old, one.old, keys_of);
            WholeKey::fill(&mut new, one.new, keys_of);
            old != new
        };
        let moved: Vec<_> = changed.iter().filter(has_new_keys).collect();
        if moved.is_empty() {
            return None;
        }
        let record_at = |position: usize| u32::from_le_bytes(index.entries()[position]);
        let stays = |record: u32| moved.binary_search_by_key(&record, |one| one.record).is_err();
        let mut removed: Vec<_> = self.removed.iter().copied().filter(|position| stays(record_at(*position))).collect();
        let mut added: Vec<_> = self.added.iter().copied().filter(|entry| stays(entry.record)).collect();
        let mut built = old;
        for &&Changed { record, id, new: row, .. } in &moved {
            WholeKey::fill(&mut built, (record < table.count()).then(|| table.row(record)), keys_of);
            WholeKey::fill(&mut new, row, keys_of);
            for key in built.iter().filter(|key| new.binary_search(key).is_err()) {
                removed.push(position(table, index, key, id));
            }
            for &key in new.iter().filter(|key| built.binary_search(key).is_err()) {
                added.push(Added { key, id, record, before: position(table, index, &key, id) });
            }
        }
        removed.sort_unstable();
        added.sort_unstable();
        Some(Self { start: 0, removed: removed.leak(), added: added.leak() })
    }

    /// The part of the changes that bears on the built entries at `positions`, whose keys the two tests enclose.
    #[inline]
    pub fn within(
        self,
        positions: Range<usize>,
        is_below: impl Fn(&[Key]) -> bool,
        is_not_above: impl Fn(&[Key]) -> bool,
    ) -> Self {
        let removed = &self.removed[self.removed.partition_point(|position| *position < positions.start)..];
        let added = &self.added[self.added.partition_point(|entry| is_below(entry.key.as_slice()))..];
        Self {
            start: positions.start,
            removed: &removed[..removed.partition_point(|position| *position < positions.end)],
            added: &added[..added.partition_point(|entry| is_not_above(entry.key.as_slice()))],
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.added.is_empty()
    }

    #[inline]
    pub fn len_with(&self, built: usize) -> usize {
        built + self.added.len() - self.removed.len()
    }

    /// Takes the first record of `entries`, as they are with these changes.
    pub fn next(&mut self, entries: &mut &[[u8; 4]]) -> Option<u32> {
        loop {
            if self.added.first().is_some_and(|first| first.before <= self.start || entries.is_empty()) {
                return self.added.split_off_first().map(|entry| entry.record);
            }
            let entry = entries.split_off_first()?;
            self.start += 1;
            if self.removed.first() != Some(&(self.start - 1)) {
                return Some(u32::from_le_bytes(*entry));
            }
            self.removed.split_off_first();
        }
    }

    pub fn next_back(&mut self, entries: &mut &[[u8; 4]]) -> Option<u32> {
        loop {
            let end = self.start + entries.len();
            if self.added.last().is_some_and(|last| last.before >= end || entries.is_empty()) {
                return self.added.split_off_last().map(|entry| entry.record);
            }
            let entry = entries.split_off_last()?;
            if self.removed.last() != Some(&(end - 1)) {
                return Some(u32::from_le_bytes(*entry));
            }
            self.removed.split_off_last();
        }
    }
}

/// Where among the built entries the record `id` is, or would be, with this key.
fn position(table: &Baked, index: &Index, key: &WholeKey, id: &str) -> usize {
    let Some(group) = index.find(table.pack, key.as_slice()) else {
        return index.first_entry(|own| own < key.columns[0]);
    };
    let is_before = |entry: &[u8; 4]| table.id(u32::from_le_bytes(*entry)).str(0) < id;
    group.start + index.entries()[group].partition_point(is_before)
}
