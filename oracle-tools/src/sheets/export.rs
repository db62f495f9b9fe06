//! A file for each table, with a row for each record.

use super::columns::{self, Column};
use super::{Cell, stamp, xlsx};
use oracle_core::config::{BUILTIN_TABLES, MAPS};
use oracle_core::read::sheet::escaped;
use oracle_core::{Generated, Model};
use oracle_schema::model::TableId;
use oracle_syntax::names::same_name;
use rayon::prelude::*;

/// The most characters that a spreadsheet keeps in a cell.
const MAX_CELL_LENGTH: usize = 32_767;

pub(super) struct Sheet<'a> {
    pub name: &'a str,
    /// Each heading, with its column unless it is the id's or the stamp's.
    pub headings: Vec<(String, Option<Column<'a>>)>,
    pub rows: Vec<Vec<Cell>>,
}

/// The heading of the ids. None if the columns of the id's parts do for it.
pub(super) fn id_heading(model: &Model, table: TableId) -> Option<&str> {
    let (parts, described) = (&model.catalog.config.tables[table.0].id_parts, &model.catalog.tables[table.0]);
    let are_fields = parts.iter().all(|part| model.catalog.field(described.message, &part.value).is_some());
    (parts.is_empty() || !are_fields).then(|| described.id_keys[0].as_str())
}

impl<'a> Sheet<'a> {
    fn of(model: &'a Model, table: TableId, group: Option<&str>) -> Self {
        let id = id_heading(model, table);
        let columns = columns::of(model, table, group).into_iter().map(|column| (column.heading(), Some(column)));
        let mut headings: Vec<_> = id.map(|id| (id.to_owned(), None)).into_iter().collect();
        headings.extend(columns.filter(|(heading, _)| id.is_none_or(|id| !same_name(heading, id))));
        let rows = model.tables[table].par_records().filter(|record| !record.is_derived).map(|record| {
            let cell = |column: &Column| {
                column.value(record).map_or(Cell::Empty, |node| Cell::of(model, &column.field.ty, node))
            };
            let cells = headings
                .iter()
                .map(|(_, column)| column.as_ref().map_or_else(|| Cell::Text(record.id.text.to_string()), cell));
            // A text that no cell can hold is left out, and an import then leaves it alone.
            let fits = |cell: &Cell| {
                cell.text().len() <= MAX_CELL_LENGTH || cell.text().encode_utf16().count() <= MAX_CELL_LENGTH
            };
            let mut cells: Vec<_> = cells.map(|cell| if fits(&cell) { cell } else { Cell::Empty }).collect();
            let stamped = headings.iter().zip(&cells).filter(|((_, column), _)| column.is_some());
            let stamp =
                stamp::write(&record.id.text, stamped.map(|((heading, _), cell)| (heading.as_str(), cell.text())));
            cells.push(Cell::Text(stamp));
            cells
        });
        let rows = rows.collect();
        headings.push((stamp::HEADING.to_owned(), None));
        Self { name: model.catalog.table_name(table), headings, rows }
    }
}

fn sheets<'a>(model: &'a Model, group: Option<&'a str>) -> impl Iterator<Item = Sheet<'a>> {
    let is_wanted = |table: &TableId| {
        *table != MAPS && (table.0 >= BUILTIN_TABLES.len() || !model.tables[*table].keys().is_empty())
    };
    model.catalog.table_ids().filter(is_wanted).map(move |table| Sheet::of(model, table, group))
}

pub fn csv(model: &Model, group: Option<&str>) -> Generated {
    let files = sheets(model, group).map(|sheet| {
        // Without the mark, Excel would not take it for UTF-8.
        let mut text = String::from('\u{FEFF}');
        line(&mut text, sheet.headings.iter().map(|(heading, _)| heading.into()));
        for row in &sheet.rows {
            line(
                &mut text,
                row.iter().map(|cell| if let Cell::Text(text) = cell { escaped(text) } else { cell.text().into() }),
            );
        }
        (format!("{}.csv", sheet.name), text.into_bytes())
    });
    Generated::new(files)
}

fn line<'a>(out: &mut String, cells: impl Iterator<Item = std::borrow::Cow<'a, str>>) {
    for (position, cell) in cells.enumerate() {
        out.extend([if position == 0 { "" } else { "," }, &oracle_syntax::sheet::csv::field(&cell)]);
    }
    out.push('\n');
}

pub fn workbooks(model: &Model, group: Option<&str>) -> Result<Generated, String> {
    let files = sheets(model, group).map(|sheet| {
        let bytes =
            xlsx::write(model, &sheet).map_err(|error| format!("`{}` does not fit a workbook: {error}", sheet.name))?;
        Ok((format!("{}.xlsx", sheet.name), bytes))
    });
    files.collect::<Result<Vec<_>, _>>().map(Generated::new)
}
