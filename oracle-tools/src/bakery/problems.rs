//! Diagnostics, each with its line of source, its record and its fix.

use super::snapshot::{self, Snapshot};
use crate::edit::Splice;
use foldhash::{HashMap, HashSet};
use oracle_core::diagnostic::Diagnostic;
use oracle_core::model::Model;
use serde_json::{Value, json};
use std::cell::LazyCell;

/// How many bytes of the source line are shown on each side of the problem.
const MAX_CONTEXT: usize = 100;

/// For each file, where its records' ids stand, with their tables and ids.
type Holders<'a> = HashMap<&'a str, Vec<(usize, &'a str, &'a str)>>;

impl Snapshot {
    /// Every diagnostic as `oracle check` has it, with what the page adds.
    pub fn problems(&self) -> Value {
        let model = self.partial_model().ok().filter(|_| !self.compilation.diagnostics().is_empty());
        let holders = LazyCell::new(|| model.map(|model| holders(model, self.compilation.diagnostics())));
        let problems = self.compilation.diagnostics().iter().map(|diagnostic| {
            let (mut shown, at) = (json!(diagnostic), diagnostic.location());
            let named = diagnostic.subject.record.split_once('/').filter(|(table, id)| {
                model.is_some_and(|model| {
                    snapshot::table(model, table).and_then(|table| snapshot::find(model, table, id)).is_ok()
                })
            });
            let nearest = || {
                let (records, start) = (holders.as_ref()?.get(at?.file())?, at?.range.start);
                let above = records.iter().filter(|(own, ..)| *own <= start).max();
                above.or(records.iter().min()).map(|(_, table, id)| (*table, *id))
            };
            let is_editable = at.is_some_and(|at| self.content_file(at.file()).is_ok());
            shown["record"] = json!(named.or_else(nearest));
            shown["editable"] = is_editable.into();
            shown["fix"] = json!(fix(diagnostic).filter(|_| is_editable).map(|(_, (_, text))| text));
            shown["excerpt"] = json!(excerpt(diagnostic));
            shown
        });
        problems.collect()
    }
}

/// The records of the files that have diagnostics.
fn holders<'a>(model: &'a Model, diagnostics: &[Diagnostic]) -> Holders<'a> {
    let files: HashSet<_> = diagnostics.iter().filter_map(|one| model.sources.number(one.location()?.file())).collect();
    let mut holders = Holders::default();
    for table in model.catalog.table_ids() {
        for record in snapshot::records(model, table) {
            if !record.is_derived && files.contains(&record.id.span.file) {
                let holder = (record.id.span.start as usize, model.catalog.table_name(table), &*record.id.text);
                holders.entry(&model.sources[record.id.span.file].path).or_default().push(holder);
            }
        }
    }
    holders
}

/// The text on its line before the problem, in it, and after it.
fn excerpt(diagnostic: &Diagnostic) -> Option<[&str; 3]> {
    let at = diagnostic.location()?;
    let (text, start) = (&at.source.text, at.range.start);
    let before = text[text.ceil_char_boundary(start.saturating_sub(MAX_CONTEXT))..start].rsplit('\n').next()?;
    let rest = text[start..text.floor_char_boundary(start + 2 * MAX_CONTEXT)].split('\n').next()?;
    let (own, after) = rest.split_at(rest.floor_char_boundary(at.range.len()));
    (!text.is_empty()).then_some([before, own, after])
}

/// The file and the splice that put the suggested name in place of a misspelt one.
pub(super) fn fix(diagnostic: &Diagnostic) -> Option<(&str, Splice)> {
    crate::fixes::of(diagnostic).map(|fix| (fix.at.file(), fix.splice))
}
