//! What can be asked of prefabs without spawning them.

mod component;
mod composite;
mod key;
mod layers;
mod lod;
mod loot;
mod query;
mod set;

pub use component::{ComponentOf, Components, PrefabComponent, PrefabTag, TagOf};
pub use composite::{Drawn, Part, Placing, expand};
pub use key::PoolKey;
pub use layers::{CollisionMatrix, RenderMask};
pub use lod::{LodBands, LodBudget, LodLevel, LodProfile, QUALITY_FACTORS};
pub use loot::{Roll, roll};
pub use query::{Filter, Matches, Query};
