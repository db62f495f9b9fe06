//! A table: its rows, its ids, and the hash tables that find them.

use super::{Pack, Row};
use crate::RecordId;
use core::{fmt, iter::FusedIterator, marker::PhantomData, ops::Range};
use oracle_schema::format::{ID_SIZE, SLOT_SIZE, home_slot, pool_key, stable_id};

#[doc(hidden)]
pub struct Table {
    pub pack: &'static Pack,
    pub row_size: usize,
    pub rows: &'static [u8],
    pub ids: &'static [u8],
    /// By stable id, for ids and aliases. The detail is the text.
    pub names: &'static [u8],
    /// By numeric key.
    pub keys: &'static [u8],
    /// By type and variant. The detail is the category.
    pub pool_keys: &'static [u8],
}

#[doc(hidden)]
impl Table {
    #[inline]
    pub const fn count(&self) -> u32 {
        (self.ids.len() / ID_SIZE) as u32
    }

    #[inline(always)]
    pub const fn row(&self, index: u32) -> Row {
        Row::new(self.rows, self.pack).slice(index as usize * self.row_size, self.row_size)
    }

    #[inline]
    pub const fn id(&self, index: u32) -> &'static str {
        Row::new(self.ids, self.pack).str(index as usize * ID_SIZE)
    }

    #[inline]
    pub const fn stable(&self, index: u32) -> u64 {
        Row::new(self.ids, self.pack).u64(index as usize * ID_SIZE + 8)
    }

    /// The key's bits, whatever its type.
    #[inline]
    pub const fn key(&self, index: u32) -> u64 {
        Row::new(self.ids, self.pack).u64(index as usize * ID_SIZE + 16)
    }

    #[inline]
    pub fn find(&self, id: &str) -> Option<u32> {
        self.probe(self.names, stable_id(id), |detail| detail.str(0) == id)
    }

    #[inline]
    pub fn by_stable(&self, stable: u64) -> Option<u32> {
        self.probe(self.names, stable, |_| true)
    }

    #[inline]
    pub fn by_key(&self, key: i128) -> Option<u32> {
        self.probe(self.keys, key as u64, |_| true)
    }

    #[inline]
    pub fn by_pool_key(&self, category: i32, type_id: i32, variant: i32) -> Option<u32> {
        self.probe(self.pool_keys, pool_key(type_id, variant), |detail| detail.i32(0) == category)
    }

    #[inline]
    fn probe(&self, slots: &'static [u8], key: u64, accept: impl Fn(Row) -> bool) -> Option<u32> {
        let slots = Row::new(slots, self.pack);
        let capacity = slots.len() / SLOT_SIZE;
        if capacity == 0 {
            return None;
        }
        let mut at = home_slot(key, capacity);
        // At most half of the slots are taken, so a vacant one ends the loop.
        loop {
            let slot = slots.slice(at * SLOT_SIZE, SLOT_SIZE);
            let index = slot.u32(8).checked_sub(1)?;
            if slot.u64(0) == key && accept(slot.slice(12, 8)) {
                return Some(index);
            }
            at = (at + 1) & (capacity - 1);
        }
    }
}

/// Every id of a table, sorted by its text.
#[derive(Clone)]
#[must_use]
pub struct Ids<I> {
    left: Range<u32>,
    id: PhantomData<I>,
}

impl<I: RecordId> Ids<I> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { left: 0..I::TABLE.count(), id: PhantomData }
    }
}

impl<I: RecordId> Iterator for Ids<I> {
    type Item = I;

    #[inline]
    fn next(&mut self) -> Option<I> {
        self.left.next().map(I::from_index)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<I> {
        self.left.nth(n).map(I::from_index)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }
}

impl<I: RecordId> DoubleEndedIterator for Ids<I> {
    #[inline]
    fn next_back(&mut self) -> Option<I> {
        self.left.next_back().map(I::from_index)
    }
}

impl<I: RecordId> ExactSizeIterator for Ids<I> {}

impl<I: RecordId> FusedIterator for Ids<I> {}

impl<I: RecordId> fmt::Debug for Ids<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
