//! What prefabs have beyond other tables: components, variants, linked rows, routes and maps.

pub mod attachments;
mod components;
mod data;
mod derive;
mod dotted;
pub mod families;
mod inherit;
#[cfg_attr(not(feature = "maps"), path = "no_maps.rs")]
pub mod maps;
#[cfg(feature = "maps")]
mod placement;
pub mod registry;
pub(crate) mod rules;
mod scan;
mod sets;
mod variant;
mod variant_layers;

pub(crate) use data::{Overrider, overridden_links};
pub use derive::route_lod;
pub(crate) use derive::{Routing, derive, mirror_incompatibility};
pub(crate) use inherit::inherit;
#[cfg(not(feature = "maps"))]
pub(crate) use maps::place;
#[cfg(feature = "maps")]
pub(crate) use placement::place;
pub(crate) use scan::scan;
pub use sets::registry_with_sets;
pub use variant::mode;
