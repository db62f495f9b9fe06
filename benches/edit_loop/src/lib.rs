//! The generated game's tables, and the same data as a loader would hold it.

pub mod loaded;

#[allow(missing_docs, reason = "the generator writes none")]
pub mod components {
    include!(concat!(env!("OUT_DIR"), "/components.rs"));
}

/// The compiled tables.
pub mod content {
    oracle_runtime::include_content!();
}
