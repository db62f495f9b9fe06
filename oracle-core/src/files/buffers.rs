//! A project's files, with unsaved edits over them.

use super::{FileVersion, Files, Kind, Listing, Skip, is_walked};
use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

#[derive(Clone)]
pub struct Buffers {
    saved: Arc<dyn Files>,
    /// The contents of each edited file, or `None` if it is deleted.
    pub open: BTreeMap<String, Option<Vec<u8>>>,
}

impl Buffers {
    pub fn new(saved: Arc<dyn Files>) -> Self {
        Self { saved, open: BTreeMap::new() }
    }

    /// The edited files below `folder` that exist.
    fn inside(&self, folder: &str) -> impl Iterator<Item = &String> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let inside = self.open.range(prefix.clone()..).take_while(move |(path, _)| path.starts_with(&prefix));
        inside.filter(|(_, bytes)| bytes.is_some()).map(|(path, _)| path)
    }
}

impl Files for Buffers {
    fn kind(&self, path: &str) -> Option<Kind> {
        match self.open.get(path) {
            Some(bytes) => bytes.as_ref().map(|_| Kind::File),
            None => self.saved.kind(path).or_else(|| self.inside(path).next().map(|_| Kind::Folder)),
        }
    }

    fn read(&self, path: &str, limit: usize) -> io::Result<(Vec<u8>, Option<FileVersion>)> {
        match self.open.get(path) {
            Some(Some(bytes)) if bytes.len() > limit => Err(io::ErrorKind::FileTooLarge.into()),
            Some(Some(bytes)) => Ok((bytes.clone(), None)),
            Some(None) => Err(io::ErrorKind::NotFound.into()),
            None => self.saved.read(path, limit),
        }
    }

    fn version(&self, path: &str) -> Option<FileVersion> {
        if self.open.contains_key(path) { None } else { self.saved.version(path) }
    }

    fn is_link(&self, path: &str) -> bool {
        self.saved.is_link(path)
    }

    fn walk(&self, folder: &str, skip: Skip) -> Listing {
        let is_saved = self.saved.kind(folder) == Some(Kind::Folder);
        let mut listing = if is_saved { self.saved.walk(folder, skip) } else { Listing::default() };
        listing.files.retain(|file| !self.open.contains_key(file));
        listing.files.extend(self.inside(folder).filter(|file| is_walked(folder, file, skip)).cloned());
        listing
    }
}
