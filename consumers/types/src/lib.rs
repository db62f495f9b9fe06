//! A game whose components hold foreign and standard types. consumers/engines spawns them.

#![allow(missing_docs)]

pub mod components;

pub mod content {
    oracle_runtime::include_content!();
}
