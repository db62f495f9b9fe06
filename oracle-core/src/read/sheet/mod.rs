//! Sheets: a row becomes the tree that a page with those values would be, and is then read like one.

mod cell;
mod columns;
pub mod load;
mod number;
mod odd_rows;
mod shape;

pub use cell::{escaped, is_comment, typed_cell};
pub use columns::{Column, Step};
pub use number::plain_number;

use super::record::{FromFile, TableReader};
use super::{Authored, Found, Name, Reader, read_many, select};
use crate::config::SheetConfig;
use crate::diagnostic::{Code, Problem, Problems};
use crate::source::{ReadError, Source, Sources};
use columns::Columns;
use foldhash::HashMap;
use oracle_schema::model::{Span, TableId};
use oracle_syntax::names::same_name;
use oracle_syntax::sheet::{Cell, Grid, column_name};
use oracle_syntax::{Entry, Tree};
use rayon::prelude::*;

/// A sheet whose header has been matched to its table.
pub struct Sheet<'a> {
    reader: &'a TableReader<'a>,
    config: &'a SheetConfig,
    pub source: &'a Source,
    pub grid: &'a Grid,
    file: u32,
    /// The position of the header among the grid's rows.
    pub header: usize,
    columns: Columns<'a>,
    /// The columns whose values name a row's record.
    naming: Vec<usize>,
}

impl<'a> Reader<'a> {
    /// The columns that a header must have, each under any of its names.
    pub fn naming_columns<'s>(&'s self, table: TableId, sheet: &'s SheetConfig) -> Vec<Vec<&'s str>> {
        let config = &self.catalog.config.tables[table.0];
        let mut columns = match &sheet.into {
            Some((_, by)) => return vec![vec![by]],
            None if config.id_parts.is_empty() => {
                vec![self.catalog.tables[table.0].id_keys.iter().map(String::as_str).collect()]
            }
            None => config.id_parts.iter().map(|part| vec![part.value.as_str()]).collect::<Vec<Vec<_>>>(),
        };
        for names in &mut columns {
            let renames = config
                .rename
                .iter()
                .filter(|rename| matches!((&*rename.from, &*rename.to), ([_], [to]) if same_name(to, names[0])));
            names.extend(renames.map(|rename| rename.from[0].as_str()).collect::<Vec<_>>());
        }
        columns
    }

    /// Finds the header that has the columns `names`, in a source that [`load::sheet`] gave. Wrong columns are reported, and left out.
    pub fn open_sheet<'s>(
        &'s self,
        table: TableId,
        config: &'s SheetConfig,
        names: &[Vec<&str>],
        file: u32,
        source: &'s Source,
        problems: &mut Problems,
    ) -> Option<Sheet<'s>> {
        let grid = source.grid.as_ref()?;
        let Some((header, naming)) = load::header(grid, &source.text, names) else {
            let wanted = names.iter().map(|names| format!("`{}`", names[0])).collect::<Vec<_>>().join(" and ");
            let problem = Problem::new(
                Code::MissingField,
                Span::new(file, 0..0),
                format!("no row of this sheet is a header with {wanted}"),
            );
            problems.push(problem.help("give the column of ids that heading, or set the table's `id` in oracle.toml to the heading that it has; columns are separated by `,`, `;` or tabs"));
            return None;
        };
        let reader = &self.tables[0][table.0];
        let columns = Columns::new(reader, config, file, grid.row(&source.text, header), &naming, problems)?;
        Some(Sheet { reader, config, source, grid, file, header, columns, naming })
    }

    /// A sheet's source, opened for each table that reads it.
    pub fn sheets_in<'s>(&'s self, sources: &'s Sources, file: u32) -> Vec<(TableId, Sheet<'s>)> {
        let (source, mut sheets) = (&sources[file], Vec::new());
        for table in self.catalog.table_ids() {
            let own = self.catalog.config.tables[table.0].sheets.iter();
            for config in
                own.filter(|config| sources.number(&config.source_name(self.catalog.table_name(table))) == Some(file))
            {
                let names = self.naming_columns(table, config);
                sheets.extend(
                    self.open_sheet(table, config, &names, file, source, &mut Vec::new()).map(|one| (table, one)),
                );
            }
        }
        sheets
    }

    /// Reads a sheet. With `into`, each record that is found has only that list, and its id is what `by` says.
    pub fn sheet(
        &self,
        table: TableId,
        config: &SheetConfig,
        file: u32,
        source: &Source,
        error: Option<ReadError>,
    ) -> Found {
        let mut found = Found::default();
        found.problems.extend(error.map(|error| error.problem(file)));
        let sheet = if found.problems.is_empty() {
            self.open_sheet(table, config, &self.naming_columns(table, config), file, source, &mut found.problems)
        } else {
            None
        };
        let Some(sheet) = sheet else {
            found.incomplete.push(table);
            return found;
        };
        let rows = sheet.rows(&mut found.problems);
        if config.into.is_some() {
            sheet.read_elements(&rows, &mut found);
        } else {
            read_many(&rows, &mut found, |row, found| sheet.read_record(*row, found));
        }
        found
    }
}

