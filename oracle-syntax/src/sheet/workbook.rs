//! One sheet of a workbook as a grid. Its text has a line for each row, so that a diagnostic's line is its row.

use super::{CELL_LIMIT, Cell, CellKind, Grid, SIZE_LIMIT, SheetError, ods, too_large, xlsx};
use crate::problem::Code;
use std::fmt::Display;
use std::io::Cursor;
use std::ops::{Range, RangeInclusive};

/// The most bytes that a workbook may unpack to.
pub const UNPACKED_LIMIT: usize = 1 << 30;
/// As in the programs that write workbooks.
pub(super) const MAX_ROWS: usize = 1 << 20;
pub(super) const MAX_COLUMNS: usize = 1 << 14;

pub(super) type Archive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

/// Given the names of the sheets, each with whether it is visible, gives the position of the one to read.
pub type Choose<'a> = &'a mut dyn FnMut(&[(String, bool)]) -> Result<usize, SheetError>;

pub(super) fn damaged(error: impl Display) -> SheetError {
    let help = "open it in a spreadsheet program, and save it as .xlsx or .ods without a password";
    SheetError { code: Code::Syntax, at: 0, message: format!("this is no workbook that can be read: {error}"), help }
}

/// The sheet's text and its grid.
pub fn read(bytes: &[u8], choose: Choose) -> Result<(String, Grid), SheetError> {
    let mut archive = Archive::new(Cursor::new(bytes)).map_err(|error| match bytes {
        [0xD0, 0xCF, ..] => damaged("it has a password, or is in the old .xls format"),
        _ => damaged(error),
    })?;
    // No file in the archive can unpack to more than it declares.
    let sizes = (0..archive.len()).map(|position| archive.by_index_raw(position).map(|file| u128::from(file.size())));
    if sizes.sum::<Result<u128, _>>().map_err(damaged)? > UNPACKED_LIMIT as u128 {
        return Err(too_large(format!("{} MiB when it is unpacked", UNPACKED_LIMIT >> 20)));
    }
    let mut values = Values::default();
    let is_ods = archive.index_for_name("content.xml").is_some();
    let name = if is_ods {
        ods::read(archive, choose, &mut values)?
    } else {
        xlsx::read(bytes, archive, choose, &mut values)?
    };
    values.merge()?;
    values.into_grid(name)
}

/// What a reader has found, in any order.
#[derive(Default)]
pub(super) struct Values {
    texts: String,
    cells: Vec<Value>,
    /// The rows and the columns of each merged cell.
    pub merged: Vec<(RangeInclusive<usize>, RangeInclusive<usize>)>,
}

#[derive(Clone)]
struct Value {
    /// The row and the column, from 0.
    place: (u32, u32),
    text: Range<u32>,
    kind: CellKind,
}

impl Values {
    pub fn add(&mut self, row: usize, column: usize, kind: CellKind, text: &str) -> Result<(), SheetError> {
        if text.trim().is_empty() {
            return Ok(());
        }
        if row >= MAX_ROWS || column >= MAX_COLUMNS {
            return Err(too_large(format!("{MAX_ROWS} rows or {MAX_COLUMNS} columns")));
        }
        let start = self.texts.len() as u32;
        if text.contains('\r') {
            self.texts += &text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            self.texts += text
        }
        self.push(Value { place: (row as u32, column as u32), text: start..self.texts.len() as u32, kind })
    }

    pub fn add_number(&mut self, row: usize, column: usize, number: f64) -> Result<(), SheetError> {
        // Most numbers are whole, and an integer is printed several times as fast.
        let mut shown = if (number as i32) as f64 == number { (number as i32).to_string() } else { number.to_string() };
        // A formula's result is often off in its last digits, which a spreadsheet does not show.
        if shown.len() > 15 && number.fract() != 0.0 {
            shown = format!("{number:.14e}").parse().unwrap_or(number).to_string();
        }
        self.add(row, column, CellKind::Number, &shown)
    }

    fn push(&mut self, value: Value) -> Result<(), SheetError> {
        if self.cells.len() == CELL_LIMIT {
            return Err(too_large(format!("{CELL_LIMIT} cells")));
        }
        self.cells.push(value);
        if self.texts.len() > SIZE_LIMIT { Err(too_much_text()) } else { Ok(()) }
    }

    /// Gives a merged cell's value to all that it covers, in the rows and columns that are in use. Leaves the cells sorted.
    fn merge(&mut self) -> Result<(), SheetError> {
        self.cells.sort_by_key(|cell| cell.place);
        let mut rows: Vec<_> = self.cells.iter().map(|cell| cell.place.0 as usize).collect();
        rows.dedup();
        let (count, widest) =
            (self.cells.len(), self.cells.iter().map(|cell| cell.place.1 as usize).max().unwrap_or(0));
        for (covered, columns) in std::mem::take(&mut self.merged)
            .into_iter()
            .filter(|(_, columns)| *columns.start() <= widest && !columns.is_empty())
        {
            let corner = self.cells[..count]
                .binary_search_by_key(&(*covered.start() as u32, *columns.start() as u32), |cell| cell.place);
            let value =
                corner.map_or(Value { place: (0, 0), text: 0..0, kind: CellKind::Text }, |at| self.cells[at].clone());
            for &row in
                rows[rows.partition_point(|row| row < covered.start())..].iter().take_while(|row| covered.contains(row))
            {
                for column in *columns.start()..=widest.min(*columns.end()) {
                    self.push(Value { place: (row as u32, column as u32), ..value.clone() })?;
                }
            }
        }
        // Of cells in one place the last counts, and the sort keeps their order.
        self.cells.sort_by_key(|cell| cell.place);
        self.cells.dedup_by(|later, kept| {
            let is_same_place = later.place == kept.place;
            if is_same_place {
                kept.clone_from(later);
            }
            is_same_place
        });
        Ok(())
    }

    fn into_grid(self, name: String) -> Result<(String, Grid), SheetError> {
        let (mut text, mut grid, mut row) = (String::new(), Grid { name, ..Grid::default() }, (1, 0));
        for Value { place: (number, column), text: range, kind } in
            self.cells.into_iter().filter(|cell| !cell.text.is_empty())
        {
            let (number, value) = (number as usize + 1, &self.texts[range.start as usize..range.end as usize]);
            if number > row.0 {
                text.extend(std::iter::repeat_n('\n', number - row.0));
                row = (number, text.len());
            } else if text.len() > row.1 {
                text += " | ";
            }
            let start = text.len();
            if value.contains('\n') {
                text += &value.replace('\n', " ")
            } else {
                text += value
            }
            if text.len() > SIZE_LIMIT {
                return Err(too_much_text());
            }
            grid.push(&text, row, Cell { column: column as usize, range: start..text.len(), text: value, kind })?;
        }
        Ok((text, grid))
    }
}

pub(super) fn too_much_text() -> SheetError {
    too_large(format!("{} MiB of text", SIZE_LIMIT >> 20))
}
