//! Writes the cells that were changed in a sheet back into the pages. They are saved as the Bakery saves, so they are checked first.

use super::Cell;
use super::export::id_heading;
use super::stamp::{self, Stamp};
use crate::bakery::change::{Action, Change, Kind, Step, ValueChange};
use crate::bakery::subject::Subject;
use crate::bakery::{Editor, Refusal, cells, fields};
use foldhash::HashMap;
use oracle_core::check::Checker;
use oracle_core::config::SheetConfig;
use oracle_core::diagnostic::{self, Code, Problem, Problems, quoted};
use oracle_core::files::Disk;
use oracle_core::read::sheet::{self, Column, Sheet, load};
use oracle_core::read::{Name, Reader};
use oracle_core::resolve::{Record, duplicate};
use oracle_core::{Diagnostic, Model, Severity};
use oracle_schema::model::{Field, TableId, Type};
use serde_json::Value;
use std::path::{Path, PathBuf};

/// The most cells that a refusal names.
const MAX_NAMED: usize = 10;

#[derive(Default)]
pub struct Imported {
    pub edits: Vec<Edit>,
    /// The cells that differ from their records and are not written, each with the reason.
    pub kept: Vec<(Edit, &'static str)>,
    /// The ids of the rows that became new records.
    pub created: Vec<String>,
    pub files: Vec<String>,
}

pub struct Edit {
    pub id: String,
    pub column: String,
    /// As in `items!B2`.
    pub cell: String,
    pub old: String,
    pub new: String,
}

/// Why nothing was written.
pub struct Failure {
    pub reason: String,
    pub diagnostics: Vec<Diagnostic>,
}

fn failure(reason: &str, diagnostics: Vec<Diagnostic>) -> Failure {
    Failure { reason: reason.to_owned(), diagnostics }
}

/// What a sheet asks for.
#[derive(Default)]
struct Plan {
    changes: Vec<Change>,
    imported: Imported,
    errors: Vec<Diagnostic>,
    /// Whether every row is as it was exported.
    is_untouched: bool,
}

/// Whether somebody has edited an exported sheet, and the pages do not have those edits yet.
pub fn has_own_edits(model: &Model, table: &str, config: &SheetConfig) -> bool {
    let Some(table) = model.catalog.config.table(table) else { return false };
    let plan = plan(model, table, config, false);
    !(plan.is_untouched || plan.changes.is_empty() && plan.errors.is_empty())
}

/// `config` names the file from the current folder. With `overwrite`, the sheet wins a conflict.
pub fn import(
    project: &Path,
    table: &str,
    config: &SheetConfig,
    overwrite: bool,
    is_dry_run: bool,
) -> Result<Imported, Failure> {
    let mut editor = Editor::open(project, &[], 0);
    let snapshot = editor.snapshot();
    let errors = |all: &[Diagnostic]| all.iter().filter(|one| one.severity() == Severity::Error).cloned().collect();
    let model = snapshot
        .compilation
        .model()
        .ok_or_else(|| failure("the content has errors", errors(snapshot.compilation.diagnostics())))?;
    let table =
        crate::bakery::snapshot::table(model, table).map_err(|refusal| failure(refusal.message(), Vec::new()))?;
    let Plan { changes, imported, errors, .. } = plan(model, table, config, overwrite);
    if !errors.is_empty() {
        return Err(failure("the sheet has errors", errors));
    }
    // The check reads pages that are not on disk, so the cells that lead to its errors are named too.
    let refused = |refusal: Refusal| {
        let is_named = |edit: &&Edit| {
            let record = format!("{}/{}", model.catalog.table_name(table), edit.id);
            refusal.diagnostics().iter().any(|one| one.subject.record == record)
        };
        let cells: Vec<_> =
            imported.edits.iter().filter(is_named).take(MAX_NAMED).map(|edit| edit.cell.as_str()).collect();
        let place = if cells.is_empty() { String::new() } else { format!(" with {}", cells.join(", ")) };
        failure(&format!("{}{place}", refusal.message()), refusal.diagnostics().to_vec())
    };
    Ok(Imported { files: editor.apply(&changes, is_dry_run).map_err(refused)?, ..imported })
}

fn plan(model: &Model, table: TableId, config: &SheetConfig, overwrite: bool) -> Plan {
    let (mut sources, mut problems) = (model.sources.clone(), Vec::new());
    let file = sources.reserve(&format!("{}#import", config.file));
    let (of_pages, of_exports) = (Reader::new(&model.catalog), Reader::new(&model.catalog).without_renames());
    let namings = [id_heading(model, table).map(|id| vec![vec![id]]), Some(of_pages.naming_columns(table, config))];
    let header = |grid: &_, text: &str| {
        namings.iter().flatten().find_map(|names| Some((load::header(grid, text, names)?.0, names)))
    };
    let (source, error) = load::sheet(&Disk(PathBuf::new()), config, model.catalog.table_name(table), &|grid, text| {
        Some(header(grid, text)?.0)
    });
    problems.extend(error.map(|error| error.problem(file)));

    let mut plan = Plan::default();
    if let Some(grid) = &source.grid {
        let found = header(grid, &source.text);
        let stamps = found
            .and_then(|(row, _)| grid.row(&source.text, row).find(|cell| cell.text == stamp::HEADING))
            .map(|cell| cell.column);
        // An export is headed by the fields themselves, and not by what the pages call them.
        let (reader, names) = (
            if stamps.is_some() { &of_exports } else { &of_pages },
            found.map(|(_, names)| names).or(namings[1].as_ref()),
        );
        if let Some(sheet) =
            names.and_then(|names| reader.open_sheet(table, config, names, file, &source, &mut problems))
        {
            let mut planner = Planner {
                model,
                table,
                sheet,
                stamps,
                overwrite,
                problems: &mut problems,
                changes: Vec::new(),
                imported: Imported::default(),
            };
            planner.rows();
            let is_untouched = (planner.sheet.header + 1..grid.row_count()).all(|row| planner.is_untouched(row));
            plan = Plan { changes: planner.changes, imported: planner.imported, errors: Vec::new(), is_untouched };
        }
    }
    sources.set(file, Some(source.into()));
    problems.retain(|problem| problem.severity != Some(Severity::Info));
    for problem in &mut problems {
        problem.severity = Some(Severity::Error);
    }
    Plan { errors: diagnostic::finish(problems, &[], &sources), ..plan }
}

struct Planner<'a> {
    model: &'a Model,
    table: TableId,
    sheet: Sheet<'a>,
    /// The column of the stamps.
    stamps: Option<usize>,
    overwrite: bool,
    problems: &'a mut Problems,
    changes: Vec<Change>,
    imported: Imported,
}

