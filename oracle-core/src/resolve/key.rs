//! Keys, which name a record for as long as a workspace is open, and the edges between records.

use crate::shared_vec::SharedVec;
use oracle_schema::model::TableId;

/// Stands for a name in a table. It lasts whether or not a record has that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    table: u32,
    number: u32,
}

impl Key {
    pub fn new(table: TableId, number: usize) -> Self {
        Self { table: table.0 as u32, number: number as u32 }
    }

    pub fn table(self) -> TableId {
        TableId(self.table as usize)
    }

    pub fn number(self) -> usize {
        self.number as usize
    }
}

/// A value for each key. It is the default until it is set, and clones share their memory.
#[derive(Clone, Default)]
pub(crate) struct ByKey<T>(Vec<SharedVec<T>>);

impl<T: Clone + Default> ByKey<T> {
    pub fn get(&self, key: Key) -> Option<&T> {
        self.0.get(key.table().0)?.get(key.number())
    }

    pub fn get_mut(&mut self, key: Key) -> &mut T {
        if self.0.len() <= key.table().0 {
            self.0.resize_with(key.table().0 + 1, SharedVec::default);
        }
        self.0[key.table().0].get_mut(key.number())
    }

    pub fn entries(&self, table: TableId) -> impl Iterator<Item = (Key, &T)> {
        let values = self.0.get(table.0).into_iter().flat_map(SharedVec::iter);
        values.enumerate().map(move |(number, value)| (Key::new(table, number), value))
    }
}

impl<T: Clone> ByKey<Vec<T>> {
    pub fn list(&self, key: Key) -> &[T] {
        self.get(key).map_or(&[], Vec::as_slice)
    }
}

/// Edges that can be followed in both directions.
#[derive(Clone, Default)]
pub struct Edges {
    targets: ByKey<Vec<Key>>,
    sources: ByKey<Vec<Key>>,
}

impl Edges {
    /// Whether there has never been an edge.
    pub fn is_empty(&self) -> bool {
        self.sources.0.is_empty()
    }

    /// Where the edges from `source` lead, sorted.
    pub fn from(&self, source: Key) -> &[Key] {
        self.targets.list(source)
    }

    /// Where the edges to `target` come from, in no order.
    pub fn to(&self, target: Key) -> &[Key] {
        self.sources.list(target)
    }

    /// Gives each source its new targets. Many are replaced at once, so that a target with a long list is searched once.
    pub fn replace(&mut self, edges: impl IntoIterator<Item = (Key, Vec<Key>)>) {
        let mut removed = Vec::new();
        for (source, mut targets) in edges {
            targets.sort_unstable();
            targets.dedup();
            if self.from(source) == targets {
                continue;
            }
            let old = std::mem::take(self.targets.get_mut(source));
            for target in targets.iter().filter(|target| old.binary_search(target).is_err()) {
                self.sources.get_mut(*target).push(source);
            }
            removed.extend(old.iter().filter(|old| targets.binary_search(old).is_err()).map(|old| (*old, source)));
            *self.targets.get_mut(source) = targets;
        }
        removed.sort_unstable();
        for of_target in removed.chunk_by(|a, b| a.0 == b.0) {
            let target = of_target[0].0;
            self.sources.get_mut(target).retain(|source| of_target.binary_search(&(target, *source)).is_err());
        }
    }
}
