//! Changing a value that a sheet gives. A cell of a CSV file is rewritten in place, and a workbook is left to its own program.

use super::change::{Action, Step};
use super::cursor::Cursor;
use super::refusal::{Refusal, impossible};
use super::subject::Subject;
use crate::edit::{Splice, csv_cell, empty_csv_cell};
use crate::sheets::{self, Cell};
use foldhash::HashMap;
use oracle_core::model::Model;
use oracle_core::read::Reader;
use oracle_core::source::{Source, is_default};
use oracle_core::value::{self, Node};
use oracle_schema::model::{Span, TableId, Type};
use serde_json::Value;

/// The values that lie directly in `written`.
pub(super) fn parts(written: &Node) -> impl Iterator<Item = &Node> {
    let fields = written.fields().into_iter().flat_map(|fields| fields.iter()).map(|(_, node)| node);
    fields.chain(written.elements()).chain(written.entries().iter().map(|(_, value)| value))
}

/// Whether `written`, which is what a record says itself, has a value from this place.
pub(super) fn writes(written: &Node, span: Span) -> bool {
    let mut inner = parts(written).peekable();
    if inner.peek().is_none() { written.span == span } else { inner.any(|node| writes(node, span)) }
}

/// What `written`, which is what a page or row says itself, gives at `path`: the value, or the operators that make it.
pub(crate) fn given<'a>(subject: &'a Subject, written: &'a Node, path: &[Step]) -> Option<&'a Node> {
    let at = |path: &[Step]| {
        let mut cursor = Cursor { resolved: Some(written), ..subject.cursor() };
        for step in path {
            if matches!(cursor.resolved?.value, value::Value::Computed(_)) {
                break;
            }
            cursor = cursor.at(std::slice::from_ref(step));
        }
        cursor.resolved.filter(|node| !node.is_null() && !is_default(node.span))
    };
    // A prefab has a second way to write some of its values.
    let other = match path {
        [Step::Key(key), rest @ ..] if subject.is_prefab() => match key.as_str() {
            "components" => at(&[&["patch".into()], rest].concat()),
            "tags" => at(&["tagOverrides".into()]),
            "type" => at(&["typeId".into()]),
            _ => None,
        },
        _ => None,
    };
    other.or_else(|| at(path))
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
    let text = cell_text(model, table, source, &Type::Unknown, action).filter(|_| !is_compound(action))?;
    Some((&source.path, csv_cell(&source.text, grid.separator?, cell.range, &text)))
}

fn is_compound(action: &Action) -> bool {
    matches!(action, Action::Set(Value::Array(_) | Value::Object(_)))
}

/// For each sheet that a save has looked at, the number of the column under each heading.
#[derive(Default)]
pub(super) struct Headers(HashMap<(TableId, u32), HashMap<String, usize>>);

impl Headers {
    /// The file and the splice that write the cell under `path`, empty or not, in the row that has the place `row`.
    pub fn fill<'a>(
        &mut self,
        model: &'a Model,
        table: TableId,
        row: Span,
        (path, ty): (&[Step], &Type),
        action: &Action,
    ) -> Option<(&'a str, Splice)> {
        let source = model.sources.of(row)?;
        let (grid, text) = (source.grid.as_ref()?, &source.text);
        let header = self.0.entry((table, row.file)).or_insert_with(|| header(model, table, row).unwrap_or_default());
        let column = *header.get(&path.iter().map(Step::to_string).collect::<Vec<_>>().join("."))?;
        let (row, separator) = (grid.row_at(row.start as usize)?, grid.separator?);
        let new = cell_text(model, table, source, ty, action)?;
        Some((&source.path, put(text, separator, grid.row_start(row), grid.row(text, row), column, &new)))
    }
}

/// The splice that makes `new` the cell in `column` of the row that has these cells and begins at `start`.
pub(super) fn put<'a>(
    text: &str,
    separator: u8,
    start: usize,
    row: impl Iterator<Item = oracle_syntax::sheet::Cell<'a>>,
    column: usize,
    new: &str,
) -> Splice {
    match row.take_while(|cell| cell.column <= column).last() {
        Some(cell) if cell.column == column => csv_cell(text, separator, cell.range, new),
        Some(cell) => empty_csv_cell(text, separator, cell.range.end, column - cell.column, new),
        None => empty_csv_cell(text, separator, start, column, new),
    }
}

/// The header of the sheet that has the place `at`, unless its rows are the elements of a list.
fn header(model: &Model, table: TableId, at: Span) -> Option<HashMap<String, usize>> {
    let (source, reader) = (model.sources.of(at)?, Reader::new(&model.catalog));
    let sheets = &model.catalog.config.tables[table.0].sheets;
    let config = sheets.iter().find(|sheet| sheet.file == source.path && sheet.into.is_none())?;
    let names = reader.naming_columns(table, config);
    let sheet = reader.open_sheet(table, config, &names, at.file, source, &mut Vec::new())?;
    Some(sheet.columns().iter().map(|column| (sheets::heading_of(column), column.number)).collect())
}

/// The text of a cell of the type `ty` after `action`, as the sheet `source` spells it.
pub(super) fn cell_text(model: &Model, table: TableId, source: &Source, ty: &Type, action: &Action) -> Option<String> {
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
        Action::Set(Value::Array(elements)) if elements.is_empty() => "[]".to_owned(),
        Action::Set(value) if is_compound(action) => {
            oracle_core::read::sheet::escaped(Cell::spelling(ty, value.clone()).text()).into_owned()
        }
        _ => return None,
    })
}

/// Several cells past the end of one short row each bring the separators that lead to them, and must share those.
pub(super) fn join_fills(splices: &mut [Splice]) {
    let marks = |text: &str| text.len() - text.trim_start_matches([',', ';', '\t']).len();
    for same_place in splices.chunk_by_mut(|a, b| a.0.end == b.0.start && b.0.is_empty() && !b.1.ends_with('\n')) {
        same_place.sort_by_key(|(range, text)| (range.start, marks(text)));
        let mut written = 0;
        for (_, text) in same_place.iter_mut().filter(|(range, _)| range.is_empty()) {
            let own = marks(text);
            text.drain(..written.min(own));
            written = own;
        }
    }
}
