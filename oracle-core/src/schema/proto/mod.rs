//! The proto front end.

mod compile;
mod import;
mod options;

pub use compile::Protos;
pub(super) use import::Importer;
