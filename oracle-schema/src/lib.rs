//! What Pool Oracle's compiler, derives and runtime must agree on.
//!
//! This crate is internal: games depend on `oracle-runtime` and `oracle-build`, and nothing
//! here is covered by their compatibility promise.

#![cfg_attr(not(feature = "model"), no_std)]
#![allow(missing_docs)]

extern crate alloc;

pub mod chances;
pub mod format;
pub mod index;
#[cfg(feature = "portable")]
pub mod portable;
pub mod reload;
pub mod translated;

#[cfg(feature = "model")]
pub mod attributes;
#[cfg(feature = "model")]
pub mod item;
#[cfg(feature = "model")]
pub mod layout;
#[cfg(feature = "model")]
pub mod model;
#[cfg(feature = "model")]
pub mod proxy;
