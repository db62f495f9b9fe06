//! Writing files so that none is ever seen in part.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Writes `bytes` beside `path` and renames them into place, so that no reader sees a part.
/// A file that has these bytes already is left alone, with its modification time.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        Some(metadata) if !metadata.is_file() && !metadata.is_dir() => return fs::write(path, bytes),
        Some(metadata) if metadata.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == bytes) => {
            return Ok(());
        }
        _ => {}
    }
    if is_read_only(path) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    // Through a link, it is the target that is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |temporary| File::create_new(temporary))?;
    file.write_all(bytes)?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    // Unlike `persist`, this replaces a file that is open on Windows too.
    fs::rename(file.into_temp_path(), &path)
}

/// On Unix a rename would replace such a file all the same, and version control may be using this as a lock.
pub(crate) fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.permissions().readonly())
}
