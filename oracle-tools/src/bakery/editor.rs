//! Checked saves, undo and redo.

use super::change::{Change, ValueChange, json_at};
use super::history::{Direction, Entry, History};
use super::new_errors::{added, errors, is_in};
use super::plan::{self, Plan};
use super::refusal::{Refusal, failed_check};
use super::snapshot::{Snapshot, Subject};
use super::verify::verify;
use crate::edit::{Overlay, Saved};
use crate::transaction::{self, Write};
use oracle_core::diagnostic::Diagnostic;
use oracle_core::read::Cache;
use oracle_core::{Compilation, Project};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A project that is open for editing. Its files stay the only source of truth.
pub struct Editor {
    pub(super) folder: PathBuf,
    cache: Cache,
    pub(super) snapshot: Arc<Snapshot>,
    pub(super) history: History,
}

impl Editor {
    /// Compiles the project. Revisions count up from `revision`.
    pub fn open(folder: &Path, revision: u64) -> Self {
        let mut cache = Cache::default();
        let snapshot = Snapshot::first(Project::new(folder).compile_with(Some(&mut cache)), revision);
        Self { folder: folder.to_owned(), cache, snapshot: Arc::new(snapshot), history: History::default() }
    }

    /// The project as it was last compiled.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.snapshot.clone()
    }

    /// Compiles what is on disk. The revision stays if nothing has changed.
    pub fn refresh(&mut self) {
        let next = self.snapshot.next(Project::new(&self.folder).compile_with(Some(&mut self.cache)));
        if !next.shows_the_same_as(&self.snapshot) {
            self.snapshot = Arc::new(next);
        }
    }

    /// Makes all of `changes` or none, as one step in the history of `tab`. They were decided on at the
    /// revision `seen`.
    pub fn save(&mut self, tab: &str, name: &str, seen: u64, changes: &[Change]) -> Result<Value, Refusal> {
        let (plan, checked) = self.with_fresh_files(|editor| editor.check(seen, changes))?;
        let before = self.snapshot.clone();
        if let Some(checked) = checked {
            let entry = self.commit(name, plan.writes, checked)?;
            self.history.saved(tab, entry);
        }
        let value = match plan.values.as_slice() {
            [only] => self.value_at(only),
            _ => None,
        };
        let new_errors = added(errors(&before.compilation), errors(&self.snapshot.compilation));
        Ok(json!({ "before": before.revision, "after": self.snapshot.revision, "value": value, "errors": new_errors }))
    }

    /// Undoes or redoes the latest step of `tab` that still can be, and says which it passed over.
    pub fn step(&mut self, tab: &str, direction: Direction) -> Value {
        let (mut passed_over, mut reasons, mut done) = (Vec::new(), Vec::new(), None);
        while let Some(entry) = self.history.pop(tab, direction) {
            match self.with_fresh_files(|editor| editor.take_back(&entry)) {
                Ok(opposite) => {
                    self.history.push(tab, direction.opposite(), opposite);
                    done = Some(entry.name);
                    break;
                }
                Err(refusal) => {
                    let (message, diagnostics) = (refusal.message(), refusal.diagnostics());
                    reasons.push(json!({ "name": entry.name, "message": message, "diagnostics": diagnostics }));
                    passed_over.push(entry);
                }
            }
        }
        // What is in their way may be gone by the next try.
        for entry in passed_over.into_iter().rev() {
            self.history.push(tab, direction, entry);
        }
        json!({ "name": done, "passedOver": reasons })
    }

    /// The names of the steps that `tab` would undo and redo next.
    pub fn next_steps(&self, tab: &str) -> Value {
        json!({ "undo": self.history.peek(tab, Direction::Undo), "redo": self.history.peek(tab, Direction::Redo) })
    }

    /// A refusal may be due to a file that was saved a moment ago. If there is one, `work` gets a second try.
    fn with_fresh_files<T>(&mut self, work: impl Fn(&mut Self) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let refusal = match work(self) {
            Ok(result) => return Ok(result),
            Err(refusal) => refusal,
        };
        let revision = self.snapshot.revision;
        self.refresh();
        if self.snapshot.revision == revision { Err(refusal) } else { work(self) }
    }

    /// Plans the changes and compiles their result. There is none if they leave every file as it is.
    fn check(&mut self, seen: u64, changes: &[Change]) -> Result<(Plan, Option<Compilation>), Refusal> {
        let plan = plan::plan(&self.folder, &self.snapshot, seen, changes).map_err(|refusal| match refusal {
            // It was there when the designer looked, or its file is being saved this moment.
            Refusal::Missing(what) if seen != self.snapshot.revision => Refusal::Stale(format!("{what} any more")),
            other => other,
        })?;
        let checked = (!plan.writes.is_empty()).then(|| self.compile_with(&plan.writes));
        let before = &self.snapshot.compilation;
        let after = checked.as_ref().unwrap_or(before);

        let new_errors = added(errors(before), errors(after));
        if !new_errors.is_empty() && !is_repair(&plan, before, after) {
            return Err(failed_check(new_errors));
        }
        if let (Some(old), Some(new)) = (&before.model, &after.model) {
            for change in &plan.values {
                verify(old, new, change).map_err(|why| Refusal::Rejected(why, explanations(before, after, change)))?;
            }
        }
        Ok((plan, checked))
    }

    fn take_back(&mut self, entry: &Entry) -> Result<Entry, Refusal> {
        let writes = entry.reversal(&self.folder)?;
        let checked = self.compile_with(&writes);
        let new_errors = added(errors(&self.snapshot.compilation).chain(&entry.mended), errors(&checked));
        if !new_errors.is_empty() {
            return Err(failed_check(new_errors));
        }
        self.commit(&entry.name, writes, checked)
    }

    /// Compiles the project as it would be after `writes`.
    pub(super) fn compile_with(&mut self, writes: &[Write]) -> Compilation {
        let mut overlay = Overlay::new(&self.folder);
        for write in writes {
            match write.after.as_deref().and_then(Saved::decode) {
                Some(saved) => drop(overlay.texts.insert(write.file.clone(), saved.text())),
                None => drop(overlay.removed.insert(write.file.clone())),
            }
        }
        Project::with_files(Box::new(overlay)).compile_with(Some(&mut self.cache))
    }

    /// Writes the files. `checked` is what they compile to.
    pub(super) fn commit(&mut self, name: &str, writes: Vec<Write>, checked: Compilation) -> Result<Entry, Refusal> {
        transaction::commit(&self.folder, &writes)?;
        let mended = added(errors(&checked), errors(&self.snapshot.compilation));
        self.snapshot = Arc::new(self.snapshot.next(checked));
        Ok(Entry { name: name.to_owned(), writes, mended })
    }

    fn value_at(&self, change: &ValueChange) -> Option<Value> {
        let subject = Subject::find(self.snapshot.partial_model().ok()?, change.record.as_ref()).ok()?;
        Some(json_at(&subject.plain(), &change.path).clone())
    }
}

/// One error can hide others, so a repair may bring new ones. It is an edit to the text of a file that
/// has errors, or a change of a value that mends one of its file's.
fn is_repair(plan: &Plan, before: &Compilation, after: &Compilation) -> bool {
    let mended = added(errors(after), errors(before));
    plan.writes.iter().all(|Write { file, .. }| {
        let had_errors = errors(before).any(|error| is_in(error, file));
        plan.values.is_empty() && had_errors || mended.iter().any(|error| is_in(error, file))
    })
}

/// The warnings that may say why a change did not take effect: the new ones, or else those of its record.
fn explanations(before: &Compilation, after: &Compilation, change: &ValueChange) -> Vec<Diagnostic> {
    let new = added(before.diagnostics(), after.diagnostics());
    let Some((table, id)) = change.record.as_ref().filter(|_| new.is_empty()) else { return new };
    let record = format!("{table}/{id}");
    after.diagnostics().iter().filter(|one| one.subject.record == record).cloned().collect()
}
