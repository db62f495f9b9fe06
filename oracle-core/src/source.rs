//! The text of every file that was read, and the lines and columns in it.

use crate::files::{self, FileVersion, Files, Inputs, Skip};
use crate::shared_vec::SharedVec;
use encoding_rs::Encoding;
use foldhash::HashMap;
use oracle_schema::model::Span;
use oracle_syntax::problem::{Code, Problem, Problems};
use oracle_syntax::sheet::{Grid, SheetError};
use std::io;
use std::sync::{Arc, OnceLock};

pub const FILE_LIMIT: usize = 8 << 20;
pub const MAP_LIMIT: usize = 64 << 20;

/// Lines and columns are precomputed for each block of this many bytes. That is fast both for very
/// long lines and for very many.
const BLOCK: usize = 256;

#[derive(Debug)]
pub struct Source {
    pub path: String,
    /// Decoded, with every line end as `\n`.
    pub text: String,
    /// The line and column at which each block starts.
    blocks: OnceLock<Vec<(usize, usize)>>,
    /// The file's version on disk when it was read.
    pub version: Option<FileVersion>,
    /// For a sheet, its cells.
    pub grid: Option<Grid>,
}

/// Why a file could not be read or decoded.
pub struct ReadError {
    code: Code,
    at: usize,
    pub message: String,
    help: &'static str,
}

impl From<SheetError> for ReadError {
    fn from(SheetError { code, at, message, help }: SheetError) -> Self {
        Self { code, at, message, help }
    }
}

impl ReadError {
    /// `limit` is the most bytes that were to be read.
    pub fn of(error: &io::Error, limit: usize) -> Self {
        let (code, message, help) = match error.kind() {
            io::ErrorKind::FileTooLarge => {
                (Code::Limit, format!("this file is larger than {} MiB", limit >> 20), "split it into smaller files")
            }
            _ => (
                Code::Unreadable,
                format!("this file cannot be read: {error}"),
                "check its permissions and name, and where a link leads",
            ),
        };
        Self { code, at: 0, message, help }
    }

    /// Adds that a sheet can name its encoding.
    pub(crate) fn in_csv(self) -> Self {
        let help = "save it as CSV UTF-8, or name its encoding in oracle.toml, as in `{ file = \"…\", encoding = \"windows-1252\" }`";
        if self.code == Code::Encoding { Self { help, ..self } } else { self }
    }

    pub fn problem(self, file: u32) -> Problem {
        Problem::new(self.code, Span::new(file, self.at..self.at), self.message).help(self.help)
    }
}

impl Source {
    pub fn new(path: &str, text: String) -> Self {
        Self { path: path.to_owned(), text, blocks: OnceLock::new(), version: None, grid: None }
    }

    pub fn of_sheet(path: &str, text: String, grid: Grid) -> Self {
        Self { grid: Some(grid), ..Self::new(path, text) }
    }

    /// Whether this is a sheet of a workbook, whose text is made of its cells and is not the file's.
    pub fn is_workbook(&self) -> bool {
        self.grid.as_ref().is_some_and(|grid| grid.separator.is_none())
    }

    /// Reads and decodes a file. After an error, the source holds whatever text could be decoded.
    pub fn read(files: &dyn Files, path: &str, limit: usize) -> (Self, Option<ReadError>) {
        Self::read_as(files, path, limit, None)
    }

    /// As [`read`](Self::read), for a file that has `encoding` unless a byte order mark names another.
    pub fn read_as(
        files: &dyn Files,
        path: &str,
        limit: usize,
        encoding: Option<&'static Encoding>,
    ) -> (Self, Option<ReadError>) {
        let read_error =
            |code, at, message: &str, help| Some(ReadError { code, at, message: message.to_owned(), help });
        let (bytes, version) = match files.read(path, limit) {
            Ok(read) => read,
            Err(error) => return (Self::new(path, String::new()), Some(ReadError::of(&error, limit))),
        };
        let (text, encoding, malformed) = encoding.unwrap_or(encoding_rs::UTF_8).decode(&bytes);
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
        let resave = "save the file as UTF-8";
        let error = if malformed {
            let message = format!("this file is not valid {}", encoding.name());
            read_error(Code::Encoding, text.find('\u{FFFD}').unwrap_or(0), &message, resave)
        } else {
            // A YAML parser takes NUL for the end of the file.
            let message = "this file holds a NUL character, as UTF-16 without a byte order mark does";
            text.find('\0').and_then(|at| read_error(Code::Encoding, at, message, resave))
        };
        (Self { version, ..Self::new(path, text) }, error)
    }

