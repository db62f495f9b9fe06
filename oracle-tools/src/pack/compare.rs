//! Finds the units of one table that differ between two versions, whose schemas may differ too.

use super::released;
use foldhash::{HashMap, HashSet};
use oracle_core::Model;
use oracle_core::diagnostic::quoted;
use oracle_core::pack::Entry;
use oracle_core::pack::portable::{EncodedRecord, Encoder, Part, Units};
use oracle_core::schema::builtin::prefab;
use oracle_core::value::Node;
use oracle_schema::format::Fingerprint;
use oracle_schema::model::{Field, MessageId, TableId};
use rayon::prelude::*;

pub(super) struct Changed<'a> {
    pub record: EncodedRecord<'a>,
    /// A hash of the change that does not depend on the order of fields or values.
    pub digest: u64,
    /// The top-level fields that it sets.
    pub fields: Vec<usize>,
}

pub(super) struct Comparison<'a> {
    old: &'a Model,
    new: &'a Model,
    group: Option<&'a str>,
    name: &'a str,
    old_entries: Vec<Entry<'a>>,
    /// Each record of the new version, with its position among `old_entries`.
    pairs: Vec<(Entry<'a>, Option<usize>)>,
}

/// The records of a table, or for None the registry.
fn entries<'a>(model: &'a Model, table: Option<TableId>, group: Option<&str>) -> Vec<Entry<'a>> {
    match table {
        Some(table) => model.tables[table].records().map(|record| Entry::of(model, table, record, group)).collect(),
        None => vec![Entry::of_registry(model)],
    }
}

fn names<'a>(entry: &Entry<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    [entry.id].into_iter().chain(entry.aliases.iter().map(|alias| &*alias.text))
}

impl<'a> Comparison<'a> {
    pub fn new(old: &'a Model, new: &'a Model, table: Option<TableId>, group: Option<&'a str>) -> Self {
        let name = table.map_or("registry", |table| new.catalog.table_name(table));
        let old_table = table.map_or(Some(None), |_| old.catalog.config.table(name).map(Some));
        let (old_entries, new_entries) =
            (old_table.map(|table| entries(old, table, group)).unwrap_or_default(), entries(new, table, group));
        let mut unclaimed: HashMap<_, _> =
            old_entries.iter().enumerate().map(|(position, entry)| (entry.id, position)).collect();
        let mut pairs: Vec<_> = new_entries
            .into_iter()
            .map(|entry| (unclaimed.remove(entry.id), entry))
            .map(|(old, new)| (new, old))
            .collect();
        let is_single = table.is_some_and(|table| new.catalog.config.tables[table.0].single);
        // A record that has another id now has the old one as an alias.
        for (entry, old) in pairs.iter_mut().filter(|(_, old)| old.is_none()) {
            let only = unclaimed.keys().copied().find(|id| is_single && !id.contains('@') && !entry.id.contains('@'));
            *old = names(entry).chain(only).find_map(|name| unclaimed.remove(name));
        }
        Self { old, new, group, name, old_entries, pairs }
    }

