//! The ids that a rename changes: the record's own, and those that are made from it.

use crate::mentions::{self, Mention, Mentions};
use crate::outline::Holder;
use oracle_core::check::number;
use oracle_core::config::PREFABS;
use oracle_core::model::Model;
use oracle_core::read::variant_id;
use oracle_schema::model::TableId;
use oracle_syntax::names::same_name;
use std::collections::BTreeMap;
use std::sync::Arc;

/// For each table, the new id of each old one.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Ids(BTreeMap<TableId, BTreeMap<String, String>>);

impl Ids {
    /// With the variants that are named after the record, and the records whose ids hold a reference to it.
    pub fn following(models: &[Arc<Model>], table: TableId, old: &str, new: &str) -> Self {
        let mut ids = Self::default();
        ids.0.entry(table).or_default().insert(old.to_owned(), new.to_owned());
        loop {
            let known = ids.clone();
            for model in models {
                mentions::search(model, &known.words(), &mut Followers { model, known: &known, found: &mut ids });
            }
            if ids == known {
                return ids;
            }
        }
    }

    pub fn all(&self) -> impl Iterator<Item = (TableId, &str, &str)> {
        self.0.iter().flat_map(|(table, ids)| ids.iter().map(|(old, new)| (*table, old.as_str(), new.as_str())))
    }

    /// Every text that has an old id in it has one of these.
    pub fn words<'a>(&'a self) -> Vec<&'a str> {
        // A variant's file has only its owner's id, which shares this much with its own.
        let stem = |(table, old, _): (TableId, &'a str, _)| {
            old.rsplit_once("_v").filter(|_| table == PREFABS).map_or(old, |(stem, _)| stem)
        };
        shortest(self.all().map(stem))
    }

    /// The same for the new ids.
    pub fn new_words(&self) -> Vec<&str> {
        shortest(self.all().map(|(.., new)| new))
    }

    pub fn has_old(&self, name: &str) -> bool {
        self.0.values().any(|ids| ids.contains_key(name))
    }

    pub fn get(&self, table: TableId, old: &str) -> Option<&str> {
        self.0.get(&table)?.get(old).map(String::as_str)
    }

    /// As [`get`](Self::get), and for a row that `dataOverrides` makes, which is named `row@prefab`.
    pub fn with_made_rows(&self, model: &Model, table: TableId, old: &str) -> Option<String> {
        if let Some(new) = self.get(table, old) {
            return Some(new.to_owned());
        }
        let (row, prefab) =
            old.split_once('@').filter(|_| model.tables[table].get(old).is_some_and(|one| one.is_derived))?;
        let new = format!("{}@{}", self.get(table, row).unwrap_or(row), self.get(PREFABS, prefab).unwrap_or(prefab));
        (new != old).then_some(new)
    }

    /// What a mention is to say, if that changes.
    pub fn for_mention(&self, model: &Model, mention: &Mention) -> Option<String> {
        self.for_reference(model, mention).or_else(|| Some(self.get(mention.declared()?, mention.name)?.to_owned()))
    }

    fn for_reference(&self, model: &Model, mention: &Mention) -> Option<String> {
        model.catalog.table_ids().find_map(|table| {
            self.with_made_rows(model, table, mention.name).filter(|_| mention.is_id_in(model, table))
        })
    }
}

/// The words that hold none of the shorter ones.
fn shortest<'a>(words: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let (mut words, mut kept) = (Vec::from_iter(words), Vec::<&str>::new());
    words.sort_by_key(|word| word.len());
    for word in words {
        if !kept.iter().any(|shorter| word.contains(shorter)) {
            kept.push(word);
        }
    }
    kept
}

/// Finds the records whose ids change because a known one does.
struct Followers<'a> {
    model: &'a Model,
    known: &'a Ids,
    found: &'a mut Ids,
}

impl Followers<'_> {
    fn add(&mut self, holder: &Holder, new: String) {
        if let Some(old) = holder.id.as_ref().filter(|old| *old.text != new) {
            self.found.0.entry(holder.table).or_default().insert(old.text.to_string(), new);
        }
    }
}

impl Mentions for Followers<'_> {
    fn record(&mut self, holder: &Holder) {
        let Some(owner) = holder.owner.as_ref().and_then(|owner| self.known.get(PREFABS, &owner.text)) else { return };
        let number = holder.tree.get("variantId").filter(|_| holder.is_named_by_number());
        if let Some(number) = number.and_then(|number| number::whole(number.text()?).ok()) {
            self.add(holder, variant_id(owner, number));
        }
    }

    fn mention(&mut self, mention: Mention) {
        let Some(holder) = mention.id_of.filter(|_| self.known.for_reference(self.model, &mention).is_some()) else {
            return;
        };
        let (catalog, table) = (&*self.model.catalog, holder.table);
        let (message, parts) = (catalog.tables[table.0].message, &catalog.config.tables[table.0].id_parts);
        let keys: Vec<_> = match parts.is_empty() {
            true => vec![&catalog.tables[table.0].id_keys[0]],
            false => parts.iter().map(|part| &part.value).collect(),
        };
        // Two parts may name the same record.
        let renamed = keys.into_iter().map(|key| {
            let name = holder.tree.get(key)?.text()?.trim();
            let field = catalog.schema[message].fields.iter().find(|field| same_name(&field.name, key));
            let role = field.and_then(|field| field.ty.reference()).map(mentions::Role::Reference);
            let new = role.and_then(|role| self.known.for_reference(self.model, &Mention { name, role, ..mention }));
            Some(new.unwrap_or_else(|| name.to_owned()))
        });
        if let Some(parts) = renamed.collect::<Option<Vec<_>>>() {
            self.add(holder, parts.join("-"));
        }
    }
}
