//! The game's content.

pub mod components;

/// The tables.
pub mod content {
    oracle_runtime::include_content!();
}
