//! Keeping each old id as an alias, so that saves still find their records.

use super::files::Page;
use super::ids::Ids;
use super::unchanged::{self, Unchanged};
use super::{Refusal, find};
use crate::edit::{Data, Edits, Pages, Splice, csv_cell, empty_csv_cell};
use oracle_core::config::MAPS;
use oracle_core::files::Files;
use oracle_core::model::Model;
use oracle_core::read::Reader;
use oracle_core::resolve::Record;
use oracle_core::schema::Catalog;
use oracle_schema::model::{Span, TableId};
use oracle_syntax::names::same_name;

const ALIASES: &str = "aliases";

/// Also writes the new id into the pages `without_id`.
pub(super) fn add(
    model: &Model,
    files: &dyn Files,
    ids: &Ids,
    without_id: &[Page],
    edits: &mut Edits,
    unchanged: &mut Vec<Unchanged>,
) -> Result<(), Refusal> {
    let (catalog, mut pages) = (&*model.catalog, Pages::new(model, files, []));
    let cannot_edit =
        |span: Span| Refusal::from(format!("the record at {} cannot be edited", unchanged::place(model, span)));
    for page in without_id {
        let Some((record, new)) = find(model, page.table, &page.id).zip(ids.get(page.table, &page.id)) else {
            continue;
        };
        let in_overlay = record.top.as_deref().filter(|top| top.id.span.file == page.file);
        let record = in_overlay.map_or_else(|| record.clone(), |top| Record::new(top, false, top.value.clone()));
        if page.table == MAPS {
            return Err(format!("a map is named after its file, which cannot be called `{new}`").into());
        }
        let key = &catalog.tables[page.table.0].id_keys[0];
        let mapping = pages.record(&record).ok_or_else(|| cannot_edit(record.id.span))?;
        *mapping.slot(key, |own| same_name(own, key)) = Data::Text(new.to_owned());
    }

    for (table, old, new) in ids.all() {
        let Some(record) = find(model, table, old).filter(|record| !record.is_abstract) else { continue };
        // A record's aliases stand in one place: its page or one of its rows.
        let of_lowest =
            record.aliases.iter().filter(|alias| model.layer_at(alias.span) == model.layer_at(record.id.span));
        let span = of_lowest.map(|alias| alias.span).next().unwrap_or(record.id.span);
        let Some(source) = model.sources.of(span) else { continue };
        let keys = alias_keys(catalog, table);
        if keys.is_empty() || source.is_workbook() {
            unchanged.push(Unchanged::alias(model, span, old));
        } else if source.grid.is_some() {
            let kept = record.aliases.iter().filter(|alias| alias.span.file == span.file && *alias.text != *new);
            let aliases: Vec<_> = kept.map(|alias| &*alias.text).chain([old]).collect();
            for splice in in_row(model, table, span, &keys, &cell_text(&aliases)).ok_or_else(|| cannot_edit(span))? {
                edits.file(&catalog.config, source).add(splice);
            }
        } else {
            let mapping = pages.record(record).ok_or_else(|| cannot_edit(span))?;
            let aliases = mapping.slot(keys[0], |key| is_among(&keys, key)).elements();
            match aliases.iter_mut().find(|alias| alias.text() == Some(new)) {
                Some(alias) => *alias = Data::Text(old.to_owned()),
                None => aliases.push(Data::Text(old.to_owned())),
            }
        }
    }

    for (path, splices) in pages.splices() {
        let shared = || format!("{path} cannot get the alias without changing other values, as under an anchor");
        for splice in splices.ok_or_else(shared)? {
            if let Some(source) = model.sources.by_path(path) {
                edits.file(&catalog.config, source).add(splice);
            }
        }
    }
    Ok(())
}

/// The keys under which the table's records can have aliases. Some sites use `aliases` for their own ends.
fn alias_keys(catalog: &Catalog, table: TableId) -> Vec<&str> {
    let config = &catalog.config.tables[table.0];
    if table == MAPS || catalog.field(catalog.tables[table.0].message, ALIASES).is_some() {
        return Vec::new();
    }
    let is_aliases = |path: &[String]| matches!(path, [key] if same_name(key, ALIASES));
    let is_taken =
        config.ignore.iter().chain(config.rename.iter().map(|rename| &rename.from)).any(|path| is_aliases(path));
    let renamed = config.rename.iter().filter(|rename| rename.from.len() == 1 && is_aliases(&rename.to));
    renamed.map(|rename| rename.from[0].as_str()).chain((!is_taken).then_some(ALIASES)).collect()
}

fn is_among(keys: &[&str], key: &str) -> bool {
    keys.iter().any(|own| same_name(own, key))
}

fn cell_text(aliases: &[&str]) -> String {
    if aliases.iter().any(|alias| alias.contains(['|', ',', ';', '['])) {
        return Data::List(aliases.iter().map(|alias| Data::Text((*alias).to_owned())).collect()).inline();
    }
    aliases.join("|")
}

/// The splices that make `text` the aliases of the CSV row at `span`. A sheet with no such column gets one at its right.
fn in_row(model: &Model, table: TableId, span: Span, keys: &[&str], text: &str) -> Option<Vec<Splice>> {
    let (source, reader) = (model.sources.of(span)?, Reader::new(&model.catalog));
    let (_, sheet) = reader.sheets_in(&model.sources, span.file).into_iter().find(|(own, _)| *own == table)?;
    let (grid, separator) = (sheet.grid, sheet.grid.separator?);
    let set = |row: usize, column: usize, text: &str| match sheet
        .cells(row)
        .take_while(|cell| cell.column <= column)
        .last()
    {
        Some(cell) if cell.column == column => csv_cell(&source.text, separator, cell.range, text),
        Some(cell) => empty_csv_cell(&source.text, separator, cell.range.end, column - cell.column, text),
        None => empty_csv_cell(&source.text, separator, grid.row_start(row), column, text),
    };
    let row = grid.row_at(span.start as usize)?;
    if let Some(heading) = sheet.cells(sheet.header).find(|cell| is_among(keys, cell.text.trim())) {
        return Some(vec![set(row, heading.column, text)]);
    }
    let column = (0..grid.row_count()).filter_map(|row| Some(sheet.cells(row).last()?.column + 1)).max()?;
    Some(vec![set(sheet.header, column, keys[0]), set(row, column, text)])
}
