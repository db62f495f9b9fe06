//! What the passes make of a project.

use crate::diagnostic::Location;
use crate::prefab::RouteScan;
use crate::resolve::{Record, Tables};
use crate::schema::Catalog;
use crate::source::Sources;
use crate::value::Node;
use oracle_schema::model::{Span, TableId};
use std::sync::OnceLock;

/// A project's resolved content. It may have errors.
pub struct Model {
    pub catalog: Catalog,
    pub sources: Sources,
    pub tables: Tables,
    pub registry: Node,
    pub scan: Option<RouteScan>,
    /// Worked out on first use, or by the packer, which has the digests at hand.
    pub fingerprint: OnceLock<u64>,
}

impl Model {
    /// The asset files under the routes, if oracle.toml sets `assets`.
    #[doc(hidden)]
    pub fn route_scan(&self) -> Option<&RouteScan> {
        self.scan.as_ref()
    }

    /// The groups that fields belong to, and the one that oracle.toml sets, sorted.
    #[doc(hidden)]
    pub fn groups(&self) -> Vec<&str> {
        let fields = self.catalog.schema.messages.iter().flat_map(|message| &message.fields);
        let groups = fields.map(|field| &field.rules.group).chain([&self.catalog.config.group]);
        groups.filter_map(Option::as_deref).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    /// What people call a record, by the first of its usual fields that `group` sees and that has text.
    pub fn title<'a>(&self, table: TableId, record: &'a Record, group: Option<&str>) -> &'a str {
        let message = self.catalog.tables[table.0].message;
        let fields = ["displayName", "name", "title"].into_iter().filter_map(|key| self.catalog.field(message, key));
        let visible = fields.filter(|field| self.catalog.schema[message].fields[*field].is_in_group(group));
        let mut titles = visible.filter_map(|field| record.value.text_of(field));
        titles.find(|title| !title.trim().is_empty()).unwrap_or(&record.id.text)
    }

    pub fn locate(&self, span: Span) -> Option<Location> {
        Location::of(span, &self.sources)
    }
}
