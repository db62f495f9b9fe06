//! A table as it is now: the built one, with what packs and reloads have changed.

use super::{Baked, Row};
use core::cmp::Ordering;
use oracle_schema::format::{pool_key, stable_id};
use oracle_schema::reload::Lookup;

#[doc(hidden)]
pub struct Table {
    pub baked: Baked,
    #[cfg(feature = "packs")]
    pub live: super::live::Live,
    #[cfg(not(feature = "packs"))]
    pub live: (),
}

#[doc(hidden)]
impl Table {
    /// Every index is below this.
    #[inline]
    pub fn count(&self) -> u32 {
        #[cfg(feature = "packs")]
        if let Some(difference) = self.live.difference() {
            return self.baked.count() + difference.added;
        }
        self.baked.count()
    }

    #[inline(always)]
    pub fn row(&self, index: u32) -> Row {
        #[cfg(feature = "packs")]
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
        #[cfg(feature = "packs")]
        if a.max(b) >= self.baked.count() {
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
        #[cfg(feature = "packs")]
        if let Some(record) = self.live.record(index) {
            return record.id;
        }
        self.baked.id(index)
    }

    #[inline]
    fn look_up(&self, lookup: Lookup, key: u64, accept: impl Fn(Row) -> bool) -> Option<u32> {
        let baked = self.baked.probe(lookup, key, &accept);
        #[cfg(feature = "packs")]
        if baked.is_none_or(|index| self.live.may_differ(index))
            && let Some(difference) = self.live.difference()
        {
            return difference.find(lookup, key, &accept, baked);
        }
        baked
    }

    #[inline(always)]
    pub const fn baked(&self, index: u32) -> Row {
        #[cfg(feature = "packs")]
        assert!(index < self.baked.count(), "a record that a pack or a reload added has no `baked()`; use `get()`");
        self.baked.row(index)
    }
}
