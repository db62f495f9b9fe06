//! A set of output files.

use crate::files::write_whole;
use std::path::Path;
use std::{fmt, io};

/// Files that belong together in one folder: a build's Rust and packed rows, or an export.
#[derive(Clone, PartialEq, Eq)]
pub struct Generated {
    files: Vec<(String, Vec<u8>)>,
}

impl Generated {
    /// Names are relative to the folder, with `/`.
    #[doc(hidden)]
    pub fn new<N: Into<String>, B: Into<Vec<u8>>>(files: impl IntoIterator<Item = (N, B)>) -> Self {
        Self { files: files.into_iter().map(|(name, bytes)| (name.into(), bytes.into())).collect() }
    }

    /// Each file's name and bytes.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
    }

    /// Writes the files into `folder`, each whole. One that has not changed is left alone.
    pub fn write_to(&self, folder: impl AsRef<Path>) -> io::Result<()> {
        for (name, bytes) in self.files() {
            write_whole(&folder.as_ref().join(name), bytes)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Generated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.files().map(|(name, bytes)| (name, bytes.len()))).finish()
    }
}
