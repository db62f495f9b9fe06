//! Problems: how the passes report them, and how authors see them.

mod baseline;
mod render;

pub use baseline::Baseline;
pub use oracle_syntax::problem::{Code, Help, Problem, Problems, Severity, quoted};
pub use render::Report;

use crate::source::{Source, Sources};
use foldhash::HashSet;
use oracle_schema::model::Span;
use oracle_syntax::problem::Subject;
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

/// One problem, at the place where its author must type.
///
/// `Display` gives it with its source excerpt, and `Serialize` as `oracle check --format json` does.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic {
    details: Arc<Details>,
}

/// Clones share these, so that a snapshot can keep thousands of diagnostics from the one before.
#[doc(hidden)]
#[derive(Clone, PartialEq, Eq)]
pub struct Details {
    pub code: Code,
    severity: Severity,
    message: String,
    pub help: Option<Help>,
    location: Option<Location>,
    related: Vec<(Location, String)>,
    pub subject: Subject,
}

#[doc(hidden)]
impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.details
    }
}

impl Diagnostic {
    /// How serious it is, after `[lints]` and the baseline.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Its kind, such as `unknown-field`.
    pub fn code(&self) -> &str {
        self.code.as_str()
    }

    /// What is wrong. The wording may change between releases; the code does not.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// A fix, where one is known.
    pub fn help(&self) -> Option<&str> {
        self.help.as_ref().map(|help| help.text.as_str())
    }

    /// Where it is, unless it is in no file.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    /// Other places that bear on it, each with a label.
    pub fn related(&self) -> impl Iterator<Item = (&Location, &str)> {
        self.related.iter().map(|(location, label)| (location, label.as_str()))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        write!(f, "{}[{}]: {}", self.severity, self.code(), self.message)
    }
}

impl std::error::Error for Diagnostic {}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Related<'a> {
            file: &'a str,
            line: usize,
            column: usize,
            message: &'a str,
        }
        let related =
            self.related().map(|(at, message)| Related { file: at.file(), line: at.line, column: at.column, message });
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("severity", self.severity.as_str())?;
        map.serialize_entry("code", self.code())?;
        map.serialize_entry("message", &self.message)?;
        map.serialize_entry("file", &self.location().map(Location::file))?;
        map.serialize_entry("line", &self.location().map(Location::line))?;
        map.serialize_entry("column", &self.location().map(Location::column))?;
        map.serialize_entry("help", &self.help())?;
        map.serialize_entry("related", &related.collect::<Vec<_>>())?;
        map.end()
    }
}

/// A place in a file. `Display` gives `file:line:column`.
#[derive(Clone)]
pub struct Location {
    #[doc(hidden)]
    pub source: Arc<Source>,
    #[doc(hidden)]
    pub range: Range<usize>,
    line: usize,
    column: usize,
}

impl Location {
    #[doc(hidden)]
    pub fn of(span: Span, sources: &Sources) -> Option<Self> {
        let span = sources.written(span);
        let source = sources.of(span)?.clone();
        let start = source.text.floor_char_boundary(span.start as usize);
        let range = start..source.text.ceil_char_boundary(span.end as usize).max(start);
        let (mut line, mut column) = source.line_and_column(start);
        // A row of a CSV file may have several lines, and goes by its first.
        if let Some(row) = source.grid.as_ref().and_then(|grid| Some(grid.row_start(grid.row_at(start)?)))
            && source.text[row..start].contains('\n')
        {
            (line, column) = source.line_and_column(row);
        }
        Some(Self { source, range, line, column })
    }

    /// In a sheet, the cell, as in `Moves!C7`.
    pub fn cell(&self) -> Option<String> {
        self.source.grid.as_ref().filter(|_| !self.range.is_empty())?.cell_name(self.range.start)
    }

    /// `text`, and the cell if this is in a sheet.
    fn with_cell(&self, text: String) -> String {
        if let Some(cell) = self.cell() { format!("{}: {text}", cell.replace(char::is_control, " ")) } else { text }
    }

    /// The path from the project's folder, with `/`.
    pub fn file(&self) -> &str {
        &self.source.path
    }

    /// Counted from 1, in the file itself and not its frontmatter.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Counted from 1, in characters.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        (self.file(), self.line, self.column) == (other.file(), other.line, other.column)
    }
}

impl Eq for Location {}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file(), self.line, self.column)
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Gives problems their severities and places, drops repeats, and sorts them by place.
pub fn finish(problems: Problems, lints: &[(Code, Option<Severity>)], sources: &Sources) -> Vec<Diagnostic> {
    let diagnostics = problems.into_iter().filter_map(|problem| {
        let (severity, problem) = (problem.severity_under(lints)?, problem.into_details());
        let location = Location::of(problem.span, sources);
        let related = problem.related.into_iter().filter_map(|(span, label)| {
            let at = Location::of(span, sources)?;
            let label = at.with_cell(label);
            Some((at, label))
        });
        let details = Arc::new(Details {
            code: problem.code,
            severity,
            message: location.iter().fold(problem.message, |message, at| at.with_cell(message)),
            help: problem.help,
            location,
            related: related.collect(),
            subject: problem.subject,
        });
        Some(Diagnostic { details })
    });
    fn identity(diagnostic: &Diagnostic) -> impl Ord {
        (diagnostic.location().map(|at| (at.file(), at.range.start)), diagnostic.code, &diagnostic.message)
    }
    let mut diagnostics: Vec<_> = diagnostics.collect();
    diagnostics.sort_by(|a, b| identity(a).cmp(&identity(b)).then(a.severity.cmp(&b.severity)));
    // An inherited value keeps its parent's span, so removing duplicates reports its problem only
    // once. If a problem is both an error and a warning, the error sorts first and is kept.
    diagnostics.dedup_by(|a, b| identity(a) == identity(b));
    diagnostics
}

/// The part of sorted diagnostics that is in one file, or in none.
pub fn range_in(diagnostics: &[Diagnostic], file: Option<&str>) -> Range<usize> {
    let start = diagnostics.partition_point(|one| one.location().map(Location::file) < file);
    start..start + diagnostics[start..].partition_point(|one| one.location().map(Location::file) == file)
}

/// The problems or diagnostics that are in one list, and have no clone in the other.
pub fn unshared<'a, T: Deref<Target: Sized>>(old: &'a [T], new: &'a [T]) -> Vec<&'a T> {
    let address = |one: &T| std::ptr::from_ref(&**one).addr();
    let is_shared = |(old, new): &(&T, &T)| address(old) == address(new);
    let start = old.iter().zip(new).take_while(is_shared).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(is_shared).count();
    let [old, new] = [old, new].map(|all| &all[start..all.len() - end]);
    let [in_old, in_new] = [old, new].map(|all| all.iter().map(address).collect::<HashSet<_>>());
    let gone = old.iter().filter(|one| !in_new.contains(&address(one)));
    gone.chain(new.iter().filter(|one| !in_old.contains(&address(one)))).collect()
}
