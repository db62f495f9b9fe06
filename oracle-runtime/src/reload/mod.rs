//! Hot reload: what `oracle watch` compiles is laid over the tables that were built in.

mod error;
mod generation;
mod steps;

pub use error::ReloadError;
pub(crate) use steps::StepId;

use crate::{Changes, Reload};
use core::marker::PhantomData;
use oracle_schema::reload::{FOLDER, LOCK, PACK, RECORDS};
use std::fs::{File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use steps::{Head, Records};

/// Brings what `oracle watch` compiles into the running game, where `get()`, `find`, `all()` and
/// queries see it on every thread.
///
/// ```
/// # use oracle_runtime::{Reload, Reloader};
/// fn each_frame<C: Reload>(reloader: &mut Reloader<C>) {
///     match reloader.poll() {
///         Ok(None) => {}
///         Ok(Some(changes)) => println!("reloaded: {changes}"),
///         Err(error) => eprintln!("{error}"),
///     }
/// }
/// ```
///
/// Views and strings are `'static`, so each version of a record that was loaded stays in memory.
#[derive(Debug)]
pub struct Reloader<C> {
    folder: PathBuf,
    /// The checksum of the last pack that was loaded or refused.
    seen: Option<[u8; 8]>,
    /// The checksum of the last pack that gave an I/O error, which is reported only once.
    unreadable: Option<[u8; 8]>,
    content: PhantomData<C>,
}

impl<C: Reload> Reloader<C> {
    /// Follows the project that this content was built from.
    pub fn new() -> Self {
        Self::for_project(C::PROJECT)
    }

    /// Follows the project in `folder`, for a game that runs elsewhere than it was built.
    pub fn for_project(folder: impl AsRef<Path>) -> Self {
        let folder = folder.as_ref().join(FOLDER);
        // Skip a pack that no running watcher owns, since it may be older than this build.
        let left_over = File::open(folder.join(PACK)).ok().filter(|_| !is_watched(&folder));
        let seen = left_over.and_then(|mut pack| checksum(&mut pack).ok());
        Self { folder, seen, unreadable: None, content: PhantomData }
    }

    /// Swaps in the newest content, whole, and tells what changed. Call it between frames: with
    /// nothing new it reads eight bytes, and gives `None`.
    ///
    /// # Errors
    ///
    /// After an error the content is as it was. A pack is refused once, and not in every frame.
    /// One that could not be read is tried again at each call, until it loads.
    pub fn poll(&mut self) -> Result<Option<Changes<C>>, ReloadError> {
        let mut file = match File::open(self.folder.join(PACK)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(ReloadError::Io)?,
        };
        let checksum = checksum(&mut file).map_err(ReloadError::Io)?;
        if self.seen == Some(checksum) {
            return Ok(None);
        }
        let outcome = self.load(checksum, file);
        if let Err(ReloadError::Io(_)) = outcome {
            let is_reported = self.unreadable.replace(checksum) == Some(checksum);
            return if is_reported { Ok(None) } else { outcome };
        }
        self.seen = Some(checksum);
        self.unreadable = None;
        outcome
    }

    /// Reads the rest of the pack that starts with `checksum`, and swaps it in.
    fn load(&self, checksum: [u8; 8], mut file: File) -> Result<Option<Changes<C>>, ReloadError> {
        let mut pack = checksum.to_vec();
        file.read_to_end(&mut pack).map_err(ReloadError::Io)?;
        let head = Head::parse(&pack).ok_or(ReloadError::Corrupt)?;
        let mut records = Records::new(File::open(self.folder.join(RECORDS)).map_err(ReloadError::Io)?)?;
        let changes = generation::load::<C>(&head, &mut records)?;
        Ok(Some(changes).filter(|changes| !changes.is_empty()))
    }
}

impl<C: Reload> Default for Reloader<C> {
    fn default() -> Self {
        Self::new()
    }
}

/// Reads a pack's first eight bytes. A pack that is shorter gives zeros.
fn checksum(pack: &mut File) -> io::Result<[u8; 8]> {
    let mut checksum = [0; 8];
    match pack.read_exact(&mut checksum) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok([0; 8]),
        read => read.map(|()| checksum),
    }
}

fn is_watched(folder: &Path) -> bool {
    File::open(folder.join(LOCK)).is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
