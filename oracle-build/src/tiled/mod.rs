//! Reads the objects of Tiled maps.
//!
//! `xml` and `json` parse either format into one tree that keeps positions. Everything after that
//! is shared, so maps, tilesets and templates may mix formats. Where the format reference is
//! silent, the rules are those of Tiled's own reader.

mod census;
mod files;
mod json;
mod layers;
mod limits;
mod node;
mod object;
mod properties;
mod resolver;
#[cfg(test)]
mod tests;
mod tileset;
mod tmx;
mod xml;

use std::{ops::Range, sync::Arc};

/// The tree of any map that is shorter is quick to build.
const WEIGHED_AHEAD_FROM: usize = 1 << 20;

/// A byte range in a file's text, on char boundaries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub file: Arc<str>,
    pub range: Range<usize>,
}

/// An object, with what it inherits from its template and tile filled in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Object {
    pub id: u32,
    pub name: String,
    pub place: Place,
    pub class: Option<(String, Place)>,
    /// With `y`, where the top-left corner is in map pixels, after offsets and rotation.
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// Degrees clockwise.
    pub rotation: f64,
    /// Sorted by name.
    pub properties: Vec<Property>,
}

/// One value. A class's members are named like `Health.max`, and a list's items like `loot.0`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Property {
    pub name: String,
    pub value: String,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Error {
    pub kind: ErrorKind,
    pub message: String,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    Syntax,
    Limit,
    Unreadable,
}

/// Reads every object of a `.tmx` or `.tmj` map, in document order, through nested groups.
///
/// `load` gives the decoded text of a tileset or template, or the reason why it cannot. Its paths
/// are project-relative and lexically normalised, though a leading `../` may remain.
pub(crate) fn read_objects(
    path: &str,
    text: &str,
    load: &mut dyn FnMut(&str) -> Result<String, String>,
) -> Result<Vec<Object>, Error> {
    let file = Arc::from(path);
    let is_tmx = path.to_ascii_lowercase().ends_with(".tmx");
    let surveyed = if is_tmx { xml::survey(&file, text)? } else { json::survey(&file, text)? };
    if text.len() >= WEIGHED_AHEAD_FROM {
        surveyed.refuse_if_over_budget(resolver::Resolver::new(load))?;
    }
    let map = surveyed.parse()?;
    map.expect_root("map")?;

    let placed = layers::objects(&map)?;
    let mut resolver = resolver::Resolver::new(load);
    let tilesets = resolver.tilesets(map.items("tileset", "tilesets")?)?;
    placed.iter().try_for_each(|(node, _)| resolver.weigh(node, &tilesets, 1))?;

    let orientation = if is_tmx {
        tmx::read(&map, text)?.orientation
    } else {
        map.require("orientation")?.parse("an orientation")?
    };
    placed.into_iter().map(|(node, offset)| resolver.object(node, &tilesets, offset, orientation)).collect()
}

impl Place {
    fn new(file: &Arc<str>, range: Range<usize>) -> Self {
        let file = Arc::clone(file);
        Self { file, range }
    }

    /// The character at `offset`, which a parser may have left inside one or past the end.
    fn at(file: &Arc<str>, text: &str, offset: usize) -> Self {
        let start = text.floor_char_boundary(offset);
        Self::new(file, start..text.ceil_char_boundary(start + 1))
    }

    fn error(self, kind: ErrorKind, message: impl Into<String>) -> Error {
        Error { kind, message: message.into(), place: self }
    }
}
