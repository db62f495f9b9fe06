//! Writing a file so that it is never seen in part.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::{NamedTempFile, TempPath};

/// Writes `bytes` beside `path` and renames them into place, so that no reader sees a part.
/// A file that has these bytes already is left alone, with its modification time.
///
/// This is for generated files, which can be made again, so it does not wait for the disk.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Ok(metadata) = fs::metadata(path) {
        // A device or a pipe, such as /dev/stdout, must not be replaced.
        if !metadata.is_file() && !metadata.is_dir() {
            return fs::write(path, bytes);
        }
        if metadata.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
    }
    let (file, target) = write_beside(path, bytes)?;
    Staged { temporary: file.into_temp_path(), target }.rename()
}

/// A file's new bytes, in a temporary file beside it. Dropping this removes the temporary file.
pub struct Staged {
    temporary: TempPath,
    target: PathBuf,
}

impl Staged {
    /// Waits until the bytes are on the disk. Otherwise a power cut after the rename could leave
    /// an empty file in place of both the old text and the new.
    pub fn synced(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let (file, target) = write_beside(path, bytes)?;
        file.as_file().sync_all()?;
        Ok(Self { temporary: file.into_temp_path(), target })
    }

    pub fn rename(self) -> io::Result<()> {
        // Unlike `persist`, this replaces a file that is open on Windows too.
        fs::rename(self.temporary, self.target)
    }
}

/// Returns the temporary file, and the path that it is to be renamed to.
fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<(NamedTempFile, PathBuf)> {
    if is_read_only(path) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    // Through a link, it is the target that is replaced.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |temporary| File::create_new(temporary))?;
    file.write_all(bytes)?;
    if let Ok(metadata) = fs::metadata(&target) {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    Ok((file, target))
}

/// Whether `path` is a file that must not be replaced. On Unix a rename would replace it all the
/// same, but version control may be using the flag as a lock.
pub fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.permissions().readonly())
}
