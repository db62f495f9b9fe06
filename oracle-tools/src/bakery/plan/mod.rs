//! From what a designer asks for to the bytes of each file.

mod grid_cells;
mod records;

use super::change::{Action, Change, Kind, PATH_LIMIT, Step, ValueChange};
use super::cursor::Cursor;
use super::languages::Translating;
use super::layer::Layer;
use super::merge::merge;
use super::rebase::rebase;
use super::refusal::{Refusal, impossible, stale};
use super::revisions::Revisions;
use super::rows::Rows;
use super::snapshot::{self, Snapshot};
use super::subject::Subject;
use super::{cells, prefab, problems, renamed};
use crate::edit::{Data, Pages, Saved, Splice};
use crate::po;
use crate::transaction::{self, Write};
use oracle_core::config::{MAPS, PREFABS, TAGS};
use oracle_core::diagnostic::quoted;
use oracle_core::files::Files;
use oracle_core::model::Model;
use oracle_core::resolve::Record;
use oracle_core::schema::builtin::tag;
use oracle_core::value::Node;
use oracle_schema::model::TableId;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;

#[derive(Default)]
pub(super) struct Plan {
    /// Sorted by file, and each file once.
    pub writes: Vec<Write>,
    /// The changes to values, with their paths as they are now.
    pub values: Vec<ValueChange>,
    /// Whether it makes, copies or deletes a record. That is no repair of a file, whatever errors that has.
    pub changes_records: bool,
}

/// `on_refusal` gets the position of each change that cannot be made, and decides whether to go on.
pub(super) fn plan(
    folder: &Path,
    files: &dyn Files,
    revisions: &Revisions,
    below: Option<&Model>,
    seen: u64,
    changes: &[Change],
    on_refusal: &mut dyn FnMut(usize, Refusal) -> Result<(), Refusal>,
) -> Result<Plan, Refusal> {
    let (snapshot, model) = (&*revisions.latest, revisions.latest.partial_model()?);
    let pages = Pages::new(model, files, []);
    let files = FileEditor { folder, snapshot, revisions, seen };
    let (cells, headers, rows, wholes, po, plan) = Default::default();
    let mut planner = Planner { model, below, files, pages, cells, headers, rows, wholes, po, plan };
    for (position, Change(change)) in changes.iter().enumerate() {
        if let Err(refusal) = planner.change(change) {
            on_refusal(position, refusal)?;
        }
    }
    planner.finish()
}

struct Planner<'a> {
    model: &'a Model,
    /// The content without the overlay that is being edited, if one is.
    below: Option<&'a Model>,
    files: FileEditor<'a>,
    pages: Pages<'a>,
    /// For each CSV file.
    cells: BTreeMap<&'a str, Vec<Splice>>,
    headers: cells::Headers,
    rows: Rows<'a>,
    wholes: grid_cells::Wholes,
    /// The new text of each PO file.
    po: BTreeMap<String, String>,
    plan: Plan,
}

