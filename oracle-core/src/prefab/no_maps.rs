//! Stands in for `maps` and `placement` when the feature `maps` is off. Each map is an error then.

use crate::config::{Config, MAPS};
use crate::features;
use crate::files::Inputs;
use crate::read::Found;
use crate::resolve::{Linked, Tables};
use crate::schema::Catalog;
use crate::source::Sources;
use crate::value::Node;

/// No map can be read, so this has no values.
pub enum Map {}

pub fn read(_: &Config, path: &str, _: &mut Inputs, sources: &mut Sources, found: &mut Found) -> Option<Map> {
    found.problems.push(features::is_off("maps", "a Tiled map", sources.mention(path)));
    found.incomplete.push(MAPS);
    None
}

pub fn place(_: &Catalog, map: &Map, _: &Node, _: &Tables, _: &mut Inputs, _: &mut Sources) -> (Vec<Node>, Linked) {
    match *map {}
}
