//! Writing several of an author's files so that all change or none does.

use oracle_core::files::{Staged, is_read_only};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

/// A change to one file. `None` stands for a file that does not exist.
#[derive(Clone)]
pub struct Write<P = String> {
    /// Absolute, or relative to the folder that is given to [`commit`].
    pub file: P,
    /// What the file must still hold when it is written.
    pub before: Option<Vec<u8>>,
    /// What the file is to hold.
    pub after: Option<Vec<u8>>,
}

impl<P: AsRef<Path> + Clone> Write<P> {
    /// Creates the file, or replaces whatever it holds now.
    pub fn replacing(folder: &Path, file: P, bytes: Vec<u8>) -> Result<Self, WriteError> {
        Ok(Self { before: read(folder, file.as_ref())?, after: Some(bytes), file })
    }

    /// The change that undoes this one.
    pub fn reversed(&self) -> Self {
        Self { file: self.file.clone(), before: self.after.clone(), after: self.before.clone() }
    }
}

/// Why the files were not written.
#[derive(Debug)]
pub enum WriteError {
    /// This file no longer holds what the change was made from.
    Stale(PathBuf),
    /// What this file holds now cannot be read.
    Unreadable(PathBuf, io::Error),
    /// This file is marked as read-only.
    ReadOnly(PathBuf),
    /// Writing, renaming or removing a file failed.
    Unwritable {
        /// The file that failed.
        file: PathBuf,
        /// What the system said.
        error: io::Error,
        /// The files that had been changed already, and that could not be put back.
        changed: Vec<PathBuf>,
    },
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stale(file) => write!(f, "{} was changed elsewhere in the meantime", file.display()),
            Self::Unreadable(file, error) => write!(f, "cannot read {}: {error}", file.display()),
            Self::ReadOnly(file) => write!(f, "{} is read-only", file.display()),
            Self::Unwritable { file, error, changed } => {
                write!(f, "cannot write {}: {error}", file.display())?;
                for file in changed {
                    write!(f, "; {} could not be put back", file.display())?;
                }
                Ok(())
            }
        }
    }
}

/// The file's bytes, or `None` if it does not exist.
pub(crate) fn read(folder: &Path, file: &Path) -> Result<Option<Vec<u8>>, WriteError> {
    let path = folder.join(file);
    let bytes = match fs::metadata(&path) {
        Ok(metadata) if metadata.is_file() => fs::read(&path),
        // Opening a pipe would wait for ever.
        Ok(_) => Err(io::Error::other("it is not a regular file")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => Err(error),
    };
    bytes.map(Some).map_err(|error| WriteError::Unreadable(file.to_owned(), error))
}

/// Makes all of the changes, or else leaves the files and folders as they were.
pub fn commit<P: AsRef<Path>>(folder: &Path, writes: &[Write<P>]) -> Result<(), WriteError> {
    let mut new_folders = BTreeSet::new();
    for write in writes {
        let (file, path) = (write.file.as_ref(), folder.join(&write.file));
        if read(folder, file)? != write.before {
            return Err(WriteError::Stale(file.to_owned()));
        }
        if is_read_only(&path) {
            return Err(WriteError::ReadOnly(file.to_owned()));
        }
        let missing = path.ancestors().skip(1).take_while(|above| above.symlink_metadata().is_err());
        new_folders.extend(missing.map(Path::to_owned));
    }
    let result = apply(folder, writes);
    if result.is_err() {
        // The deepest go first. One that is not empty stays.
        for new_folder in new_folders.iter().rev() {
            _ = fs::remove_dir(new_folder);
        }
    }
    result
}

fn apply<P: AsRef<Path>>(folder: &Path, writes: &[Write<P>]) -> Result<(), WriteError> {
    let writes: Vec<_> = writes.iter().filter(|write| write.before != write.after).collect();

    // All new bytes are written before the first rename, so that a full disk changes no file.
    let mut steps = Vec::new();
    for write in &writes {
        match Step::prepare(folder.join(&write.file), write.after.as_deref()) {
            Ok(step) => steps.push(step),
            Err(error) => {
                return Err(WriteError::Unwritable {
                    file: write.file.as_ref().to_owned(),
                    error,
                    changed: Vec::new(),
                });
            }
        }
    }
    for (done, step) in steps.into_iter().enumerate() {
        if let Err(error) = step.run() {
            let changed = roll_back(folder, &writes[..done]);
            return Err(WriteError::Unwritable { file: writes[done].file.as_ref().to_owned(), error, changed });
        }
    }
    Ok(())
}

/// Undoes `writes`, and returns the files for which that failed.
fn roll_back<P: AsRef<Path>>(folder: &Path, writes: &[&Write<P>]) -> Vec<PathBuf> {
    let mut changed = Vec::new();
    for write in writes {
        if Step::prepare(folder.join(&write.file), write.before.as_deref()).and_then(Step::run).is_err() {
            changed.push(write.file.as_ref().to_owned());
        }
    }
    changed
}

/// The last part of a change, which readers of the file can see.
enum Step {
    Rename(Staged),
    Remove(PathBuf),
}

impl Step {
    fn prepare(path: PathBuf, bytes: Option<&[u8]>) -> io::Result<Self> {
        match bytes {
            Some(bytes) => Staged::synced(&path, bytes).map(Self::Rename),
            None => Ok(Self::Remove(path)),
        }
    }

    fn run(self) -> io::Result<()> {
        match self {
            Self::Rename(staged) => staged.rename(),
            Self::Remove(path) => fs::remove_file(path),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(file: &'static str, before: Option<&str>, after: Option<&str>) -> Write<&'static str> {
        Write { file, before: before.map(Into::into), after: after.map(Into::into) }
    }

    fn names_in(folder: &Path) -> BTreeSet<String> {
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    #[test]
    fn a_failed_rename_puts_back_what_was_replaced_removed_and_created() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("kept"), "old").unwrap();
        fs::write(folder.path().join("removed"), "here").unwrap();
        // The last file cannot take its place, since the one before it needs a folder of that name.
        let writes = [
            write("kept", Some("old"), Some("new")),
            write("removed", Some("here"), None),
            write("new/deep/page", None, Some("text")),
            write("new", None, Some("text")),
        ];
        let error = commit(folder.path(), &writes).unwrap_err();
        assert!(error.to_string().starts_with("cannot write new: "), "{error}");
        assert_eq!(names_in(folder.path()), ["kept".to_owned(), "removed".to_owned()].into());
        assert_eq!(fs::read_to_string(folder.path().join("kept")).unwrap(), "old");
        assert_eq!(fs::read_to_string(folder.path().join("removed")).unwrap(), "here");
    }

    #[test]
    fn a_file_that_changed_meanwhile_stops_every_write() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("page"), "theirs").unwrap();
        let writes = [write("first", None, Some("text")), write("page", Some("old"), Some("ours"))];
        assert!(matches!(commit(folder.path(), &writes), Err(WriteError::Stale(file)) if file == Path::new("page")));
        assert_eq!(names_in(folder.path()), ["page".to_owned()].into());
    }
}
