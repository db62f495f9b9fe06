//! The adapter that hands each model to running games, through files below the project.

mod store;

use oracle_core::files::write_whole;
use oracle_core::{Delta, Model};
use oracle_schema::reload::{FOLDER, LOCK, PACK, RECORDS};
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use store::Store;

/// Publishes models to running games. A project can have only one publisher at a time.
pub struct Publisher {
    folder: PathBuf,
    /// Held while publishing, so that a starting game can tell that the pack is current.
    lock: File,
    store: Store,
}

impl Publisher {
    /// Fails with `WouldBlock` if the project has one already.
    pub fn open(project: &Path) -> io::Result<Self> {
        let folder = project.join(FOLDER);
        Ok(Self { lock: claim(&folder)?, folder, store: new_store() })
    }

    /// Hands `model` to the games, and returns its fingerprint. `delta` is how it differs from the last one.
    pub fn publish(&mut self, model: &Model, delta: &Delta) -> io::Result<u64> {
        let records = self.folder.join(RECORDS);
        // Start again if the records file was deleted, or the last write failed.
        if !fs::metadata(&records).is_ok_and(|file| file.len() == self.store.size) {
            self.lock.unlock()?;
            (self.lock, self.store) = (claim(&self.folder)?, new_store());
        }
        let update = self.store.update(model, delta);
        // The records must be in place before the pack that leads to them is.
        File::options().append(true).open(records)?.write_all(&update.records)?;
        write_whole(&self.folder.join(PACK), &update.pack)?;
        Ok(update.fingerprint)
    }
}

fn new_store() -> Store {
    Store::new(std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64)
}

/// Locks the folder, and empties it of what an earlier publisher left.
fn claim(folder: &Path) -> io::Result<File> {
    write_whole(&folder.join(".gitignore"), b"*\n")?;
    let lock = File::create(folder.join(LOCK))?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => return Err(io::ErrorKind::WouldBlock.into()),
        locked => locked?,
    }
    if folder.join(PACK).exists() {
        fs::remove_file(folder.join(PACK))?;
    }
    write_whole(&folder.join(RECORDS), &[])?;
    Ok(lock)
}
