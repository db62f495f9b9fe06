//! What the Bakery shows and does, without its server: views of a compilation as JSON, and checked saves.

mod change;
mod fields;
mod import;
mod list;
mod overview;
mod place;
mod prefab;
mod problems;
mod record;
mod renamed;
mod snapshot;
mod writes;

pub use change::Change;
pub use list::{Choices, Listing};
pub use snapshot::Snapshot;

use crate::diagnostic::Code;
use crate::diagnostic::{Diagnostic, Severity};
use crate::edit::{Overlay, Saved};
use crate::read::Cache;
use crate::{Compilation, Project};
use foldhash::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use writes::Write;

const UNDO_DEPTH: usize = 50;

/// Why something was not shown or not saved.
#[derive(Debug)]
pub enum Refusal {
    /// There is no such record or file.
    Missing(String),
    /// A file is no longer as it was shown.
    Stale(String),
    /// The change would bring these errors.
    Errors(Vec<Diagnostic>),
    /// The change cannot be made, for this reason.
    Impossible(String),
}

/// A project that is open for editing. Its files stay the only source of truth.
pub struct Editor {
    folder: PathBuf,
    cache: Cache,
    snapshot: Arc<Snapshot>,
    /// What each save did, and its name. The latest is last.
    history: Vec<(String, Vec<Write>)>,
}

impl Editor {
    /// Compiles the project. Revisions count up from `revision`.
    pub fn open(folder: &Path, revision: u64) -> Self {
        let mut cache = Cache::default();
        let snapshot = Snapshot::first(Project::new(folder).compile_with(Some(&mut cache)), revision);
        Self { folder: folder.to_owned(), cache, snapshot: Arc::new(snapshot), history: Vec::new() }
    }

    /// The project as it was last compiled.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.snapshot.clone()
    }

    /// Compiles what is on disk. The revision stays if nothing has changed.
    pub fn refresh(&mut self) {
        let compilation = Project::new(&self.folder).compile_with(Some(&mut self.cache));
        let next = self.snapshot.next(compilation, self.snapshot.undoable.clone());
        if !next.shows_the_same_as(&self.snapshot) {
            self.snapshot = Arc::new(next);
        }
    }

    /// Makes all of `changes` or none. They were decided on at the revision `seen`.
    pub fn save(&mut self, name: &str, seen: u64, changes: Vec<Change>) -> Result<(), Refusal> {
        let writes = change::plan(&self.folder, &self.snapshot, seen, changes).map_err(|refusal| match refusal {
            // It was there when the designer looked, or its file is being saved this moment.
            Refusal::Missing(what) if seen != self.snapshot.revision => Refusal::Stale(format!("{what} any more")),
            other => other,
        })?;
        if writes.is_empty() {
            return Ok(());
        }
        let mut overlay = Overlay::new(&self.folder);
        for write in &writes {
            match write.after.as_deref().and_then(Saved::decode) {
                Some(saved) => drop(overlay.texts.insert(write.file.clone(), saved.text())),
                None => drop(overlay.removed.insert(write.file.clone())),
            }
        }
        let checked = Project::with_files(Box::new(overlay)).compile_with(Some(&mut self.cache));
        if !new_errors(&self.snapshot.compilation, &checked, &writes).is_empty() {
            // Some may come from a save elsewhere, which is not this change's fault.
            self.refresh();
            let errors = new_errors(&self.snapshot.compilation, &checked, &writes);
            if !errors.is_empty() {
                return Err(Refusal::Errors(errors));
            }
        }
        self.commit(name, writes)?;
        self.advance(Some(checked));
        Ok(())
    }

    /// Puts back the bytes from before the last save, unless its files have changed since.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        let (_, writes) = self.history.last().ok_or_else(|| Refusal::Impossible("there is nothing to undo".into()))?;
        writes::commit(&self.folder, &writes.iter().map(Write::reversed).collect::<Vec<_>>())?;
        self.history.pop();
        self.advance(None);
        Ok(())
    }

    fn commit(&mut self, name: &str, writes: Vec<Write>) -> Result<(), Refusal> {
        writes::commit(&self.folder, &writes)?;
        self.history.push((name.to_owned(), writes));
        self.history.drain(..self.history.len().saturating_sub(UNDO_DEPTH));
        Ok(())
    }

    fn advance(&mut self, checked: Option<Compilation>) {
        let compilation = checked.unwrap_or_else(|| Project::new(&self.folder).compile_with(Some(&mut self.cache)));
        self.snapshot = Arc::new(self.snapshot.next(compilation, self.history.last().map(|(name, _)| name.clone())));
    }
}

/// A project with errors can be edited, or it could not be mended. It only may not get more.
fn new_errors(before: &Compilation, after: &Compilation, writes: &[Write]) -> Vec<Diagnostic> {
    fn errors(compilation: &Compilation) -> impl Iterator<Item = &Diagnostic> {
        // A lenient table only warns of a wrong value, but it leaves the value out.
        let is_left_out = |code| matches!(code, Code::Type | Code::Range | Code::UnknownEnum);
        compilation.diagnostics().iter().filter(move |one| one.severity() == Severity::Error || is_left_out(one.code))
    }
    fn identity(error: &Diagnostic) -> (&str, Option<&str>, &str) {
        (error.code(), error.location().map(crate::Location::file), error.message())
    }
    let hides_a_written_file = |error: &Diagnostic| {
        let is_written = writes.iter().any(|write| Some(write.file.as_str()) == identity(error).1);
        is_written && matches!(error.code, Code::Syntax | Code::MissingFrontmatter)
    };
    // What comes to light once a file parses was there before.
    if errors(before).any(hides_a_written_file) && !errors(after).any(hides_a_written_file) {
        return Vec::new();
    }
    let mut known = HashMap::<_, usize>::default();
    errors(before).for_each(|error| *known.entry(identity(error)).or_default() += 1);
    let mut new = Vec::new();
    for error in errors(after) {
        match known.get_mut(&identity(error)) {
            Some(count @ 1..) => *count -= 1,
            _ => new.push(error.clone()),
        }
    }
    new
}
