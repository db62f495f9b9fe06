//! The text of every file that was read, and the lines and columns in it.

use crate::diagnostic::{Code, Problem, Problems};
use crate::files::{Files, Inputs, path};
use oracle_schema::model::Span;
use std::io;
use std::sync::{Arc, OnceLock};

pub const FILE_LIMIT: usize = 8 << 20;
pub const MAP_LIMIT: usize = 64 << 20;

/// Places are counted ahead for blocks of bytes, which is cheap for very long lines and for very many.
const BLOCK: usize = 256;

#[derive(Debug)]
pub struct Source {
    pub path: String,
    /// Decoded, with every line end as `\n`.
    pub text: String,
    /// The line and column at which each block starts.
    blocks: OnceLock<Vec<(usize, usize)>>,
}

/// Why a file's text cannot be trusted.
pub struct Flaw {
    code: Code,
    at: usize,
    pub message: String,
    help: &'static str,
}

impl Flaw {
    pub fn problem(self, file: u32) -> Problem {
        Problem::new(self.code, Span::new(file, self.at..self.at), self.message).help(self.help)
    }
}

impl Source {
    pub fn new(path: &str, text: String) -> Self {
        Self { path: path.to_owned(), text, blocks: OnceLock::new() }
    }

    /// Reads and decodes a file. One with a flaw still has as much text as could be had.
    pub fn read(files: &dyn Files, path: &str, limit: usize) -> (Self, Option<Flaw>) {
        let flaw = |code, at, message: &str, help| Some(Flaw { code, at, message: message.to_owned(), help });
        let bytes = match files.read(path, limit) {
            Ok(bytes) => bytes,
            Err(error) => {
                let flaw = if error.kind() == io::ErrorKind::FileTooLarge {
                    let message = format!("this file is larger than {} MiB", limit >> 20);
                    flaw(Code::Limit, 0, &message, "split it into smaller files")
                } else {
                    let message = format!("this file cannot be read: {error}");
                    flaw(Code::Unreadable, 0, &message, "check its permissions and name, and where a link leads")
                };
                return (Self::new(path, String::new()), flaw);
            }
        };
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
        let resave = "save the file as UTF-8";
        let flaw = if malformed {
            flaw(Code::Encoding, text.find('\u{FFFD}').unwrap_or(0), "this file is not valid UTF-8", resave)
        } else {
            // A YAML parser takes NUL for the end of the file.
            let message = "this file holds a NUL character, as UTF-16 without a byte order mark does";
            text.find('\0').and_then(|at| flaw(Code::Encoding, at, message, resave))
        };
        (Self::new(path, text), flaw)
    }

    /// Both count from 1; columns count characters.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset);
        place_after(self.blocks()[offset / BLOCK], &self.text.as_bytes()[offset / BLOCK * BLOCK..offset])
    }

    /// Where a line starts; past the last line, the end of the text.
    pub fn line_start(&self, line: usize) -> usize {
        let Some(block) = self.blocks().partition_point(|(first, _)| *first < line).checked_sub(1) else { return 0 };
        let mut breaks = (block * BLOCK..self.text.len()).filter(|at| self.text.as_bytes()[*at] == b'\n');
        breaks.nth(line - self.blocks()[block].0 - 1).map_or(self.text.len(), |at| at + 1)
    }

    fn blocks(&self) -> &[(usize, usize)] {
        self.blocks.get_or_init(|| {
            let mut places = vec![(1, 1)];
            for block in self.text.as_bytes().chunks(BLOCK) {
                places.push(place_after(places[places.len() - 1], block));
            }
            places
        })
    }
}

fn place_after((line, column): (usize, usize), bytes: &[u8]) -> (usize, usize) {
    let chars = |bytes: &[u8]| bytes.iter().filter(|byte| **byte as i8 >= -0x40).count();
    match bytes.iter().rposition(|byte| *byte == b'\n') {
        Some(last) => (line + bytes.iter().filter(|byte| **byte == b'\n').count(), 1 + chars(&bytes[last + 1..])),
        None => (line, column + chars(bytes)),
    }
}

/// A [`Span`]'s `file` is a position in here.
#[derive(Clone, Default)]
pub struct Sources(Vec<Arc<Source>>);

impl Sources {
    pub fn add(&mut self, source: Source) -> u32 {
        self.0.push(Arc::new(source));
        self.0.len() as u32 - 1
    }

    /// Puts `source` at this position. Those that are passed over stay empty.
    pub fn place(&mut self, file: u32, source: Arc<Source>) {
        if self.len() <= file {
            self.0.resize_with(file as usize, || Arc::new(Source::new("", String::new())));
            self.0.push(source);
        } else {
            self.0[file as usize] = source;
        }
    }

    pub fn has_texts_of(&self, other: &Self) -> bool {
        self.0.len() == other.0.len()
            && self.0.iter().zip(&other.0).all(|(a, b)| (&a.path, &a.text) == (&b.path, &b.text))
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|source| source.text.len()).sum()
    }

    /// The id that the next source gets.
    pub fn len(&self) -> u32 {
        self.0.len() as u32
    }

    /// The place of a problem with a file as a whole.
    pub fn mention(&mut self, path: &str) -> Span {
        Span::new(self.add(Source::new(path, String::new())), 0..0)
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
        let (source, flaw) = Source::read(files, path, limit);
        let file = self.add(source);
        match flaw {
            Some(flaw) => {
                problems.push(flaw.problem(file));
                None
            }
            None => Some((file, self[file].clone())),
        }
    }

    pub fn of(&self, span: Span) -> Option<&Arc<Source>> {
        self.0.get(span.file as usize)
    }
}

impl std::ops::Index<u32> for Sources {
    type Output = Arc<Source>;

    fn index(&self, file: u32) -> &Arc<Source> {
        &self.0[file as usize]
    }
}

/// The sorted files at or below each of `bases`.
pub fn list<'a>(
    bases: impl Iterator<Item = &'a str>,
    skip: fn(&str) -> bool,
    inputs: &mut Inputs,
    sources: &mut Sources,
    problems: &mut Problems,
) -> Vec<String> {
    let mut bases: Vec<_> = bases.collect();
    bases.sort_unstable();
    bases.dedup();
    let is_covered = |base: &str| {
        bases
            .iter()
            .any(|other| *other != base && path::below(other, base).is_some_and(|rest| !rest.split('/').any(skip)))
    };
    let mut files = Vec::new();
    for base in bases.iter().filter(|base| !is_covered(base)) {
        let listing = inputs.list(base, skip);
        files.extend(listing.files);
        for (folder, reason) in listing.failures {
            let message = format!("this folder cannot be read: {reason}");
            let problem = Problem::new(Code::Unreadable, sources.mention(&folder), message);
            problems.push(problem.help("check its permissions, and where a link leads"));
        }
    }
    files.sort();
    files.dedup();
    files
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
