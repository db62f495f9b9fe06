//! What prefabs have beyond other tables: components, variants, linked rows, routes and maps.

pub(crate) mod attachments;
mod components;
mod data;
mod derive;
mod families;
mod inherit;
pub(crate) mod maps;
mod placement;
pub(crate) mod registry;
mod scan;
mod sets;
mod variant;
mod variant_layers;

pub(crate) use data::add_overridden_rows;
pub(crate) use derive::derive;
#[cfg(feature = "cli")]
pub(crate) use derive::route_lod;
pub(crate) use families::pool_keys;
pub(crate) use inherit::inherit;
pub(crate) use placement::place;
pub use scan::RouteScan;
pub(crate) use variant::mode;
