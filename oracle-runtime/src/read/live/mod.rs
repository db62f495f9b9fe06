//! Where what packs and reloads have changed is kept, and how each table reaches it. No read takes a lock.

mod difference;
mod index;
mod order;
mod record;
mod trie;

pub(crate) use difference::Difference;
pub(crate) use index::IndexChanges;
pub(crate) use order::Order;
pub(crate) use record::Record;
pub(crate) use trie::Trie;

use crate::packs::state::State;
use core::sync::atomic::{AtomicU64, Ordering};
use trie::AtomicTrie;

/// What the tables of one content share.
#[doc(hidden)]
pub struct Shared {
    /// How each table differs from the build, by its number. A change replaces all of it at once.
    pub(crate) tables: AtomicTrie<Difference>,
    /// Every record that was ever added, as removed, so that an id which the game still holds can be read.
    pub(crate) added: AtomicTrie<Record>,
    pub(crate) state: spin::Mutex<State>,
}

impl Shared {
    #[expect(clippy::declare_interior_mutable_const, reason = "it only initialises a static")]
    pub const EMPTY: Self =
        Self { tables: AtomicTrie::new(), added: AtomicTrie::new(), state: spin::Mutex::new(State::new()) };
}

/// What a table needs to be changed.
#[doc(hidden)]
pub struct Live {
    pub shared: &'static Shared,
    pub number: usize,
    pub name: &'static str,
    pub has_constants: bool,
    /// The number of built-in records.
    pub count: u32,
    /// An eight-byte digest for each of them, which only hot reload needs.
    pub digests: &'static [u8],
    /// A bit for each built-in record, set before it is first replaced. Records whose bit is clear are read
    /// as fast as ever.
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
        index >= self.count || self.touched_word(index / 64) >> (index % 64) & 1 == 1
    }

    #[cold]
    fn replaced(&self, index: u32) -> Option<&'static Record> {
        let current = self.difference().and_then(|difference| difference.record(index));
        current.or_else(|| self.shared.added.load().get(self.added_key(index)))
    }

    pub(crate) fn added_key(&self, index: u32) -> u64 {
        (self.number as u64) << 32 | u64::from(index)
    }

    /// Returns two masks for the 64 records in word `at` of a bitset: the records that differ from
    /// the build, and the records that were removed.
    #[inline]
    pub(crate) fn word(&self, at: u32) -> (u64, u64) {
        let Some(difference) = self.difference() else { return (0, 0) };
        let below = |end: u32| !(!0u64).checked_shl(end.saturating_sub(at * 64)).unwrap_or(0);
        let mut candidates = self.touched_word(at) | below(self.count + difference.added) & !below(self.count);
        let (mut differing, mut removed) = (0, 0);
        while candidates != 0 {
            let bit = candidates.trailing_zeros();
            let record = difference.record(at * 64 + bit);
            if record.is_some() || at * 64 + bit >= self.count {
                differing |= 1 << bit;
                removed |= u64::from(record.is_none_or(|record| record.digest.is_none())) << bit;
            }
            candidates &= candidates - 1;
        }
        (differing, removed)
    }

    /// A relaxed load is enough: the bits are set before the release store that publishes a change.
    #[inline(always)]
    fn touched_word(&self, at: u32) -> u64 {
        self.touched.get(at as usize).map_or(0, |word| word.load(Ordering::Relaxed))
    }

    pub(crate) fn touch(&self, index: u32) {
        if let Some(word) = self.touched.get(index as usize / 64) {
            word.fetch_or(1 << (index % 64), Ordering::Relaxed);
        }
    }

    #[cfg(feature = "reload")]
    pub(crate) fn built_digest(&self, index: u32) -> Option<u64> {
        self.digests.as_chunks().0.get(index as usize).map(|digest| u64::from_le_bytes(*digest))
    }
}
