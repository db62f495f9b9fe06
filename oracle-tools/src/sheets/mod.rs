//! Tables as sheets: writing them, and bringing a sheet's edits back into the pages.

mod cell;
pub(crate) mod columns;
mod export;
mod import;
mod stamp;
mod xlsx;

pub(crate) use cell::Cell;
pub use export::{csv, workbooks};
pub use import::{Edit, Failure, Imported, has_own_edits, import};
pub(crate) use import::{actions, heading_of};
