//! Keeping problems and their diagnostics from one snapshot to the next. A large project has thousands of notes,
//! and a keystroke must not sort and place them all again.

use crate::diagnostic::{self, Diagnostic, Problem, Problems};
use crate::model::Model;
use crate::resolve::Key;
use foldhash::{HashMap, HashSet};
use std::collections::BTreeSet;
use std::sync::OnceLock;

/// The problems of each record that has any.
#[derive(Default)]
pub(super) struct ByRecord {
    by_key: HashMap<Key, Problems>,
    /// A record cannot move without being set again, so this holds until then.
    sorted: OnceLock<Problems>,
}

impl ByRecord {
    pub fn set(&mut self, key: Key, problems: Problems) {
        if self.by_key.remove(&key).is_some() || !problems.is_empty() {
            self.sorted.take();
        }
        if !problems.is_empty() {
            self.by_key.insert(key, problems);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Key, &Problems)> {
        self.by_key.iter()
    }

    /// `order` must be the same each time.
    pub fn sorted<O: Ord>(&self, order: impl Fn(Key) -> O) -> &[Problem] {
        self.sorted.get_or_init(|| sorted(&self.by_key, order).cloned().collect())
    }
}

pub(super) fn sorted<K: Copy, O: Ord>(
    by_key: &HashMap<K, Problems>,
    order: impl Fn(K) -> O,
) -> impl Iterator<Item = &Problem> {
    let mut lists: Vec<_> = by_key.iter().collect();
    lists.sort_by_cached_key(|(key, _)| order(**key));
    lists.into_iter().flat_map(|(_, problems)| problems)
}

/// All of a project's problems, with their diagnostics before the baseline is applied.
#[derive(Default)]
pub(super) struct Placed {
    problems: Problems,
    pub diagnostics: Vec<Diagnostic>,
}

impl Placed {
    pub fn new(model: &Model, problems: Problems) -> Self {
        Self {
            diagnostics: diagnostic::finish(problems.clone(), &model.catalog.config.lints, &model.sources),
            problems,
        }
    }

    /// Places the problems of each file again where one has come, gone or moved, and says whether there was any.
    pub fn update(&mut self, model: &Model, problems: Problems, changed_files: &[String]) -> bool {
        let file_of = |problem: &Problem| model.sources.of(problem.span).map(|source| source.path.as_str());
        let numbers: HashSet<_> = changed_files.iter().filter_map(|path| model.sources.number(path)).collect();
        let moved = problems.iter().filter(|problem| super::checks::points_into([*problem], &numbers));
        let mut files: BTreeSet<_> =
            diagnostic::unshared(&self.problems, &problems).into_iter().chain(moved).map(file_of).collect();
        // A file that is gone has no source to tell its path.
        let had_any = |path: &Option<&str>| !diagnostic::range_in(&self.diagnostics, *path).is_empty();
        files.extend(changed_files.iter().map(|path| Some(path.as_str())).filter(had_any));

        if !files.is_empty() {
            let due = problems.iter().filter(|problem| files.contains(&file_of(problem))).cloned().collect();
            let new = diagnostic::finish(due, &model.catalog.config.lints, &model.sources);
            let (mut all, mut kept_from) = (Vec::with_capacity(self.diagnostics.len()), 0);
            for file in &files {
                let old = diagnostic::range_in(&self.diagnostics, *file);
                all.extend_from_slice(&self.diagnostics[kept_from..old.start]);
                all.extend_from_slice(&new[diagnostic::range_in(&new, *file)]);
                kept_from = old.end;
            }
            all.extend(self.diagnostics.drain(kept_from..));
            self.diagnostics = all;
        }
        self.problems = problems;
        !files.is_empty()
    }
}
