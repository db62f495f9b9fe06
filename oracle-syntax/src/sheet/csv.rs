//! CSV and TSV text as a grid.

use super::{Cell, CellKind, Grid, SheetError};
use crate::problem::Code;
use csv_core::{ReadFieldResult, ReaderBuilder};

pub const SEPARATORS: [u8; 3] = *b",;\t";

/// Gives the rows before an error too. Every line of `text` ends with `\n`.
pub fn parse(name: &str, text: &str, separator: u8) -> (Grid, Option<SheetError>) {
    let mut grid = Grid { name: name.to_owned(), separator: Some(separator), ..Grid::default() };
    let error = read(&mut grid, text, separator).err();
    (grid, error)
}

/// `text` as a field that any of the separators may follow.
pub fn field(text: &str) -> std::borrow::Cow<'_, str> {
    if text.contains([',', ';', '\t', '"', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\"")).into()
    } else {
        text.into()
    }
}

fn read(grid: &mut Grid, text: &str, separator: u8) -> Result<(), SheetError> {
    let (mut reader, bytes) = (ReaderBuilder::new().delimiter(separator).build(), text.as_bytes());
    let (mut value, mut at, mut row, mut column) = (vec![0; 1024], 0, (0, 0), 0);
    loop {
        let (mut start, mut length) = (at, 0);
        let (is_last, has_ending) = loop {
            let (result, read, written) = reader.read_field(&bytes[at..], &mut value[length..]);
            (at, length) = (at + read, length + written);
            match result {
                ReadFieldResult::Field { record_end } => break (record_end, read > 0),
                ReadFieldResult::OutputFull => value.resize(value.len() * 2, 0),
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::End => return Ok(()),
            }
        };
        if column == 0 {
            // The reader passes over empty lines, which a spreadsheet counts as rows.
            let empty = bytes[start..at].iter().take_while(|byte| **byte == b'\n').count();
            start += empty;
            row = (row.0 + empty + 1, start);
        }
        let mut range = start..at - usize::from(has_ending);
        let (written, cell) = (&text[range.clone()], str::from_utf8(&value[..length]).unwrap_or_default());
        let mut kind = CellKind::Text;
        if written.trim_start_matches(' ').starts_with('"') {
            let inner = written.trim_end_matches(' ').strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            match inner.filter(|inner| inner.split("\"\"").all(|part| !part.contains('"'))) {
                Some(inner) => range = start + 1..start + 1 + inner.len(),
                None if written.contains('\n') || !has_ending => {
                    let (message, help) =
                        ("this quote is never closed".to_owned(), "close it, and write a quote in the text as `\"\"`");
                    return Err(SheetError { code: Code::Syntax, at: start, message, help });
                }
                None => kind = CellKind::Misquoted,
            }
        }
        if !cell.trim().is_empty() {
            grid.push(text, row, Cell { column, range, text: cell, kind })?;
        }
        column = if is_last { 0 } else { column + 1 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str) -> Vec<String> {
        let (grid, error) = parse("s", text, b',');
        let all = (0..grid.row_count()).flat_map(|row| grid.row(text, row));
        let all =
            all.map(|cell| format!("{} {:?} {}", grid.cell_name(cell.range.start).unwrap(), cell.kind, cell.text));
        all.chain(error.map(|error| format!("error at {}", error.at))).collect()
    }

    #[test]
    fn cells_are_named_as_a_spreadsheet_names_them() {
        assert_eq!(cells("\na, ,\"b\n\"\"c\"\"\"\n\n,é,"), ["s!A2 Text a", "s!C2 Text b\n\"c\"", "s!B4 Text é"]);
        assert_eq!(cells(&format!("{}x", ",".repeat(27))), ["s!AB1 Text x"]);
    }

    #[test]
    fn a_stray_quote_never_swallows_other_cells_in_silence() {
        assert_eq!(
            cells("5\" nail,\"big\" axe, \"a,b\"\n")[..3],
            ["s!A1 Text 5\" nail", "s!B1 Misquoted big axe", "s!C1 Misquoted  \"a"]
        );
        assert_eq!(cells("a,\"b\nc,\"d\"\n"), ["s!A1 Text a", "error at 2"]);
        assert_eq!(cells("a,\"b"), ["s!A1 Text a", "error at 2"]);
    }
}
