//! Changing content files while all else in them stays, for imports and for the Bakery.

mod csv;
mod data;
mod layout;
mod pages;
mod rewrite;
mod saved;
#[cfg(test)]
mod tests;

pub(crate) use csv::{csv_cell, empty_csv_cell};
pub(crate) use data::Data;
pub(crate) use pages::{Pages, is_placeholder};
pub(crate) use saved::{Saved, Splice};