impl Planner<'_> {
    fn change(&mut self, change: &Kind) -> Result<(), Refusal> {
        self.plan.changes_records |= matches!(change, Kind::New { .. } | Kind::Duplicate { .. } | Kind::Delete { .. });
        match change {
            Kind::Value(change) => self.value(change.clone())?,
            Kind::Cell(change) => self.cell(change)?,
            Kind::Translation(change) => self.translate(Translating::of(self.model, change)?)?,
            Kind::Create { table, id, values } => self.create(table, id, values)?,
            Kind::New { table, id, cells } => self.create_from_cells(table, id, cells)?,
            Kind::Duplicate { table, from, id, cells } => self.duplicate(table, from, id, cells)?,
            Kind::Delete { table, id } => self.delete(table, id)?,
            Kind::DeleteTag { id } => self.delete_tag(id)?,
            Kind::Source { file, text, was } => self.plan.writes.push(self.files.source(file, text, was.as_deref())?),
            Kind::Fix { diagnostic } => self.plan.writes.push(self.files.fix(*diagnostic)?),
        }
        Ok(())
    }

    fn value(&mut self, mut change: ValueChange) -> Result<(), Refusal> {
        if change.path.len() > PATH_LIMIT {
            return Err(impossible(format!("a path has at most {PATH_LIMIT} steps")));
        }
        let subject = Subject::find(self.model, change.record.as_ref())?;
        let file = self.model.sources.of(subject.value.span).map(|source| source.path.as_str());
        match file {
            _ if change.was.is_some() => rebase(subject.cursor(), &subject.plain(), &mut change)?,
            Some(file) => self.files.check_unchanged(file)?,
            None => {}
        }
        let (path, action) = (change.path.clone(), change.action.clone());
        match subject.record {
            Some((TAGS, tag)) if matches!(&path[..], [Step::Key(key), ..] if key == "incompatibleTags") => {
                self.incompatibility(&subject, tag, &path, action)?;
            }
            Some((table, record)) => self.edit(&subject, table, record, path, action)?,
            None if self.below.is_some() => return Err(impossible("an overlay cannot change the registry")),
            None => {
                let page = self.pages.registry().ok_or_else(|| impossible("the registry's file cannot be read"))?;
                subject.cursor().apply(page, &path, action)?;
            }
        }
        self.plan.values.push(change);
        Ok(())
    }

    fn edit(
        &mut self,
        subject: &Subject,
        table: TableId,
        record: &Record,
        path: Vec<Step>,
        action: Action,
    ) -> Result<(), Refusal> {
        if table == MAPS || record.is_derived {
            return Err(not_a_page(self.model, record));
        }
        let layer = Layer::of(self.model, self.below, table, record);
        let ty = subject.cursor().at(&path).ty;
        let own = subject.cursor().at(&path).resolved.filter(|node| cells::writes(&layer.record.written, node.span));
        if let Some(own) = own
            && let Some(refusal) = cells::elsewhere(self.model, own.span)
        {
            let whole = || self.headers.fill(self.model, table, own.span, (&path, ty), &action);
            let (file, splice) = cells::change(self.model, table, own, &action).or_else(whole).ok_or(refusal)?;
            self.cells.entry(file).or_default().push(splice);
            return Ok(());
        }
        // A list that a sheet gives may be in another file than the record's id.
        let row = cells::given(subject, &layer.record.written, &path).map_or(layer.record.id.span, |node| node.span);
        if layer.has_page
            && let Some((file, splice)) = self.headers.fill(self.model, table, row, (&path, ty), &action)
        {
            self.cells.entry(file).or_default().push(splice);
            return Ok(());
        }
        let inherited = layer.inherited(subject, table);
        let cursor = Cursor { inherited: Some(&inherited), ..subject.cursor() };
        let page = if layer.has_page {
            self.pages.record(&layer.record)
        } else {
            Some(self.pages.overlay_page(table, record))
        };
        let page = page.ok_or_else(|| not_a_page(self.model, record))?;
        if table == PREFABS {
            return prefab::apply(cursor, &layer, page, path, action);
        }
        let renames = self.model.catalog.config.tables[table.0].rename.iter().map(|one| (&*one.from, &*one.to));
        renamed::apply(cursor, &renames.collect::<Vec<_>>(), page, &path, action)
    }

    /// Edits a tag's `incompatibleTags`. The resolved list also holds the tags that name this one,
    /// so the edit starts from the written list.
    fn incompatibility(
        &mut self,
        subject: &Subject,
        tag: &Record,
        path: &[Step],
        action: Action,
    ) -> Result<(), Refusal> {
        let listed = |tag: &Record| -> Vec<Value> {
            let parents = snapshot::parents(self.model, TAGS, tag);
            let writer = [tag].into_iter().chain(parents).find_map(|one| one.written.get(tag::INCOMPATIBLE_TAGS));
            writer.map_or(&[][..], Node::elements).iter().filter_map(Node::text).map(Value::from).collect()
        };
        let key = path[..1].to_vec();
        match (&path[1..], action) {
            ([], Action::Add(other)) if other == *tag.id.text => {
                Err(impossible("a tag cannot be incompatible with itself"))
            }
            ([], Action::Add(other)) => {
                let list = [listed(tag), vec![other]].concat();
                self.edit(subject, TAGS, tag, key, Action::Set(list.into()))
            }
            ([Step::Key(other)], Action::Remove) => {
                for (own, other) in [(&*tag.id.text, other.as_str()), (other, &tag.id.text)] {
                    let Ok(record) = snapshot::find(self.model, TAGS, own) else { continue };
                    let mut list = listed(record);
                    if list.extract_if(.., |name| name == other).count() > 0 {
                        let is_needless = list.is_empty() && record.parents.is_empty();
                        let action = if is_needless { Action::Revert } else { Action::Set(list.into()) };
                        self.edit(&Subject::of(self.model, TAGS, record), TAGS, record, key.clone(), action)?;
                    }
                }
                Ok(())
            }
            ([], Action::Revert) => self.edit(subject, TAGS, tag, key, Action::Revert),
            _ => Err(impossible("incompatible tags are added and removed by name")),
        }
    }

    /// A translation that a page has is changed there, and any other in its locale's file.
    fn translate(&mut self, Translating { text, locale, new }: Translating) -> Result<(), Refusal> {
        let own = text.2.translation(locale).filter(|one| one.layer == self.model.catalog.config.overlays.len());
        if let Some(span) = own.and_then(|one| one.in_page) {
            let unusual =
                || cells::elsewhere(self.model, span).unwrap_or_else(|| impossible("edit this in the page's source"));
            *self.pages.scalar(span).ok_or_else(unusual)? = Data::Text(new.to_owned());
            return Ok(());
        }
        let file = po::file_of(self.model, locale);
        let old =
            self.po.get(&file).map_or_else(|| self.files.snapshot.source(&file).unwrap_or_default(), String::as_str);
        let new = po::with_translation(self.model, locale, old, text, new)
            .ok_or_else(|| impossible(format!("{file} has errors")))?;
        self.po.insert(file, new);
        Ok(())
    }

    fn finish(self) -> Result<Plan, Refusal> {
        let Self { files, mut pages, cells, po, plan: Plan { mut writes, values, changes_records }, .. } = self;
        pages.add_overlay_pages().map_err(|problem| impossible(problem.sentence()))?;
        for (file, splices) in pages.splices() {
            let why = "this cannot be changed alone, since a YAML anchor or `<<` shares it, or its layout is unusual";
            let splices = splices.ok_or_else(|| impossible(format!("in {file}, {why}; edit the file's source")))?;
            writes.push(files.splice(file, &splices)?);
        }
        for (file, mut splices) in cells {
            splices.sort_by_key(|(range, _)| range.start);
            cells::join_fills(&mut splices);
            writes.push(files.splice(file, &splices)?);
        }
        for (file, text) in po {
            writes.push(match files.snapshot.content_file(&file) {
                Ok(_) => files.write(&file, |saved| saved.with_text(&text))?,
                Err(_) => Write { file, before: None, after: Some(text.into_bytes()) },
            });
        }
        for (file, text) in pages.new_files() {
            writes.push(Write { file, before: None, after: Some(text.into_bytes()) });
        }
        writes.retain(|write| write.before != write.after);
        writes.sort_by(|a, b| a.file.cmp(&b.file));
        match writes.windows(2).find(|pair| pair[0].file == pair[1].file) {
            Some(pair) => Err(impossible(format!("{} cannot take these changes in one save", pair[0].file))),
            None => Ok(Plan { writes, values, changes_records }),
        }
    }
}

