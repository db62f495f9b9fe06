//! A sheet as a list of records, for want of a schema that would say what its cells mean.

use foldhash::HashSet;
use oracle_core::config::SheetConfig;
use oracle_core::diagnostic::Code;
use oracle_core::files::Files;
use oracle_core::read::sheet::{is_comment, load, plain_number};
use oracle_core::source::{ReadError, Source};
use oracle_schema::model::Span;
use oracle_syntax::sheet::{Cell, CellKind, Grid, SheetError};
use oracle_syntax::{Entry, Format, Kind, Tree};
use std::sync::Arc;

/// A header is looked for in this many rows.
const TITLE_ROWS: usize = 50;
/// The most columns that an id is made of.
const MAX_ID_PARTS: usize = 4;

/// The first of the fullest rows.
fn header(grid: &Grid, text: &str) -> Option<usize> {
    let width = |row: usize| grid.row(text, row).filter(|cell| !is_comment(cell)).map(|cell| cell.column + 1).max();
    let is_words = |row: &usize| {
        grid.row(text, *row).all(|cell| {
            cell.kind == CellKind::Text && cell.text.contains(|letter: char| letter.is_alphabetic() || letter == '#')
        })
    };
    let rows = (0..grid.row_count().min(TITLE_ROWS)).filter(is_words);
    rows.filter(|row| width(*row).is_some())
        .min_by_key(|row| std::cmp::Reverse((width(*row), grid.row(text, *row).count())))
}

pub(super) fn read(files: &dyn Files, config: &SheetConfig) -> (Source, Option<ReadError>) {
    load::sheet(files, config, "", &header)
}

/// The records, and the columns that make their ids if no one column can.
pub(super) fn records(source: &Source) -> Option<(Tree<'_>, Vec<String>)> {
    let (grid, text) = (source.grid.as_ref()?, source.text.as_str());
    let header = header(grid, text)?;
    let headings: Vec<_> = grid.row(text, header).filter(|cell| !cell.text.trim().starts_with('#')).collect();
    let rows = (header + 1..grid.row_count())
        .filter(|row| grid.row(text, *row).next().is_some_and(|first| !is_comment(&first)));
    let in_columns = |row| {
        headings
            .iter()
            .map(|heading| grid.row(text, row).find(|cell| cell.column == heading.column))
            .collect::<Vec<_>>()
    };
    let rows: Vec<_> = rows.map(in_columns).filter(|cells| cells.iter().any(Option::is_some)).collect();

    fn id<'a>(cells: &[Option<Cell<'a>>]) -> Option<String> {
        Some(cells.iter().map(|cell| Some(cell.as_ref()?.text.trim())).collect::<Option<Vec<_>>>()?.join("-"))
    }
    let names_each = |columns: &std::ops::Range<usize>| {
        let mut seen = HashSet::default();
        rows.iter().all(|cells| id(&cells[columns.clone()]).is_some_and(|id| seen.insert(id)))
    };
    let has_own_id = (0..headings.len()).any(|at| !headings[at].text.contains('.') && names_each(&(at..at + 1)));
    let parts = (2..=headings.len().min(MAX_ID_PARTS))
        .map(|count| 0..count)
        .find(|parts| !has_own_id && names_each(parts))
        .unwrap_or(0..0);

    let records = rows.iter().map(|cells| {
        let mut record = Tree::map(Span::NONE, Vec::new());
        if let Some(id) = id(&cells[parts.clone()]).filter(|_| !parts.is_empty()) {
            put(&mut record, &["id"], Tree::quoted(Span::NONE, id));
        }
        for (heading, cell) in headings.iter().zip(cells).filter_map(|(heading, cell)| Some((heading, cell.as_ref()?)))
        {
            put(&mut record, &heading.text.splitn(8, '.').map(str::trim).collect::<Vec<_>>(), value(grid, cell));
        }
        record
    });
    Some((
        Tree::list(Span::NONE, records.collect()),
        headings[parts.clone()].iter().map(|cell| cell.text.trim().replace(' ', "_")).collect(),
    ))
}

fn value<'a>(grid: &Grid, cell: &Cell<'a>) -> Tree<'a> {
    let (text, is_number) = (cell.text.trim(), |text: &str| text.parse::<f64>().is_ok());
    let is_bracketed = text.starts_with('[') && text.ends_with(']') || text.starts_with('{') && text.ends_with('}');
    if is_bracketed && let Ok(document) = oracle_syntax::parse(Format::Yaml, 0, text) {
        return document.tree;
    }
    // A number that could be read in two ways stays text.
    let kind = match plain_number(text, None, grid.separator != Some(b',') && cell.kind != CellKind::Number, false) {
        Some(number) if is_number(&number) => Kind::Plain(number),
        Some(_) => Kind::Plain(text.into()),
        None => Kind::Quoted(text.into()),
    };
    Tree::new(Span::NONE, kind)
}

fn put<'a>(tree: &mut Tree<'a>, keys: &[&str], value: Tree<'a>) {
    let Some((key, rest)) = keys.split_first() else { return *tree = value };
    let position = key.parse::<usize>().ok();
    if tree.is_null() {
        *tree = if position.is_some() { Tree::list(Span::NONE, Vec::new()) } else { Tree::map(Span::NONE, Vec::new()) };
    }
    let (key, empty) = (key.replace(' ', "_"), || Tree::new(Span::NONE, Kind::Null));
    let inner = match (&mut tree.kind, position) {
        (Kind::List(elements), Some(position)) => {
            let (position, elements) = (position.min(elements.len()), Arc::make_mut(elements));
            elements.resize_with(elements.len().max(position + 1), empty);
            &mut elements[position]
        }
        (Kind::Map(entries), _) => {
            let entries = Arc::make_mut(entries);
            let position = entries.iter().position(|entry| entry.key == key).unwrap_or(entries.len());
            entries.resize_with(entries.len().max(position + 1), || Entry::new(key.clone(), Span::NONE, empty()));
            &mut entries[position].value
        }
        _ => return,
    };
    put(inner, rest, value);
}

/// What there is to infer in the file of `config`: itself, or each visible sheet of a workbook that has several.
pub fn sheets_in(project: &std::path::Path, config: SheetConfig) -> Vec<SheetConfig> {
    let (mut names, bytes) = (Vec::new(), std::fs::read(project.join(&config.file)).unwrap_or_default());
    if config.format.is_workbook() {
        _ = oracle_syntax::sheet::workbook::read(&bytes, &mut |sheets| {
            names.extend(sheets.iter().filter(|(_, is_visible)| *is_visible).map(|(name, _)| name.clone()));
            Err(SheetError { code: Code::Config, at: 0, message: String::new(), help: "" })
        });
    }
    if names.len() < 2 {
        vec![config]
    } else {
        names.into_iter().map(|name| SheetConfig { sheet: Some(name), ..config.clone() }).collect()
    }
}
