//! Numbering the workspace's snapshots, and knowing when each file last changed.

use super::grid::Cache;
use super::prefab_index::PrefabIndex;
use super::snapshot::Snapshot;
use foldhash::HashMap;
use oracle_core::{Compilation, Delta, Model};
use std::sync::Arc;

pub(super) struct Revisions {
    pub latest: Arc<Snapshot>,
    /// The revision at which a file got its text, for those that have changed since the first.
    changed_at: HashMap<String, u64>,
    first: u64,
    /// What the workspace has done since the latest revision, with the saves that were only tried.
    pub pending: Delta,
}

impl Revisions {
    pub fn new(compilation: Compilation, below: Option<Arc<Model>>, revision: u64) -> Self {
        let prefabs = compilation.model.as_deref().map(PrefabIndex::of).unwrap_or_default();
        let latest = Arc::new(Snapshot { compilation, revision, below, prefabs, grids: Cache::default() });
        Self { latest, changed_at: HashMap::default(), first: revision, pending: Delta::default() }
    }

    /// The revision since which `file` has its text.
    pub fn changed_at(&self, file: &str) -> u64 {
        self.changed_at.get(file).copied().unwrap_or(self.first)
    }

    /// Makes `new` the latest. The revision stays if it shows the same as before.
    pub fn advance(&mut self, new: &Compilation, below: Option<Arc<Model>>) {
        let (delta, old) = (std::mem::take(&mut self.pending), &self.latest.compilation);
        if !delta.has_changed {
            return;
        }
        let files = changed_files(old, new, &delta);
        let scans = [old, new].map(|one| one.model.as_ref().and_then(|model| model.scan.as_ref()));
        let is_same = files.is_empty()
            && old.diagnostics() == new.diagnostics()
            && old.inputs == new.inputs
            && scans[0] == scans[1];
        let revision = self.latest.revision + u64::from(!is_same);
        self.changed_at.extend(files.into_iter().map(|file| (file, revision)));

        let mut prefabs = self.latest.prefabs.clone();
        match (&old.model, &new.model) {
            (Some(old), Some(new)) if !delta.is_whole => prefabs.update(old, new, &delta.records),
            (_, new) => prefabs = new.as_deref().map(PrefabIndex::of).unwrap_or_default(),
        }
        let grids = self.latest.grids.next();
        self.latest = Arc::new(Snapshot { compilation: new.clone(), revision, below, prefabs, grids });
    }
}

/// Returns the files that were changed, added or removed.
fn changed_files(old: &Compilation, new: &Compilation, delta: &Delta) -> Vec<String> {
    let mut paths: Vec<_> = delta.files.iter().collect();
    if delta.is_whole {
        let models = old.model.iter().chain(&new.model);
        paths.extend(models.flat_map(|model| model.sources.iter()).map(|source| &source.path));
    }
    paths.retain(|path| {
        let [old, new] = [old, new].map(|one| Some(&one.model.as_ref()?.sources.by_path(path)?.text));
        old != new
    });
    paths.into_iter().cloned().collect()
}
