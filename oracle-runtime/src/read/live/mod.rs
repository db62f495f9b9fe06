//! Where the reloaded content is kept, and how each table reaches it. No read takes a lock.

mod difference;
mod index;
mod order;
mod record;
mod trie;

pub(crate) use difference::Difference;
pub(crate) use index::IndexChanges;
pub(crate) use order::Order;
pub(crate) use record::Record;

use core::sync::atomic::{AtomicU64, Ordering};
use oracle_schema::reload::Extent;
use std::sync::Mutex;
use trie::AtomicTrie;

/// A watcher's run, and where a step lies in its records.
pub(crate) type StepId = (u64, Extent);

/// What the tables of one content share.
#[doc(hidden)]
pub struct Shared {
    /// How each table differs from the build, by its number. A reload replaces all of it at once.
    pub(crate) tables: AtomicTrie<Difference>,
    /// The step that the tables are at. It is locked for the length of a reload.
    pub(crate) step: Mutex<Option<StepId>>,
}

impl Shared {
    #[expect(clippy::declare_interior_mutable_const, reason = "it only initialises a static")]
    pub const EMPTY: Self = Self { tables: AtomicTrie::new(), step: Mutex::new(None) };
}

/// What a table needs to be reloaded.
#[doc(hidden)]
pub struct Live {
    pub shared: &'static Shared,
    pub number: usize,
    pub name: &'static str,
    pub has_constants: bool,
    /// An eight-byte digest for each built-in record.
    pub digests: &'static [u8],
    /// A bit for each built-in record, set before a reload first replaces it. Records whose bit is
    /// clear are read as fast as before the reload.
    pub touched: &'static [AtomicU64],
    /// For each index, what finds a row's keys.
    pub index_keys: &'static [index::KeysOf],
}

impl Live {
    #[inline]
    pub(crate) fn difference(&self) -> Option<&'static Difference> {
        self.shared.tables.load().get(self.number as u64)
    }

    #[inline]
    pub(crate) fn index_changes(&self, number: usize) -> IndexChanges {
        self.difference().and_then(|difference| difference.indexes.get(number)).copied().unwrap_or_default()
    }

    /// The record at `index`, if it is not the one that was built in.
    #[inline(always)]
    pub(crate) fn record(&self, index: u32) -> Option<&'static Record> {
        if self.may_differ(index) { self.replaced(index) } else { None }
    }

    #[inline(always)]
    pub(crate) fn may_differ(&self, index: u32) -> bool {
        index as usize >= self.digests.len() / 8 || self.touched_word(index / 64) >> (index % 64) & 1 == 1
    }

    #[cold]
    fn replaced(&self, index: u32) -> Option<&'static Record> {
        self.difference()?.record(index)
    }

    /// Returns two masks for the 64 records in word `at` of a bitset: the records that differ from
    /// the build, and the records that were removed.
    #[inline]
    pub(crate) fn word(&self, at: u32) -> (u64, u64) {
        let Some(difference) = self.difference() else { return (0, 0) };
        let below = |end: u32| !(!0u64).checked_shl(end.saturating_sub(at * 64)).unwrap_or(0);
        let built = (self.digests.len() / 8) as u32;
        let mut candidates = self.touched_word(at) | below(built + difference.added) & !below(built);
        let (mut differing, mut removed) = (0, 0);
        while candidates != 0 {
            let bit = candidates.trailing_zeros();
            if let Some(record) = difference.record(at * 64 + bit) {
                differing |= 1 << bit;
                removed |= u64::from(record.digest.is_none()) << bit;
            }
            candidates &= candidates - 1;
        }
        (differing, removed)
    }

    /// A relaxed load is enough: the bits are set before the release store that publishes a reload.
    #[inline(always)]
    fn touched_word(&self, at: u32) -> u64 {
        self.touched.get(at as usize).map_or(0, |word| word.load(Ordering::Relaxed))
    }

    pub(crate) fn touch(&self, index: u32) {
        if let Some(word) = self.touched.get(index as usize / 64) {
            word.fetch_or(1 << (index % 64), Ordering::Relaxed);
        }
    }

    /// The record's digest under `difference`, or `None` if it was removed or never existed.
    pub(crate) fn digest(&self, difference: &Difference, index: u32) -> Option<u64> {
        match difference.record(index) {
            Some(record) => record.digest,
            None => self.digests.as_chunks().0.get(index as usize).map(|digest| u64::from_le_bytes(*digest)),
        }
    }
}
