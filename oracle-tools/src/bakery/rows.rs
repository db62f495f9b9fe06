//! The rows that a record has in its table's sheets, and taking them out or copying them.

use super::cells;
use super::change::{Action, Step};
use crate::edit::{Splice, csv_cell, empty_csv_cell};
use crate::sheets;
use oracle_core::model::Model;
use oracle_core::read::Reader;
use oracle_core::resolve::Record;
use oracle_core::source::Source;
use oracle_schema::model::{Span, TableId, Type};
use serde_json::Value;
use std::ops::Range;

pub(super) struct Row<'a> {
    pub source: &'a Source,
    /// The place of the cell that names the record.
    pub name: Span,
    /// Its position among the sheet's rows.
    position: usize,
    /// The heading and number of each column that holds one of the record's own values.
    columns: Vec<(String, usize)>,
    /// Whether the cell at `name` holds the whole id, and not one of its parts.
    has_whole_id: bool,
}

pub(super) fn of<'a>(model: &'a Model, table: TableId, record: &Record) -> Vec<Row<'a>> {
    let (config, reader) = (&model.catalog.config.tables[table.0], Reader::new(&model.catalog));
    let key = model.catalog.tables[table.0].key_field.and_then(|field| record.value.get(field)?.as_name());
    let mut rows = Vec::new();
    for own in &config.sheets {
        let Some(file) = model.sources.number(&own.source_name(&config.name)) else { continue };
        let (source, names) = (&model.sources[file], reader.naming_columns(table, own));
        let Some(sheet) = reader.open_sheet(table, own, &names, file, source, &mut Vec::new()) else { continue };
        let columns = sheet.columns().iter().filter(|_| own.into.is_none());
        let columns: Vec<_> = columns.map(|column| (sheets::heading_of(column), column.number)).collect();
        for position in sheet.rows(&mut Vec::new()) {
            let Some(name) = sheet.name(position) else { continue };
            if name.text == record.id.text || own.into.is_some() && key.as_deref() == Some(&*name.text) {
                let has_whole_id = names.len() == 1;
                rows.push(Row { source, name: name.span, position, columns: columns.clone(), has_whole_id });
            }
        }
    }
    rows
}

impl Row<'_> {
    pub fn has_column(&self, heading: &str) -> bool {
        self.columns.iter().any(|(own, _)| own == heading)
    }

    /// Its bytes, with the end of its last line. None in a workbook, which is left to its own program.
    pub fn range(&self) -> Option<Range<usize>> {
        let (grid, text) = (self.source.grid.as_ref().filter(|grid| grid.separator.is_some())?, &self.source.text);
        let last = grid.row(text, self.position).last()?.range.end;
        Some(grid.row_start(self.position)..text[last..].find('\n').map_or(text.len(), |end| last + end + 1))
    }

    /// The splice that adds a copy for the record `id` at the end of the sheet, with `values` in their columns.
    pub fn copy(&self, model: &Model, table: TableId, id: &str, values: &[NewValue]) -> Option<Splice> {
        let (grid, text, range) = (self.source.grid.as_ref()?, &self.source.text, self.range()?);
        let (separator, row) = (grid.separator?, grid.row(text, self.position));
        let mut splices = Vec::new();
        if self.has_whole_id {
            splices.push(csv_cell(text, separator, self.name.range(), &oracle_core::read::sheet::escaped(id)));
        }
        for (heading, column) in &self.columns {
            let new = match values.iter().find(|value| value.heading == *heading) {
                Some(value) => cells::cell_text(model, table, self.source, &value.ty, &value.action())?,
                None if heading == "aliases" => String::new(),
                None => continue,
            };
            splices.push(match row.clone().take_while(|cell| cell.column <= *column).last() {
                Some(cell) if cell.column == *column => csv_cell(text, separator, cell.range, &new),
                Some(cell) => empty_csv_cell(text, separator, cell.range.end, column - cell.column, &new),
                None => empty_csv_cell(text, separator, range.start, *column, &new),
            });
        }
        splices.sort_by_key(|(range, _)| range.start);
        splices.dedup_by(|a, b| a.0 == b.0 && !a.0.is_empty());
        cells::join_fills(&mut splices);
        let mut copy = text[range.clone()].to_owned();
        for (at, new) in splices.into_iter().rev() {
            copy.replace_range(at.start - range.start..at.end - range.start, &new);
        }
        let copy = copy.strip_suffix('\n').unwrap_or(&copy);
        Some((text.len()..text.len(), if text.ends_with('\n') { format!("{copy}\n") } else { format!("\n{copy}") }))
    }
}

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