impl<'a> Sheet<'a> {
    pub fn cells(&self, row: usize) -> impl Iterator<Item = Cell<'a>> + Clone + use<'a> {
        self.grid.row(&self.source.text, row)
    }

    pub fn span(&self, cell: &Cell) -> Span {
        Span::new(self.file, cell.range.clone())
    }

    /// The columns that are read, from left to right.
    pub fn columns(&self) -> &[Column<'a>] {
        &self.columns.all
    }

    /// The rows that hold something to read. The first value in each column without a heading is reported.
    pub fn rows(&self, problems: &mut Problems) -> Vec<usize> {
        let leftmost = self.cells(self.header).next().map_or(0, |cell| cell.column);
        let (mut rows, mut unheaded) = (Vec::new(), foldhash::HashSet::default());
        for row in self.header + 1..self.grid.row_count() {
            if self.cells(row).next().is_some_and(|first| first.column <= leftmost && is_comment(&first)) {
                problems.extend(self.unread_row(row));
                continue;
            }
            if self.repeats_header(row) {
                continue;
            }
            for cell in self.cells(row).filter(|cell| {
                !self.columns.has_heading(cell.column) && !is_comment(cell) && unheaded.insert(cell.column)
            }) {
                let message = format!("this value is in column {}, which has no heading", column_name(cell.column));
                let help = "head the column, with `#` first if it is for notes; in a CSV file, a value that holds the separator needs quotes";
                problems.push(
                    Problem::new(Code::UnknownField, self.span(&cell), message)
                        .help(help)
                        .warning_if(self.reader.config.lenient),
                );
            }
            if self
                .cells(row)
                .any(|cell| self.columns.position(cell.column).is_some() || self.naming.contains(&cell.column))
            {
                rows.push(row);
            }
        }
        problems.extend(rows.last().and_then(|last| self.stray_row(*last)));
        rows
    }

    /// The id that a row writes, or with `into` what its `by` says.
    pub fn name(&self, row: usize) -> Option<Name> {
        let cells = self
            .naming
            .iter()
            .map(|column| self.cells(row).find(|cell| cell.column == *column))
            .collect::<Option<Vec<_>>>()?;
        let parts: Vec<_> = cells.iter().map(|cell| self.unescaped(cell.text.trim())).collect();
        Some(Name { text: parts.join("-").into(), span: self.span(cells.first()?) })
    }

