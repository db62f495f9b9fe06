//! Checked saves, undo and redo.

use super::change::{Change, ValueChange, json_at};
use super::history::{Direction, Entry, History};
use super::new_errors::{added, errors, is_in};
use super::plan::{self, Plan};
use super::refusal::{Refusal, failed_check};
use super::revisions::Revisions;
use super::snapshot::Snapshot;
use super::subject::Subject;
use super::verify::verify;
use crate::transaction::{self, Write};
use oracle_core::diagnostic::Diagnostic;
use oracle_core::files::Changed;
use oracle_core::{Compilation, Model, Project, Workspace};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A project that is open for editing. Its files stay the only source of truth.
pub struct Editor {
    pub(super) folder: PathBuf,
    pub(super) project: Project,
    workspace: Workspace,
    /// With an overlay, the project without the highest one. Edits go into that overlay.
    below: Option<Workspace>,
    revisions: Revisions,
    pub(super) history: History,
}

impl Editor {
    /// Compiles the project. Revisions count up from `revision`.
    pub fn open(folder: &Path, overlays: &[String], revision: u64) -> Self {
        let with = |overlays: &[String]| overlays.iter().fold(Project::new(folder), |all, one| all.overlay(one));
        let (project, below) = (with(overlays), overlays.split_last().map(|(_, lower)| Workspace::open(with(lower))));
        let workspace = Workspace::open(project.clone());
        let revisions = Revisions::new(workspace.snapshot().clone(), model_of(below.as_ref()), revision);
        Self { folder: folder.to_owned(), project, workspace, below, revisions, history: History::default() }
    }

    /// The project as it was last compiled.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.revisions.latest.clone()
    }

    /// Recompiles after changes on disk. The revision stays the same if nothing changed.
    pub fn refresh(&mut self, changed: &Changed) {
        if let Some(below) = &mut self.below {
            below.update(changed);
        }
        self.revisions.pending.append(self.workspace.update(changed));
        self.revisions.advance(self.workspace.snapshot(), model_of(self.below.as_ref()));
    }

    /// Makes all of `changes` or none, as one step in the history of `tab`. They were decided on at the
    /// revision `seen`.
    pub fn save(&mut self, tab: &str, name: &str, seen: u64, changes: &[Change]) -> Result<Value, Refusal> {
        let (before, plan) = self.with_fresh_files(|editor| {
            let before = editor.snapshot();
            let plan = editor.plan(seen, changes)?;
            let entry = editor.commit(name, plan.writes.clone(), |before, after| validate(&plan, before, after))?;
            if !entry.writes.is_empty() {
                editor.history.saved(tab, entry);
            }
            Ok((before, plan))
        })?;
        let after = self.snapshot();
        let value = match plan.values.as_slice() {
            [only] => value_at(&after, only),
            _ => None,
        };
        let new_errors = added(errors(&before.compilation), errors(&after.compilation));
        Ok(json!({ "before": before.revision, "after": after.revision, "value": value, "errors": new_errors }))
    }

    /// Checks `changes`, and makes them unless this is a dry run. Gives the files that they write.
    pub fn apply(&mut self, changes: &[Change], is_dry_run: bool) -> Result<Vec<String>, Refusal> {
        let plan = self.plan(self.revisions.latest.revision, changes)?;
        self.check_and_write(&plan.writes, !is_dry_run, |before, after| validate(&plan, before, after))?;
        Ok(plan.writes.into_iter().map(|write| write.file).collect())
    }

    /// Undoes or redoes the latest step of `tab` that still applies, and lists the steps that it
    /// skipped.
    pub fn step(&mut self, tab: &str, direction: Direction) -> Value {
        let (mut skipped, mut reasons, mut done) = (Vec::new(), Vec::new(), None);
        while let Some(entry) = self.history.pop(tab, direction) {
            match self.with_fresh_files(|editor| editor.reverse(&entry)) {
                Ok(opposite) => {
                    self.history.push(tab, direction.opposite(), opposite);
                    done = Some(entry.name);
                    break;
                }
                Err(refusal) => {
                    let (message, diagnostics) = (refusal.message(), refusal.diagnostics());
                    reasons.push(json!({ "name": entry.name, "message": message, "diagnostics": diagnostics }));
                    skipped.push(entry);
                }
            }
        }
        // Keep the skipped steps, since they may apply next time.
        for entry in skipped.into_iter().rev() {
            self.history.push(tab, direction, entry);
        }
        json!({ "name": done, "passedOver": reasons })
    }

    /// The names of the steps that `tab` would undo and redo next.
    pub fn next_steps(&self, tab: &str) -> Value {
        json!({ "undo": self.history.peek(tab, Direction::Undo), "redo": self.history.peek(tab, Direction::Redo) })
    }

    /// Runs `work`. If it finds a stale file that the watcher has not reported yet, refreshes and
    /// tries once more.
    pub(super) fn with_fresh_files<T>(&mut self, work: impl Fn(&mut Self) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let refusal = match work(self) {
            Err(refusal @ Refusal::Stale(_)) => refusal,
            result => return result,
        };
        let revision = self.revisions.latest.revision;
        self.refresh(&Changed::Unknown);
        if self.revisions.latest.revision == revision { Err(refusal) } else { work(self) }
    }

    /// `on_refusal` gets the position of each change that cannot be made, and decides whether to go on.
    pub(super) fn plan_each(
        &self,
        seen: u64,
        changes: &[Change],
        on_refusal: &mut dyn FnMut(usize, Refusal) -> Result<(), Refusal>,
    ) -> Result<Plan, Refusal> {
        let below = self.below.as_ref().and_then(|below| below.snapshot().model.as_deref());
        plan::plan(&self.folder, self.workspace.files(), &self.revisions, below, seen, changes, on_refusal)
    }

    fn plan(&self, seen: u64, changes: &[Change]) -> Result<Plan, Refusal> {
        let planned = self.plan_each(seen, changes, &mut |_, refusal| Err(refusal));
        planned.map_err(|refusal| match refusal {
            // The record may have existed at the revision `seen`, or its file may be in the middle
            // of a save.
            Refusal::Missing(what) if seen != self.revisions.latest.revision => {
                Refusal::Stale(format!("{what} any more"))
            }
            other => other,
        })
    }

    fn reverse(&mut self, entry: &Entry) -> Result<Entry, Refusal> {
        self.commit(&entry.name, entry.reversal(&self.folder)?, |before, after| {
            let new_errors = added(errors(before).chain(&entry.fixed), errors(after));
            if new_errors.is_empty() { Ok(()) } else { Err(failed_check(new_errors)) }
        })
    }

    /// Compiles the project as it would be after `writes`, and makes them if `validate` accepts the result.
    pub(super) fn commit(
        &mut self,
        name: &str,
        writes: Vec<Write>,
        validate: impl FnOnce(&Compilation, &Compilation) -> Result<(), Refusal>,
    ) -> Result<Entry, Refusal> {
        let fixed = self.check_and_write(&writes, true, validate)?;
        Ok(Entry { name: name.to_owned(), writes, fixed })
    }

    /// Gives the errors that the writes mend.
    fn check_and_write(
        &mut self,
        writes: &[Write],
        is_for_real: bool,
        validate: impl FnOnce(&Compilation, &Compilation) -> Result<(), Refusal>,
    ) -> Result<Vec<Diagnostic>, Refusal> {
        let buffers = writes.iter().map(|write| (write.file.clone(), write.after.clone()));
        self.revisions.pending.append(self.workspace.edit(buffers));
        let (before, after) = (&self.revisions.latest.compilation, self.workspace.snapshot());
        let fixed = added(errors(after), errors(before));
        let outcome = validate(before, after)
            .and_then(|()| Ok(transaction::commit(&self.folder, if is_for_real { writes } else { &[] })?));
        self.revisions.pending.append(self.workspace.close(writes.iter().map(|write| write.file.as_str())));
        if let Some(below) = &mut self.below {
            below.update(&writes.iter().map(|write| write.file.as_str()).collect());
        }
        self.revisions.advance(self.workspace.snapshot(), model_of(self.below.as_ref()));
        outcome.map(|()| fixed)
    }
}

