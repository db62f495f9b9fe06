//! What differs between two exports, and which of it breaks saves.

use super::snapshot::{Snapshot, Table};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

pub const KINDS: [&str; 4] = [ADDED, REMOVED, RENAMED, CHANGED];
const ADDED: &str = "added";
const REMOVED: &str = "removed";
const RENAMED: &str = "renamed";
const CHANGED: &str = "changed";

#[derive(Default)]
pub struct Difference<'a> {
    pub changes: Vec<Change<'a>>,
    pub breaks: Vec<Break<'a>>,
}

pub struct Change<'a> {
    pub kind: &'static str,
    pub table: &'a str,
    /// None for the registry.
    pub id: Option<&'a str>,
    pub old_id: Option<&'a str>,
    pub fields: Vec<FieldChange<'a>>,
}

pub struct FieldChange<'a> {
    pub path: String,
    pub old: Option<&'a Value>,
    pub new: Option<&'a Value>,
}

/// An id, an alias or a key that no longer finds the record that it found.
pub struct Break<'a> {
    pub table: &'a str,
    pub name: &'a str,
    pub message: String,
}

pub fn compare<'a>(old: &'a Snapshot, new: &'a Snapshot) -> Difference<'a> {
    static ABSENT: LazyLock<Table> = LazyLock::new(Table::default);
    let mut difference = Difference::default();
    for name in old.tables.keys().chain(new.tables.keys()).collect::<BTreeSet<_>>() {
        let [old, new] = [old, new].map(|snapshot| snapshot.tables.get(name).unwrap_or(&ABSENT));
        let successors = successors(old, new);
        difference.changes.extend(changes(name, old, new, &successors));
        for (lost, message) in breaks(old, new, &successors) {
            difference.breaks.push(Break { table: name, name: lost, message });
        }
    }
    let fields = fields(&old.registry, &new.registry);
    if !fields.is_empty() {
        difference.changes.push(Change { kind: CHANGED, table: "registry", id: None, old_id: None, fields });
    }
    difference
}

/// Maps the id of each old record that still exists to its new id. Records are matched by id or
/// alias, and failing that by key.
fn successors<'a>(old: &'a Table, new: &'a Table) -> BTreeMap<&'a str, &'a str> {
    let by_key = old.keys.iter().filter_map(|(key, id)| Some((id.as_str(), new.keys.get(key)?.as_str())));
    let by_name = old.records.keys().filter_map(|id| Some((id.as_str(), new.find(id)?)));
    let named: BTreeSet<_> = by_name.clone().map(|(_, successor)| successor).collect();
    by_key.filter(|(_, successor)| !named.contains(successor)).chain(by_name).collect()
}

fn changes<'a>(
    table: &'a str,
    old: &'a Table,
    new: &'a Table,
    successors: &BTreeMap<&str, &'a str>,
) -> Vec<Change<'a>> {
    let change = |kind, id: &'a str, old_id, fields| Change { kind, table, id: Some(id), old_id, fields };
    let continued: BTreeSet<_> = successors.values().collect();
    let added = new.records.keys().filter(|id| !continued.contains(&id.as_str()));
    let of_old = old.records.iter().filter_map(|(id, record)| {
        match successors.get(id.as_str()).and_then(|successor| new.records.get_key_value(*successor)) {
            None => Some(change(REMOVED, id, None, Vec::new())),
            Some((new_id, now)) if new_id != id => {
                Some(change(RENAMED, new_id, Some(id.as_str()), fields(record, now)))
            }
            Some((_, now)) => Some(change(CHANGED, id, None, fields(record, now))).filter(|one| !one.fields.is_empty()),
        }
    });
    let mut changes: Vec<_> = added.map(|id| change(ADDED, id, None, Vec::new())).chain(of_old).collect();
    changes.sort_by_key(|change| change.id);
    changes
}

fn breaks<'a>(
    old: &'a Table,
    new: &'a Table,
    successors: &BTreeMap<&str, &str>,
) -> impl Iterator<Item = (&'a str, String)> {
    let ids = old.records.keys().map(|id| ("id", id, id, new.find(id)));
    let aliases = old.aliases.iter().map(|(alias, id)| ("alias", alias, id, new.find(alias)));
    let keys = old.keys.iter().map(|(key, id)| ("key", key, id, new.keys.get(key).map(String::as_str)));
    ids.chain(aliases).chain(keys).filter_map(|(what, name, id, found)| {
        let successor = successors.get(id.as_str()).copied();
        let message = match (found, successor) {
            (Some(found), _) if Some(found) == successor => return None,
            (Some(found), _) => format!("the {what} `{name}` was that of `{id}`, and is now that of `{found}`"),
            (None, _) if what == "key" => format!("the key `{name}`, of `{id}`, is gone"),
            (None, Some(successor)) => format!("the {what} `{name}` is gone; add it to the `aliases` of `{successor}`"),
            (None, None) => {
                format!("the {what} `{name}` is gone; add it to the `aliases` of the record that replaces it")
            }
        };
        Some((name.as_str(), message))
    })
}

fn fields<'a>(old: &'a Value, new: &'a Value) -> Vec<FieldChange<'a>> {
    let mut found = Vec::new();
    walk("", Some(old), Some(new), &mut found);
    found
}

/// Collects the differences below `path`. A list of scalars, such as tags, is reported whole. Other
/// lists are compared by position.
fn walk<'a>(path: &str, old: Option<&'a Value>, new: Option<&'a Value>, found: &mut Vec<FieldChange<'a>>) {
    match (old, new) {
        _ if old.zip(new).is_some_and(|(old, new)| is_same(old, new)) => {}
        (Some(Value::Object(old)), Some(Value::Object(new))) => {
            for key in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
                walk(
                    &format!("{path}{}{key}", if path.is_empty() { "" } else { "." }),
                    old.get(key),
                    new.get(key),
                    found,
                );
            }
        }
        (Some(Value::Array(old)), Some(Value::Array(new))) if old.iter().chain(new).any(Value::is_object) => {
            for at in 0..old.len().max(new.len()) {
                walk(&format!("{path}[{at}]"), old.get(at), new.get(at), found);
            }
        }
        _ => found.push(FieldChange { path: path.to_owned(), old, new }),
    }
}

/// Whether two values are equal. `1` equals `1.0`, since a tool that reformats JSON may write
/// either.
fn is_same(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Number(old), Value::Number(new)) => old.as_f64() == new.as_f64(),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_same(old, new))
        }
        _ => old == new,
    }
}