    /// The old records that have no new version. A game keeps them, so it is an error if another has taken a name or a key.
    pub fn removed(&self) -> Result<Vec<&'a str>, String> {
        let kept: HashSet<_> = self.pairs.iter().filter_map(|(_, old)| *old).collect();
        let numbered = || self.old_entries.iter().enumerate();
        let by_name: HashMap<_, _> =
            numbered().flat_map(|(position, entry)| names(entry).map(move |name| (name, position))).collect();
        let gone = || numbered().filter(|(position, _)| !kept.contains(position));
        let by_key: HashMap<_, _> = gone().filter_map(|(position, entry)| Some((entry.key?, position))).collect();
        for (entry, old) in &self.pairs {
            let of_name = names(entry).filter_map(|name| {
                Some((format!("the name {}", quoted(name)), *by_name.get(name).filter(|at| Some(**at) != *old)?))
            });
            let of_key = entry.key.and_then(|key| Some((format!("the key {key}"), *by_key.get(&key)?)));
            if let Some((what, other)) = of_name.chain(of_key).next() {
                let (table, id, other) = (self.name, entry.id, self.old_entries[other].id);
                return Err(format!(
                    "`{table}/{id}` has {what}, which `{other}` has in the released game, and a pack cannot take it away"
                ));
            }
        }
        let (gone, staying): (Vec<_>, Vec<_>) =
            (gone().map(|(_, entry)| entry).collect(), self.pairs.iter().map(|(entry, _)| entry).collect());
        released::check_unique(self.old, self.new, self.name, &gone, &staying)?;
        Ok(gone.iter().map(|entry| entry.id).collect())
    }

    pub fn changes(&self) -> Vec<Changed<'a>> {
        let Some((first, _)) = self.pairs.first() else { return Vec::new() };
        let units = Units::of(&self.new.catalog, self.group, first.message);
        let mut changes: Vec<_> = self
            .pairs
            .par_iter()
            .filter_map(|(entry, old)| self.change(&units, entry, old.map(|at| &self.old_entries[at])))
            .collect();

        // A prefab that is gone stays in the game, but must let go of a pool key that another has now.
        let kept: HashSet<_> = self.pairs.iter().filter_map(|(_, old)| *old).collect();
        let taken: HashSet<_> = self.pairs.iter().filter_map(|(entry, _)| entry.pool_key).collect();
        for (_, old) in self.old_entries.iter().enumerate().filter(|(at, _)| !kept.contains(at)) {
            if old.pool_key.is_some_and(|key| taken.contains(&key)) {
                let record = EncodedRecord {
                    id: old.id,
                    aliases: Vec::new(),
                    is_whole: false,
                    owns_pool_key: Some(false),
                    units: Vec::new(),
                };
                changes.push(Changed { record, digest: Fingerprint::of(old.id).finish(), fields: Vec::new() });
            }
        }
        changes
    }

    fn change(&self, units: &Units, entry: &Entry<'a>, old: Option<&Entry<'a>>) -> Option<Changed<'a>> {
        let encoder = Encoder::new(self.new, self.group);
        let (mut digest, mut changed) = (Fingerprint::of(entry.id), Vec::new());
        for part in units.parts(&self.new.catalog) {
            let values = self.values(part, entry, old);
            if values.iter().any(|(_, old, new)| old != new) {
                for (field, _, value) in &values {
                    digest = digest.text(&field.name).bytes(value.as_deref().unwrap_or_default());
                }
                changed.push(part);
            }
        }
        let fields = changed
            .iter()
            .flat_map(|part| if let Part::Fields(fields) = *part { fields } else { &[] })
            .copied()
            .collect();
        let Some(old) = old else {
            return Some(Changed {
                fields,
                record: encoder.whole(entry, units),
                digest: names(entry).fold(digest, Fingerprint::text).finish(),
            });
        };
        let aliases: Vec<_> = names(entry).filter(|name| names(old).all(|known| known != *name)).collect();
        let owns_pool_key = Some(entry.pool_key.is_some()).filter(|owns| *owns != old.pool_key.is_some());
        if changed.is_empty() && aliases.is_empty() && owns_pool_key.is_none() {
            return None;
        }
        let digest = aliases.iter().copied().fold(digest, Fingerprint::text).finish();
        let units = changed.into_iter().map(|part| encoder.unit(entry, part)).collect();
        Some(Changed {
            record: EncodedRecord { id: old.id, aliases, is_whole: false, owns_pool_key, units },
            digest,
            fields,
        })
    }

    /// Each field of a unit, with its old and its new value in the form that is compared.
    fn values(&self, part: Part, new: &Entry, old: Option<&Entry>) -> Vec<Values<'a>> {
        match part {
            Part::Fields(fields) => fields
                .iter()
                .map(|field| {
                    self.field((new.message, Some(new.value)), old.map(|old| (old.message, old.value)), *field)
                })
                .collect(),
            Part::Component(component) => {
                let old =
                    old.and_then(|old| Some((self.old.catalog.builtin.components, old.value.get(prefab::COMPONENTS)?)));
                vec![self.field(
                    (self.new.catalog.builtin.components, new.value.get(prefab::COMPONENTS)),
                    old,
                    component,
                )]
            }
        }
    }

    fn field(
        &self,
        (message, node): (MessageId, Option<&Node>),
        old: Option<(MessageId, &Node)>,
        position: usize,
    ) -> Values<'a> {
        let field = &self.new.catalog.schema[message].fields[position];
        let old = old.and_then(|(message, node)| {
            let position = released::position(&self.old.catalog.schema[message], field, position)?;
            Encoder::for_comparing(self.old, self.group).with_ids_of(self.new).field(message, node, position)
        });
        (field, old, node.and_then(|node| Encoder::for_comparing(self.new, self.group).field(message, node, position)))
    }
}

type Values<'a> = (&'a Field, Option<Vec<u8>>, Option<Vec<u8>>);