impl Planner<'_> {
    fn stamp(&self, row: usize) -> Option<Stamp> {
        Stamp::parse(self.sheet.cells(row).find(|cell| Some(cell.column) == self.stamps)?.text)
    }

    fn is_untouched(&self, row: usize) -> bool {
        let Some((stamp, name)) = self.stamp(row).zip(self.sheet.name(row)) else { return false };
        let is_as_exported = |column: &Column| {
            let text = self.sheet.cells(row).find(|cell| cell.column == column.number).map_or("", |cell| cell.text);
            column.is_id || stamp.had(&heading_of(column), self.sheet.unescaped(text))
        };
        stamp.is_of(&name.text) && self.sheet.columns().iter().all(is_as_exported)
    }

    fn rows(&mut self) {
        let (mut seen, table) = (HashMap::<_, Name>::default(), self.model.catalog.table_name(self.table));
        for row in self.sheet.rows(self.problems) {
            let Some(name) = self.sheet.name(row) else {
                let first = self.sheet.cells(row).next().map(|cell| self.sheet.span(&cell));
                self.problems.extend(first.map(|span| Problem::new(Code::MissingField, span, "this row has no id")));
                continue;
            };
            let record = crate::bakery::snapshot::find(self.model, self.table, &name.text).ok();
            if let Some(first) =
                seen.insert(record.map_or(name.text.clone(), |record| record.id.text.clone()), name.clone())
            {
                self.problems.push(duplicate(table, &name, &first));
                continue;
            }
            match (record, self.stamp(row)) {
                (Some(record), Some(stamp)) if !stamp.is_of(&name.text) && !self.overwrite => {
                    let problem = Problem::new(
                        Code::Conflict,
                        name.span,
                        format!("this row was exported for another record than {}", quoted(&record.id.text)),
                    );
                    self.problems.push(problem.help(
                        "sort rows with all their columns, the hidden one too; `--overwrite` takes the row as it is",
                    ));
                }
                (Some(record), stamp) => self.change(row, record, stamp.filter(|stamp| stamp.is_of(&name.text))),
                (None, Some(stamp)) if stamp.is_of(&name.text) && !self.overwrite => {
                    let problem = Problem::new(
                        Code::Conflict,
                        name.span,
                        format!("{} was removed after this sheet was exported", quoted(&name.text)),
                    );
                    self.problems.push(problem.help("delete the row, or pass `--overwrite` to make the record again"));
                }
                (None, _) => self.create(row, &name),
            }
        }
    }

    /// The cell's value as a page would have it, and as an export would spell it. None if it is wrong.
    fn read(&mut self, row: usize, column: usize) -> Option<(Value, Cell)> {
        let column = &self.sheet.columns()[column];
        let Some(cell) = self.sheet.cells(row).find(|cell| cell.column == column.number) else {
            return Some((Value::Null, Cell::Empty));
        };
        let tree = self.sheet.value(column, &cell).map_err(|problem| self.problems.push(problem)).ok()?;
        let field =
            Field { ty: column.ty.clone(), ..column.field.cloned().unwrap_or_else(|| Field::new("", Type::Text)) };
        let before = self.problems.len();
        let node = Checker::new(&self.model.catalog, false, self.problems).field(&field, &tree);
        self.problems.extract_if(before.., |problem| problem.severity != Some(Severity::Error)).count();
        (self.problems.len() == before).then(|| {
            (fields::written(self.model, &field.ty, node.as_ref()), Cell::of(self.model, &field.ty, node.as_ref()))
        })
    }

    fn change(&mut self, row: usize, record: &Record, stamp: Option<Stamp>) {
        let subject = Subject::of(self.model, self.table, record);
        for position in 0..self.sheet.columns().len() {
            let Some((value, cell)) = self.read(row, position) else { continue };
            let column = &self.sheet.columns()[position];
            let (path, heading) = (path_of(column), heading_of(column));
            let (now, outer) = (subject.cursor().at(&path), subject.cursor().at(&path[..path.len() - 1]));
            let current = match heading.as_str() {
                _ if column.field.is_some() => {
                    outer.resolved.map_or(Cell::Empty, |_| Cell::of(self.model, &column.ty, now.resolved))
                }
                "inherits" => Cell::Text(record.parents.iter().map(|name| &*name.text).collect::<Vec<_>>().join("|")),
                "aliases" => Cell::Text(record.aliases.iter().map(|name| &*name.text).collect::<Vec<_>>().join("|")),
                "abstract" | "draft" => Cell::Bool(heading == "abstract" && record.is_abstract),
                _ => continue,
            };
            let was = |cell: &Cell| stamp.as_ref().map(|stamp| stamp.had(&heading, cell.text()));
            if column.is_id || cell.text() == current.text() || stamp.is_none() && cell == Cell::Empty {
                continue;
            }
            let edit = Edit {
                id: record.id.text.to_string(),
                column: heading.clone(),
                cell: self.sheet.grid.name_of(row, column.number),
                old: current.text().to_owned(),
                new: cell.text().to_owned(),
            };
            if was(&cell) == Some(true) {
                // A variant has some columns, such as its type, from its owner alone.
                self.imported.kept.extend(now.field.map(|_| (edit, "it has changed since the export")));
                continue;
            }
            if cell == Cell::Empty && now.resolved.is_some() && cells::given(&subject, &record.written, &path).is_none()
            {
                self.imported.kept.push((edit, "it is inherited, or the default"));
                continue;
            }
            // A row that was added to an export knows nothing of a record that was added meanwhile.
            let is_unseen = was(&current).map_or(self.stamps.is_some() && now.resolved.is_some(), |had| !had);
            if is_unseen && column.field.is_some() && !self.overwrite {
                let (id, page) = (quoted(&record.id.text), now.resolved.map_or(record.id.span, |node| node.span));
                let at =
                    self.sheet.cells(row).find(|cell| cell.column == column.number).or(self.sheet.cells(row).next());
                let message = format!(
                    "`{heading}` of {id} is {} here, but has become {} since the export",
                    quoted(cell.text()),
                    quoted(current.text())
                );
                let problem = Problem::new(Code::Conflict, at.map_or(column.span, |at| self.sheet.span(&at)), message)
                    .related(page, "it is this now");
                self.problems.push(problem.help("make the two agree, or pass `--overwrite` to take the sheet's"));
                continue;
            }
            let record_name = Some((self.model.catalog.table_name(self.table).to_owned(), record.id.text.to_string()));
            for (path, action) in actions(&subject, path, value) {
                self.changes.push(Change(Kind::Value(ValueChange {
                    record: record_name.clone(),
                    path,
                    action,
                    was: None,
                })));
            }
            self.imported.edits.push(edit);
        }
    }

    fn create(&mut self, row: usize, name: &Name) {
        let (mut values, has_parts) = (Value::Null, id_heading(self.model, self.table).is_none());
        for position in 0..self.sheet.columns().len() {
            let (value, _) = self.read(row, position).unwrap_or((Value::Null, Cell::Empty));
            let column = &self.sheet.columns()[position];
            if !value.is_null() && (has_parts || !column.is_id) {
                *column.path.iter().fold(&mut values, slot) = value;
            }
        }
        let values =
            values.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value.clone())).collect();
        self.changes.push(Change(Kind::Create {
            table: self.model.catalog.table_name(self.table).to_owned(),
            id: name.text.to_string(),
            values,
        }));
        self.imported.created.push(name.text.to_string());
    }
}

