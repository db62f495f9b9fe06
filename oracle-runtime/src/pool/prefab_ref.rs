//! Prefabs as a server names them.

use crate::PoolKey;
use core::fmt;

/// How a server names a prefab.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PrefabRef {
    /// By category, type and variant. A variant that does not exist means variant 0.
    Key(PoolKey),
    /// By the [`stable`](crate::RecordId::stable) id of its id or of an alias.
    Stable(u64),
}

impl From<PoolKey> for PrefabRef {
    fn from(key: PoolKey) -> Self {
        Self::Key(key)
    }
}

impl fmt::Display for PrefabRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(PoolKey { category, type_number, variant_id }) => {
                write!(f, "category {category}, type {type_number} and variant {variant_id}")
            }
            Self::Stable(id) => write!(f, "the stable id {id:#018x}"),
        }
    }
}
