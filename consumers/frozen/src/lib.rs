//! The game's content.

pub mod parts;

/// The tables.
pub mod content {
    oracle_runtime::include_content!();
}
