//! A record that a pack or a reload has changed, added or removed.

use crate::read::Row;
use oracle_schema::reload::{Lookup, Slot};

#[derive(Clone, Copy)]
pub(crate) struct Record {
    pub row: Row,
    /// Its entry among the ids.
    pub id: Row,
    pub slots: &'static [u8],
    /// For each [`Lookup`], whether the built hash table still finds it rightly.
    pub keeps_built: [bool; 3],
    /// None once it has been removed.
    pub digest: Option<u64>,
}

impl Record {
    /// A record as it was built.
    #[cfg(feature = "reload")]
    pub fn built(table: &crate::read::Baked, index: u32) -> Self {
        Self { row: table.row(index), id: table.id(index), slots: &[], keeps_built: [true; 3], digest: Some(0) }
    }

    /// Marks the record as removed. Its values can still be read, but no lookup finds it.
    pub fn removed(self) -> Self {
        Self { slots: &[], keeps_built: [false; 3], digest: None, ..self }
    }

    /// Each key that finds it, with the detail that confirms a match.
    pub fn slots(&self) -> impl Iterator<Item = (Lookup, u64, Row)> {
        self.slots.chunks_exact(size_of::<Slot>()).filter_map(|slot| {
            let slot = self.id.sibling(slot);
            Some((Lookup::from_number(slot.u64(0))?, slot.u64(8), slot.slice(16, 8)))
        })
    }
}
