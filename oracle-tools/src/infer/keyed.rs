//! Whether a mapping holds one record, or maps ids to records.

use super::column::Value;
use foldhash::{HashMap, HashSet};
use oracle_core::schema::keys::RECORD_KEYS;
use oracle_syntax::names::fold;
use oracle_syntax::{Entry, Kind, Tree};

/// The entries that would be records, if `mapping` were keyed by id.
pub(super) fn entries<'a>(mapping: &'a Tree<'a>) -> Vec<&'a Entry<'a>> {
    oracle_core::read::keyed_entries(mapping)
}

pub(super) fn is_mapping(tree: &Tree) -> bool {
    matches!(tree.kind, Kind::Map(_))
}

/// Whether `tree` is a mapping of mappings, and nothing else.
pub(super) fn holds_only_mappings(tree: &Tree) -> bool {
    is_mapping(tree) && !entries(tree).is_empty() && entries(tree).iter().all(|entry| is_mapping(&entry.value))
}

/// Whether the keys of these mappings are ids: they seldom repeat, and their values are alike.
pub(super) fn are_keyed(mappings: &[Value]) -> bool {
    let all: Vec<_> = mappings.iter().flat_map(|mapping| entries(mapping.tree)).collect();
    let distinct: HashSet<_> = all.iter().map(|entry| &entry.key).collect();
    mappings.iter().all(|mapping| holds_only_mappings(mapping.tree))
        && distinct.len() * 4 > all.len() * 3
        && are_alike(&all)
}

/// Whether there are several values, of which at least half share a key or have one that only a record has.
pub(super) fn are_alike(entries: &[&Entry]) -> bool {
    let mut counts = HashMap::<String, usize>::default();
    for key in entries.iter().flat_map(|entry| keys_of(&entry.value)) {
        *counts.entry(key).or_default() += 1;
    }
    let suggests_record = |key: String| counts[&key] > 1 || RECORD_KEYS.contains(&key.as_str());
    let alike = entries.iter().filter(|entry| keys_of(&entry.value).any(suggests_record)).count();
    entries.len() > 1 && alike * 2 >= entries.len()
}

/// The keys of a mapping, folded.
pub(super) fn keys_of(tree: &Tree) -> impl Iterator<Item = String> {
    tree.entries().unwrap_or_default().iter().map(|entry| fold(&entry.key))
}