fn model_of(workspace: Option<&Workspace>) -> Option<Arc<Model>> {
    workspace?.snapshot().model.clone()
}

/// Refuses a save that brings new errors, or that does not give the values which were asked for.
pub(super) fn validate(plan: &Plan, before: &Compilation, after: &Compilation) -> Result<(), Refusal> {
    let new_errors = added(errors(before), errors(after));
    if !new_errors.is_empty() && !is_repair(plan, before, after) {
        return Err(failed_check(new_errors));
    }
    if let (Some(old), Some(new)) = (&before.model, &after.model) {
        for change in &plan.values {
            verify(old, new, change).map_err(|why| Refusal::Rejected(why, explanations(before, after, change)))?;
        }
    }
    Ok(())
}

fn value_at(snapshot: &Snapshot, change: &ValueChange) -> Option<Value> {
    let subject = Subject::find(snapshot.partial_model().ok()?, change.record.as_ref()).ok()?;
    Some(json_at(&subject.plain(), &change.path).clone())
}

/// Whether the save is a repair, which may add errors because one error can hide others. A repair
/// edits the source of a file that has errors, or changes a value and fixes an error in its file.
fn is_repair(plan: &Plan, before: &Compilation, after: &Compilation) -> bool {
    let fixed = added(errors(after), errors(before));
    !plan.changes_records
        && plan.writes.iter().all(|Write { file, .. }| {
            let had_errors = errors(before).any(|error| is_in(error, file));
            plan.values.is_empty() && had_errors || fixed.iter().any(|error| is_in(error, file))
        })
}

/// The warnings that may say why a change did not take effect: the new ones, or else those of its record.
fn explanations(before: &Compilation, after: &Compilation, change: &ValueChange) -> Vec<Diagnostic> {
    let new = added(before.diagnostics(), after.diagnostics());
    let Some((table, id)) = change.record.as_ref().filter(|_| new.is_empty()) else { return new };
    let record = format!("{table}/{id}");
    after.diagnostics().iter().filter(|one| one.subject.record == record).cloned().collect()
}
