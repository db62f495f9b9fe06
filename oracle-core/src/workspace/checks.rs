//! References and rules. Each record keeps its own problems, and a rule on a whole table keeps its.

use super::definitions::Definitions;
use super::problems::ByRecord;
use crate::diagnostic::{Problem, Problems};
use crate::model::Model;
use crate::prefab;
use crate::resolve::{AssetUse, Key, Linked, Linker};
use crate::rules::{self, FieldSet, Rule};
use crate::value::{Fields, Value};
use foldhash::{HashMap, HashSet};
use oracle_schema::model::{MessageId, TableId};
use rayon::prelude::*;
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Checks {
    /// What linking found wrong with each record.
    pub links: ByRecord,
    /// What the rules on one record found.
    pub rules: ByRecord,
    /// What each rule on a whole table found, by its position among that table's.
    tables: BTreeMap<(TableId, usize), Problems>,
    /// The records with a name that leads nowhere.
    pub unresolved: HashSet<Key>,
    /// What linking found in the registry and in the schemas' defaults, with what the registry's rules found.
    pub schemas: Linked,
    /// Whether a default refers to a record. Any record may then do so, with no edge that says it.
    pub defaults_refer: bool,
}

fn rules_of(table: TableId) -> impl Iterator<Item = &'static Rule> {
    rules::EVERY_TABLE.iter().chain(prefab::rules::of(table))
}

impl Checks {
    /// Checks each of `keys` again, and returns the assets that it names. `placed` has what placing a map found.
    pub fn check_records(
        &mut self,
        model: &mut Model,
        definitions: &Definitions,
        keys: &[Key],
        mut placed: HashMap<Key, Linked>,
    ) -> Vec<(Key, Vec<AssetUse>)> {
        let results: Vec<_> = keys.par_iter().map(|key| check_record(model, definitions, *key)).collect();
        let (mut edges, mut assets) = (Vec::with_capacity(keys.len()), Vec::with_capacity(keys.len()));
        for (&key, (mut linked, found)) in keys.iter().zip(results) {
            if let Some(placements) = placed.remove(&key) {
                linked.append(placements);
            }
            for (table, name) in &linked.new_names {
                linked.names.push(model.tables[*table].intern(name));
            }
            if linked.has_unresolved {
                self.unresolved.insert(key);
            } else {
                self.unresolved.remove(&key);
            }
            self.links.set(key, linked.problems);
            self.rules.set(key, found);
            edges.push((key, linked.names));
            assets.push((key, linked.assets));
        }
        model.references.replace(edges);
        assets
    }

    /// Runs each rule on a whole table that reads one of its `changed` fields, or whose findings have moved.
    pub fn check_tables(&mut self, model: &Model, changed: &[FieldSet], changed_files: &HashSet<u32>) {
        let mut due = Vec::new();
        for table in model.catalog.table_ids() {
            for (position, rule) in rules_of(table).enumerate() {
                let Rule::Table { reads, check } = rule else { continue };
                let has_moved = |problems: &Problems| points_into(problems, changed_files);
                if changed[table.0].meets(reads) || self.tables.get(&(table, position)).is_some_and(has_moved) {
                    due.push((table, position, check));
                }
            }
        }
        let found = due.par_iter().with_max_len(1).map(|&(table, position, check)| {
            let mut problems = Vec::new();
            check(model, table, &mut problems);
            ((table, position), problems)
        });
        self.tables.extend(found.collect::<Vec<_>>());
    }

    /// Links the registry and the schemas' defaults, and runs the registry's rules.
    pub fn check_schemas(&mut self, model: &Model) {
        let catalog = &*model.catalog;
        let linker = Linker { catalog, tables: &model.tables };
        self.schemas = linker.check(catalog.builtin.registry, &model.registry, "registry", "");
        self.defaults_refer = false;
        for (id, message) in catalog.schema.messages.iter().enumerate() {
            let defaults = Value::Message(Fields::new(catalog.defaults(MessageId(id)).to_vec())).derived();
            let linked = linker.check(MessageId(id), &defaults, "defaults", &message.name);
            self.defaults_refer |= !linked.names.is_empty() || !linked.new_names.is_empty();
            self.schemas.append(linked);
        }
        prefab::rules::registry(model, &mut self.schemas.problems);
    }

    pub fn table_problems(&self) -> impl Iterator<Item = &Problem> {
        self.tables.values().flatten()
    }
}

fn check_record(model: &Model, definitions: &Definitions, key: Key) -> (Linked, Problems) {
    let (catalog, table) = (&*model.catalog, key.table());
    let linker = Linker { catalog, tables: &model.tables };
    let (message, name) = (catalog.tables[table.0].message, catalog.table_name(table));
    let mut linked = Linked::default();
    for authored in definitions.of(key).iter().map(|definition| &definition.authored) {
        for parent in &authored.parents {
            if model.tables[table].key(&parent.text).is_none_or(|parent| definitions.of(parent).is_empty()) {
                linker.missing_parent(table, parent, &mut linked);
            }
        }
        linked.append(linker.check(message, &authored.value, name, &authored.id.text));
    }
    let mut found = Vec::new();
    if let Some(record) = model.tables.record(key).filter(|record| !record.is_abstract) {
        for rule in rules_of(table) {
            rule.check_record(model, table, record, &mut found);
        }
    }
    (linked, found)
}

/// Whether any of the problems has a place in one of the files.
pub(super) fn points_into<'a>(problems: impl IntoIterator<Item = &'a Problem>, files: &HashSet<u32>) -> bool {
    problems.into_iter().any(|problem| {
        files.contains(&problem.span.file) || problem.related.iter().any(|(span, _)| files.contains(&span.file))
    })
}
