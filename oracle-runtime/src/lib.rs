//! The run-time half of Pool Oracle: it reads the tables that `oracle-build` compiled, and spawns
//! from them.
//!
//! - Nothing is parsed, allocated or opened to read a table: a field is an index and a load.
//! - Everything is generic over the generated [`Content`] type; there is no global registry.
//! - The crate is `no_std`. Only [`Pool`], errors, and components that own a `String` or `Vec`, allocate.
//!
//! A game includes its generated code with [`include_content!`], and declares what prefabs may
//! hold with [`PrefabComponent`], [`PrefabValue`] and [`PrefabTag`].
//!
//! # Features
//!
//! - `std`: a component can hold a `HashMap`.
//! - `packs`: `apply_packs` lays patches, DLC and mods over the built content.
//! - `reload`: a `Reloader` brings edits into the running game; needs `std`.
//! - `hecs`: a `Spawner` puts prefabs into a hecs world.
//! - `serde`: ids and generated enums implement `Serialize` and `Deserialize`.
//! - `wire`: needed by `wire = true` in oracle.toml; re-exports prost.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod content;
#[doc(hidden)]
mod engine;
mod glue;
#[cfg(feature = "hecs")]
pub mod hecs;
#[cfg(feature = "packs")]
mod packs;
mod pool;
mod prefab;
mod random;
mod read;
#[cfg(feature = "reload")]
mod reload;
mod transform;
mod unknown;

pub use content::{Content, InContent, RecordId};
#[cfg(feature = "packs")]
pub use packs::{Changes, Conflict, PackError, PackErrorKind, PackReport, Reload, Skipped, apply_packs};
pub use pool::{
    Handle, Host, Instance, Leases, Overrides, Pool, PoolError, PrefabRef, Prewarm, Progress, Refresh, Snapshot, Spawn,
    SpawnGroup, Stats, Switched, Unavailable,
};
pub use prefab::{
    CollisionMatrix, ComponentOf, Components, Filter, LodBudget, LodLevel, LodProfile, Matches, Part, PoolKey,
    PrefabComponent, PrefabTag, Query, RenderMask, Roll, TagOf,
};
pub use read::{
    Duration, Element, IdList, Ids, IndexIds, Iter, List, Locale, Localized, Map, PrefabValue, Timestamp, Value,
    WeakRef, Weighted,
};
#[cfg(feature = "reload")]
pub use reload::{ReloadError, Reloader};
pub use transform::Transform;
pub use unknown::UnknownName;

pub use oracle_macros::{PrefabComponent, PrefabTag, PrefabValue};
pub use rand_core;
#[cfg(feature = "wire")]
pub use {prost, prost_types};

/// Includes the code that `oracle_build::build()` generated. Call it in a module of its own:
///
/// ```ignore
/// pub mod content {
///     oracle_runtime::include_content!();
/// }
/// ```
#[macro_export]
macro_rules! include_content {
    () => {
        ::core::include!(::core::concat!(
            ::core::env!("OUT_DIR", "call `oracle_build::build()` from this package's build.rs"),
            "/oracle/content.rs"
        ));
    };
}

/// What generated code needs. None of it is covered by the compatibility promise.
#[doc(hidden)]
pub mod __private {
    pub use crate::content::{AttachmentFacts, EntryFacts, Memberships, PrefabFacts, PrefabSets};
    pub use crate::engine::{
        Absent, AsComponent, AsTag, Key, Member, Members, Offer, Plans, Rows, Shape, TakesMember, TakesShape,
    };
    #[cfg(feature = "serde")]
    pub use crate::glue::serde::{deserialize_enum, deserialize_id, serialize_id};
    #[cfg(feature = "wire")]
    pub use crate::glue::wire::{Referent, ToWire};
    pub use crate::pool::{Occasion, Values};
    pub use crate::prefab::{Drawn, LodBands, Placing, QUALITY_FACTORS, expand, roll};
    #[cfg(feature = "packs")]
    pub use crate::read::live::{Live, Shared};
    pub use crate::read::{Baked, Index, Pack, Row, Table};
    pub use alloc::boxed::Box;
    pub use oracle_schema::format::{Fingerprint, VERSION};
    pub use oracle_schema::index::Key as IndexKey;
    #[cfg(feature = "serde")]
    pub use serde;
}
