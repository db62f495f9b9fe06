//! What no build script needs: edits, import, inference, exports, packs, hot reload, and the logic of editors.
//!
//! This crate is internal: games depend on `oracle-runtime` and `oracle-build`, and nothing
//! here is covered by their compatibility promise.

#![allow(missing_docs)]

pub mod assist;
pub mod bakery;
pub mod coverage;
mod edit;
pub mod export;
pub mod fixes;
pub mod import;
pub mod infer;
pub mod lookup;
mod mentions;
mod outline;
pub mod pack;
pub mod po;
mod project_inputs;
pub mod referrers;
pub mod reload;
pub mod rename;
pub mod sheets;
pub mod steps;
pub mod transaction;

pub use edit::{Edits, FileEdit, Splice};
pub use project_inputs::ProjectInputs;
