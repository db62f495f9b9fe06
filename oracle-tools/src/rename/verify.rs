//! Compiling the project as it would be after a rename, and refusing one that changes its meaning.

use super::ids::Ids;
use super::unchanged::Kind;
use super::{Refusal, Unchanged, find};
use crate::edit::Edits;
use crate::mentions::{self, Mention};
use crate::transaction::Write;
use foldhash::{HashMap, HashSet};
use oracle_core::diagnostic::{Code, Diagnostic, Location, Severity};
use oracle_core::model::Model;
use oracle_core::{Compilation, Workspace};
use oracle_schema::model::TableId;

pub(super) fn by_compiling(
    workspace: &mut Workspace,
    ids: &Ids,
    edits: &Edits,
    writes: &[Write],
    unchanged: &[Unchanged],
) -> Result<(), Refusal> {
    let before = workspace.snapshot().clone();
    workspace.edit(writes.iter().map(|write| (write.file.clone(), write.after.clone())));
    let after = workspace.snapshot();

    let mut diagnostics = new_errors(&before, after, edits);
    if let Some(model) = before.model.as_ref().filter(|_| unchanged.iter().any(|one| one.kind == Kind::Mention)) {
        diagnostics.retain(|diagnostic| !is_left_by_workbook(model, ids, diagnostic));
    }
    let Some((before, after)) = before.model.as_deref().zip(after.model.as_deref()).filter(|_| diagnostics.is_empty())
    else {
        return Err(Refusal { diagnostics, ..Refusal::from("the content would have new errors".to_owned()) });
    };

    let (old_counts, new_counts) = (references(before, &ids.words()), references(after, &ids.new_words()));
    for (table, old, new) in ids.all() {
        let Some(record) = find(before, table, old).filter(|one| !before.sources[one.id.span.file].is_workbook())
        else {
            continue;
        };
        if find(after, table, new).is_none_or(|renamed| renamed.is_abstract != record.is_abstract) {
            return Err(format!("the record would not have the id `{new}`").into());
        }
        let has_alias = after.tables[table].by_alias(old).is_some_and(|renamed| *renamed.id.text == *new);
        if !has_alias && !record.is_abstract && unchanged.iter().all(|one| one.kind != Kind::Alias(old.to_owned())) {
            return Err(format!("`{old}` would not be read as an alias, so saves would break").into());
        }
        if old_counts.get(&(table, old.to_owned())) != new_counts.get(&(table, new.to_owned())) {
            return Err(format!(
                "`{new}` is in use by a reference or in another table, so a reference would lead to another record"
            )
            .into());
        }
    }
    Ok(())
}

/// A weak reference that dangles, and a translation that is no longer used, count as errors here.
fn new_errors(before: &Compilation, after: &Compilation, edits: &Edits) -> Vec<Diagnostic> {
    let is_error = |one: &&Diagnostic| {
        one.severity() == Severity::Error || matches!(one.code, Code::DanglingRef | Code::StaleTranslation)
    };
    // Messages have ids in them, and an alias moves the lines below it, so neither can be compared.
    let mut known = HashMap::<_, usize>::default();
    for old in before.diagnostics().iter().filter(is_error) {
        *known.entry((old.code, old.location().map(|at| edits.path_after(at.file())))).or_default() += 1;
    }
    let mut added = Vec::new();
    for new in after.diagnostics().iter().filter(is_error) {
        match known.get_mut(&(new.code, new.location().map(Location::file))) {
            Some(count @ 1..) => *count -= 1,
            _ => added.push(new.clone()),
        }
    }
    added
}

/// Whether the error is in a workbook, or in a renamed record that has lost its row there.
fn is_left_by_workbook(model: &Model, ids: &Ids, diagnostic: &Diagnostic) -> bool {
    let mut places = diagnostic.location().into_iter().chain(diagnostic.related().map(|(at, _)| at));
    let is_renamed =
        |(table, _, new)| diagnostic.subject.record == format!("{}/{new}", model.catalog.table_name(table));
    places.any(|at| at.source.is_workbook()) || diagnostic.code == Code::MissingField && ids.all().any(is_renamed)
}

/// How many places outside workbooks lead to each record by its id.
fn references(model: &Model, words: &[&str]) -> HashMap<(TableId, String), usize> {
    let (mut counts, mut seen) = (HashMap::default(), HashSet::default());
    mentions::search(model, words, &mut |mention: Mention| {
        if let Some(key) = mention.target(model)
            && mention.is_id_in(model, key.table())
            && model.sources.of(mention.span).is_some_and(|source| !source.is_workbook())
            && seen.insert((mention.span, key))
        {
            *counts.entry((key.table(), mention.name.to_owned())).or_default() += 1;
        }
    });
    counts
}
