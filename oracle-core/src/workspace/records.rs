//! Resolving the records that a change can reach, and putting them into their tables.

use super::definitions::Definitions;
use super::inherit::{Inherited, inherit};
use super::problems::ByRecord;
use crate::config::{PREFABS, TAGS};
use crate::model::Model;
use crate::prefab::{self, Overrider, Routing};
use crate::resolve::{Key, Record, complete, duplicate, operators};
use foldhash::{HashMap, HashSet};
use oracle_schema::model::TableId;
use rayon::prelude::*;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Records {
    /// Each row that was made, by its prefab and its own key.
    made: HashMap<(Key, Key), Record>,
    /// The keys that have a definition but no record.
    pub too_deep: HashSet<Key>,
    pub problems: ByRecord,
}

/// A key whose record has changed.
pub(super) struct Replaced {
    pub key: Key,
    pub old: Option<Arc<Record>>,
    /// Whether it came or went, or references find it by other names.
    pub is_renamed: bool,
}

impl Records {
    /// Resolves `dirty` and all that they reach. Returns those keys, and the records that turned out different.
    pub fn resolve(
        &mut self,
        model: &mut Model,
        definitions: &Definitions,
        routing: &Routing,
        mut dirty: Vec<Key>,
    ) -> (Vec<Key>, Vec<Replaced>) {
        let mut edges = Vec::new();
        for &key in &dirty {
            let parents = definitions.of(key).iter().flat_map(|definition| &definition.authored.parents);
            edges.push((key, parents.map(|parent| model.tables[key.table()].intern(&parent.text)).collect()));
        }
        model.parents.replace(edges);
        // Any tag can make itself incompatible with any other.
        if dirty.iter().any(|key| key.table() == TAGS) {
            dirty.extend(definitions.in_table(TAGS));
        }
        let mut keys = model.reach(dirty);

        let mut resolved = inherit(model, definitions, PREFABS, of_table(&keys, PREFABS));
        keys.extend(self.override_rows(model, definitions, &mut resolved));
        keys.sort();
        keys.dedup();
        let others = (1..model.catalog.tables.len()).into_par_iter().map(TableId);
        let others: Vec<_> = others.map(|table| inherit(model, definitions, table, of_table(&keys, table))).collect();

        let (mut replaced, memo) = (Vec::new(), complete::Memo::default());
        for (table, mut batch) in model.catalog.table_ids().zip([resolved].into_iter().chain(others)) {
            batch.retain(|one| one.is_wanted);
            for one in &mut batch {
                self.note_depth_and_add_made(model, definitions, one);
            }
            batch.par_iter_mut().for_each(|Inherited { record, problems, .. }| {
                let Some(record) = record else { return };
                operators::finish_record(&model.catalog, table, record, problems);
                if !record.is_abstract {
                    complete::record(&model.catalog, table, record, &memo);
                    prefab::derive(model, routing, table, record, problems);
                }
            });
            if table == TAGS {
                prefab::mirror_incompatibility(batch.iter_mut().filter_map(|one| one.record.as_mut()).collect());
            }
            for one in batch {
                replaced.extend(self.store(model, one));
            }
        }
        (keys, replaced)
    }

    /// Applies the `dataOverrides` of `prefabs`, and returns the keys of the rows that the wanted ones make.
    fn override_rows(&mut self, model: &mut Model, definitions: &Definitions, prefabs: &mut [Inherited]) -> Vec<Key> {
        let mut overrides = Vec::new();
        for one in prefabs.iter() {
            let links = one.record.iter().flat_map(prefab::overridden_links);
            overrides.push((one.key, links.map(|(table, id)| model.tables[table].intern(id)).collect::<Vec<_>>()));
        }
        let mut linked: Vec<_> = overrides.iter().flat_map(|(_, rows)| rows).copied().collect();
        linked.sort_unstable();
        linked.dedup();
        model.overrides.replace(overrides);
        let mut rows = HashMap::default();
        for of_table in linked.chunk_by(|a, b| a.table() == b.table()) {
            let inherited = inherit(model, definitions, of_table[0].table(), of_table);
            rows.extend(inherited.into_iter().filter_map(|one| Some((one.key, one.record?))));
        }

        let (catalog, mut makes) = (model.catalog.clone(), Vec::new());
        let mut overrider = Overrider::new(&catalog);
        for one in prefabs {
            let row = |table, id: &str| rows.get(&model.tables[table].key(id)?).filter(|row| !row.is_abstract);
            let made = one.record.as_mut().map(|record| overrider.apply(record, row, &mut one.problems));
            if !one.is_wanted {
                continue;
            }
            for old in model.makes.from(one.key) {
                self.made.remove(&(one.key, *old));
            }
            let mut keys = Vec::new();
            for (table, record) in made.unwrap_or_default() {
                let key = model.tables[table].intern(&record.id.text);
                self.made.insert((one.key, key), record);
                keys.push(key);
            }
            makes.push((one.key, keys));
        }
        let keys = makes.iter().flat_map(|(_, rows)| rows).copied().collect();
        model.makes.replace(makes);
        keys
    }

    /// Notes whether the key is too deep to resolve. If nothing defines it, it gets the row that was made for it.
    fn note_depth_and_add_made(&mut self, model: &Model, definitions: &Definitions, one: &mut Inherited) {
        if one.record.is_none() && !definitions.of(one.key).is_empty() {
            self.too_deep.insert(one.key);
        } else {
            self.too_deep.remove(&one.key);
        }
        let mut made: Vec<_> = model.makes.to(one.key).iter().map(|prefab| &self.made[&(*prefab, one.key)]).collect();
        made.sort_by_key(|row| &row.parents[0].text);
        for row in made {
            match &one.record {
                Some(first) => {
                    one.problems.push(duplicate(model.catalog.table_name(one.key.table()), &row.id, &first.id))
                }
                None => one.record = Some(row.clone()),
            }
        }
    }

    fn store(&mut self, model: &mut Model, Inherited { key, mut record, problems, .. }: Inherited) -> Option<Replaced> {
        self.problems.set(key, problems);
        let table = &mut model.tables[key.table()];
        let is_renamed = match (table.record(key), &mut record) {
            (None, None) => return None,
            (Some(old), Some(new)) => {
                if key.table() == PREFABS {
                    prefab::families::keep(old, new);
                }
                if old.is_identical(new) {
                    return None;
                }
                !table.has_same_names(old, new)
            }
            _ => true,
        };
        Some(Replaced { key, old: std::mem::replace(table.slot(key), record.map(Arc::new)), is_renamed })
    }
}

/// The part of sorted keys that is of one table.
pub(super) fn of_table(keys: &[Key], table: TableId) -> &[Key] {
    &keys[keys.partition_point(|key| key.table() < table)..keys.partition_point(|key| key.table() <= table)]
}
