//! Likely references: keys whose values name records.

use super::naming::{ends_in, singular};
use super::scalar;
use foldhash::HashSet;
use oracle_core::model::Model;
use oracle_syntax::names::fold;

/// A table that may be referred to.
pub(super) struct Target<'a> {
    pub table: &'a str,
    pub ids: HashSet<&'a str>,
    keys: HashSet<i128>,
    /// Few numbers in their range are keys, so a match is no accident.
    has_sparse_keys: bool,
}

pub(super) struct Link {
    pub tables: Vec<String>,
    /// The values that name no record. With any, the reference is only proposed.
    pub dangling: Vec<String>,
}

impl<'a> Target<'a> {
    pub fn new(table: &'a str, ids: HashSet<&'a str>, keys: HashSet<i128>) -> Self {
        let range = keys.iter().max().zip(keys.iter().min()).map_or(0, |(most, least)| most - least);
        // One gap does not make keys sparse that otherwise follow each other.
        let in_runs = keys.iter().filter(|key| keys.contains(&(**key + 1))).count();
        Self { table, ids, has_sparse_keys: range > 2 * keys.len() as i128 && in_runs * 2 <= keys.len(), keys }
    }

    pub fn all_in(model: &'a Model) -> Vec<Self> {
        let targets = model.catalog.table_ids().map(|table| {
            let (records, key) = (model.tables[table].records(), model.catalog.tables[table.0].key_field);
            let ids = records.clone().filter(|record| !record.is_derived).map(|record| &*record.id.text);
            let keys = records.clone().filter_map(|record| record.value.int_of(key?));
            Self::new(model.catalog.table_name(table), ids.collect(), keys.collect())
        });
        targets.collect()
    }

    fn is_named_in(&self, key: &str) -> bool {
        fold(key).contains(&fold(&singular(self.table.trim_end_matches(|last: char| last.is_ascii_digit()))))
    }
}

/// Finds the tables whose ids these texts are likely to be.
pub(super) fn by_id(key: &str, texts: &[&str], targets: &[&Target]) -> Option<Link> {
    let texts = distinct(texts.iter().copied().filter(|text| !text.is_empty()));
    // Small numbers match by chance, so the key's name must agree.
    if texts.iter().all(|text| scalar::integer(text).is_some()) && !ends_in(key, "id ids key keys") {
        return None;
    }
    let (mut tables, mut dangling) = (Vec::<&Target>::new(), texts.clone());
    loop {
        let matches = |target: &Target| dangling.iter().filter(|text| target.ids.contains(*text)).count();
        // On a tie, the first target wins.
        let best = targets.iter().rev().max_by_key(|target| (matches(target), target.is_named_in(key)));
        let Some(best) = best.filter(|best| matches(best) > 0) else { break };
        dangling.retain(|text| !best.ids.contains(text));
        tables.push(best);
    }
    let is_named = tables.first()?.is_named_in(key) || ends_in(key, "ref refs id ids parent next prev");
    likely(&tables, texts.len(), dangling, if is_named { 1 } else { 2 })
}

/// Finds the table whose keys these numbers are likely to be. Small numbers match by chance, so the
/// field's name must suggest a reference too.
pub(super) fn by_key(key: &str, texts: &[&str], targets: &[&Target]) -> Option<Link> {
    let texts = distinct(texts.iter().copied().filter(|_| ends_in(key, "id ids key keys")));
    let links =
        targets.iter().filter(|target| target.is_named_in(key) || target.has_sparse_keys).filter_map(|target| {
            let is_key = |text: &&str| scalar::integer(text).is_some_and(|key| target.keys.contains(&key));
            let dangling = texts.iter().copied().filter(|text| !is_key(text)).collect();
            likely(&[target], texts.len(), dangling, if target.is_named_in(key) { 1 } else { 8 })
        });
    links.min_by_key(|link| link.dangling.len())
}

fn likely(tables: &[&Target], count: usize, dangling: Vec<&str>, fewest: usize) -> Option<Link> {
    let found = count - dangling.len();
    (found >= fewest && found >= dangling.len() * 2).then(|| Link {
        tables: tables.iter().map(|target| target.table.to_owned()).collect(),
        dangling: dangling.into_iter().map(str::to_owned).collect(),
    })
}

fn distinct<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let (mut seen, mut distinct) = (HashSet::default(), Vec::new());
    for text in texts {
        if seen.insert(text) {
            distinct.push(text);
        }
    }
    distinct
}
