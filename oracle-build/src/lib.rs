//! Pool Oracle's compiler. It checks MDX pages, YAML, JSON and Tiled maps against protos and
//! derived components, and turns them into typed static tables.
//!
//! - A game calls [`build`] from build.rs, or [`Build`] to add rules of its own.
//! - A tool compiles a [`Project`], and reads the [`Diagnostic`]s or the checked [`Model`].
//!
//! The output is the same bytes on every run, machine, checkout path and directory order.

#[cfg(feature = "cli")]
mod bakery;
mod cargo;
mod check;
mod compile;
mod config;
mod custom;
mod diagnostic;
#[cfg(feature = "cli")]
mod edit;
mod emit;
mod files;
mod graph;
mod ident;
#[cfg(feature = "cli")]
mod import;
#[cfg(feature = "cli")]
mod infer;
mod model;
mod names;
mod prefab;
mod project;
#[cfg(feature = "cli")]
mod project_inputs;
mod prose;
mod publisher;
mod read;
mod resolve;
mod rules;
mod schema;
mod source;
mod syntax;
mod tiled;
mod value;
mod view;

pub use cargo::{Build, build};
pub use custom::{Finding, Findings};
pub use diagnostic::{Diagnostic, Location, Report, Severity};
pub use emit::Generated;
pub use model::Model;
pub use project::{Compilation, Project};
pub use view::{Record, Table};

pub use serde_json;

#[doc(hidden)]
#[path = "cli.rs"]
pub mod __cli;

/// Told of each file that is read, with the number of files in all.
type Progress = dyn Fn(usize) + Send + Sync;
