//! Detects from a file's metadata that it is unchanged, without reading it.

use std::fs::Metadata;
use std::time::{Duration, SystemTime};

/// The coarsest clock that a file system has. Two saves within this may leave the same times.
const TICK: Duration = Duration::from_secs(2);

/// The metadata that identifies one saved state of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileVersion {
    size: u64,
    modified: SystemTime,
    /// The change time and the inode reveal a copy or a rename that kept the modification time.
    changed: SystemTime,
    inode: u64,
}

impl FileVersion {
    /// Returns `None` if the file changed so recently that another save could leave the same times.
    pub fn of(metadata: &Metadata) -> Option<Self> {
        let (modified, (changed, inode)) = (metadata.modified().ok()?, identity(metadata)?);
        let age = modified.max(changed).elapsed().ok()?;
        (age > TICK).then_some(Self { size: metadata.len(), modified, changed, inode })
    }
}

#[cfg(unix)]
fn identity(metadata: &Metadata) -> Option<(SystemTime, u64)> {
    use std::os::unix::fs::MetadataExt;
    let changed = Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
    Some((SystemTime::UNIX_EPOCH.checked_add(changed)?, metadata.ino()))
}

#[cfg(not(unix))]
fn identity(metadata: &Metadata) -> Option<(SystemTime, u64)> {
    Some((metadata.created().ok()?, 0))
}
