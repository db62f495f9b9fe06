//! Looking records up by the values of their fields. `oracle_schema::index` has the layout.

use super::{Pack, Row, Table};
use crate::RecordId;
use core::ops::{Bound, Range, RangeBounds};
use core::{fmt, iter::FusedIterator, marker::PhantomData};
use oracle_schema::index::{COLUMN_SIZE, Key, home_slot, slot_size};

/// An index as it was built.
#[doc(hidden)]
pub struct Index {
    pub entries: &'static [u8],
    pub slots: &'static [u8],
    /// This and `starts` are empty unless the index has ranges.
    pub keys: &'static [u8],
    pub starts: &'static [u8],
}

impl Index {
    #[inline(always)]
    pub(crate) fn entries(&self) -> &'static [[u8; 4]] {
        self.entries.as_chunks().0
    }

    /// The positions of the entries with this key, unless there are none.
    #[inline(always)]
    pub(crate) fn find(&self, pack: &'static Pack, key: &[Key]) -> Option<Range<usize>> {
        let (slots, size) = (Row::new(self.slots, pack), slot_size(key.len()));
        let capacity = slots.len() / size;
        if capacity == 0 {
            return None;
        }
        let mut at = home_slot(key, capacity);
        // At most half of the slots are taken, so a vacant one ends the loop.
        loop {
            let slot = slots.slice(at * size, size);
            let (start, count) = (slot.usize(size - 8), slot.usize(size - 4));
            if count == 0 {
                return None;
            }
            let is_equal = |(number, column): (usize, &Key)| match *column {
                Key::Number(wanted) => slot.u64(number * COLUMN_SIZE) == wanted,
                Key::Text(wanted) => slot.str(number * COLUMN_SIZE) == wanted,
            };
            if key.iter().enumerate().all(is_equal) {
                return Some(start..start + count);
            }
            at = (at + 1) & (capacity - 1);
        }
    }

    /// The position of the first entry whose key `is_before` is false for.
    #[inline]
    pub(crate) fn first_entry(&self, is_before: impl Fn(Key) -> bool) -> usize {
        let group = self.keys.as_chunks().0.partition_point(|key| is_before(Key::Number(u64::from_le_bytes(*key))));
        self.starts.as_chunks().0.get(group).map_or(self.entries().len(), |start| u32::from_le_bytes(*start) as usize)
    }
}

#[doc(hidden)]
impl Table {
    /// The records that have `key` in the index with this number.
    #[inline(always)]
    pub fn indexed<I>(&self, number: usize, key: &[Key]) -> IndexIds<I> {
        let positions = self.baked.indexes[number].find(self.baked.pack, key).unwrap_or_default();
        self.index_ids(number, positions, |own| own < key, |own| own <= key)
    }

    /// The records whose key is in `range`.
    #[inline]
    pub fn in_range<I, T>(
        &self,
        number: usize,
        range: impl RangeBounds<T>,
        key: impl Fn(&T) -> Key<'static>,
    ) -> IndexIds<I> {
        let [start, end] = [range.start_bound(), range.end_bound()].map(|bound| bound.map(&key));
        let is_below = |own: Key| !(start, Bound::Unbounded).contains(&own);
        let is_not_above = |own: Key| (Bound::Unbounded, end).contains(&own);
        let index = &self.baked.indexes[number];
        let first = index.first_entry(is_below);
        let positions = first..index.first_entry(is_not_above).max(first);
        self.index_ids(number, positions, |own| is_below(own[0]), |own| is_not_above(own[0]))
    }

    /// The built entries at `positions`, with what has changed among the keys that the two tests enclose.
    #[inline(always)]
    fn index_ids<I>(
        &self,
        number: usize,
        positions: Range<usize>,
        _is_below: impl Fn(&[Key]) -> bool,
        _is_not_above: impl Fn(&[Key]) -> bool,
    ) -> IndexIds<I> {
        IndexIds {
            entries: &self.baked.indexes[number].entries()[positions.clone()],
            #[cfg(feature = "packs")]
            changes: self.live.index_changes(number).within(positions, _is_below, _is_not_above),
            id: PhantomData,
        }
    }
}

/// The ids that an index has found, sorted by their key and then by their text.
///
/// A range has a record once for each of its keys that is in it.
#[derive(Clone)]
#[must_use]
pub struct IndexIds<I> {
    entries: &'static [[u8; 4]],
    #[cfg(feature = "packs")]
    changes: super::live::IndexChanges,
    id: PhantomData<I>,
}

impl<I: RecordId> Iterator for IndexIds<I> {
    type Item = I;

    #[inline]
    fn next(&mut self) -> Option<I> {
        #[cfg(feature = "packs")]
        if !self.changes.is_empty() {
            return self.changes.next(&mut self.entries).map(I::from_index);
        }
        self.entries.split_off_first().map(|entry| I::from_index(u32::from_le_bytes(*entry)))
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<I> {
        #[cfg(feature = "packs")]
        if !self.changes.is_empty() {
            return core::iter::from_fn(|| self.next()).nth(n);
        }
        self.entries = self.entries.get(n..).unwrap_or_default();
        self.next()
    }

    #[inline]
    fn fold<B, F: FnMut(B, I) -> B>(self, start: B, mut add: F) -> B {
        #[cfg(feature = "packs")]
        if !self.changes.is_empty() {
            let mut ids = self;
            return core::iter::from_fn(|| ids.next()).fold(start, add);
        }
        self.entries.iter().fold(start, |sum, entry| add(sum, I::from_index(u32::from_le_bytes(*entry))))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.entries.len();
        #[cfg(feature = "packs")]
        let len = self.changes.len_with(len);
        (len, Some(len))
    }
}

impl<I: RecordId> DoubleEndedIterator for IndexIds<I> {
    #[inline]
    fn next_back(&mut self) -> Option<I> {
        #[cfg(feature = "packs")]
        if !self.changes.is_empty() {
            return self.changes.next_back(&mut self.entries).map(I::from_index);
        }
        self.entries.split_off_last().map(|entry| I::from_index(u32::from_le_bytes(*entry)))
    }
}

impl<I: RecordId> ExactSizeIterator for IndexIds<I> {}

impl<I: RecordId> FusedIterator for IndexIds<I> {}

impl<I: RecordId> fmt::Debug for IndexIds<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
