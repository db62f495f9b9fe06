//! From a sheet's file to its grid, and finding the header in that.

use super::is_comment;
use crate::config::SheetConfig;
use crate::files::{Files, path};
use crate::source::{ReadError, Source};
use oracle_syntax::names::same_name;
use oracle_syntax::sheet::{Grid, SIZE_LIMIT, SheetFormat, csv};
use std::cmp::Reverse;

/// The separator is chosen by the header in this many bytes.
const SAMPLE: usize = 64 << 10;

/// Gives the header's position among a grid's rows, if it has one. The text is the grid's.
pub type FindHeader<'a> = &'a dyn Fn(&Grid, &str) -> Option<usize>;

/// Reads a sheet for the table with this name. The source has a grid unless there is an error.
pub fn sheet(
    files: &dyn Files,
    config: &SheetConfig,
    table: &str,
    find_header: FindHeader,
) -> (Source, Option<ReadError>) {
    if config.format.is_workbook() {
        return workbook(files, config, table);
    }
    let (mut source, error) = Source::read_as(files, &config.file, SIZE_LIMIT, config.encoding);
    if let Some(error) = error {
        return (source, Some(error.in_csv()));
    }
    let sample = &source.text[..source.text.floor_char_boundary(SAMPLE)];
    let headers = csv::SEPARATORS.into_iter().filter_map(|separator| {
        let (grid, _) = csv::parse("", sample, separator);
        let header = find_header(&grid, sample)?;
        let is_usual = (separator == b'\t') == (config.format == SheetFormat::Tsv);
        Some((Reverse(grid.row(sample, header).count()), grid.row_start(header), !is_usual, separator))
    });
    let usual = if config.format == SheetFormat::Tsv { b'\t' } else { b',' };
    let (grid, error) =
        csv::parse(path::stem(&config.file), &source.text, headers.min().map_or(usual, |(.., separator)| separator));
    source.grid = error.is_none().then_some(grid);
    (source, error.map(ReadError::from))
}

#[cfg(feature = "xlsx")]
fn workbook(files: &dyn Files, config: &SheetConfig, table: &str) -> (Source, Option<ReadError>) {
    use crate::diagnostic::{Code, quoted};
    use oracle_syntax::sheet::{SheetError, workbook};

    let mut choose = |sheets: &[(String, bool)]| {
        let wanted = config.sheet.as_deref().unwrap_or(table);
        let named = sheets
            .iter()
            .position(|(name, _)| name == wanted)
            .or_else(|| sheets.iter().position(|(name, _)| same_name(name, wanted)));
        let visible: Vec<_> = (0..sheets.len()).filter(|at| sheets[*at].1).collect();
        named.or(visible.first().copied().filter(|_| visible.len() == 1 && config.sheet.is_none())).ok_or_else(|| {
            let names = sheets.iter().map(|(name, _)| quoted(name)).collect::<Vec<_>>().join(", ");
            let message = format!("this workbook has no sheet {}; it has {names}", quoted(wanted));
            SheetError {
                code: Code::Config,
                at: 0,
                message,
                help: "name the one to read, as in `{ file = \"game.xlsx\", sheet = \"Moves\" }`",
            }
        })
    };
    let read = files.read(&config.file, SIZE_LIMIT).map_err(|error| ReadError::of(&error, SIZE_LIMIT));
    match read.and_then(|(bytes, _)| Ok(workbook::read(&bytes, &mut choose)?)) {
        Ok((text, grid)) => (Source::of_sheet(&config.file, text, grid), None),
        Err(error) => (Source::new(&config.file, String::new()), Some(error)),
    }
}

#[cfg(not(feature = "xlsx"))]
fn workbook(_: &dyn Files, _: &SheetConfig, _: &str) -> (Source, Option<ReadError>) {
    unreachable!("without the feature, a workbook is an error in oracle.toml")
}

/// The first row that has all of these columns, each under any of its names, and where they are.
pub fn header(grid: &Grid, text: &str, columns: &[Vec<&str>]) -> Option<(usize, Vec<usize>)> {
    (0..grid.row_count()).find_map(|row| {
        let find = |names: &Vec<&str>| {
            grid.row(text, row).find(|cell| names.iter().any(|name| same_name(name, cell.text.trim())))
        };
        let found: Vec<_> = columns.iter().map(|names| Some(find(names)?.column)).collect::<Option<_>>()?;
        // A header may start with a column of notes, and then is no comment itself.
        let first = grid.row(text, row).next()?;
        (!is_comment(&first) || grid.row(text, row).all(|cell| is_comment(&cell) || is_key_path(cell.text)))
            .then_some((row, found))
    })
}

fn is_key_path(text: &str) -> bool {
    text.chars().all(|letter| letter.is_alphanumeric() || " _-.$".contains(letter))
}