fn path_of(column: &Column) -> Vec<Step> {
    let step = |step: &sheet::Step| match step {
        sheet::Step::Key(key) => Step::Key(key.clone()),
        sheet::Step::Position(position) => Step::Position(*position),
    };
    column.path.iter().map(step).collect()
}

pub(crate) fn heading_of(column: &Column) -> String {
    path_of(column).iter().map(Step::to_string).collect::<Vec<_>>().join(".")
}

/// The place under `step`, which is made if it is missing. A list gets no gaps.
fn slot<'v>(value: &'v mut Value, step: &sheet::Step) -> &'v mut Value {
    match step {
        sheet::Step::Key(key) => &mut value[key],
        sheet::Step::Position(position) => {
            let mut elements = value.take().as_array().cloned().unwrap_or_default();
            let position = elements.len().min(*position);
            elements.resize(elements.len().max(position + 1), Value::Null);
            *value = elements.into();
            &mut value[position]
        }
    }
}

/// What gives the record `new` at `path`. A prefab's tags and labels add to its parents', so each is changed alone.
pub(crate) fn actions(subject: &Subject, path: Vec<Step>, new: Value) -> Vec<(Vec<Step>, Action)> {
    let now = subject.cursor().at(&path);
    if !subject.is_prefab() || !matches!(&path[..], [Step::Key(key)] if key == "tags" || key == "labels") {
        // A map merges with the inherited one, so an entry that the cell lacks must be removed by name.
        let inherits = subject.record.is_some_and(|(_, record)| !record.parents.is_empty() || record.top.is_some());
        let mut lost = Vec::new();
        if inherits && matches!(now.ty.present(), Type::Map(..)) && new.is_object() {
            for key in now.written().as_object().into_iter().flat_map(|entries| entries.keys()) {
                if new.get(key).is_none() {
                    lost.push(([&path[..], &[key.as_str().into()]].concat(), Action::Remove));
                }
            }
        }
        return [vec![(path, if new.is_null() { Action::Revert } else { Action::Set(new) })], lost].concat();
    }
    let old = &now.written();
    let [old, new] = [old, &new].map(|list| list.as_array().map_or(&[][..], Vec::as_slice));
    let removed = old.iter().filter(|name| !new.contains(name)).filter_map(Value::as_str);
    let removed = removed.map(|name| ([&path[..], &[name.into()]].concat(), Action::Remove));
    removed
        .chain(new.iter().filter(|name| !old.contains(name)).map(|name| (path.clone(), Action::Add(name.clone()))))
        .collect()
}