/// Turns changes to a file's text into its bytes.
#[derive(Clone, Copy)]
struct FileEditor<'a> {
    folder: &'a Path,
    snapshot: &'a Snapshot,
    revisions: &'a Revisions,
    seen: u64,
}

impl FileEditor<'_> {
    fn source(self, file: &str, text: &str, was: Option<&str>) -> Result<Write, Refusal> {
        let now = self.snapshot.source(file)?;
        if was.is_none() {
            self.check_unchanged(file)?;
        }
        let merged = merge(was.unwrap_or(now), text, now);
        if !merged.clashes.is_empty() {
            let message = format!("{file} was changed elsewhere in the meantime, on the same lines");
            return Err(Refusal::Conflict(message, json!({ "merged": merged, "was": now })));
        }
        self.write(file, |saved| saved.with_text(&merged.mine))
    }

    fn fix(self, diagnostic: usize) -> Result<Write, Refusal> {
        let found = self.snapshot.compilation.diagnostics().get(diagnostic);
        let found = found.filter(|_| self.seen == self.snapshot.revision).and_then(problems::fix);
        let (file, splice) = found.ok_or_else(|| Refusal::Stale("the problems have changed in the meantime".into()))?;
        self.splice(file, &[splice])
    }

    /// Fails if `file` has changed since the revision that the designer saw.
    fn check_unchanged(self, file: &str) -> Result<(), Refusal> {
        let is_unseen = self.snapshot.content_file(file).is_ok() && self.revisions.changed_at(file) > self.seen;
        if is_unseen { Err(stale(file)) } else { Ok(()) }
    }

    fn splice(self, file: &str, splices: &[Splice]) -> Result<Write, Refusal> {
        self.write(file, |saved| saved.with_splices(splices))
    }

    fn write(self, file: &str, change: impl FnOnce(&Saved) -> Option<Vec<u8>>) -> Result<Write, Refusal> {
        let compiled = self.snapshot.source(file)?;
        let before = transaction::read(self.folder, file.as_ref())?.ok_or_else(|| stale(file))?;
        let undecodable =
            || impossible(format!("{file} is not valid UTF-8 or UTF-16, so a save would lose some of it"));
        let saved = Saved::decode(&before).ok_or_else(undecodable)?;
        if saved.text() != compiled {
            return Err(stale(file));
        }
        Ok(Write { file: file.to_owned(), after: Some(change(&saved).ok_or_else(undecodable)?), before: Some(before) })
    }
}

fn not_a_page(model: &Model, record: &Record) -> Refusal {
    let file = model.sources.of(record.id.span).map_or("the schema", |source| &source.path);
    let otherwise = || impossible(format!("{} has no page of its own; it comes from {file}", quoted(&record.id.text)));
    cells::elsewhere(model, record.id.span).unwrap_or_else(otherwise)
}
