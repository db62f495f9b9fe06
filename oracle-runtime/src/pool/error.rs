//! What can go wrong in a pool.

use crate::{Content, PrefabRef};
use core::fmt;

/// Why a [`Pool`](crate::Pool) refused a call. What was in play before the call still is, unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PoolError<C: Content> {
    /// The handle's object was released already, and may be in use again.
    Stale,
    /// The handle came from another pool.
    OtherPool,
    /// The handle is a part of a composite, which is released and switched as one.
    Part,
    /// Neither a prefab nor any of its fallbacks could be made.
    Unavailable {
        /// The prefab that was asked for, or the part of it that failed.
        prefab: C::Prefab,
        /// What the host said of that prefab.
        cause: Unavailable,
    },
    /// An object in play has this network id already.
    NetworkIdInUse(u64),
    /// A snapshot names a prefab that this content does not have.
    UnknownPrefab(PrefabRef),
    /// A snapshot lists this network id twice. The first entry stands.
    DuplicateEntry(u64),
    /// A snapshot is no newer than one that was applied.
    OldSnapshot {
        /// The sequence number of the newest snapshot so far.
        latest: u64,
    },
}

impl<C: Content> fmt::Display for PoolError<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stale => f.write_str("the object was released already"),
            Self::OtherPool => f.write_str("the handle belongs to another pool"),
            Self::Part => f.write_str("the object is a part of a composite; use the composite"),
            Self::Unavailable { prefab, cause } => write!(f, "cannot spawn `{prefab}`: {cause}"),
            Self::NetworkIdInUse(id) => write!(f, "an object in play has the network id {id} already"),
            Self::UnknownPrefab(name) => write!(f, "no prefab has {name}"),
            Self::DuplicateEntry(id) => write!(f, "the snapshot lists the network id {id} twice"),
            Self::OldSnapshot { latest } => write!(f, "the snapshot is no newer than snapshot {latest}"),
        }
    }
}

impl<C: Content> core::error::Error for PoolError<C> {}

/// Why a [`Host`](crate::Host) did not make an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unavailable {
    /// Its asset is still loading.
    NotReady,
    /// It cannot be made.
    Failed,
}

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotReady => "its asset is not ready",
            Self::Failed => "the host cannot make it",
        })
    }
}

impl core::error::Error for Unavailable {}

/// A prefab that the host did not make, and the reason.
#[derive(Clone, Copy)]
pub(super) struct Failure<C: Content> {
    pub prefab: C::Prefab,
    pub cause: Unavailable,
}

impl<C: Content> From<Failure<C>> for PoolError<C> {
    fn from(Failure { prefab, cause }: Failure<C>) -> Self {
        Self::Unavailable { prefab, cause }
    }
}
