//! What a project's content asks of its Cargo.toml.

use crate::project;
use oracle_core::Project;
use oracle_core::config::MAPS;
use std::path::Path;

/// A new game has none of these, and so its first build is short.
#[derive(Default)]
pub struct Needs {
    /// The features of oracle-build that the content uses.
    pub features: Vec<&'static str>,
    /// Whether an optimised compiler is worth the time that it takes to build.
    pub is_large: bool,
}

impl Needs {
    pub fn of(folder: &Path) -> Self {
        let Some(model) = &project::compile(Project::new(folder)).model else { return Self::default() };
        let maps = &model.tables[MAPS];
        let mut features = Vec::new();
        if !maps.keys().is_empty() || maps.is_incomplete {
            features.push("maps");
        }
        if !model.catalog.config.rules.is_empty() {
            features.push("rules");
        }
        if model.catalog.config.wire {
            features.push("wire");
        }
        if model.catalog.config.tables.iter().flat_map(|table| &table.sheets).any(|sheet| sheet.format.is_workbook()) {
            features.push("xlsx");
        }
        Self { features, is_large: model.is_large() }
    }
}
