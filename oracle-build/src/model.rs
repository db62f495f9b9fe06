//! A project's checked content.

use crate::{Generated, Table, emit};
use std::fmt;
use std::sync::Arc;

/// A project's resolved content. One that a [`Compilation`](crate::Compilation) gives has no errors.
///
/// ```
/// let files = [("content/prefabs/all.yaml", "[{ id: bat, poolSize: 3 }, { id: big_bat, inherits: bat }]")];
/// let compilation = oracle_build::Project::in_memory(files).compile();
/// let prefabs = compilation.model().unwrap().table("prefabs").unwrap();
/// assert_eq!(prefabs.record("big_bat").unwrap().to_json()["poolSize"], 3);
/// ```
pub struct Model {
    #[doc(hidden)]
    pub inner: Arc<oracle_core::Model>,
}

impl Model {
    /// The value of `content::FINGERPRINT`.
    pub fn fingerprint(&self) -> u64 {
        self.inner.fingerprint()
    }

    /// The built-in tables, then the game's own by name.
    pub fn tables(&self) -> impl Iterator<Item = Table<'_>> {
        self.inner.tables()
    }

    /// The table with this name, such as `prefabs` or `items`.
    pub fn table(&self, name: &str) -> Option<Table<'_>> {
        self.inner.table(name)
    }

    /// What `oracle export json` prints. With a group, fields of other groups are left out.
    pub fn export_json(&self, group: Option<&str>) -> String {
        self.inner.export_json(group)
    }

    /// The Rust and the packed rows that a build includes.
    pub fn generate(&self) -> Generated {
        emit::generate(&self.inner)
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.fmt(f)
    }
}
