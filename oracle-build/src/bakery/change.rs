//! From what a designer asks for to the bytes of each file.

use super::place::{Action, Place, Step};
use super::snapshot::{self, Snapshot};
use super::writes::{self, Write};
use super::{Refusal, prefab, problems, renamed};
use crate::config::{MAPS, PREFABS, TAGS};
use crate::diagnostic::quoted;
use crate::edit::{Data, Overlay, Pages, Saved, Splice};
use crate::model::Model;
use crate::resolve::Record;
use crate::schema::builtin::tag;
use oracle_schema::model::Type;
use serde::Deserialize;
use serde_json::Value;
use std::path::Path;

/// One change to the content.
#[derive(Deserialize)]
pub struct Change(Kind);

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "camelCase", deny_unknown_fields)]
enum Kind {
    /// To a value of a record, or of the registry if there is no `record`. The path is that of the resolved value.
    Value {
        record: Option<(String, String)>,
        path: Vec<Step>,
        action: Action,
    },
    Create {
        table: String,
        id: String,
        values: Vec<(String, Value)>,
    },
    DeleteTag {
        id: String,
    },
    Source {
        file: String,
        text: String,
    },
    /// Takes the suggestion of the diagnostic at this position.
    Fix {
        diagnostic: usize,
    },
}

pub(super) fn plan(folder: &Path, snapshot: &Snapshot, seen: u64, changes: Vec<Change>) -> Result<Vec<Write>, Refusal> {
    let (model, overlay) = (snapshot.partial_model()?, Overlay::new(folder));
    let (mut pages, mut writes) = (Pages::new(model, &overlay), Vec::new());
    let planner = Planner { folder, snapshot, seen };
    for Change(change) in changes {
        match change {
            Kind::Value { record: Some((table, id)), path, action } => {
                edit(model, &mut pages, &table, &id, path, action)?
            }
            Kind::Value { record: None, path, action } => {
                let ty = Type::Message(model.catalog.builtin.registry);
                let page = pages.registry().ok_or_else(|| impossible("the registry's file cannot be read"))?;
                Place { model, ty: &ty, resolved: Some(&model.registry) }.apply(page, &path, action)?;
            }
            Kind::Create { table, id, values } => create(model, &mut pages, &table, &id, values)?,
            Kind::DeleteTag { id } => {
                let record = snapshot::find(model, TAGS, &id)?;
                if record.value.bool_of(tag::IS_SYSTEM_TAG) == Some(true) {
                    return Err(impossible(format!("{} is a system tag, and cannot be removed", quoted(&id))));
                }
                if let Some(file) = pages.remove(record).ok_or_else(|| not_a_page(model, record))? {
                    writes.push(Write { after: None, ..planner.write(&file, |_| Some(Vec::new()))? });
                }
            }
            Kind::Source { file, text } => writes.push(planner.write(&file, |saved| saved.with_text(&text))?),
            Kind::Fix { diagnostic } => {
                let found = snapshot.compilation.diagnostics().get(diagnostic).filter(|_| seen == snapshot.revision);
                let (file, splice) = found
                    .and_then(problems::fix)
                    .ok_or_else(|| Refusal::Stale("the problems have changed in the meantime".to_owned()))?;
                writes.push(planner.splice(file, &[splice])?);
            }
        }
    }
    for (file, splices) in pages.splices() {
        let shared = "this cannot be changed alone, since a YAML anchor or `<<` shares it, or its layout is unusual";
        let splices = splices.ok_or_else(|| impossible(format!("in {file}, {shared}; edit the file's source")))?;
        writes.push(planner.splice(file, &splices)?);
    }
    writes.extend(pages.new_files().map(|(file, text)| Write { file, before: None, after: Some(text.into_bytes()) }));
    writes.retain(|write| write.before != write.after);
    writes.sort_by(|a, b| a.file.cmp(&b.file));
    match writes.windows(2).find(|pair| pair[0].file == pair[1].file) {
        Some(pair) => Err(impossible(format!("{} cannot take these changes in one save", pair[0].file))),
        None => Ok(writes),
    }
}

struct Planner<'a> {
    folder: &'a Path,
    snapshot: &'a Snapshot,
    seen: u64,
}

impl Planner<'_> {
    fn splice(&self, file: &str, splices: &[Splice]) -> Result<Write, Refusal> {
        self.write(file, |saved| saved.with_splices(splices))
    }

    /// The file must be as the designer saw it.
    fn write(&self, file: &str, change: impl FnOnce(&Saved) -> Option<Vec<u8>>) -> Result<Write, Refusal> {
        let (source, since) = self.snapshot.content_file(file)?;
        let before = writes::read(self.folder, file)?.ok_or_else(|| writes::stale(file))?;
        let undecodable =
            || impossible(format!("{file} is not valid UTF-8 or UTF-16, so a save would lose some of it"));
        let saved = Saved::decode(&before).ok_or_else(undecodable)?;
        if *since > self.seen || saved.text() != source.text {
            return Err(writes::stale(file));
        }
        Ok(Write { file: file.to_owned(), after: Some(change(&saved).ok_or_else(undecodable)?), before: Some(before) })
    }
}

fn edit(
    model: &Model,
    pages: &mut Pages,
    table: &str,
    id: &str,
    path: Vec<Step>,
    action: Action,
) -> Result<(), Refusal> {
    let table = snapshot::table(model, table)?;
    let record = snapshot::find(model, table, id)?;
    let page = (table != MAPS && !record.is_derived).then(|| pages.record(record)).flatten();
    let page = page.ok_or_else(|| not_a_page(model, record))?;
    let ty = Type::Message(super::fields::message_of(model, table, record));
    let place = Place { model, ty: &ty, resolved: Some(&record.value) };
    match table {
        PREFABS => prefab::apply(place, record, page, path, action),
        _ => {
            let renames = model.catalog.config.tables[table.0].rename.iter().map(|one| (&*one.from, &*one.to));
            renamed::apply(place, &renames.collect::<Vec<_>>(), page, &path, action)
        }
    }
}

fn create(
    model: &Model,
    pages: &mut Pages,
    table: &str,
    id: &str,
    values: Vec<(String, Value)>,
) -> Result<(), Refusal> {
    let table = snapshot::table(model, table)?;
    if id.trim().is_empty() || table == MAPS {
        return Err(impossible("a new record needs an id, and a table of pages"));
    }
    if snapshot::find(model, table, id).is_ok() {
        return Err(impossible(format!("the id {} is taken", quoted(id))));
    }
    let name = values.iter().find(|(key, _)| key == "displayName").and_then(|(_, name)| name.as_str());
    let title = name.unwrap_or(id).to_owned();
    let values = values.into_iter().map(|(key, value)| (key, Data::from(value))).collect();
    pages.add_with(table, id, &title, values).map_err(|problem| impossible(problem.sentence()))
}

fn not_a_page(model: &Model, record: &Record) -> Refusal {
    let file = model.sources.of(record.id.span).map_or("the schema", |source| &source.path);
    impossible(format!("{} has no page of its own; it comes from {file}", quoted(&record.id.text)))
}

pub(super) fn impossible(reason: impl Into<String>) -> Refusal {
    Refusal::Impossible(reason.into())
}
