//! What prefabs have beyond other tables: components, variants, linked rows, routes and maps.

pub mod attachments;
mod components;
mod data;
mod derive;
mod families;
mod inherit;
pub mod maps;
mod placement;
pub mod registry;
mod scan;
mod sets;
mod variant;
mod variant_layers;

pub use data::add_overridden_rows;
pub use derive::derive;
pub use derive::route_lod;
pub use families::pool_keys;
pub use inherit::inherit;
pub use placement::place;
pub use scan::RouteScan;
pub use variant::mode;
