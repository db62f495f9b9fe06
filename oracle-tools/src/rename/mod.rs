//! Giving a record another id, with all that names it.

mod aliases;
mod baseline;
mod files;
mod ids;
mod translations;
mod unchanged;
mod verify;

pub use unchanged::Unchanged;

use crate::edit::{Edits, replace_name};
use crate::lookup;
use crate::mentions::{self, Mention, Role};
use crate::transaction::Write;
use ids::Ids;
use oracle_core::diagnostic::{Diagnostic, Severity, quoted};
use oracle_core::model::Model;
use oracle_core::resolve::Record;
use oracle_core::{Project, Workspace};
use oracle_schema::model::{Span, TableId};
use oracle_syntax::Format;
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Rename<'a> {
    pub table: &'a str,
    pub old: &'a str,
    pub new: &'a str,
    /// If not, a record that is named after its file keeps the file, and gets an `id` in it.
    pub may_move_files: bool,
}

/// A rename that has been checked. Nothing has been written.
pub struct Plan {
    pub edits: Edits,
    /// The same edits, as whole files.
    pub writes: Vec<Write>,
    pub unchanged: Vec<Unchanged>,
}

pub struct Refusal {
    pub message: String,
    /// The errors that stand in the way.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the table or the record does not exist.
    pub is_unknown: bool,
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self { message, diagnostics: Vec::new(), is_unknown: false }
    }
}

impl Rename<'_> {
    /// Works out the edits, and compiles the project with them: alone, and with each of its overlays.
    pub fn plan(&self, project: &Project) -> Result<Plan, Refusal> {
        let mut workspaces: Vec<_> = project.with_each_overlay().into_iter().map(Workspace::open).collect();
        let models = workspaces.iter().map(readable).collect::<Result<Vec<_>, _>>()?;
        let table = self.check(&models)?;

        let ids = Ids::following(&models, table, self.old, self.new);
        let (mut edits, mut unchanged) = (Edits::default(), Vec::new());
        for (model, workspace) in models.iter().zip(&workspaces) {
            replace_mentions(model, &ids, &mut edits, &mut unchanged)?;
            let without_id = files::follow(model, workspace.files(), &ids, self.may_move_files, &mut edits);
            aliases::add(model, workspace.files(), &ids, &without_id, &mut edits, &mut unchanged)?;
            translations::follow(model, &ids, &mut edits);
        }
        baseline::follow(&models[0], &ids, &mut edits);
        unchanged.extend(unchanged::in_rules(&models[0], self.old));
        unchanged.extend(unchanged::in_rust(&models[0], workspaces[0].files(), &ids));
        unchanged.sort();
        unchanged.dedup();

        let writes = edits.writes(workspaces[0].files())?;
        for workspace in &mut workspaces {
            verify::by_compiling(workspace, &ids, &edits, &writes, &unchanged)?;
        }
        // Freeing a large workspace takes a while, which the caller need not wait for.
        rayon::spawn(move || drop(workspaces));
        Ok(Plan { edits, writes, unchanged })
    }

    /// Refuses what cannot be renamed, and gives the table.
    fn check(&self, models: &[Arc<Model>]) -> Result<TableId, Refusal> {
        let (Self { table: name, old, new, .. }, config) = (*self, &models[0].catalog.config);
        let unknown = |what: String, advice: Option<String>| {
            let advice = advice.map(|advice| format!("; {advice}")).unwrap_or_default();
            Refusal { is_unknown: true, ..format!("there is no {what}{advice}").into() }
        };
        let tables = || config.tables.iter().map(|table| table.name.as_str()).collect();
        let table = config.table(name);
        let table = table.ok_or_else(|| unknown(format!("table {}", quoted(name)), lookup::advice(name, tables())))?;
        let Some((model, record)) = models.iter().find_map(|model| Some((model, find(model, table, old)?))) else {
            let all = &models[0].tables[table];
            let advice = match all.by_alias(old) {
                Some(record) => Some(format!("that is an alias of `{}`", record.id.text)),
                None if all.drafts.contains_key(old) => Some("it is a draft".to_owned()),
                None => lookup::id_advice(old, all.records().map(|record| &*record.id.text).collect()),
            };
            return Err(unknown(format!("record `{name}/{old}`"), advice));
        };

        let source = model.sources.of(record.id.span);
        let is_in_content = source.is_some_and(|source| source.grid.is_some() || Format::of(&source.path).is_some());
        let has_new = |model: &Arc<Model>| {
            let all = &model.tables[table];
            let is_alias = all.by_alias(new).is_some_and(|other| *other.id.text != *old);
            find(model, table, new).is_some() || is_alias || all.drafts.contains_key(new)
        };
        let reason = match () {
            () if new.is_empty() || new.trim() != new || new.contains(char::is_control) => {
                format!("{} cannot be an id", quoted(new))
            }
            () if new == old => format!("its id is {} already", quoted(new)),
            () if models.iter().any(has_new) => format!("`{name}` has {} already, as an id or an alias", quoted(new)),
            () if record.is_derived => "`dataOverrides` makes this row; rename its prefab or its first row".to_owned(),
            () if !is_in_content => "this tag is named after its Rust type; rename that".to_owned(),
            () if source.is_some_and(|source| source.is_workbook()) => {
                let at = unchanged::place(model, record.id.span);
                format!("it is a row of a workbook ({at}); change its id there, and put the old one under `aliases`")
            }
            () if !config.tables[table.0].id_parts.is_empty() && !record.is_abstract => {
                "its id is made of several keys; change those, or rename the record that one of them names".to_owned()
            }
            () => return Ok(table),
        };
        Err(reason.into())
    }
}

