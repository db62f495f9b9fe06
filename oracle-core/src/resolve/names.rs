//! The key of every name that a table has met.

use super::key::Key;
use foldhash::HashMap;
use oracle_schema::model::TableId;
use std::sync::Arc;

const MAX_RECENT: usize = 256;

/// Clones share their memory. Each letter of an id that is being typed is a new name, which must not copy all the others.
#[derive(Clone, Default)]
pub(super) struct Names {
    settled: Arc<HashMap<Arc<str>, Key>>,
    /// Those that came while a clone had `settled`.
    recent: Arc<HashMap<Arc<str>, Key>>,
}

impl Names {
    pub fn len(&self) -> usize {
        self.settled.len() + self.recent.len()
    }

    pub fn get(&self, name: &str) -> Option<Key> {
        self.settled.get(name).or_else(|| self.recent.get(name)).copied()
    }

    /// Gives a key to a name that has none.
    pub fn add(&mut self, table: TableId, name: &Arc<str>) -> Key {
        let key = Key::new(table, self.len());
        if self.recent.len() == MAX_RECENT {
            Arc::make_mut(&mut self.settled).extend(Arc::make_mut(&mut self.recent).drain());
        }
        Arc::get_mut(&mut self.settled).unwrap_or_else(|| Arc::make_mut(&mut self.recent)).insert(name.clone(), key);
        key
    }
}
