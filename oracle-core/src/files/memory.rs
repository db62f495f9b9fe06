//! Files in memory.

use super::{FileVersion, Files, Kind, Listing, Skip, is_walked, path};
use std::collections::BTreeMap;
use std::io;

pub struct Memory(pub BTreeMap<String, Vec<u8>>);

impl Files for Memory {
    fn kind(&self, path: &str) -> Option<Kind> {
        if self.0.contains_key(path) {
            return Some(Kind::File);
        }
        self.0.keys().any(|file| path::below(path, file).is_some()).then_some(Kind::Folder)
    }

    fn read(&self, path: &str, limit: usize) -> io::Result<(Vec<u8>, Option<FileVersion>)> {
        match self.0.get(path) {
            Some(bytes) if bytes.len() > limit => Err(io::ErrorKind::FileTooLarge.into()),
            Some(bytes) => Ok((bytes.clone(), None)),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn walk(&self, folder: &str, skip: Skip) -> Listing {
        let wanted = |file: &&String| is_walked(folder, file, skip);
        Listing { files: self.0.keys().filter(wanted).cloned().collect(), ..Listing::default() }
    }
}
