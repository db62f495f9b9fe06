//! Locations in Tiled's files, and the errors that point at them.

use std::{ops::Range, sync::Arc};

/// A range of bytes in a file's text, on character boundaries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: Arc<str>,
    pub range: Range<usize>,
}

/// The reason why a file was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    pub location: Location,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The text is not valid in its format, or a value is not one that Tiled would write.
    Syntax,
    /// The file nests too deeply, or expands to too much.
    Limit,
    /// A template or a tileset cannot be read.
    Unreadable,
}

impl Location {
    pub(super) fn new(file: &Arc<str>, range: Range<usize>) -> Self {
        Self { file: Arc::clone(file), range }
    }

    /// Returns the location of the character at `offset`. A parser's offset may lie inside a
    /// character, or past the end of the text.
    pub(super) fn of_character(file: &Arc<str>, text: &str, offset: usize) -> Self {
        let start = text.floor_char_boundary(offset);
        Self::new(file, start..text.ceil_char_boundary(start + 1))
    }

    pub(super) fn error(&self, kind: ErrorKind, message: impl Into<String>) -> Error {
        Error { kind, message: message.into(), location: self.clone() }
    }
}
