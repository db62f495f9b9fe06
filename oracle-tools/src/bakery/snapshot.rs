//! One compilation, and how it differs from those before it.

use super::cursor::Cursor;
use super::fields;
use super::refusal::Refusal;
use foldhash::HashMap;
use oracle_core::Compilation;
use oracle_core::config::PREFABS;
use oracle_core::diagnostic::quoted;
use oracle_core::model::Model;
use oracle_core::resolve::Record;
use oracle_core::source::Source;
use oracle_core::value::Node;
use oracle_schema::model::{TableId, Type};
use oracle_syntax::Format;
use std::sync::Arc;

/// The project at one revision. It may have errors.
pub struct Snapshot {
    /// What the compiler made of it.
    pub compilation: Compilation,
    /// It grows with every change.
    pub revision: u64,
    /// Each file that was read, with the revision at which it got this text.
    pub(super) files: HashMap<String, (Arc<Source>, u64)>,
}

impl Snapshot {
    pub(super) fn first(compilation: Compilation, revision: u64) -> Self {
        Self::new(compilation, revision, &HashMap::default())
    }

    pub(super) fn next(&self, compilation: Compilation) -> Self {
        Self::new(compilation, self.revision + 1, &self.files)
    }

    fn new(compilation: Compilation, revision: u64, earlier: &HashMap<String, (Arc<Source>, u64)>) -> Self {
        let sources =
            compilation.model.iter().flat_map(|model| (0..model.sources.len()).map(|file| &model.sources[file]));
        let mut files = HashMap::<_, (Arc<Source>, _)>::default();
        for source in sources.filter(|source| !source.path.is_empty()) {
            // A problem with a file as a whole lists it once more, with no text.
            if source.text.is_empty() && files.contains_key(&source.path) {
                continue;
            }
            let same = earlier.get(&source.path).filter(|(old, _)| Arc::ptr_eq(old, source) || old.text == source.text);
            files.insert(source.path.clone(), (source.clone(), same.map_or(revision, |(_, since)| *since)));
        }
        Self { compilation, revision, files }
    }

    pub(super) fn shows_the_same_as(&self, earlier: &Self) -> bool {
        let [now, then] = [self, earlier].map(|one| &one.compilation);
        self.files.len() == earlier.files.len()
            && self.files.values().all(|(_, since)| *since < self.revision)
            && now.diagnostics() == then.diagnostics()
            && now.inputs().eq(then.inputs())
            && now.model.as_deref().and_then(Model::route_scan) == then.model.as_deref().and_then(Model::route_scan)
    }

    /// What there is of the content, with errors or without.
    pub fn partial_model(&self) -> Result<&Model, Refusal> {
        self.compilation.model.as_deref().ok_or_else(|| Refusal::Impossible("oracle.toml has errors".to_owned()))
    }

    /// A page, YAML or JSON file of the content, and the revision since which it has this text.
    pub(super) fn content_file(&self, file: &str) -> Result<&(Arc<Source>, u64), Refusal> {
        let is_content = || {
            let config = &self.partial_model().ok()?.catalog.config;
            let is_claimed =
                config.tables.iter().any(|table| table.files.matches(file) && !table.exclude.excludes(file));
            let is_registry = oracle_core::read::discover::registry_file(config, file);
            Some((is_claimed || is_registry) && !matches!(Format::of(file)?, Format::Tiled))
        };
        let found = self.files.get(file).filter(|_| is_content() == Some(true));
        found.ok_or_else(|| Refusal::Missing(format!("{} is no page, YAML or JSON file of the content", quoted(file))))
    }

    /// The text of a content file.
    pub fn source(&self, file: &str) -> Result<&str, Refusal> {
        Ok(&self.content_file(file)?.0.text)
    }
}

pub(super) fn table(model: &Model, name: &str) -> Result<TableId, Refusal> {
    model.catalog.config.table(name).ok_or_else(|| Refusal::Missing(format!("there is no table {}", quoted(name))))
}

/// Abstract ones too, which come last.
pub(super) fn records(model: &Model, table: TableId) -> impl Iterator<Item = &Record> + Clone {
    model.tables[table].records.iter().chain(&model.tables[table].abstracts)
}

/// By its id or an alias, so that a link outlives a rename.
pub(super) fn find<'a>(model: &'a Model, table: TableId, id: &str) -> Result<&'a Record, Refusal> {
    let own = &model.tables[table];
    let found = own.named(id).or_else(|| own.get_abstract(id));
    found.ok_or_else(|| Refusal::Missing(format!("`{}` has no record {}", model.catalog.table_name(table), quoted(id))))
}

pub(super) fn parents<'a>(model: &'a Model, table: TableId, record: &'a Record) -> impl Iterator<Item = &'a Record> {
    record.parents.iter().filter_map(move |parent| find(model, table, &parent.text).ok())
}

/// What a form edits: a record, or the registry.
pub(super) struct Subject<'a> {
    pub model: &'a Model,
    /// None for the registry.
    pub record: Option<(TableId, &'a Record)>,
    pub ty: Type,
    pub value: &'a Node,
}

impl<'a> Subject<'a> {
    pub fn of(model: &'a Model, table: TableId, record: &'a Record) -> Self {
        let ty = Type::Message(fields::message_of(model, table, record));
        Self { model, record: Some((table, record)), ty, value: &record.value }
    }

    pub fn find(model: &'a Model, record: Option<&(String, String)>) -> Result<Self, Refusal> {
        let Some((name, id)) = record else {
            return Ok(Self {
                model,
                record: None,
                ty: Type::Message(model.catalog.builtin.registry),
                value: &model.registry,
            });
        };
        let table = table(model, name)?;
        Ok(Self::of(model, table, find(model, table, id)?))
    }

    pub fn is_prefab(&self) -> bool {
        matches!(self.record, Some((PREFABS, _)))
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor::new(self.model, &self.ty, self.value)
    }

    /// All that its form can change, with its parents under `inherits`.
    pub fn plain(&self) -> serde_json::Value {
        let mut plain = self.cursor().plain();
        if let (Some((_, record)), Some(members)) = (self.record, plain.as_object_mut()) {
            members.entry("inherits").or_insert_with(|| record.parents.iter().map(|parent| &*parent.text).collect());
        }
        plain
    }
}
