//! The query parameters that several routes share.

use serde::Deserialize;

/// The parameters of the simpler routes. Each takes those that it needs.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Params {
    pub table: String,
    pub id: String,
    pub file: String,
    pub group: Option<String>,
    /// The browser tab whose undo history the request uses.
    pub tab: String,
    pub seen: Option<u64>,
}
