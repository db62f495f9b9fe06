//! What can go wrong in a pool.

use crate::{Content, Unavailable};
use core::fmt;

/// Neither a prefab nor any of its fallbacks could be made. Nothing is left spawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpawnError<C: Content> {
    /// The prefab that was asked for, or the part of it that failed.
    pub prefab: C::Prefab,
    /// What the host said of that prefab.
    pub cause: Unavailable,
}

impl<C: Content> fmt::Display for SpawnError<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot spawn `{}`: {}", self.prefab, self.cause)
    }
}

impl<C: Content> core::error::Error for SpawnError<C> {}

/// A handle was refused, and nothing was touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReleaseError {
    /// Its object was released already, and may be in use again.
    Stale,
    /// It came from another pool.
    OtherPool,
    /// It is a part of a composite, which is released as one.
    Part,
}

impl fmt::Display for ReleaseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stale => "the handle's object was released already",
            Self::OtherPool => "the handle belongs to another pool",
            Self::Part => "the handle is a part of a composite; release the composite",
        })
    }
}

impl core::error::Error for ReleaseError {}
