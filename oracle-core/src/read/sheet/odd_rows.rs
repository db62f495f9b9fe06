//! Rows that look like records and are none, or the other way round.

use super::{Sheet, is_comment};
use crate::diagnostic::{Code, Problem, quoted};

/// What stands below a table's last record, in the column of ids.
const FOOTERS: [&str; 9] = ["total", "totals", "grand total", "sum", "summe", "gesamt", "totale", "average", "```"];

impl Sheet<'_> {
    /// As where two files were pasted into one.
    pub(super) fn repeats_header(&self, row: usize) -> bool {
        let texts = |row| self.cells(row).map(|cell| (cell.column, cell.text));
        texts(row).eq(texts(self.header)) && self.cells(row).nth(1).is_some()
    }

    /// Notes a row that starts with `#`, if it has an id in another column.
    pub(super) fn unread_row(&self, row: usize) -> Option<Problem> {
        let (name, first) = (self.name(row)?, self.cells(row).next().filter(is_comment)?);
        let message =
            format!("this row is not read, since it starts with `#`, but it has the id {}", quoted(&name.text));
        let problem = Problem::new(Code::UnreadRow, self.span(&first), message);
        (!self.naming.contains(&first.column)).then(|| problem.help("if it is a record, put the column of ids first"))
    }

    pub(super) fn stray_row(&self, last: usize) -> Option<Problem> {
        let name = self.name(last)?;
        FOOTERS.iter().find(|footer| footer.eq_ignore_ascii_case(name.text.trim_end_matches(':')))?;
        let message = format!("this last row becomes the record {}", quoted(&name.text));
        let help = "if it is no record, start it with `#`; if it is one, move it up";
        Some(Problem::new(Code::StrayRow, name.span, message).help(help))
    }
}