/// The record with this id, built or abstract.
fn find<'a>(model: &'a Model, table: TableId, id: &str) -> Option<&'a Record> {
    model.tables.record(model.tables[table].key(id)?)
}

/// The model, unless an error hides part of the content. A reference in that part would be missed.
fn readable(workspace: &Workspace) -> Result<Arc<Model>, Refusal> {
    use oracle_core::diagnostic::Code::{Config, Encoding, Limit, Schema, Syntax, Unreadable};
    let snapshot = workspace.snapshot();
    let errors = snapshot.diagnostics().iter().filter(|one| one.severity() == Severity::Error);
    let hiding = errors.filter(|one| matches!(one.code, Config | Schema | Syntax | Encoding | Limit | Unreadable));
    let diagnostics: Vec<_> = hiding.cloned().collect();
    let refusal = Refusal::from("not all of the project can be read, so a reference could be missed".to_owned());
    snapshot.model.clone().filter(|_| diagnostics.is_empty()).ok_or(Refusal { diagnostics, ..refusal })
}

/// Changes each written id and each reference.
fn replace_mentions(
    model: &Model,
    ids: &Ids,
    edits: &mut Edits,
    unchanged: &mut Vec<Unchanged>,
) -> Result<(), Refusal> {
    let (mut changed, mut kept) = (BTreeSet::<Span>::new(), BTreeSet::new());
    mentions::search(model, &ids.words(), &mut |mention: Mention| {
        let (Some(new), Some(source)) = (ids.for_mention(model, &mention), model.sources.of(mention.span)) else {
            if matches!(mention.role, Role::Value) && ids.has_old(mention.name) {
                kept.insert(mention.span);
            }
            return;
        };
        let splice = replace_name(source, mention.span.range(), mention.name, &new);
        match splice.filter(|_| !source.is_workbook()) {
            Some(splice) => {
                changed.insert(mention.span);
                edits.file(&model.catalog.config, source).add(splice);
            }
            None => unchanged.push(Unchanged::mention(model, &mention, &new)),
        }
    });
    match changed.intersection(&kept).next() {
        Some(shared) => {
            let at = unchanged::place(model, *shared);
            Err(format!("a YAML alias shares the id at {at} with a value that is no reference; write it out").into())
        }
        None => Ok(()),
    }
}
