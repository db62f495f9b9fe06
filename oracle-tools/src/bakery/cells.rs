//! Changing a value that a sheet gives. A cell of a CSV file is rewritten in place, and a workbook is left to its own program.

use super::change::{Action, Step};
use super::refusal::{Refusal, impossible};
use crate::edit::{Splice, csv_cell, empty_csv_cell};
use crate::sheets;
use oracle_core::model::Model;
use oracle_core::read::{Reader, sheet::Column};
use oracle_core::source::Source;
use oracle_core::value::Node;
use oracle_schema::model::{Span, TableId};
use serde_json::Value;

/// The values that lie directly in `written`.
fn parts(written: &Node) -> impl Iterator<Item = &Node> {
    let fields = written.fields().into_iter().flat_map(|fields| fields.iter()).map(|(_, node)| node);
    fields.chain(written.elements()).chain(written.entries().iter().map(|(_, value)| value))
}

/// Whether `written`, which is what a record says itself, has a value from this place.
pub(super) fn writes(written: &Node, span: Span) -> bool {
    let mut inner = parts(written).peekable();
    if inner.peek().is_none() { written.span == span } else { inner.any(|node| writes(node, span)) }
}

/// Whether `written` gives any part of the resolved `value`, or the operators that make it.
pub(crate) fn writes_any(written: &Node, value: &Node) -> bool {
    parts(written).any(|node| node.span == value.span || node.has_operators() || writes_any(node, value))
}

/// Says where to make a change that cannot be made here. None unless `span` is in a sheet.
pub(super) fn elsewhere(model: &Model, span: Span) -> Option<Refusal> {
    let at = model.locate(span)?;
    Some(impossible(format!("this is in a sheet; edit it in {}, at {}", at.file(), at.cell()?)))
}

/// The file and the splice that give `value`, which lies in a sheet, what `action` asks for.
pub(super) fn change<'a>(model: &'a Model, table: TableId, value: &Node, action: &Action) -> Option<(&'a str, Splice)> {
    let source = model.sources.of(value.span)?;
    let grid = source.grid.as_ref()?;
    let mut cells = grid.row(&source.text, grid.row_at(value.span.start as usize)?);
    let cell = cells.find(|cell| cell.range.contains(&(value.span.start as usize)))?;
    let is_whole = source.text[cell.range.clone()].trim() == source.text[value.span.range()].trim();
    if !is_whole || value.fields().is_some() || !value.elements().is_empty() || !value.entries().is_empty() {
        return None;
    }
    Some((&source.path, csv_cell(&source.text, grid.separator?, cell.range, &cell_text(model, table, source, action)?)))
}

/// The file and the splice that fill the empty cell under `path`, in the row whose id is at `id`.
pub(super) fn fill<'a>(
    model: &'a Model,
    table: TableId,
    id: Span,
    path: &[Step],
    action: &Action,
) -> Option<(&'a str, Splice)> {
    let (source, reader) = (model.sources.of(id).filter(|source| source.grid.is_some())?, Reader::new(&model.catalog));
    let config = model.catalog.config.tables[table.0]
        .sheets
        .iter()
        .find(|sheet| sheet.file == source.path && sheet.into.is_none())?;
    let names = reader.naming_columns(table, config);
    let sheet = reader.open_sheet(table, config, &names, id.file, source, &mut Vec::new())?;
    let is_at_path =
        |column: &&Column| sheets::heading_of(column) == path.iter().map(Step::to_string).collect::<Vec<_>>().join(".");
    let (column, row) = (sheet.columns().iter().find(is_at_path)?.number, sheet.grid.row_at(id.start as usize)?);
    let before = sheet.cells(row).take_while(|cell| cell.column <= column).last();
    let (from, steps) =
        before.map_or((sheet.grid.row_start(row), column), |cell| (cell.range.end, column - cell.column));
    let text = cell_text(model, table, source, action).filter(|_| steps > 0 || column == 0)?;
    Some((&source.path, empty_csv_cell(&source.text, sheet.grid.separator?, from, steps, &text)))
}

fn cell_text(model: &Model, table: TableId, source: &Source, action: &Action) -> Option<String> {
    let decimal = model.catalog.config.tables[table.0].sheets.iter().find(|sheet| sheet.file == source.path)?.decimal;
    let takes_comma = decimal.map_or(source.grid.as_ref()?.separator? != b',', |point| point == ',');
    Some(match action {
        Action::Revert => String::new(),
        Action::Set(Value::String(text)) => oracle_core::read::sheet::escaped(text).into_owned(),
        Action::Set(Value::Bool(flag)) => flag.to_string().to_uppercase(),
        // With three digits after it, a comma could part thousands.
        Action::Set(Value::Number(number)) if takes_comma => match number.to_string().split_once('.') {
            Some((whole, fraction)) => format!("{whole},{fraction}{}", if fraction.len() == 3 { "0" } else { "" }),
            None => number.to_string(),
        },
        Action::Set(Value::Number(number)) => number.to_string(),
        _ => return None,
    })
}

/// Several cells past the end of one short row each bring the separators that lead to them, and must share those.
pub(super) fn join_fills(splices: &mut [Splice]) {
    let marks = |text: &str| text.len() - text.trim_start_matches([',', ';', '\t']).len();
    for same_place in splices.chunk_by_mut(|a, b| a.0.end == b.0.start && b.0.is_empty()) {
        same_place.sort_by_key(|(range, text)| (range.start, marks(text)));
        let mut written = 0;
        for (_, text) in same_place.iter_mut().filter(|(range, _)| range.is_empty()) {
            let own = marks(text);
            text.drain(..written.min(own));
            written = own;
        }
    }
}
