//! A game that uses every key of prefabs, tags, spawn tables, maps and the registry.

pub mod components;

/// The generated code.
pub mod content {
    oracle_runtime::include_content!();
}
