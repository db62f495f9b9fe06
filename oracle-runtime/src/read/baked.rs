//! A table as it was built: its rows, its ids, and the hash tables that find them.

use super::{Index, Pack, Row};
use oracle_schema::format::{ID_SIZE, SLOT_SIZE, home_slot};
use oracle_schema::reload::Lookup;

#[doc(hidden)]
pub struct Baked {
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
    pub indexes: &'static [Index],
}

impl Baked {
    #[inline(always)]
    pub(crate) const fn row(&self, index: u32) -> Row {
        Row::new(self.rows, self.pack).slice(index as usize * self.row_size, self.row_size)
    }

    #[inline(always)]
    pub(crate) const fn count(&self) -> u32 {
        (self.ids.len() / ID_SIZE) as u32
    }

    #[inline(always)]
    pub(crate) fn id(&self, index: u32) -> Row {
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
