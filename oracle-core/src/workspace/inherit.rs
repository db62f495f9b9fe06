//! Inheritance for some of a table's records. Their ancestors are resolved with them, and not kept.

use super::definitions::Definitions;
use crate::config::PREFABS;
use crate::diagnostic::Problems;
use crate::model::Model;
use crate::prefab;
use crate::resolve::{self, Key, Lineage, Record, duplicate};
use foldhash::{HashMap, HashMapExt};
use oracle_schema::model::TableId;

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

    // A repeated id is resolved too, for its problems. Each comes last, with the position of the first.
    let mut authored: Vec<_> = keys.iter().map(|key| &definitions.of(*key)[0].authored).collect();
    let mut firsts = Vec::new();
    for (position, key) in keys[..wanted_count].iter().enumerate() {
        for repeat in &definitions.of(*key)[1..] {
            authored.push(&repeat.authored);
            firsts.push(position);
        }
    }
    let (catalog, mut problems) = (&*model.catalog, vec![Problems::new(); authored.len()]);
    let find = |name: &str| positions.get(&model.tables[table].key(name)?).copied();
    let lineage = Lineage::new(&authored, find, &mut problems);
    let records = match table {
        PREFABS => prefab::inherit(catalog, &authored, &lineage, &mut problems),
        _ => resolve::inherit(catalog, table, &authored, &lineage),
    };
    for ((repeat, own), first) in authored[keys.len()..].iter().zip(problems.split_off(keys.len())).zip(firsts) {
        // The variants of a repeated prefab repeat with it.
        if repeat.owner.is_none() || repeat.owner != authored[first].owner {
            problems[first].push(duplicate(catalog.table_name(table), &repeat.id, &authored[first].id));
        }
        problems[first].extend(own);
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
