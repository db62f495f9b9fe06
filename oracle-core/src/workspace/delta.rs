//! The difference between two snapshots.

use crate::resolve::Key;

/// What an update did, or several in a row.
#[derive(Debug, Default)]
pub struct Delta {
    /// Everything was compiled anew, so keys and file numbers from before mean nothing.
    pub is_whole: bool,
    /// The records that were looked at again, sorted. Each may have changed, come or gone. No other has.
    pub records: Vec<Key>,
    /// The files that may have another text, or came or went.
    pub files: Vec<String>,
    /// Whether the snapshot is a new one.
    pub has_changed: bool,
    /// Whether the snapshot's inputs may have changed.
    pub(super) may_have_new_inputs: bool,
}

impl Delta {
    /// The difference between nothing and a snapshot.
    pub fn whole() -> Self {
        Self { is_whole: true, has_changed: true, ..Self::default() }
    }

    /// Adds what a later update did.
    pub fn append(&mut self, later: Self) {
        if self.is_whole || later.is_whole {
            *self = Self::whole();
            return;
        }
        self.has_changed |= later.has_changed;
        self.records.extend(later.records);
        self.records.sort();
        self.records.dedup();
        self.files.extend(later.files);
        self.files.sort();
        self.files.dedup();
    }
}
