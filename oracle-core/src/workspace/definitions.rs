//! What the files say of each key, before anything is inherited.

use super::problems::ByRecord;
use super::rows::Rows;
use crate::diagnostic::Problem;
use crate::model::Model;
use crate::read::{Authored, Found};
use crate::resolve::{ByKey, Key};
use foldhash::HashMap;
use oracle_schema::model::TableId;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Definitions {
    /// They are in the order of their layers and files. Of several in one layer the first counts, and the others repeat its id.
    by_key: ByKey<Vec<Definition>>,
    /// The keys that each file defines, sorted.
    by_file: HashMap<u32, Vec<Key>>,
    /// The drafts and the problems of the files that have any, by their path.
    rest: BTreeMap<String, Found>,
    has_new_drafts: bool,
    /// Whether the incomplete tables may have changed since this was last cleared.
    pub has_new_problems: bool,
    pub rows: Rows,
    /// For each key that a sheet has a word in, its definitions with the rows joined to the lowest.
    joined: ByKey<Option<Vec<Definition>>>,
    pub join_problems: ByRecord,
    /// For each key that has translations, its definitions with those in them.
    translated: ByKey<Option<Vec<Definition>>>,
}

#[derive(Clone)]
pub(super) struct Definition {
    pub file: u32,
    pub authored: Authored,
}

impl Definitions {
    pub fn of(&self, key: Key) -> &[Definition] {
        self.translated.get(key).and_then(Option::as_deref).unwrap_or_else(|| self.untranslated(key))
    }

    pub fn set_translated(&mut self, key: Key, translated: Option<Vec<Definition>>) {
        if translated.is_some() || self.translated.get(key).is_some_and(Option::is_some) {
            *self.translated.get_mut(key) = translated;
        }
    }

    pub fn untranslated(&self, key: Key) -> &[Definition] {
        self.joined.get(key).and_then(Option::as_deref).unwrap_or_else(|| self.of_pages(key))
    }

    /// Joins the rows of these keys to their pages again.
    pub fn join(&mut self, model: &Model, keys: &[Key]) {
        let keys = keys.par_iter().filter(|key| !model.catalog.config.tables[key.table().0].sheets.is_empty());
        let join = |&key: &Key| {
            let mut problems = Vec::new();
            (key, self.rows.join(model, key, self.of_pages(key), &mut problems), problems)
        };
        for (key, joined, problems) in keys.map(join).collect::<Vec<_>>() {
            *self.joined.get_mut(key) = joined;
            self.set_translated(key, None);
            self.join_problems.set(key, problems);
        }
    }

    fn of_pages(&self, key: Key) -> &[Definition] {
        match self.by_key.list(key) {
            // Only a derived tag yields, and those come first.
            [first, rest @ ..]
                if first.authored.yields && rest.first().is_some_and(|next| next.authored.layer == 0) =>
            {
                rest
            }
            all => all,
        }
    }

    /// The definitions of a key in each layer that has any, lowest first.
    pub fn layers(&self, key: Key) -> impl DoubleEndedIterator<Item = &[Definition]> + Clone {
        self.of(key).chunk_by(|a, b| a.authored.layer == b.authored.layer)
    }

    /// The keys that a file defines.
    pub fn in_file(&self, file: u32) -> &[Key] {
        self.by_file.get(&file).map_or(&[], Vec::as_slice)
    }

    /// Every key of a table that has a definition.
    pub fn in_table(&self, table: TableId) -> impl Iterator<Item = Key> {
        self.ever_in(table).filter(|key| !self.of(*key).is_empty())
    }

    /// Every key of a table that a page or a joined row has ever defined, and perhaps others.
    pub fn ever_in(&self, table: TableId) -> impl Iterator<Item = Key> + use<> {
        let count = self.by_key.entries(table).count().max(self.joined.entries(table).count());
        (0..count).map(move |number| Key::new(table, number))
    }

    /// Replaces what a file defines, and adds each key whose definitions have changed to `dirty`.
    pub fn replace(&mut self, file: u32, path: &str, mut found: Found, model: &mut Model, dirty: &mut Vec<Key>) {
        let mut new = Vec::with_capacity(found.records.len());
        for (table, authored) in std::mem::take(&mut found.records) {
            new.push((model.tables[table].intern(&authored.id.text), authored));
        }
        new.sort_by_key(|(key, _)| *key);
        let mut keys: Vec<_> = new.iter().map(|(key, _)| *key).collect();
        keys.dedup();
        for old in self.by_file.remove(&file).unwrap_or_default() {
            if keys.binary_search(&old).is_err() {
                self.by_key.get_mut(old).retain(|definition| definition.file != file);
                self.set_translated(old, None);
                dirty.push(old);
            }
        }

        let (layer, mut new) = (new.first().map_or(0, |(_, authored)| authored.layer), new.into_iter());
        for &key in &keys {
            let count = new.as_slice().iter().take_while(|(own, _)| *own == key).count();
            let old = self.by_key.list(key).iter().filter(|definition| definition.file == file);
            let is_as_before = old.clone().count() == count
                && old.zip(new.as_slice()).all(|(old, (_, new))| old.authored.is_identical(new));
            let own = new.by_ref().take(count).map(|(_, authored)| Definition { file, authored });
            if is_as_before {
                drop(own.last());
                continue;
            }
            let definitions = self.by_key.get_mut(key);
            definitions.retain(|definition| definition.file != file);
            let path_of =
                |definition: &Definition| model.sources.get(definition.file).map_or("", |source| &source.path);
            let at = definitions.partition_point(|other| (other.authored.layer, path_of(other)) < (layer, path));
            if definitions.is_empty() {
                // Nearly every key has one definition, and a vector would make room for four.
                definitions.reserve_exact(count);
            }
            definitions.splice(at..at, own);
            self.set_translated(key, None);
            dirty.push(key);
        }
        if !keys.is_empty() {
            self.by_file.insert(file, keys);
        }
        self.replace_rest(path, found);
    }

    /// Replaces the drafts and the problems of a file.
    pub fn replace_rest(&mut self, path: &str, found: Found) {
        let old = self.rest.remove(path).unwrap_or_default();
        self.has_new_drafts |= !found.drafts.is_empty() || !old.drafts.is_empty();
        self.has_new_problems |= found.incomplete != old.incomplete;
        if !(found.drafts.is_empty() && found.incomplete.is_empty() && found.problems.is_empty()) {
            self.rest.insert(path.to_owned(), found);
        }
    }

    /// Tells the tables of their drafts if a file with any has been replaced, and says whether one has.
    pub fn update_drafts(&mut self, model: &mut Model) -> bool {
        if !std::mem::take(&mut self.has_new_drafts) {
            return false;
        }
        let mut drafts = vec![HashMap::default(); model.catalog.tables.len()];
        for (table, name, span) in self.rest.values().flat_map(|found| &found.drafts) {
            drafts[table.0].entry(name.clone()).or_insert(*span);
        }
        for (table, drafts) in model.catalog.table_ids().zip(drafts) {
            model.tables[table].drafts = Arc::new(drafts);
        }
        true
    }

    /// The tables that lack a record because a file has a problem. One may come more than once.
    pub fn incomplete_tables(&self) -> impl Iterator<Item = TableId> {
        self.rest.values().flat_map(|found| found.incomplete.iter().copied())
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.rest.values().flat_map(|found| &found.problems)
    }
}
