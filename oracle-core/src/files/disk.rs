//! Files on disk.

use super::{FileVersion, Files, Kind, Listing, Skip, path};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Limits the walk, since folders that link to each other have exponentially many paths.
const MAX_PATHS_TO_A_FOLDER: usize = 64;

pub struct Disk(pub PathBuf);

impl Files for Disk {
    fn kind(&self, path: &str) -> Option<Kind> {
        match fs::metadata(self.0.join(path)) {
            Ok(metadata) if metadata.is_dir() => Some(Kind::Folder),
            Ok(_) => Some(Kind::File),
            // Treat an inaccessible path as present. Opening it then reports the error with a
            // location.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Some(guess_kind(path)),
            // A broken link to a folder or to oracle.toml counts as present too. A broken link to
            // an asset is never opened, so it counts as absent.
            Err(_)
                if self.0.join(path).is_symlink()
                    && (guess_kind(path) == Kind::Folder || path == super::CONFIG_FILE) =>
            {
                Some(guess_kind(path))
            }
            Err(_) => None,
        }
    }

    fn read(&self, path: &str, limit: usize) -> io::Result<(Vec<u8>, Option<FileVersion>)> {
        let path = self.0.join(path);
        let metadata = fs::metadata(&path)?;
        if !metadata.is_file() {
            // Opening a pipe would wait for ever.
            return Err(io::Error::other("it is not a regular file"));
        }
        if metadata.len() > limit as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
        File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
        // The metadata predates the read, so a save during the read shows as a new version later.
        Ok((bytes, FileVersion::of(&metadata)))
    }

    fn version(&self, path: &str) -> Option<FileVersion> {
        FileVersion::of(&fs::metadata(self.0.join(path)).ok()?)
    }

    fn is_link(&self, path: &str) -> bool {
        self.0.join(path).is_symlink()
    }

    fn walk(&self, folder: &str, skip: Skip) -> Listing {
        let root = self.0.join(folder);
        let name_of = |found: &Path| {
            let below = found.strip_prefix(&root).unwrap_or(found).to_string_lossy();
            path::join(folder, &below.replace(std::path::MAIN_SEPARATOR, "/"))
        };
        let mut visits = BTreeMap::<PathBuf, usize>::new();
        let mut has_too_many_paths = false;
        let wanted = |entry: &DirEntry| {
            if entry.depth() == 0 {
                return true;
            }
            if skip(&entry.file_name().to_string_lossy()) || is_cargo_output(entry) {
                return false;
            }
            let Some(target) = linked_folder(entry) else { return true };
            if leads_up(entry, &target) {
                return false;
            }
            let count = visits.entry(target).or_default();
            *count += 1;
            has_too_many_paths |= *count > MAX_PATHS_TO_A_FOLDER;
            !has_too_many_paths
        };
        let mut listing = Listing::default();
        for entry in WalkDir::new(&root).follow_links(true).into_iter().filter_entry(wanted) {
            if let Ok(entry) = &entry
                && entry.path_is_symlink()
            {
                listing.links.push(name_of(entry.path()));
            }
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => listing.files.push(name_of(entry.path())),
                // The files behind a link to a folder above have been listed already.
                Err(error) if error.loop_ancestor().is_some() => {}
                Err(error) => {
                    let found = error.path().unwrap_or(&root);
                    let name = name_of(found);
                    if found != root && skip(path::file_name(&name)) {
                        continue;
                    }
                    let is_link = found.is_symlink() && !found.is_dir();
                    let is_loop = error.io_error().is_some_and(|error| {
                        !matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied)
                    });
                    match guess_kind(&name) {
                        Kind::File if is_link => {
                            listing.links.push(name.clone());
                            listing.files.push(name);
                        }
                        // A link to itself contains no files, so it is no error.
                        _ if is_link && is_loop && found != root => {}
                        _ => {
                            // Its target may come back.
                            listing.links.extend(is_link.then(|| name.clone()));
                            listing.failures.push((name, error.io_error().map(ToString::to_string).unwrap_or_default()))
                        }
                    }
                }
            }
        }
        if has_too_many_paths {
            let reason = format!("its links reach one folder in more than {MAX_PATHS_TO_A_FOLDER} ways");
            return Listing { failures: vec![(folder.to_owned(), reason)], ..Listing::default() };
        }
        listing
    }
}

/// Guesses the kind of an inaccessible path from its extension.
fn guess_kind(path: &str) -> Kind {
    if path::extension(path).is_empty() { Kind::Folder } else { Kind::File }
}

fn linked_folder(entry: &DirEntry) -> Option<PathBuf> {
    if entry.path_is_symlink() && entry.file_type().is_dir() { fs::canonicalize(entry.path()).ok() } else { None }
}

/// Whether a link points to one of its own ancestors. `walkdir` detects such loops only below the
/// root of the walk.
fn leads_up(link: &DirEntry, target: &Path) -> bool {
    link.path().parent().and_then(|holder| fs::canonicalize(holder).ok()).is_some_and(|real| real.starts_with(target))
}

fn is_cargo_output(entry: &DirEntry) -> bool {
    entry.file_name() == "target" && entry.path().join("CACHEDIR.TAG").exists()
}
