//! Making, copying and deleting whole records.

use super::{Planner, not_a_page};
use crate::bakery::change::Step;
use crate::bakery::prefab_index::kind;
use crate::bakery::refusal::{Refusal, impossible};
use crate::bakery::rows::NewValue;
use crate::bakery::subject::Subject;
use crate::bakery::{cells, renamed, snapshot};
use crate::edit::{Data, Pages};
use crate::referrers;
use crate::transaction::Write;
use oracle_core::config::{MAPS, PREFABS, TAGS};
use oracle_core::diagnostic::quoted;
use oracle_core::resolve::Record;
use oracle_core::schema::builtin::{prefab, tag};
use oracle_schema::model::{TableId, Type};
use oracle_syntax::names::same_name;
use serde_json::Value;

/// A refusal to remove a tag names this many of its uses.
const MAX_USES_NAMED: usize = 10;
/// The keys of a prefab that no second prefab can have too.
const PREFAB_IDENTITY: [&str; 3] = ["addressableKey", "isDefaultVariant", "variants"];
/// The keys that tie a variant to its siblings.
const VARIANT_TIES: [&str; 4] = ["baseVariantId", "fallbackVariantId", "inheritanceMode", "preservation"];

impl<'a> Planner<'a> {
    pub(super) fn create(&mut self, table: &str, id: &str, values: &[(String, Value)]) -> Result<(), Refusal> {
        let table = self.table_for_new(table, id)?;
        let name = values.iter().find(|(key, _)| key == "displayName").and_then(|(_, name)| name.as_str());
        let values = values.iter().map(|(key, value)| (key.clone(), Data::from(value.clone()))).collect();
        self.add_page(table, id, name.unwrap_or(id), values)
    }

    /// A value whose column is in a CSV file goes into a new row there, and the others into a new page.
    pub(super) fn create_from_cells(
        &mut self,
        table: &str,
        id: &str,
        cells: &[(String, String)],
    ) -> Result<(), Refusal> {
        let table = self.table_for_new(table, id)?;
        let (model, mut values) = (self.model, self.read_cells(table, cells)?);
        values.retain(|one| !one.value.is_null());
        let title = title(&values).unwrap_or(id).to_owned();
        let is_in_sheet = |record: &Record| model.sources.of(record.id.span).is_some_and(|own| own.grid.is_some());
        let has_only_rows = snapshot::records(model, table).all(|record| record.is_derived || is_in_sheet(record));
        let mut has_row = false;
        for sheet in if self.below.is_none() { self.rows.sheets(model, table).to_vec() } else { Vec::new() } {
            let belongs = |one: &NewValue| sheet.has_column(&one.heading) && !self.is_id_part(table, &one.heading);
            if (values.iter().any(belongs) || has_only_rows && !has_row)
                && let Some(row) = sheet.new_row(model, table, id, &values)
            {
                values.retain(|one| !belongs(one));
                self.cells.entry(&sheet.source.path).or_default().push(row);
                has_row = true;
            }
        }
        if has_row && has_only_rows && values.iter().all(|one| self.is_id_part(table, &one.heading)) {
            return Ok(());
        }
        let mut page = Data::Map(Vec::new());
        for NewValue { path, value, .. } in &values {
            let mut slot = &mut page;
            for key in path.iter().map(Step::to_string) {
                slot = slot.slot(&key, |written| written == key);
            }
            *slot = value.clone().into();
        }
        self.add_page(table, id, &title, std::mem::take(page.entries()))
    }

