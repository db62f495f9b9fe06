//! Why a reload did not happen.

use alloc::string::String;
use core::fmt;
use std::io;

/// Why a [`Reloader`](crate::Reloader) left the content as it was.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReloadError {
    /// The edit changes what is compiled into the game. The text says what.
    RebuildNeeded(String),
    /// The watcher's files are truncated or damaged.
    Corrupt,
    /// The watcher's files cannot be read.
    Io(io::Error),
}

impl fmt::Display for ReloadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RebuildNeeded(reason) => write!(f, "rebuild needed: {reason}"),
            Self::Corrupt => f.write_str("the reload pack is truncated or corrupt; restart `oracle watch`"),
            Self::Io(_) => f.write_str("the reload pack cannot be read"),
        }
    }
}

impl core::error::Error for ReloadError {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        if let Self::Io(error) = self { Some(error) } else { None }
    }
}
