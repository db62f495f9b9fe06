//! Reads and verifies one record that the watcher wrote.

use crate::read::live::Record;
use crate::read::{Pack, Row, Table};
use alloc::{boxed::Box, string::String, vec::Vec};
use oracle_schema::format::{ID_SIZE, stable_id};
use oracle_schema::reload::{Link, Lookup, Slot, groups, record_checksum, take_block, take_number};

/// A parsed record that still owns its memory, so nothing leaks if the reload is rejected.
pub(super) struct Candidate {
    row: Vec<u8>,
    id: Vec<u8>,
    slots: Vec<u8>,
    links: Vec<u32>,
    pool: Vec<u8>,
    strings: String,
    digest: u64,
}

impl Candidate {
    /// `resolve` gives the index that a link has in the generation that is being prepared.
    pub fn parse(mut bytes: &[u8], digest: u64, resolve: impl Fn(Link) -> Option<u32>) -> Option<Self> {
        take_number(&mut bytes).filter(|checksum| *checksum == record_checksum(digest, bytes))?;
        let mut block = || take_block(&mut bytes);
        Some(Self {
            row: block()?.into(),
            id: block()?.into(),
            slots: block()?.into(),
            links: groups(block()?)?.map(resolve).collect::<Option<_>>()?,
            pool: block()?.into(),
            strings: str::from_utf8(block()?).ok()?.into(),
            digest,
        })
    }

    /// Checks the sizes, the id and the lookup slots, so that no later lookup reads out of bounds.
    pub fn is_valid(&self, table: &Table, stable: u64) -> bool {
        let text = |span: u64| self.strings.get(span as u32 as usize..)?.get(..(span >> 32) as usize);
        let is_named = |[span, own, _]: [u64; 3]| own == stable && text(span).map(stable_id) == Some(stable);
        let is_sound = |[lookup, _, detail]: Slot| lookup != Lookup::Name as u64 || text(detail).is_some();
        let is_own_name = |[lookup, key, _]: Slot| (lookup, key) == (Lookup::Name as u64, stable);
        (self.row.len(), self.id.len()) == (table.baked.row_size, ID_SIZE)
            && groups(&self.id).is_some_and(|mut ids| ids.all(is_named))
            && groups(&self.slots).is_some_and(|mut slots| slots.clone().all(is_sound) && slots.any(is_own_name))
    }

    /// Leaks the record's memory, because the game may hold its views and strings for ever.
    pub fn leak(self) -> Record {
        let links = Box::leak(self.links.into_boxed_slice());
        let pack = Box::leak(Box::new(Pack::reloaded(self.strings.leak(), self.pool.leak(), links)));
        let (row, id) = (Row::new(self.row.leak(), pack), Row::new(self.id.leak(), pack));
        Record { row, id, slots: self.slots.leak(), digest: Some(self.digest) }
    }
}
