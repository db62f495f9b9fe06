//! A table: its rows, its ids, and the hash tables that find them.

use super::{Pack, Row};
use core::cmp::Ordering;
use oracle_schema::format::{ID_SIZE, SLOT_SIZE, home_slot, pool_key, stable_id};
use oracle_schema::reload::Lookup;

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
    #[cfg(feature = "reload")]
    pub live: crate::reload::Live,
    #[cfg(not(feature = "reload"))]
    pub live: (),
}

/// The table as it is now.
#[doc(hidden)]
impl Table {
    /// Every index is below this.
    #[inline]
    pub fn count(&self) -> u32 {
        #[cfg(feature = "reload")]
        if let Some(difference) = self.live.difference() {
            return self.baked_count() + difference.added;
        }
        self.baked_count()
    }

    #[inline(always)]
    pub fn row(&self, index: u32) -> Row {
        #[cfg(feature = "reload")]
        if let Some(record) = self.live.record(index) {
            return record.row;
        }
        self.baked(index)
    }

    #[inline]
    pub fn id(&self, index: u32) -> &'static str {
        self.id_entry(index).str(0)
    }

    #[inline]
    pub fn stable(&self, index: u32) -> u64 {
        self.id_entry(index).u64(8)
    }

    /// The key's bits, whatever its type.
    #[inline]
    pub fn key(&self, index: u32) -> u64 {
        self.id_entry(index).u64(16)
    }

    /// The order of two records' ids.
    #[inline]
    pub fn compare(&self, a: u32, b: u32) -> Ordering {
        #[cfg(feature = "reload")]
        if a.max(b) >= self.baked_count() {
            return self.id(a).cmp(self.id(b));
        }
        a.cmp(&b)
    }

    #[inline]
    pub fn find(&self, id: &str) -> Option<u32> {
        self.look_up(Lookup::Name, stable_id(id), |detail| detail.str(0) == id)
    }

    #[inline]
    pub fn by_stable(&self, stable: u64) -> Option<u32> {
        self.look_up(Lookup::Name, stable, |_| true)
    }

    #[inline]
    pub fn by_key(&self, key: i128) -> Option<u32> {
        self.look_up(Lookup::Key, key as u64, |_| true)
    }

    #[inline]
    pub fn by_pool_key(&self, category: i32, type_id: i32, variant: i32) -> Option<u32> {
        self.look_up(Lookup::PoolKey, pool_key(type_id, variant), |detail| detail.i32(0) == category)
    }

    #[inline]
    fn id_entry(&self, index: u32) -> Row {
        #[cfg(feature = "reload")]
        if let Some(record) = self.live.record(index) {
            return record.id;
        }
        self.baked_id(index)
    }

    #[inline]
    fn look_up(&self, lookup: Lookup, key: u64, accept: impl Fn(Row) -> bool) -> Option<u32> {
        let baked = self.probe(lookup, key, &accept);
        #[cfg(feature = "reload")]
        if baked.is_none_or(|index| self.live.may_differ(index))
            && let Some(difference) = self.live.difference()
        {
            return difference.find(lookup, key, &accept, baked);
        }
        baked
    }
}

/// The table as it was built.
#[doc(hidden)]
impl Table {
    #[inline(always)]
    pub const fn baked(&self, index: u32) -> Row {
        #[cfg(feature = "reload")]
        assert!(index < self.baked_count(), "a record that a reload added has no `baked()`; use `get()`");
        Row::new(self.rows, self.pack).slice(index as usize * self.row_size, self.row_size)
    }

    #[inline(always)]
    pub(crate) const fn baked_count(&self) -> u32 {
        (self.ids.len() / ID_SIZE) as u32
    }

    #[inline(always)]
    pub(crate) fn baked_id(&self, index: u32) -> Row {
        Row::new(self.ids, self.pack).slice(index as usize * ID_SIZE, ID_SIZE)
    }

    #[inline]
    pub(crate) fn probe(&self, lookup: Lookup, key: u64, accept: &impl Fn(Row) -> bool) -> Option<u32> {
        let slots = match lookup {
            Lookup::Name => self.names,
            Lookup::Key => self.keys,
            Lookup::PoolKey => self.pool_keys,
        };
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
