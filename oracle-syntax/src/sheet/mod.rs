//! Spreadsheets as grids of cells. Each has a text that spans point into: a CSV file's own, or one that is made up for a workbook.

pub mod csv;
#[cfg(feature = "xlsx")]
mod ods;
#[cfg(feature = "xlsx")]
pub mod workbook;
#[cfg(feature = "xlsx")]
mod xlsx;

use crate::path;
use crate::problem::Code;
use std::ops::Range;

/// The most bytes in a sheet's file, and in the text of all its cells.
pub const SIZE_LIMIT: usize = 256 << 20;
/// The most cells with a value in one sheet.
pub const CELL_LIMIT: usize = 16_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetFormat {
    Csv,
    Tsv,
    Xlsx,
    Ods,
}

impl SheetFormat {
    pub fn of(file: &str) -> Option<Self> {
        match path::extension(file).as_str() {
            "csv" => Some(Self::Csv),
            "tsv" => Some(Self::Tsv),
            "xlsx" | "xlsm" => Some(Self::Xlsx),
            "ods" => Some(Self::Ods),
            _ => None,
        }
    }

    pub fn is_workbook(self) -> bool {
        matches!(self, Self::Xlsx | Self::Ods)
    }
}

/// Why a sheet cannot be read. `at` is an offset in its text.
#[derive(Debug)]
pub struct SheetError {
    pub code: Code,
    pub at: usize,
    pub message: String,
    pub help: &'static str,
}

fn too_large(what: String) -> SheetError {
    SheetError {
        code: Code::Limit,
        at: 0,
        message: format!("this sheet has more than {what}"),
        help: "split it into several files",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    /// What somebody typed. Every cell of a CSV file is this.
    Text,
    /// With `.` as its point, and with the 15 digits that a spreadsheet shows.
    Number,
    /// As in `2024-01-02T15:04:05`.
    Date,
    /// Its text is the error, such as `#REF!`.
    Error,
    /// A formula that was saved without its result.
    NoResult,
    /// In a CSV file, a cell whose quotes do not enclose it.
    Misquoted,
}

#[derive(Clone, Debug)]
pub struct Cell<'a> {
    /// Counted from 0.
    pub column: usize,
    pub range: Range<usize>,
    pub text: &'a str,
    pub kind: CellKind,
}

/// The cells that hold more than white space.
#[derive(Debug, Default)]
pub struct Grid {
    /// The sheet's name, or a CSV file's without its extension.
    pub name: String,
    /// None for a workbook.
    pub separator: Option<u8>,
    rows: Vec<Row>,
    cells: Vec<Stored>,
    /// The values that are spelled otherwise in the text.
    unescaped: Vec<Box<str>>,
}

#[derive(Debug)]
struct Row {
    /// As a spreadsheet counts, from 1.
    number: u32,
    start: u32,
    first_cell: u32,
}

#[derive(Debug)]
struct Stored {
    range: Range<u32>,
    column: u32,
    /// Its position in `unescaped`, if it is there.
    unescaped: u32,
    kind: CellKind,
}

impl Grid {
    /// The number of rows that have a cell.
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The cells of the `row`th of those, from left to right. `text` is the sheet's.
    pub fn row<'a>(&'a self, text: &'a str, row: usize) -> impl Iterator<Item = Cell<'a>> + Clone {
        self.stored(row).iter().map(move |cell| {
            let range = cell.range.start as usize..cell.range.end as usize;
            let text = self.unescaped.get(cell.unescaped as usize).map_or_else(|| &text[range.clone()], Box::as_ref);
            Cell { column: cell.column as usize, range, text, kind: cell.kind }
        })
    }

    fn stored(&self, row: usize) -> &[Stored] {
        let end = self.rows.get(row + 1).map_or(self.cells.len(), |next| next.first_cell as usize);
        &self.cells[self.rows[row].first_cell as usize..end]
    }

    /// The position of the row that has the offset `at`.
    pub fn row_at(&self, at: usize) -> Option<usize> {
        self.rows.partition_point(|row| row.start as usize <= at).checked_sub(1)
    }

    pub fn row_start(&self, row: usize) -> usize {
        self.rows[row].start as usize
    }

    /// The cell that has the offset `at`, as in `Moves!C7`.
    pub fn cell_name(&self, at: usize) -> Option<String> {
        let row = self.row_at(at)?;
        let cells = self.stored(row);
        let cell = cells.get(cells.partition_point(|cell| cell.range.start as usize <= at).saturating_sub(1))?;
        Some(self.name_of(row, cell.column as usize))
    }

    pub fn name_of(&self, row: usize, column: usize) -> String {
        format!("{}!{}{}", self.name, column_name(column), self.rows[row].number)
    }

    /// Adds a cell after all others. `row` is the number and the start of its row.
    fn push(&mut self, text: &str, (number, start): (usize, usize), cell: Cell) -> Result<(), SheetError> {
        if self.cells.len() == CELL_LIMIT {
            return Err(too_large(format!("{CELL_LIMIT} cells")));
        }
        if self.rows.last().is_none_or(|last| last.number as usize != number) {
            self.rows.push(Row { number: number as u32, start: start as u32, first_cell: self.cells.len() as u32 });
        }
        let mut unescaped = u32::MAX;
        if text[cell.range.clone()] != *cell.text {
            unescaped = self.unescaped.len() as u32;
            self.unescaped.push(cell.text.into());
        }
        let range = cell.range.start as u32..cell.range.end as u32;
        self.cells.push(Stored { range, column: cell.column as u32, unescaped, kind: cell.kind });
        Ok(())
    }
}

/// `A` for 0, and `AA` for 26.
pub fn column_name(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", column_name(column / 26 - 1)) }
}
