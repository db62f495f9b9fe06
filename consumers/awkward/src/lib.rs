//! A game whose names are as awkward as its authors could make them.

#![no_std]

extern crate alloc;

#[allow(missing_docs)]
pub mod components;
#[allow(missing_docs)]
pub mod parts;

/// The generated code.
pub mod content {
    oracle_runtime::include_content!();
}
