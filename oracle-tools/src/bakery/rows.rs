//! The rows that records have in their table's sheets, and adding, copying and removing them.

use super::cells;
use super::change::{Action, Step};
use crate::edit::{Splice, csv_cell};
use crate::sheets;
use foldhash::HashMap;
use oracle_core::config::SheetConfig;
use oracle_core::model::Model;
use oracle_core::read::Reader;
use oracle_core::read::sheet::escaped;
use oracle_core::resolve::Record;
use oracle_core::source::Source;
use oracle_schema::model::{Span, TableId, Type};
use serde_json::Value;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// A value that is given to a new record.
pub(super) struct NewValue {
    pub heading: String,
    pub path: Vec<Step>,
    pub ty: Type,
    /// Null leaves the record without one.
    pub value: Value,
}

impl NewValue {
    pub fn action(&self) -> Action {
        if self.value.is_null() { Action::Revert } else { Action::Set(self.value.clone()) }
    }
}

/// The sheets of each table that a save has looked at.
#[derive(Default)]
pub(super) struct Rows<'a>(HashMap<TableId, Vec<Rc<Sheet<'a>>>>);

pub(super) struct Sheet<'a> {
    pub source: &'a Source,
    config: &'a SheetConfig,
    /// The heading and number of each column that holds one of a record's own values.
    columns: Vec<(String, usize)>,
    /// The number of the column that names a row's record, unless the id is made of several.
    id_column: Option<usize>,
    /// For each name, the position of each of its rows and the place of the name in it.
    rows: HashMap<Arc<str>, Vec<(usize, Span)>>,
}

pub(super) struct Row<'a> {
    pub sheet: Rc<Sheet<'a>>,
    /// The place of the cell that names the record.
    pub name: Span,
    position: usize,
}

impl<'a> Rows<'a> {
    pub fn sheets(&mut self, model: &'a Model, table: TableId) -> &[Rc<Sheet<'a>>] {
        let configs = model.catalog.config.tables[table.0].sheets.iter();
        let read = || configs.filter_map(|config| Sheet::read(model, table, config)).map(Rc::new).collect();
        self.0.entry(table).or_insert_with(read)
    }

    pub fn of(&mut self, model: &'a Model, table: TableId, record: &Record) -> Vec<Row<'a>> {
        let key = model.catalog.tables[table.0].key_field.and_then(|field| record.value.get(field)?.as_name());
        let mut rows = Vec::new();
        for sheet in self.sheets(model, table) {
            // The elements of a list may name their record by its key.
            let key = key.as_deref().filter(|key| sheet.config.into.is_some() && **key != *record.id.text);
            let mut own: Vec<_> =
                [&*record.id.text].into_iter().chain(key).filter_map(|name| sheet.rows.get(name)).flatten().collect();
            own.sort_by_key(|(position, _)| *position);
            rows.extend(own.into_iter().map(|&(position, name)| Row { sheet: sheet.clone(), name, position }));
        }
        rows
    }
}

impl<'a> Sheet<'a> {
    fn read(model: &'a Model, table: TableId, config: &'a SheetConfig) -> Option<Self> {
        let file = model.sources.number(&config.source_name(model.catalog.table_name(table)))?;
        let (source, reader) = (&model.sources[file], Reader::new(&model.catalog));
        let names = reader.naming_columns(table, config);
        let sheet = reader.open_sheet(table, config, &names, file, source, &mut Vec::new())?;
        let own = sheet.columns().iter().filter(|_| config.into.is_none());
        let id_column = own.clone().find(|column| column.is_id && names.len() == 1).map(|column| column.number);
        let columns = own.map(|column| (sheets::heading_of(column), column.number)).collect();
        let mut rows = HashMap::<_, Vec<_>>::default();
        for position in sheet.rows(&mut Vec::new()) {
            if let Some(name) = sheet.name(position) {
                rows.entry(name.text).or_default().push((position, name.span));
            }
        }
        Some(Self { source, config, columns, id_column, rows })
    }

    pub fn has_column(&self, heading: &str) -> bool {
        self.columns.iter().any(|(own, _)| own == heading)
    }

    /// None for a workbook, which is left to its own program, and for a CSV file in an older encoding.
    fn separator(&self) -> Option<u8> {
        self.source.grid.as_ref()?.separator.filter(|_| self.config.encoding.is_none())
    }

    /// The splice that adds a row for the record `id`, with those of `values` that have a column here.
    pub fn new_row(&self, model: &Model, table: TableId, id: &str, values: &[NewValue]) -> Option<Splice> {
        let (separator, width) = (self.separator()?, self.columns.iter().map(|(_, number)| number + 1).max()?);
        let mut texts = vec![String::new(); width];
        for (heading, column) in &self.columns {
            let text = match values.iter().find(|value| value.heading == *heading) {
                _ if self.id_column == Some(*column) => escaped(id).into_owned(),
                Some(value) => cells::cell_text(model, table, self.source, &value.ty, &value.action())?,
                None => continue,
            };
            texts[*column] = csv_cell("", separator, 0..0, &text).1;
        }
        Some(self.appended(&texts.join(&char::from(separator).to_string())))
    }

    fn appended(&self, row: &str) -> Splice {
        let text = &self.source.text;
        (text.len()..text.len(), if text.ends_with('\n') { format!("{row}\n") } else { format!("\n{row}") })
    }
}

impl Row<'_> {
    pub fn is_writable(&self) -> bool {
        self.sheet.separator().is_some()
    }

    /// Its bytes, with the end of its last line. None unless it is writable.
    pub fn range(&self) -> Option<Range<usize>> {
        let (grid, text) = (self.sheet.source.grid.as_ref().filter(|_| self.is_writable())?, &self.sheet.source.text);
        let last = grid.row(text, self.position).last()?.range.end;
        Some(grid.row_start(self.position)..text[last..].find('\n').map_or(text.len(), |end| last + end + 1))
    }

    /// The splice that adds a copy for the record `id` at the end of the sheet, with `values` in their columns.
    pub fn copy(&self, model: &Model, table: TableId, id: &str, values: &[NewValue]) -> Option<Splice> {
        let (sheet, range) = (&*self.sheet, self.range()?);
        let (text, separator) = (&sheet.source.text, sheet.separator()?);
        let (row, mut splices) = (sheet.source.grid.as_ref()?.row(text, self.position), Vec::new());
        if sheet.id_column.is_some() || sheet.config.into.is_some() {
            splices.push(csv_cell(text, separator, self.name.range(), &escaped(id)));
        }
        for (heading, column) in sheet.columns.iter().filter(|(_, column)| sheet.id_column != Some(*column)) {
            let new = match values.iter().find(|value| value.heading == *heading) {
                Some(value) => cells::cell_text(model, table, sheet.source, &value.ty, &value.action())?,
                None if heading == "aliases" => String::new(),
                None => continue,
            };
            splices.push(cells::put(text, separator, range.start, row.clone(), *column, &new));
        }
        splices.sort_by_key(|(range, _)| range.start);
        cells::join_fills(&mut splices);
        let mut copy = text[range.clone()].to_owned();
        for (at, new) in splices.into_iter().rev() {
            copy.replace_range(at.start - range.start..at.end - range.start, &new);
        }
        Some(sheet.appended(copy.strip_suffix('\n').unwrap_or(&copy)))
    }
}
