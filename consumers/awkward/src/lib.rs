//! A game whose names are as awkward as its authors could make them.

/// The generated code.
pub mod content {
    oracle_runtime::include_content!();
}
