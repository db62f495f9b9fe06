//! Pool Oracle's compiler: oracle.toml, the catalog of types, inheritance, references, rules and diagnostics.
//!
//! This crate is internal: games depend on `oracle-runtime` and `oracle-build`, and nothing
//! here is covered by their compatibility promise unless `oracle-build` exports it.

#![allow(missing_docs)]

pub mod check;
mod compilation;
pub mod config;
pub mod custom;
pub mod diagnostic;
mod features;
pub mod field;
pub mod files;
mod generated;
mod graph;
pub mod ident;
pub mod json;
pub mod locales;
pub mod model;
pub mod pack;
pub mod prefab;
mod project;
pub mod read;
pub mod resolve;
mod rules;
pub mod schema;
mod shared_vec;
pub mod source;
mod typed;
pub mod value;
pub mod view;
mod workspace;

pub use compilation::Compilation;
pub use diagnostic::{Diagnostic, Location, Report, Severity};
pub use generated::Generated;
pub use model::Model;
pub use project::Project;
pub use workspace::{Delta, Workspace};

/// Whether the compiler was built with optimisation.
pub const IS_OPTIMISED: bool = !matches!(env!("ORACLE_OPT_LEVEL").as_bytes(), b"0");

/// The packages in which a build script spends its time, so that optimising them pays for a large game.
pub const WORTH_OPTIMISING: [&str; 5] = ["oracle-build", "oracle-core", "oracle-syntax", "saphyr-parser", "simdutf8"];

/// Told of each file that is read, with the number of files in all.
pub type Progress = dyn Fn(usize) + Send + Sync;
