//! A game in five languages.

pub mod components;

/// Its content.
pub mod content {
    oracle_runtime::include_content!();
}