    /// A page is copied with its comments and prose, and a row of a CSV file as a row. A record that is pieced
    /// together otherwise, such as a variant or one that an overlay changes, becomes a page of its resolved values.
    pub(super) fn duplicate(
        &mut self,
        table: &str,
        from: &str,
        id: &str,
        cells: &[(String, String)],
    ) -> Result<(), Refusal> {
        let (model, table) = (self.model, self.table_for_new(table, id)?);
        let record = snapshot::find(model, table, from)?;
        let subject = Subject::of(model, table, record);
        let mut values = self.read_cells(table, cells)?;
        let title = title(&values).unwrap_or(id).to_owned();
        values.extend(self.free_variant(table, record));

        let rows = self.rows.of(model, table, record);
        let copies: Option<Vec<_>> = rows.iter().map(|row| row.copy(model, table, id, &values)).collect();
        let is_in_sheet = cells::elsewhere(model, record.id.span).is_some();
        let own = self.pages.record(record).cloned().or_else(|| is_in_sheet.then(|| Data::Map(Vec::new())));
        let is_plain = record.owner.is_none() && record.top.is_none() && !record.is_derived;
        let is_as_written = is_plain && own.is_some() && copies.is_some() && (rows.is_empty() || self.below.is_none());
        let mut page = match own.filter(|_| is_as_written) {
            Some(own) => {
                for (row, copy) in rows.iter().zip(copies.into_iter().flatten()) {
                    self.cells.entry(&row.sheet.source.path).or_default().push(copy);
                }
                // The page of a record with rows must have the parts of its id too.
                let is_id_part = |one: &NewValue| !is_in_sheet && self.is_id_part(table, &one.heading);
                values.retain(|one| is_id_part(one) || !rows.iter().any(|row| row.sheet.has_column(&one.heading)));
                own
            }
            None => resolved_page(&subject, record),
        };

        let schema = &model.catalog.tables[table.0];
        let is_id = |key: &str| schema.id_keys.iter().any(|own| same_name(own, key));
        let had_id = page.find(is_id).is_some();
        let is_field = |key: &str| model.catalog.field(schema.message, key).is_some();
        let identity: &[&str] = match table {
            PREFABS => &PREFAB_IDENTITY,
            TAGS => &["isSystemTag"],
            _ => &[],
        };
        let is_among = |keys: &[&str], key: &str| keys.iter().any(|own| same_name(own, key));
        page.entries()
            .retain(|(key, _)| !is_among(identity, key) && (is_field(key) || !is_among(&["aliases", "slug"], key)));
        if !is_field("title") && page.find(|key| key == "title").is_some() {
            *page.slot("title", |key| key == "title") = Data::Text(title.clone());
        }
        let renames = &model.catalog.config.tables[table.0].rename;
        let renames: Vec<_> = renames.iter().map(|one| (&*one.from, &*one.to)).collect();
        for value in &values {
            renamed::apply(subject.cursor(), &renames, &mut page, &value.path, value.action())?;
        }

        if is_as_written && let Some(file) = self.file_beside(table, record, id) {
            if had_id || model.catalog.config.tables[table.0].default_id(&file) != id {
                *page.slot(&schema.id_keys[0], is_id) = Data::Text(id.to_owned());
            }
            return self.copy_file(record, file, page);
        }
        page.entries().retain(|(key, _)| !is_id(key) && (key != "title" || is_field(key)));
        if is_as_written && is_in_sheet && page.is_empty_map() {
            return Ok(());
        }
        self.add_page(table, id, &title, std::mem::take(page.entries()))
    }

    pub(super) fn delete(&mut self, table: &str, id: &str) -> Result<(), Refusal> {
        let (model, table) = (self.model, snapshot::table(self.model, table)?);
        let record = snapshot::find(model, table, id)?;
        if self.below.is_some_and(|below| snapshot::find(below, table, id).is_ok()) {
            return Err(impossible(format!("an overlay cannot delete {}, which is below it", quoted(id))));
        }
        if table == TAGS {
            return self.delete_tag(id);
        }
        if table == MAPS || record.is_derived {
            return Err(not_a_page(model, record));
        }
        for row in self.rows.of(model, table, record) {
            let unwritable = || cells::elsewhere(model, row.name).unwrap_or_else(|| not_a_page(model, record));
            let range = row.range().ok_or_else(unwritable)?;
            self.cells.entry(&row.sheet.source.path).or_default().push((range, String::new()));
        }
        if cells::elsewhere(model, record.id.span).is_some() {
            return Ok(());
        }
        self.remove_page(table, record)
    }

    pub(super) fn delete_tag(&mut self, id: &str) -> Result<(), Refusal> {
        let record = snapshot::find(self.model, TAGS, id)?;
        if record.value.bool_of(tag::IS_SYSTEM_TAG) == Some(true) {
            return Err(impossible(format!("{} is a system tag, and cannot be removed", quoted(id))));
        }
        let uses = referrers::of(self.model, TAGS, record);
        if !uses.is_empty() {
            let mut named: Vec<_> = uses.iter().take(MAX_USES_NAMED).map(ToString::to_string).collect();
            if uses.len() > named.len() {
                named.push(format!("and {} more", uses.len() - named.len()));
            }
            return Err(impossible(format!("{} is still used by {}", quoted(id), named.join(", "))));
        }
        self.remove_page(TAGS, record)
    }

    fn remove_page(&mut self, table: TableId, record: &Record) -> Result<(), Refusal> {
        // A variant may have gone with its owner, earlier in this save.
        let path = self.model.sources.of(record.id.span).map(|source| &source.path);
        if self.plan.writes.iter().any(|write| write.after.is_none() && Some(&write.file) == path) {
            return Ok(());
        }
        let Some(file) = self.pages.remove(record).ok_or_else(|| not_a_page(self.model, record))? else {
            return Ok(());
        };
        if let Some(other) = self.neighbour(table, record) {
            return Err(impossible(format!("{file} also holds {}; edit the file's source", quoted(&other.id.text))));
        }
        self.files.check_unchanged(&file)?;
        self.plan.writes.push(Write { after: None, ..self.files.splice(&file, &[])? });
        Ok(())
    }

