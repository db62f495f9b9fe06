//! What no build script needs: edits, import, inference, exports, packs, hot reload and the Bakery's logic.
//!
//! This crate is internal: games depend on `oracle-runtime` and `oracle-build`, and nothing
//! here is covered by their compatibility promise.

#![allow(missing_docs)]

pub mod bakery;
pub mod coverage;
mod edit;
pub mod export;
pub mod import;
pub mod infer;
pub mod lookup;
pub mod pack;
pub mod po;
mod project_inputs;
pub mod referrers;
pub mod reload;
pub mod sheets;
pub mod steps;
pub mod transaction;

pub use project_inputs::ProjectInputs;
