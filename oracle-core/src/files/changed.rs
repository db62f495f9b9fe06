//! Which files may have changed since the last update.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

pub enum Changed {
    /// These files and folders, with all that is in them. They may have been saved, created or removed.
    Paths(BTreeSet<String>),
    /// Any file may have changed, so all must be checked.
    Unknown,
}

impl Default for Changed {
    fn default() -> Self {
        Self::Paths(BTreeSet::new())
    }
}

impl<P: Into<String>> FromIterator<P> for Changed {
    fn from_iter<I: IntoIterator<Item = P>>(paths: I) -> Self {
        let mut changed = Self::default();
        for path in paths {
            changed.add(path.into());
        }
        changed
    }
}

impl Changed {
    pub fn add(&mut self, path: String) {
        match self {
            Self::Paths(_) if path.is_empty() => *self = Self::Unknown,
            Self::Paths(paths) => drop(paths.insert(path)),
            Self::Unknown => {}
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Paths(paths) if paths.is_empty())
    }

    /// The keys of `by_path` that are a changed path, lie inside one, or are a folder that holds one.
    pub fn among<V>(&self, by_path: &BTreeMap<String, V>) -> Vec<String> {
        let Self::Paths(paths) = self else { return by_path.keys().cloned().collect() };
        let mut found = Vec::new();
        for path in paths {
            let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
            found.extend(folders.chain([path.as_str()]).filter(|one| by_path.contains_key(*one)).map(str::to_owned));
            let prefix = format!("{path}/");
            let after = by_path.range::<str, _>((Bound::Included(prefix.as_str()), Bound::Unbounded));
            found.extend(after.map(|(key, _)| key).take_while(|key| key.starts_with(&prefix)).cloned());
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}