    /// A record of another table in the same file, as tables with `under` can have.
    fn neighbour(&self, table: TableId, record: &Record) -> Option<&Record> {
        let (catalog, file) = (&self.model.catalog, &self.model.sources.of(record.id.span)?.path);
        let others = catalog.table_ids().filter(|other| *other != table);
        let others = others.filter(|other| catalog.config.tables[other.0].files.matches(file));
        let mut records = others.flat_map(|other| snapshot::records(self.model, other));
        records.find(|other| !other.is_derived && other.id.span.file == record.id.span.file)
    }

    fn table_for_new(&self, table: &str, id: &str) -> Result<TableId, Refusal> {
        let table = snapshot::table(self.model, table)?;
        if id.trim().is_empty() || table == MAPS {
            return Err(impossible("a new record needs an id, and a table of pages"));
        }
        if snapshot::find(self.model, table, id).is_ok() {
            return Err(impossible(format!("the id {} is taken", quoted(id))));
        }
        Ok(table)
    }

    fn add_page(&mut self, table: TableId, id: &str, title: &str, values: Vec<(String, Data)>) -> Result<(), Refusal> {
        self.pages.add_with(table, id, title, values).map_err(|problem| impossible(problem.sentence()))
    }

    fn is_id_part(&self, table: TableId, key: &str) -> bool {
        self.model.catalog.config.tables[table.0].id_parts.iter().any(|part| same_name(&part.value, key))
    }

    fn read_cells(&self, table: TableId, cells: &[(String, String)]) -> Result<Vec<NewValue>, Refusal> {
        let (columns, mut values) = (self.files.snapshot.columns_of(self.model, table), Vec::new());
        for (key, text) in cells {
            let (path, ty, value) = match columns.find(key) {
                Ok(column) => {
                    let (value, _) =
                        column.read(self.model, text).map_err(|why| impossible(format!("`{key}`: {why}")))?;
                    (column.path.clone(), column.field.ty.clone(), value)
                }
                Err(_) if self.is_id_part(table, key) => (vec![key.as_str().into()], Type::Text, text.trim().into()),
                Err(refusal) => return Err(refusal),
            };
            values.push(NewValue { heading: key.clone(), path, ty, value });
        }
        Ok(values)
    }

    /// For the copy of a prefab that has a pool key, the first variant number above those of its type.
    fn free_variant(&self, table: TableId, record: &Record) -> Option<NewValue> {
        let kind = (table == PREFABS).then(|| kind(record))??;
        let others = self.files.snapshot.prefabs.of_kind(kind).filter_map(|key| self.model.tables.record(key));
        let highest = others.map(|other| other.value.int_of(prefab::VARIANT_ID).unwrap_or(0)).max()?;
        let value = i64::try_from(highest + 1).ok()?.into();
        Some(NewValue { heading: "variantId".to_owned(), path: vec!["variantId".into()], ty: Type::I32, value })
    }

    /// A free path for `id` in the folder of the record's file, if that holds nothing else and is in the edited layer.
    fn file_beside(&mut self, table: TableId, record: &Record, id: &str) -> Option<String> {
        let is_in_layer = self.model.layer_at(record.id.span) == self.model.catalog.config.overlays.len();
        let file = self.scratch_pages().remove(record)??;
        (is_in_layer && self.neighbour(table, record).is_none()).then(|| self.pages.beside(table, &file, id))?
    }

    /// Adds `file` with the text of the record's file, in which `page` takes the record's place.
    fn copy_file(&mut self, record: &Record, file: String, page: Data) -> Result<(), Refusal> {
        let (mut pages, source) = (self.scratch_pages(), &self.model.sources[record.id.span.file]);
        *pages.record(record).ok_or_else(|| not_a_page(self.model, record))? = page;
        let text = pages.texts().remove(&source.path).unwrap_or_else(|| source.text.clone());
        let copy = self.files.write(&source.path, |saved| saved.with_text(&text))?;
        self.plan.writes.push(Write { file, before: None, after: copy.after });
        Ok(())
    }

    /// Pages whose changes are no part of the save.
    fn scratch_pages(&self) -> Pages<'a> {
        Pages::new(self.model, self.pages.files(), [])
    }
}

/// All of a record's values, as a page that inherits nothing.
fn resolved_page(subject: &Subject, record: &Record) -> Data {
    let (model, table) = (subject.model, subject.record.map_or(PREFABS, |(table, _)| table));
    let ty = &model.catalog.tables[table.0].ty;
    let mut page = Data::from(crate::bakery::fields::written(model, ty, Some(subject.value)));
    if table == PREFABS {
        let has_type = page.find(|key| key == "type").is_some();
        page.entries().retain(|(key, _)| !(VARIANT_TIES.contains(&key.as_str()) || has_type && key == "typeId"));
    }
    if record.is_abstract {
        page.entries().push(("abstract".to_owned(), Data::Plain("true".to_owned())));
    }
    page
}

fn title(values: &[NewValue]) -> Option<&str> {
    let mut titles = values.iter().filter(|one| ["displayName", "name", "title"].contains(&one.heading.as_str()));
    titles.find_map(|one| one.value.as_str())
}
