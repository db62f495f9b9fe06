//! The compiler's only way to the outside, and the record of what it asked for.

mod disk;
mod glob;
mod memory;
mod stamp;
mod write;

pub use disk::Disk;
pub use glob::Patterns;
pub use memory::Memory;
pub use oracle_syntax::path;
pub use stamp::Stamp;
pub use write::{Staged, is_read_only, write_whole};

use std::collections::BTreeSet;
use std::io;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
}

/// Paths are relative to the project, with `/`, unless they were typed as absolute ones.
pub trait Files: Send + Sync {
    fn kind(&self, path: &str) -> Option<Kind>;

    /// The file's bytes, or `FileTooLarge` if there are more than `limit`.
    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>>;

    /// What changes whenever the file's bytes do, if anything can be trusted to.
    fn stamp(&self, _path: &str) -> Option<Stamp> {
        None
    }

    /// The files below `folder`, in any order, without those under a name that `skip` takes.
    fn walk(&self, folder: &str, skip: fn(&str) -> bool) -> Listing;
}

#[derive(Default)]
pub struct Listing {
    pub files: Vec<String>,
    /// Paths that could not be listed, each with the reason.
    pub failures: Vec<(String, String)>,
    /// The symbolic links on the way, whose targets may change with no sign in the folder.
    pub links: Vec<String>,
}

/// A project's files, with every path that the result depends on, present or not.
pub struct Inputs<'a> {
    pub files: &'a dyn Files,
    pub asked: BTreeSet<String>,
}

impl<'a> Inputs<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, asked: BTreeSet::new() }
    }

    pub fn kind(&mut self, path: &str) -> Option<Kind> {
        self.asked.insert(path.to_owned());
        self.files.kind(path)
    }

    pub fn is_file(&mut self, path: &str) -> bool {
        self.kind(path) == Some(Kind::File)
    }

    /// The sorted files at or below `path`.
    pub fn list(&mut self, path: &str, skip: fn(&str) -> bool) -> Listing {
        let mut listing = match self.kind(path) {
            Some(Kind::Folder) => self.files.walk(path, skip),
            Some(Kind::File) => Listing { files: vec![path.to_owned()], ..Listing::default() },
            None => Listing::default(),
        };
        listing.files.sort_unstable();
        listing.failures.sort_unstable();
        self.asked.extend(listing.links.drain(..));
        listing
    }
}
