//! Authored records to tables: inheritance, indexes, references and defaults.

pub mod complete;
mod index;
pub mod lineage;
mod link;
mod merge;
pub mod operators;

pub use index::{Table, Tables};
pub use lineage::Lineage;
pub use link::{AssetUse, Linked, Linker};
pub use merge::{merge, merge_field, same};
pub use operators::finish_operators;

use crate::diagnostic::{Problem, Problems};
use crate::read::{Authored, Name};
use crate::schema::Catalog;
use crate::value::Node;
use foldhash::{HashMap, HashSet};
use oracle_schema::model::{TableId, Type};
use std::sync::Arc;

/// A record with all that it inherits.
#[derive(Clone)]
pub struct Record {
    pub id: Name,
    pub aliases: Vec<Name>,
    pub parents: Vec<Name>,
    pub owner: Option<Arc<str>>,
    pub is_abstract: bool,
    pub is_keyed: bool,
    /// Its ancestry has an error, so what it lacks says nothing.
    pub is_broken: bool,
    /// Made by a prefab's `dataOverrides`.
    pub is_derived: bool,
    pub value: Node,
    /// What the record's own page says, before inheritance.
    pub written: Node,
}

impl Record {
    pub fn new(authored: &Authored, is_broken: bool, value: Node) -> Self {
        let Authored { id, aliases, parents, owner, is_abstract, is_keyed, value: written, .. } = authored.clone();
        Self { id, aliases, parents, owner, is_abstract, is_keyed, is_broken, is_derived: false, value, written }
    }
}

/// Inheritance for every table but the prefabs, which have more rules.
pub fn inherit(catalog: &Catalog, table: TableId, authored: &[Authored], lineage: &Lineage) -> Vec<Record> {
    let described = &catalog.tables[table.0];
    let (ty, fields) = (Type::Message(described.message), &catalog.schema[described.message].fields);
    let is_inherited =
        |field: usize| fields[field].inherited && ![described.id_field, described.key_field].contains(&Some(field));
    let values = lineage.fold(|inherited: Option<Node>, step| {
        let own = &authored[step.record].value;
        let Some(mut value) = inherited else { return own.clone() };
        value.fields_mut().retain(|field, _| is_inherited(field));
        merge(catalog, &ty, &mut value, own);
        value
    });
    values.map(|(record, value)| Record::new(&authored[record], lineage.is_broken(record), value)).collect()
}

/// Runs `check` on each record. A finding at a record's id that a parent has too is the parent's alone.
pub fn check_each(name: &str, table: &Table, mut check: impl FnMut(&Record, &mut Problems), problems: &mut Problems) {
    let findings = table.records.iter().map(|record| {
        let mut found = Vec::new();
        check(record, &mut found);
        found
    });
    keep_own(name, table, &findings.collect::<Vec<_>>(), problems);
}

/// `findings` has an entry for each of the table's records.
pub fn keep_own(name: &str, table: &Table, findings: &[Problems], problems: &mut Problems) {
    let mut own = Vec::new();
    for (record, found) in table.records.iter().zip(findings).filter(|(_, found)| !found.is_empty()) {
        let parents = record.parents.iter().filter_map(|parent| table.position(&parent.text));
        let mut of_parents = HashMap::<_, HashSet<_>>::default();
        for other in parents.flat_map(|parent| &findings[parent]) {
            of_parents.entry((other.code, &other.message)).or_default().insert(other.span);
        }
        let is_parents = |problem: &&Problem| {
            let places = of_parents.get(&(problem.code, &problem.message));
            places.is_some_and(|places| problem.span == record.id.span || places.contains(&problem.span))
        };
        own.extend(
            found
                .iter()
                .filter(|problem| !is_parents(problem))
                .map(|problem| problem.clone().in_record(name, &record.id.text)),
        );
    }
    problems.append(&mut own);
}
