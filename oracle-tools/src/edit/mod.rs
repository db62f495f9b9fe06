//! Changing content files while all else in them stays, for imports, renames and the Bakery.

mod csv;
mod data;
mod edits;
mod layout;
mod name;
mod pages;
mod rewrite;
mod saved;
#[cfg(test)]
mod tests;

pub(crate) use csv::{csv_cell, empty_csv_cell};
pub(crate) use data::{Data, quoted};
pub use edits::{Edits, FileEdit};
pub(crate) use name::{find_name, find_word, replace_name};
pub(crate) use pages::{Pages, is_placeholder};
pub(crate) use saved::Saved;
pub use saved::Splice;
