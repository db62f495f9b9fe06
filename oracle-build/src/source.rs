//! The text of every file that was read, and the lines and columns in it.

use crate::diagnostic::{Code, Problem, Problems};
use crate::files::{Files, Inputs, path};
use oracle_schema::model::Span;
use std::io;
use std::sync::{Arc, OnceLock};

pub(crate) const FILE_LIMIT: usize = 8 << 20;
pub(crate) const MAP_LIMIT: usize = 64 << 20;

/// Characters are counted ahead in blocks, so that a column is cheap on a very long line too.
const BLOCK: usize = 1024;

#[derive(Debug)]
pub(crate) struct Source {
    pub path: String,
    /// Decoded, with every line end as `\n`.
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
    chars_before_block: OnceLock<Vec<usize>>,
}

/// Why a file's text cannot be trusted.
pub(crate) struct Flaw {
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
        Self { path: path.to_owned(), text, line_starts: OnceLock::new(), chars_before_block: OnceLock::new() }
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
        let line = self.line_starts().partition_point(|start| *start <= offset);
        (line, self.chars_before(offset) - self.chars_before(self.line_start(line)) + 1)
    }

    /// Where a line starts; past the last line, the end of the text.
    pub fn line_start(&self, line: usize) -> usize {
        self.line_starts().get(line.saturating_sub(1)).copied().unwrap_or(self.text.len())
    }

    fn line_starts(&self) -> &[usize] {
        let after_breaks = self.text.match_indices('\n').map(|(at, _)| at + 1);
        self.line_starts.get_or_init(|| std::iter::once(0).chain(after_breaks).collect())
    }

    fn chars_before(&self, offset: usize) -> usize {
        let count = |bytes: &[u8]| bytes.iter().filter(|byte| **byte as i8 >= -0x40).count();
        let blocks = self.chars_before_block.get_or_init(|| {
            let mut sums = vec![0];
            self.text.as_bytes().chunks(BLOCK).for_each(|block| sums.push(sums[sums.len() - 1] + count(block)));
            sums
        });
        blocks[offset / BLOCK] + count(&self.text.as_bytes()[offset / BLOCK * BLOCK..offset])
    }
}

/// A [`Span`]'s `file` is a position in here.
#[derive(Clone, Default)]
pub(crate) struct Sources(Vec<Arc<Source>>);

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
pub(crate) fn list<'a>(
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
}
