//! The tree that both formats are parsed into.
//!
//! A map of 64 MiB can hold 32 million values, so the nodes are small and lie in one list, each
//! followed by its descendants. Building and dropping the tree takes no recursion.

use std::{ops::Range, sync::Arc};

use super::error::{Error, ErrorKind, Location};
use crate::tree::NESTING_LIMIT;

/// This leaves room for the deepest property inside the deepest group, at two nodes a level.
const MAX_DEPTH: usize = 4 * NESTING_LIMIT + 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// An XML element. Its children are its attributes, and then its content.
    Element,
    /// A run of text between XML tags.
    Characters,
    /// A JSON object.
    Record,
    /// A JSON array.
    List,
    /// An XML attribute, or a JSON string or boolean.
    Text,
    /// A JSON number.
    Number,
}

/// One node. Its offsets fit 32 bits, because the size of a file is limited.
struct Entry {
    kind: Kind,
    /// The node's name and then its text lie between these offsets in `Document::strings`.
    strings: [u32; 3],
    /// The start and end in the file of a scalar with its name, or of the opening of a parent.
    source: [u32; 2],
    /// The index of the first node after this node's descendants.
    end: u32,
}

/// A parsed file. Its root has the index 0.
pub(super) struct Document {
    file: Arc<str>,
    entries: Vec<Entry>,
    /// The names and texts of all nodes, with their escapes decoded.
    strings: String,
    /// The nodes that the parser has opened and not yet closed, outermost first.
    open: Vec<usize>,
}

impl Document {
    pub fn new(file: &Arc<str>) -> Self {
        let file = Arc::clone(file);
        Self { file, entries: Vec::new(), strings: String::new(), open: Vec::new() }
    }

    /// Adds a node that has no children to the innermost open node.
    pub fn push(&mut self, kind: Kind, name: &str, text: &str, source: Range<usize>) {
        let name_start = self.strings.len();
        self.strings.push_str(name);
        let text_start = self.strings.len();
        self.strings.push_str(text);
        self.entries.push(Entry {
            kind,
            strings: [name_start as u32, text_start as u32, self.strings.len() as u32],
            source: [source.start as u32, source.end as u32],
            end: self.entries.len() as u32 + 1,
        });
    }

    /// Adds a node that holds all the nodes that are added until it is closed.
    pub fn open(&mut self, kind: Kind, name: &str, source: Range<usize>) -> Result<(), Error> {
        if self.open.len() == MAX_DEPTH {
            let message = format!("groups or values nest more than {NESTING_LIMIT} deep");
            return Err(Location::new(&self.file, source).error(ErrorKind::Limit, message));
        }
        self.open.push(self.entries.len());
        self.push(kind, name, "", source);
        Ok(())
    }

    /// Closes the innermost open node.
    pub fn close(&mut self) {
        if let Some(index) = self.open.pop() {
            self.entries[index].end = self.entries.len() as u32;
        }
    }

    /// Returns the index of the innermost open node.
    pub fn innermost(&self) -> Option<usize> {
        self.open.last().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn kind(&self, index: usize) -> Kind {
        self.entries[index].kind
    }

    pub fn name(&self, index: usize) -> &str {
        let [start, end, _] = self.entries[index].strings;
        &self.strings[start as usize..end as usize]
    }

    pub fn text(&self, index: usize) -> &str {
        let [_, start, end] = self.entries[index].strings;
        &self.strings[start as usize..end as usize]
    }

    pub fn location(&self, index: usize) -> Location {
        let [start, end] = self.entries[index].source;
        Location::new(&self.file, start as usize..end as usize)
    }

    /// Returns the index of the first node after this node's descendants.
    pub fn end(&self, index: usize) -> usize {
        self.entries[index].end as usize
    }
}
