//! The model as tools and a game's own rules see it.

use crate::diagnostic::Location;
use crate::json::{Exporter, Json};
use crate::model::Model;
use crate::pack::fingerprint;
use crate::resolve;
use crate::typed::Typed;
use oracle_schema::model::{Span, TableId};
use std::fmt;

impl Model {
    /// The value of `content::FINGERPRINT`.
    pub fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| fingerprint::of_content(self))
    }

    /// The built-in tables, then the game's own by name.
    pub fn tables(&self) -> impl Iterator<Item = Table<'_>> {
        self.catalog.table_ids().map(|id| Table { model: self, id })
    }

    /// The table with this name, such as `prefabs` or `items`.
    pub fn table(&self, name: &str) -> Option<Table<'_>> {
        self.catalog.config.table(name).map(|id| Table { model: self, id })
    }

    /// What `oracle export json` prints. With a group, fields of other groups are left out.
    pub fn export_json(&self, group: Option<&str>) -> String {
        Exporter { model: self, group }.document()
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.tables()).finish()
    }
}

/// One table of a model.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    model: &'a Model,
    id: TableId,
}

impl<'a> Table<'a> {
    /// Its name.
    pub fn name(self) -> &'a str {
        self.model.catalog.table_name(self.id)
    }

    /// Its records, sorted by id. Abstract ones and drafts are not among them.
    pub fn records(self) -> impl ExactSizeIterator<Item = Record<'a>> + Clone {
        self.model.tables[self.id].records().map(move |record| Record { table: self, record })
    }

    /// The record with this id or alias.
    pub fn record(self, id: &str) -> Option<Record<'a>> {
        self.model.tables[self.id].named(id).map(|record| Record { table: self, record })
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("name", &self.name()).field("records", &self.records().len()).finish()
    }
}

/// One record of a [`Table`], with all that it inherits.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    table: Table<'a>,
    record: &'a resolve::Record,
}

impl<'a> Record<'a> {
    pub(crate) fn new(model: &'a Model, table: TableId, record: &'a resolve::Record) -> Self {
        Self { table: Table { model, id: table }, record }
    }

    #[doc(hidden)]
    pub fn parts(self) -> (&'a Model, TableId, &'a resolve::Record) {
        (self.table.model, self.table.id, self.record)
    }

    pub(crate) fn model(self) -> &'a Model {
        self.table.model
    }

    pub(crate) fn typed(self) -> Typed<'a> {
        Typed::new(&self.table.model.catalog.tables[self.table.id.0].ty, Some(&self.record.value))
    }

    /// Its table.
    pub fn table(self) -> Table<'a> {
        self.table
    }

    /// Its id.
    pub fn id(self) -> &'a str {
        &self.record.id.text
    }

    /// The ids that it inherits from directly, in order.
    pub fn parents(self) -> impl Iterator<Item = &'a str> {
        self.record.parents.iter().map(|parent| &*parent.text)
    }

    /// Where it is declared.
    pub fn location(self) -> Option<Location> {
        self.table.model.locate(self.record.id.span)
    }

    /// Its value, as in the JSON export.
    pub fn to_json(self) -> serde_json::Value {
        self.json().to_value()
    }

    /// Each innermost value of [`to_json`](Self::to_json), and each zero that it leaves out though
    /// somebody wrote it, with where it came from.
    #[doc(hidden)]
    pub fn origins(self) -> Vec<Origin> {
        let mut origins = Vec::new();
        self.json().each_leaf(&mut String::new(), &mut |path, leaf| {
            origins.push(Origin {
                path: path.to_owned(),
                value: leaf.to_value(),
                location: self.table.model.locate(leaf.span),
            });
        });
        origins
    }

    /// Where the value at a JSON pointer was written; failing that, what holds it, or the record.
    pub(crate) fn span_at(self, pointer: &str) -> Span {
        self.json().span_at(pointer).or(self.record.id.span)
    }

    fn json(self) -> Json<'a> {
        Exporter { model: self.table.model, group: None }.record(self.table.id, self.record)
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.table.name(), self.id())
    }
}

/// One value of a [`Record`], and where it came from.
#[derive(Clone, Debug)]
pub struct Origin {
    path: String,
    value: serde_json::Value,
    location: Option<Location>,
}

impl Origin {
    /// The keys that lead to it, such as `recipe[0].item`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// A scalar, or an empty list or mapping.
    pub fn value(&self) -> &serde_json::Value {
        &self.value
    }

    /// Where it is written: in the record, an ancestor or a schema. None for a built-in default.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }
}
