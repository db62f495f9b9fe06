//! What can go wrong in a world.

use bevy_ecs::entity::Entity;
use oracle_runtime::{Content, PoolError};
use std::fmt;

/// Why a call of [`PrefabWorld`](crate::PrefabWorld) did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PrefabError<C: Content> {
    /// The pool refused it.
    Pool(PoolError<C>),
    /// It came from a hook or a command that ran within another call. [`PrefabCommands`](crate::PrefabCommands)
    /// waits for that call to end.
    Busy,
    /// The entity to spawn on does not exist, or is a prefab's already.
    Unfit(Entity),
}

impl<C: Content> From<PoolError<C>> for PrefabError<C> {
    fn from(error: PoolError<C>) -> Self {
        Self::Pool(error)
    }
}

impl<C: Content> fmt::Display for PrefabError<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pool(error) => error.fmt(f),
            Self::Busy => f.write_str("the pool is in the middle of another call; use `Commands` here"),
            Self::Unfit(entity) => write!(f, "entity {entity} does not exist, or is a prefab's already"),
        }
    }
}

impl<C: Content> std::error::Error for PrefabError<C> {}
