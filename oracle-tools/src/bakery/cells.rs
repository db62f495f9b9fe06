//! Changing a value that a sheet gives. A cell of a CSV file is rewritten in place, and a workbook is left to its own program.

use super::change::Action;
use super::refusal::{Refusal, impossible};
use crate::edit::{Splice, csv_cell};
use oracle_core::model::Model;
use oracle_core::value::Node;
use oracle_schema::model::{Span, TableId};
use serde_json::Value;

/// Whether `written`, which is what a record says itself, has a value from this place.
pub(super) fn writes(written: &Node, span: Span) -> bool {
    let fields = written.fields().into_iter().flat_map(|fields| fields.iter()).map(|(_, node)| node);
    let mut inner = fields.chain(written.elements()).chain(written.entries().iter().map(|(_, value)| value)).peekable();
    if inner.peek().is_none() { written.span == span } else { inner.any(|node| writes(node, span)) }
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
    let decimal = model.catalog.config.tables[table.0].sheets.iter().find(|sheet| sheet.file == source.path)?.decimal;
    let takes_comma = decimal.map_or(grid.separator? != b',', |point| point == ',');
    let text = match action {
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
    };
    Some((&source.path, csv_cell(&source.text, grid.separator?, cell.range, &text)))
}
