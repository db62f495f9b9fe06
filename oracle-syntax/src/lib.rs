//! Parsers that keep source positions: YAML, JSON, TOML, frontmatter, prose, sheets, PO files and Tiled maps.
//!
//! This crate is internal: games depend on `oracle-runtime` and `oracle-build`, and nothing
//! here is covered by their compatibility promise unless `oracle-build` exports it.

#![allow(missing_docs)]

mod document;
pub mod frontmatter;
pub mod json;
pub mod names;
pub mod path;
pub mod po;
pub mod problem;
pub mod prose;
pub mod sheet;
#[cfg(test)]
mod tests;
#[cfg(feature = "tiled")]
pub mod tiled;
pub mod toml;
mod tree;
pub mod yaml;

pub use document::{Document, Format, parse, parse_partial};
pub use tree::{Entry, Kind, NESTING_LIMIT, Tree};
