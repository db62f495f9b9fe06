//! All file access by the compiler, and the record of which paths it used.

mod accesses;
mod buffers;
mod changed;
mod disk;
mod folder;
mod glob;
mod memory;
mod version;
mod write;

pub use accesses::FileAccesses;
pub use buffers::Buffers;
pub use changed::Changed;
pub use disk::Disk;
pub use folder::Folder;
pub use glob::Patterns;
pub use memory::Memory;
pub use oracle_syntax::path;
pub use version::FileVersion;
pub use write::{Staged, is_read_only, write_whole};

use std::collections::BTreeSet;
use std::io;

pub const CONFIG_FILE: &str = "oracle.toml";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
}

/// Paths are relative to the project, with `/`, unless they were typed as absolute ones.
pub trait Files: Send + Sync {
    fn kind(&self, path: &str) -> Option<Kind>;

    /// The file's bytes and its [`version`](Self::version), or `FileTooLarge` if there are more than `limit`.
    fn read(&self, path: &str, limit: usize) -> io::Result<(Vec<u8>, Option<FileVersion>)>;

    /// Returns a value that changes whenever the file's bytes do, or `None` if there is no reliable
    /// one.
    fn version(&self, _path: &str) -> Option<FileVersion> {
        None
    }

    fn is_link(&self, _path: &str) -> bool {
        false
    }

    /// Lists the files below `folder` in any order, leaving out the names for which `skip` is true.
    fn walk(&self, folder: &str, skip: Skip) -> Listing;
}

/// Returns true for the name of a file or folder that a walk should skip.
pub type Skip = fn(&str) -> bool;

/// The folders to walk so that each of `bases` is covered, sorted.
pub fn outermost<'a>(bases: impl Iterator<Item = &'a str>, skip: Skip) -> Vec<&'a str> {
    let bases: BTreeSet<_> = bases.collect();
    let is_covered = |base: &str| bases.iter().any(|other| *other != base && is_walked(other, base, skip));
    bases.iter().copied().filter(|base| !is_covered(base)).collect()
}

/// Whether a walk of `folder` goes to `path`, as far as their names tell.
pub fn is_walked(folder: &str, path: &str, skip: Skip) -> bool {
    path::below(folder, path).is_some_and(|rest| !rest.split('/').any(skip))
}

#[derive(Clone, Default, PartialEq)]
pub struct Listing {
    pub files: Vec<String>,
    /// Paths that could not be listed, each with the reason.
    pub failures: Vec<(String, String)>,
    /// The symbolic links on the way, whose targets may change with no sign in the folder.
    pub links: Vec<String>,
}

impl Listing {
    /// The sorted files at or below `path`.
    pub fn of(files: &dyn Files, path: &str, skip: Skip) -> Self {
        match files.kind(path) {
            Some(Kind::Folder) => files.walk(path, skip).sorted(),
            Some(Kind::File) => Self { files: vec![path.to_owned()], ..Self::default() },
            None => Self::default(),
        }
    }

    pub(super) fn sorted(mut self) -> Self {
        self.files.sort_unstable();
        self.failures.sort_unstable();
        self.links.sort_unstable();
        self
    }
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
    pub fn list(&mut self, path: &str, skip: Skip) -> Listing {
        let listing = Listing::of(self.files, path, skip);
        self.asked.insert(path.to_owned());
        self.asked.extend(listing.links.iter().cloned());
        listing
    }
}
