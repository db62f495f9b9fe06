//! What the passes make of a project.

use crate::config::TAGS;
use crate::diagnostic::Location;
use crate::locales::Texts;
use crate::resolve::{Edges, Key, Record, Tables};
use crate::schema::{Catalog, DerivedTag};
use crate::source::Sources;
use crate::value::Node;
use foldhash::HashSet;
use oracle_schema::model::{Span, TableId};
use std::sync::{Arc, OnceLock};

/// A project's resolved content at one moment. It may have errors. A clone shares nearly all of its memory.
#[derive(Clone)]
pub struct Model {
    pub catalog: Arc<Catalog>,
    pub sources: Sources,
    pub tables: Tables,
    pub registry: Node,
    /// From each record to the parents that it names.
    pub parents: Edges,
    /// From each record to the names that its own page refers to.
    pub references: Edges,
    /// From each prefab to the rows that its `dataOverrides` change.
    pub overrides: Edges,
    /// From each prefab to the rows that those make.
    pub makes: Edges,
    pub texts: Texts,
    pub scan: Option<Arc<RouteScan>>,
    /// Worked out on first use, or by the packer, which has the digests at hand.
    pub fingerprint: OnceLock<u64>,
}

/// Asset files, sorted by whether a prefab names them. Paths are relative to `assets`, and sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RouteScan {
    /// The files that are some prefab's `assetPath`.
    pub registered: Vec<String>,
    /// The files under a route that are no prefab's `assetPath`.
    pub unregistered: Vec<String>,
    /// The prefabs' paths that name no file.
    pub missing: Vec<String>,
}

impl Model {
    /// The keys with their heirs, the prefabs that override them, and the rows that those make. The result is sorted.
    pub fn reach(&self, mut keys: Vec<Key>) -> Vec<Key> {
        keys.sort_unstable();
        keys.dedup();
        let (given, mut added, mut next) = (keys.len(), HashSet::default(), 0);
        while let Some(&key) = keys.get(next) {
            for &other in [self.parents.to(key), self.overrides.to(key), self.makes.from(key)].into_iter().flatten() {
                if keys[..given].binary_search(&other).is_err() && added.insert(other) {
                    keys.push(other);
                }
            }
            next += 1;
        }
        keys.sort();
        keys
    }

    /// The asset files under the routes, if oracle.toml sets `assets`.
    pub fn route_scan(&self) -> Option<&RouteScan> {
        self.scan.as_deref()
    }

    /// The groups that fields belong to, and the one that oracle.toml sets, sorted.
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

    /// Whether there is so much content that an unoptimised compiler adds about a second to each build.
    pub fn is_large(&self) -> bool {
        self.sources.bytes() > 3 << 20
    }

    /// The position of a derived tag's record, unless that tag has given way to a page.
    pub fn derived_tag(&self, tag: &DerivedTag) -> Option<usize> {
        let tags = &self.tables[TAGS];
        tags.position(&tag.name).filter(|position| tags.at(*position).id.span.file == tag.record.span.file)
    }

    /// The layer that a place is in: 0 for the game's own files, and else the number of its overlay.
    pub fn layer_at(&self, span: Span) -> usize {
        self.sources.of(span).and_then(|source| self.catalog.config.layer_of(&source.path)).unwrap_or(0)
    }

    pub fn locate(&self, span: Span) -> Option<Location> {
        Location::of(span, &self.sources)
    }
}
