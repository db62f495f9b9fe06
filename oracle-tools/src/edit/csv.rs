//! Changing one cell of a CSV file.

use super::Splice;
use std::ops::Range;

/// The splice that makes `new` the value of the cell at `range`, which is inside its quotes if it has any.
pub(crate) fn csv_cell(text: &str, separator: u8, range: Range<usize>, new: &str) -> Splice {
    if text[..range.start].ends_with('"') {
        return (range, new.replace('"', "\"\""));
    }
    let is_plain = !new.contains([char::from(separator), '"', '\n']);
    (range, if is_plain { new.to_owned() } else { format!("\"{}\"", new.replace('"', "\"\"")) })
}

/// The splice that fills an empty cell, which lies `steps` separators after `from`. No cell between them has a value.
pub(crate) fn empty_csv_cell(text: &str, separator: u8, from: usize, steps: usize, new: &str) -> Splice {
    let line = text[from..].split('\n').next().unwrap_or_default();
    let (mut start, mark) = (from, char::from(separator));
    for (position, cell) in line.split(mark).enumerate() {
        if position == steps {
            return (start..start + cell.len(), csv_cell("", separator, 0..0, new).1);
        }
        start += cell.len() + 1;
    }
    // The row is shorter than the header.
    let (end, missing) = (from + line.len(), steps - line.matches(mark).count());
    (end..end, String::from(mark).repeat(missing) + &csv_cell("", separator, 0..0, new).1)
}
