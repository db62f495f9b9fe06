//! Neaped, the reference world: a small survival game that uses Pool Oracle as any game would.

pub mod components;
pub mod harvest;
pub mod scene;
pub mod story;

/// The tables, ids and types that are compiled from `content/`.
pub mod content {
    oracle_runtime::include_content!();
}
