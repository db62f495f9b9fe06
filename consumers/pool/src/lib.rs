//! A small game without `std`, whose content is made to test the pool and the engine layers.

#![no_std]

extern crate alloc;

pub mod components;
pub mod stage;

/// The generated code.
pub mod content {
    oracle_runtime::include_content!();
}
