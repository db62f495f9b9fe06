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
