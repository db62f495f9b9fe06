//! Reads the objects of Tiled maps, and the property types of Tiled projects.
//!
//! `xml` and `json` parse either format into one `document`, which keeps positions. Everything
//! after that is shared, so maps, tilesets and templates may mix formats. An attribute that is not
//! used is never checked. Where the format reference is silent, the rules are those of Tiled's own
//! reader. Nothing here knows of schemas or prefabs.

mod document;
mod error;
mod geometry;
mod json;
mod loader;
mod map;
mod node;
mod object;
mod project;
mod properties;
#[cfg(test)]
mod tests;
mod tileset;
mod xml;

pub use error::{Error, ErrorKind, Location};
pub use loader::path_from;
pub use map::read_objects;
pub use object::Object;
pub use project::{Definition, Enum, Project};
pub use properties::{Property, PropertyType, Value};
