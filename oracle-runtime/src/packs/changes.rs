//! What a reload or a stack of packs changed.

use super::Reload;
use super::report::RecordName;
use crate::RecordId;
use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};

/// The most ids that `Display` names.
const SHOWN: usize = 8;

/// The records that one reload, or one call of [`apply_packs`](crate::apply_packs), changed, added and removed. A record has changed if any of its
/// values has, inherited ones included.
///
/// Each list is asked for by its table's id type: `changes.changed::<items::Id>()`.
#[derive(Clone)]
pub struct Changes<C> {
    /// One for each table, by its number.
    tables: Vec<TableChanges>,
    fingerprint: u64,
    content: PhantomData<C>,
}

#[derive(Clone, Default)]
pub(crate) struct TableChanges {
    pub changed: Vec<u32>,
    pub added: Vec<u32>,
    pub removed: Vec<u32>,
}

impl TableChanges {
    /// Notes a record by its digests before and after. It has none while it is not in the table.
    pub fn note(&mut self, index: u32, old: Option<u64>, new: Option<u64>) {
        match (old, new) {
            _ if old == new => {}
            (None, _) => self.added.push(index),
            (_, None) => self.removed.push(index),
            _ => self.changed.push(index),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.changed.is_empty() && self.added.is_empty() && self.removed.is_empty()
    }
}

impl<C: Reload> Changes<C> {
    /// The content must have been swapped in, since the lists are sorted by its ids.
    pub(crate) fn new(mut tables: Vec<TableChanges>, fingerprint: u64) -> Self {
        for (changes, table) in tables.iter_mut().zip(C::TABLES) {
            changes.changed.sort_unstable_by(|a, b| table.compare(*a, *b));
            changes.added.sort_unstable_by(|a, b| table.compare(*a, *b));
        }
        Self { tables, fingerprint, content: PhantomData }
    }

    /// The records that were there before, and have other values now.
    pub fn changed<I: RecordId>(&self) -> impl Iterator<Item = I> + Clone {
        self.ids(|table| &table.changed)
    }

    /// The records that are new. They have no constants: `find`, `all()` and queries reach them.
    pub fn added<I: RecordId>(&self) -> impl Iterator<Item = I> + Clone {
        self.ids(|table| &table.added)
    }

    /// The records that were removed. An id that the game still holds reads its last values.
    pub fn removed<I: RecordId>(&self) -> impl Iterator<Item = I> + Clone {
        self.ids(|table| &table.removed)
    }

    /// Whether `prefabs::registry()` has other values now.
    pub fn registry_changed(&self) -> bool {
        self.tables.last().is_some_and(|registry| !registry.changed.is_empty())
    }

    /// The `FINGERPRINT` that a build of the reloaded content would have. For packs it is that of
    /// [`PackReport::fingerprint`](crate::PackReport::fingerprint).
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.tables.iter().all(TableChanges::is_empty)
    }

    /// One list of the table of `I`. It is empty if `I` belongs to another content.
    fn ids<I: RecordId>(&self, list: fn(&TableChanges) -> &Vec<u32>) -> impl Iterator<Item = I> + Clone {
        let is_own = core::ptr::eq(I::TABLE.live.shared, C::TABLES[0].live.shared);
        let table = self.tables.get(I::TABLE.live.number).filter(|_| is_own);
        table.map_or(&[][..], |table| list(table)).iter().copied().map(I::from_index)
    }

    /// What happened to each record, its table's name, and its id.
    fn all(&self) -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
        C::TABLES.iter().zip(&self.tables).flat_map(|(table, changes)| {
            let lists = [("changed", &changes.changed), ("added", &changes.added), ("removed", &changes.removed)];
            lists
                .into_iter()
                .flat_map(move |(verb, list)| list.iter().map(move |index| (verb, table.live.name, table.id(*index))))
        })
    }
}

/// Such as `changed items/iron-sword, added prefabs/bat`.
impl<C: Reload> fmt::Display for Changes<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut all = self.all();
        for (position, (verb, table, id)) in all.by_ref().take(SHOWN).enumerate() {
            write!(f, "{}{verb} {}", if position == 0 { "" } else { ", " }, RecordName(table, id))?;
        }
        match all.count() {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}

impl<C: Reload> fmt::Debug for Changes<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.all()).finish()
    }
}
