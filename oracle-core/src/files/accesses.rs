//! Records the file accesses of a computation, to tell later whether it must run again.

use super::{Changed, FileVersion, Files, Folder, Inputs, Kind, Listing, Skip};
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use xxhash_rust::xxh3::xxh3_128;

/// The result of each file access that one computation made.
#[derive(Default)]
pub struct FileAccesses {
    kinds: BTreeMap<String, Option<Kind>>,
    reads: BTreeMap<String, Read>,
    folders: Vec<Folder>,
    /// The paths that Cargo and the watcher must follow for this work.
    pub inputs: BTreeSet<String>,
}

struct Read {
    limit: usize,
    version: Option<FileVersion>,
    hash: Result<u128, io::ErrorKind>,
}

impl Read {
    fn of(result: &io::Result<(Vec<u8>, Option<FileVersion>)>, limit: usize) -> Self {
        match result {
            Ok((bytes, version)) => Self { limit, version: *version, hash: Ok(xxh3_128(bytes)) },
            Err(error) => Self { limit, version: None, hash: Err(error.kind()) },
        }
    }
}

impl FileAccesses {
    pub fn record<T>(files: &dyn Files, work: impl FnOnce(&mut Inputs) -> T) -> (T, Self) {
        let recorder = Recorder { files, answers: Mutex::default() };
        let mut inputs = Inputs::new(&recorder);
        let result = work(&mut inputs);
        let inputs = inputs.asked;
        (result, Self { inputs, ..recorder.answers.into_inner().unwrap_or_else(PoisonError::into_inner) })
    }

    /// The files that were read.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.reads.keys().map(String::as_str)
    }

    /// Repeats the accesses that `changed` may affect, and returns whether any result differs.
    pub fn are_stale(&mut self, files: &dyn Files, changed: &Changed) -> bool {
        if changed.among(&self.kinds).iter().any(|path| files.kind(path) != self.kinds[path]) {
            return true;
        }
        for path in changed.among(&self.reads) {
            let old = &self.reads[&path];
            if old.version.is_some() && old.version == files.version(&path) {
                continue;
            }
            let new = Read::of(&files.read(&path, old.limit), old.limit);
            if new.hash != old.hash {
                return true;
            }
            self.reads.insert(path, new);
        }
        self.folders.iter_mut().any(|folder| folder.update(files, changed).has_changed)
    }
}

struct Recorder<'a> {
    files: &'a dyn Files,
    answers: Mutex<FileAccesses>,
}

impl Recorder<'_> {
    fn answers(&self) -> MutexGuard<'_, FileAccesses> {
        self.answers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Recorder<'_> {
    fn kind(&self, path: &str) -> Option<Kind> {
        let kind = self.files.kind(path);
        self.answers().kinds.entry(path.to_owned()).or_insert(kind);
        kind
    }

    fn read(&self, path: &str, limit: usize) -> io::Result<(Vec<u8>, Option<FileVersion>)> {
        let result = self.files.read(path, limit);
        self.answers().reads.entry(path.to_owned()).or_insert_with(|| Read::of(&result, limit));
        result
    }

    fn walk(&self, folder: &str, skip: Skip) -> Listing {
        let listing = self.files.walk(folder, skip).sorted();
        self.answers().folders.push(Folder::new(folder, skip, listing.clone()));
        listing
    }
}