    /// The row's values in the shape of the header. `wrong` gains a problem for each cell that cannot be read.
    fn tree(&self, row: usize, wrong: &mut Problems) -> Option<Tree<'_>> {
        let mut values = vec![None; self.columns.all.len()];
        for cell in self.cells(row) {
            if let Some(position) = self.columns.position(cell.column) {
                values[position] = self.value(&self.columns.all[position], &cell).map_or_else(
                    |problem| {
                        wrong.push(problem.warning_if(self.reader.config.lenient));
                        (!self.reader.config.lenient).then(|| Tree::quoted(self.span(&cell), cell.text))
                    },
                    Some,
                );
            }
        }
        self.columns.shape.tree(&mut values)
    }

    /// What a row says of its record. With `into`, it comes with the name under `by`.
    pub(super) fn row_as_record(&self, row: usize) -> Option<(Tree<'_>, Option<Name>)> {
        let tree = self.tree(row, &mut Vec::new())?;
        if self.config.into.is_none() {
            return Some((tree, None));
        }
        let name = self.name(row)?;
        Some((self.under_into(name.span, vec![tree]), Some(name)))
    }

    /// A record that has only the list which `into` names.
    fn under_into<'t>(&'t self, span: Span, elements: Vec<Tree<'t>>) -> Tree<'t> {
        let mut tree = Tree::list(span, elements);
        for key in self.config.into.iter().flat_map(|(into, _)| into.value.rsplit('.')) {
            tree = Tree::map(span, vec![Entry::new(key, span, tree)]);
        }
        tree
    }

    fn read_record(&self, row: usize, found: &mut Found) {
        let (mut wrong, before, first) = (Vec::new(), found.problems.len(), found.records.len());
        let Some(mut tree) = self.tree(row, &mut wrong) else { return found.problems.append(&mut wrong) };
        if let Some(id) = self.cells(row).find(|cell| self.naming.contains(&cell.column)) {
            tree.span = self.span(&id);
        }
        let drafts = found.drafts.len();
        if let Some(skipped) = select::of_row(self.reader.config, &tree) {
            self.reader.read(&tree, &tree, &FromFile::NOTHING, skipped, found);
        }
        if let Some((_, record)) = found.records.get_mut(first) {
            self.columns.mark_misspelt(&mut record.value);
        }
        if found.drafts.len() == drafts {
            report(&mut found.problems, before, wrong);
        }
    }

    fn read_elements(&self, rows: &[usize], found: &mut Found) {
        let (mut groups, mut positions) = (Vec::<(Name, Vec<usize>)>::new(), HashMap::default());
        for &row in rows {
            let Some(name) = self.name(row) else {
                let by = self.config.into.as_ref().map_or("", |(_, by)| by);
                let span = self.cells(row).next().map_or(Span::NONE, |cell| self.span(&cell));
                let problem =
                    Problem::new(Code::MissingField, span, format!("this row has no `{by}`, which names its record"));
                found.problems.push(problem.help("fill it in on every row, or merge the cells"));
                continue;
            };
            let position = *positions.entry(name.text.clone()).or_insert(groups.len());
            if position == groups.len() {
                groups.push((name, Vec::new()));
            }
            groups[position].1.push(row);
        }
        let read: Vec<_> = groups.into_par_iter().map(|(name, rows)| self.list(name, &rows)).collect();
        for (record, problems) in read {
            found.records.push((self.reader.table, record));
            found.problems.extend(problems);
        }
    }

    /// A record that has only the list which these rows make.
    fn list(&self, name: Name, rows: &[usize]) -> (Authored, Problems) {
        let (mut wrong, mut problems) = (Vec::new(), Vec::new());
        let tree = self.under_into(name.span, rows.iter().filter_map(|row| self.tree(*row, &mut wrong)).collect());
        let record = self.reader.part(name, &tree, &mut problems);
        report(&mut problems, 0, wrong);
        (record, problems)
    }
}

/// Adds the problems of cells, in place of what the checker has said of their text since `start`.
fn report(problems: &mut Problems, start: usize, wrong: Problems) {
    problems
        .extract_if(start.., |problem| {
            wrong.iter().any(|own| own.span.range().contains(&(problem.span.start as usize)))
        })
        .count();
    problems.extend(wrong);
}
