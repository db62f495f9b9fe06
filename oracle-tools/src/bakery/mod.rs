//! What the Bakery shows and does, without its server: views of a compilation as JSON, and checked saves.
//!
//! A save takes these steps: `rebase` fits each change to the content as it is now, `plan` turns the
//! changes into file writes, the project is compiled with them, `new_errors` and `verify` judge the
//! result, and only then are the files written.

pub(crate) mod cells;
pub(crate) mod change;
pub(crate) mod cursor;
mod editor;
pub(crate) mod fields;
mod graph;
mod grid;
mod history;
mod import;
mod languages;
mod layer;
mod list;
mod list_with_ids;
mod merge;
mod new_errors;
mod overview;
mod patch;
mod plan;
mod prefab;
mod prefab_index;
mod problems;
mod rebase;
mod record;
mod refusal;
mod rename;
mod renamed;
mod revisions;
mod rows;
pub(crate) mod snapshot;
pub(crate) mod subject;
mod verify;

pub use change::Change;
pub use editor::Editor;
pub use grid::CellEdits;
pub use history::Direction;
pub use import::Upload;
pub use list::{Choices, Listing};
pub use refusal::Refusal;
pub use rename::Renaming;
pub use snapshot::Snapshot;
