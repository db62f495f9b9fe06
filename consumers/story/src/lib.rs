//! A game whose content has structure.

pub mod components;

/// The content, for every group.
pub mod content {
    oracle_runtime::include_content!();
}

/// The content without the server's fields.
pub mod client {
    include!(concat!(env!("OUT_DIR"), "/client/content.rs"));
}