    /// Returns the line and column of a byte offset. Both start at 1, and columns count characters.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset);
        position_after(self.blocks()[offset / BLOCK], &self.text.as_bytes()[offset / BLOCK * BLOCK..offset])
    }

    /// Where a line starts; past the last line, the end of the text.
    pub fn line_start(&self, line: usize) -> usize {
        let Some(block) = self.blocks().partition_point(|(first, _)| *first < line).checked_sub(1) else { return 0 };
        let mut breaks = (block * BLOCK..self.text.len()).filter(|at| self.text.as_bytes()[*at] == b'\n');
        breaks.nth(line - self.blocks()[block].0 - 1).map_or(self.text.len(), |at| at + 1)
    }

    fn blocks(&self) -> &[(usize, usize)] {
        self.blocks.get_or_init(|| {
            let mut positions = vec![(1, 1)];
            for block in self.text.as_bytes().chunks(BLOCK) {
                positions.push(position_after(positions[positions.len() - 1], block));
            }
            positions
        })
    }
}

fn position_after((line, column): (usize, usize), bytes: &[u8]) -> (usize, usize) {
    let chars = |bytes: &[u8]| bytes.iter().filter(|byte| **byte as i8 >= -0x40).count();
    match bytes.iter().rposition(|byte| *byte == b'\n') {
        Some(last) => (line + bytes.iter().filter(|byte| **byte == b'\n').count(), 1 + chars(&bytes[last + 1..])),
        None => (line, column + chars(bytes)),
    }
}

/// The `file` of the spans that stand for the schemas' defaults.
const DEFAULTS: u32 = u32::MAX - 1;

/// The span of the default with this number. [`Sources`] knows where that is written.
pub fn default_span(number: usize) -> Span {
    Span::new(DEFAULTS, number..number)
}

/// Whether a value comes from a default that a schema or oracle.toml gives.
pub fn is_default(span: Span) -> bool {
    span.file == DEFAULTS
}

/// The texts that spans point into. A file keeps its number when its text changes.
#[derive(Clone, Default)]
pub struct Sources {
    texts: SharedVec<Option<Arc<Source>>>,
    count: u32,
    numbers: Arc<HashMap<Arc<str>, u32>>,
    /// The files that a problem is about as a whole. These have no text.
    mentions: Arc<HashMap<Arc<str>, u32>>,
    /// Where each default is written, by its number.
    pub defaults: Arc<[Span]>,
}

impl Sources {
    /// Returns the file's number, assigning one if it has none.
    pub fn reserve(&mut self, path: &str) -> u32 {
        number_in(&mut self.numbers, path, &mut self.count)
    }

    pub fn number(&self, path: &str) -> Option<u32> {
        self.numbers.get(path).copied()
    }

    pub fn set(&mut self, file: u32, source: Option<Arc<Source>>) {
        *self.texts.get_mut(file as usize) = source;
    }

    /// Adds a file, or replaces its text.
    pub fn add(&mut self, source: Source) -> u32 {
        let file = self.reserve(&source.path);
        self.set(file, Some(Arc::new(source)));
        file
    }

    pub fn get(&self, file: u32) -> Option<&Arc<Source>> {
        self.texts.get(file as usize)?.as_ref()
    }

    /// The text of the file at `path`, if it has been read.
    pub fn by_path(&self, path: &str) -> Option<&Arc<Source>> {
        self.get(self.number(path)?)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.texts.iter().flatten()
    }

