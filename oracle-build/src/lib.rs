//! Pool Oracle's compiler. It checks MDX pages, YAML, JSON and Tiled maps against protos and
//! derived components, and turns them into typed static tables.
//!
//! - A game calls [`build`] from build.rs, or [`Build`] to add rules of its own.
//! - A tool compiles a [`Project`], and reads the [`Diagnostic`]s or the checked [`Model`].
//!
//! The output is the same bytes on every run, machine, checkout path and directory order.

mod cargo;
mod emit;
mod model;
mod project;

pub use cargo::{Build, build};
pub use model::Model;
pub use oracle_core::custom::{Finding, Findings};
pub use oracle_core::field::{Field, FieldError, FromField};
pub use oracle_core::view::{Record, Table};
pub use oracle_core::{Diagnostic, Generated, Location, Report, Severity};
pub use project::{Compilation, Project};

pub use serde_json;
