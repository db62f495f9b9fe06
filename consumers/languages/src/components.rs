//! A component with text that players read.

use oracle_runtime::{Localized, PrefabComponent};

/// Something to read.
#[derive(PrefabComponent, Clone, Debug, PartialEq)]
pub struct Sign {
    /// What it says.
    pub text: Localized,
}