    /// Each text with its number. The sheets of one workbook have one path, so that does not tell the number.
    pub fn numbered(&self) -> impl Iterator<Item = (u32, &Arc<Source>)> {
        (0..).zip(self.texts.iter()).filter_map(|(file, source)| Some((file, source.as_ref()?)))
    }

    pub fn bytes(&self) -> usize {
        self.iter().map(|source| source.text.len()).sum()
    }

    /// The place of a problem with a file as a whole.
    pub fn mention(&mut self, path: &str) -> Span {
        let file = number_in(&mut self.mentions, path, &mut self.count);
        if self.get(file).is_none() {
            self.set(file, Some(Arc::new(Source::new(path, String::new()))));
        }
        Span::new(file, 0..0)
    }

    /// Reads a schema or configuration file, or reports why it cannot.
    pub fn load(&mut self, files: &dyn Files, path: &str, problems: &mut Problems) -> Option<(u32, Arc<Source>)> {
        self.load_up_to(files, path, FILE_LIMIT, problems)
    }

    pub fn load_up_to(
        &mut self,
        files: &dyn Files,
        path: &str,
        limit: usize,
        problems: &mut Problems,
    ) -> Option<(u32, Arc<Source>)> {
        let (source, error) = Source::read(files, path, limit);
        let file = self.add(source);
        match error {
            Some(error) => {
                problems.push(error.problem(file));
                None
            }
            None => Some((file, self[file].clone())),
        }
    }

    pub fn of(&self, span: Span) -> Option<&Arc<Source>> {
        self.get(self.written(span).file)
    }

    /// The span itself, or for a default the place where it is written.
    pub fn written(&self, span: Span) -> Span {
        if is_default(span) { self.defaults[span.start as usize] } else { span }
    }
}

fn number_in(numbers: &mut Arc<HashMap<Arc<str>, u32>>, path: &str, count: &mut u32) -> u32 {
    if let Some(number) = numbers.get(path) {
        return *number;
    }
    Arc::make_mut(numbers).insert(path.into(), *count);
    *count += 1;
    *count - 1
}

impl std::ops::Index<u32> for Sources {
    type Output = Arc<Source>;

    fn index(&self, file: u32) -> &Arc<Source> {
        self.get(file).expect("a span names a file that has been read")
    }
}

/// The sorted files at or below each of `bases`.
pub fn list<'a>(
    bases: impl Iterator<Item = &'a str>,
    skip: Skip,
    inputs: &mut Inputs,
    sources: &mut Sources,
    problems: &mut Problems,
) -> Vec<String> {
    let mut files = Vec::new();
    for base in files::outermost(bases, skip) {
        let listing = inputs.list(base, skip);
        files.extend(listing.files);
        for (folder, reason) in &listing.failures {
            problems.push(unreadable_folder(folder, reason, sources));
        }
    }
    files.sort();
    files.dedup();
    files
}

pub fn unreadable_folder(folder: &str, reason: &str, sources: &mut Sources) -> Problem {
    let message = format!("this folder cannot be read: {reason}");
    Problem::new(Code::Unreadable, sources.mention(folder), message)
        .help("check its permissions, and where a link leads")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_across_blocks() {
        let source = Source::new("a", format!("é\n{}x", "龍".repeat(BLOCK)));
        assert_eq!(source.line_and_column(2), (1, 2));
        assert_eq!(source.line_and_column(source.text.len() - 1), (2, BLOCK + 1));
    }

    #[test]
    fn lines_start_where_they_do_across_blocks() {
        let lines: Vec<_> = (0..BLOCK).map(|length| "é".repeat(length * length % 300) + "\n").collect();
        let (source, mut start) = (Source::new("a", lines.concat()), 0);
        for (line, text) in (1..).zip(lines) {
            assert_eq!((source.line_start(line), source.line_and_column(start)), (start, (line, 1)));
            start += text.len();
        }
        assert_eq!(source.line_start(2 * BLOCK), start);
    }
}
