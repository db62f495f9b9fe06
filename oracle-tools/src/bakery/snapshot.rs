//! The project at one revision, and finding its files and records.

use super::grid::Cache;
use super::prefab_index::PrefabIndex;
use super::refusal::Refusal;
use oracle_core::Compilation;
use oracle_core::diagnostic::quoted;
use oracle_core::model::Model;
use oracle_core::resolve::Record;
use oracle_core::source::Source;
use oracle_schema::model::TableId;
use oracle_syntax::Format;
use std::sync::Arc;

/// The project at one revision. It may have errors.
pub struct Snapshot {
    /// What the compiler made of it.
    pub compilation: Compilation,
    /// It grows with every change.
    pub revision: u64,
    /// With an overlay, the content without the highest one.
    pub(super) below: Option<Arc<Model>>,
    pub(super) prefabs: PrefabIndex,
    pub(super) grids: Cache,
}

impl Snapshot {
    /// Returns the model, even if the content has errors.
    pub fn partial_model(&self) -> Result<&Model, Refusal> {
        self.compilation.model.as_deref().ok_or_else(|| Refusal::Impossible("oracle.toml has errors".to_owned()))
    }

    /// A page, YAML, JSON, CSV or PO file of the content.
    pub(crate) fn content_file(&self, file: &str) -> Result<&Source, Refusal> {
        let is_content = || {
            let config = &self.partial_model().ok()?.catalog.config;
            if self.partial_model().ok()?.texts.files.iter().any(|own| own.path == file) {
                return Some(true);
            }
            let is_claimed = config
                .tables_in(config.layer_of(file)?)
                .iter()
                .any(|table| table.files.matches(file) && !table.exclude.excludes(file));
            let is_registry = oracle_core::read::discover::registry_file(config, file);
            if config
                .tables
                .iter()
                .flat_map(|table| &table.sheets)
                .any(|sheet| sheet.file == file && !sheet.format.is_workbook())
            {
                return Some(true);
            }
            Some((is_claimed || is_registry) && !matches!(Format::of(file)?, Format::Tiled))
        };
        let source = self.compilation.model.as_ref().and_then(|model| model.sources.by_path(file));
        let found = source.map(|source| &**source).filter(|_| is_content() == Some(true));
        found.ok_or_else(|| Refusal::Missing(format!("{} is no page, YAML or JSON file of the content", quoted(file))))
    }

    /// The text of a content file.
    pub fn source(&self, file: &str) -> Result<&str, Refusal> {
        Ok(&self.content_file(file)?.text)
    }
}

pub(crate) fn table(model: &Model, name: &str) -> Result<TableId, Refusal> {
    model.catalog.config.table(name).ok_or_else(|| Refusal::Missing(format!("there is no table {}", quoted(name))))
}

/// Returns all records of a table, with the abstract ones last.
pub(crate) fn records(model: &Model, table: TableId) -> impl Iterator<Item = &Record> + Clone {
    model.tables[table].records().chain(model.tables[table].abstracts())
}

/// Finds a record by its id or an alias, so that links still work after a rename.
pub(crate) fn find<'a>(model: &'a Model, table: TableId, id: &str) -> Result<&'a Record, Refusal> {
    let own = &model.tables[table];
    let found = own.named(id).or_else(|| own.get_abstract(id));
    found.ok_or_else(|| Refusal::Missing(format!("`{}` has no record {}", model.catalog.table_name(table), quoted(id))))
}

pub(crate) fn parents<'a>(model: &'a Model, table: TableId, record: &'a Record) -> impl Iterator<Item = &'a Record> {
    record.parents.iter().filter_map(move |parent| find(model, table, &parent.text).ok())
}

/// Whether any record of the table has a parent.
pub(super) fn has_heirs(model: &Model, table: TableId) -> bool {
    let mut keys = model.tables[table].keys().iter().chain(model.tables[table].abstract_keys());
    keys.any(|key| !model.parents.from(*key).is_empty())
}
