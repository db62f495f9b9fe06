//! Inheritance for some of a table's records. Their ancestors are resolved with them, and not kept.

use super::definitions::Definitions;
use super::layers;
use crate::config::PREFABS;
use crate::diagnostic::Problems;
use crate::model::Model;
use crate::prefab;
use crate::resolve::{self, Key, Lineage, Record, duplicate};
use foldhash::{HashMap, HashMapExt};
use oracle_schema::model::TableId;
use std::borrow::Cow;

/// One key with all that it inherits, but with its operators and defaults still to be applied.
pub(super) struct Inherited {
    pub key: Key,
    /// None if nothing defines it, or its inheritance is too deep.
    pub record: Option<Record>,
    pub problems: Problems,
    /// False for an ancestor that was not asked for.
    pub is_wanted: bool,
}

/// Resolves `wanted` and their ancestors, parents first.
pub(super) fn inherit(model: &Model, definitions: &Definitions, table: TableId, wanted: &[Key]) -> Vec<Inherited> {
    let (mut keys, undefined): (Vec<_>, Vec<_>) = wanted.iter().partition(|key| !definitions.of(**key).is_empty());
    let mut positions = HashMap::with_capacity(keys.len());
    positions.extend(keys.iter().copied().zip(0usize..));
    let (wanted_count, mut next) = (keys.len(), 0);
    while let Some(&key) = keys.get(next) {
        for &parent in model.parents.from(key).iter().filter(|parent| !definitions.of(**parent).is_empty()) {
            positions.entry(parent).or_insert_with(|| {
                keys.push(parent);
                keys.len() - 1
            });
        }
        next += 1;
    }

    // Each key's highest layer has the key's position. Lower layers come after all of those.
    let (mut authored, mut lower, mut below) = (Vec::with_capacity(keys.len()), Vec::new(), Vec::new());
    for (position, key) in keys.iter().enumerate() {
        let (mut highest, mut under) = (None, None);
        for layer in layers::of(model, definitions, *key) {
            if let Some(previous) = highest.replace(layer) {
                lower.push((position, previous, under));
                under = Some(keys.len() + lower.len() - 1);
            }
        }
        authored.extend(highest);
        below.push(under);
    }
    // For each of those that follow, the position of its key, and the definition whose id it repeats if it does.
    let mut others = Vec::new();
    for (position, layer, under) in lower {
        authored.push(layer);
        below.push(under);
        others.push((position, None));
    }
    // A repeated id is resolved too, for its problems.
    for (position, key) in keys[..wanted_count].iter().enumerate() {
        for layer in definitions.layers(*key) {
            for repeat in &layer[1..] {
                authored.push(Cow::Borrowed(&repeat.authored));
                below.push((repeat.authored.layer > definitions.of(*key)[0].authored.layer).then_some(position));
                others.push((position, Some(&layer[0].authored)));
            }
        }
    }

    let authored: Vec<_> = authored.iter().map(Cow::as_ref).collect();
    let (catalog, mut problems) = (&*model.catalog, vec![Problems::new(); authored.len()]);
    let find = |name: &str| positions.get(&model.tables[table].key(name)?).copied();
    let lineage = Lineage::new(&authored, below, find, &mut problems);
    let mut records = match table {
        PREFABS => prefab::inherit(catalog, &authored, &lineage, &mut problems),
        _ => resolve::inherit(catalog, table, &authored, &lineage),
    };
    for ((other, own), (position, first)) in
        authored[keys.len()..].iter().zip(problems.split_off(keys.len())).zip(others)
    {
        // The variants of a repeated prefab repeat with it.
        if let Some(first) = first.filter(|first| other.owner.is_none() || other.owner != first.owner) {
            problems[position].push(duplicate(catalog.table_name(table), &other.id, &first.id));
        }
        problems[position].extend(own);
    }
    for (position, record) in records.iter_mut().filter(|(position, _)| *position < keys.len()) {
        layers::finish(model, definitions, keys[*position], record, &mut problems[*position]);
    }

    let mut problems: Vec<_> = problems.into_iter().map(Some).collect();
    let mut all = Vec::with_capacity(keys.len() + undefined.len());
    let mut add = |position: usize, record| {
        if let Some(problems) = problems.get_mut(position).and_then(Option::take) {
            all.push(Inherited { key: keys[position], record, problems, is_wanted: position < wanted_count });
        }
    };
    for (position, record) in records {
        add(position, Some(record));
    }
    for position in 0..wanted_count {
        add(position, None);
    }
    all.extend(undefined.into_iter().map(|key| Inherited { key, record: None, problems: Vec::new(), is_wanted: true }));
    all
}
