//! Giving translations to the records whose texts, or whose entries in a PO file, have changed.

use super::checks::points_into;
use super::definitions::{Definition, Definitions};
use super::po_files::{PoChanges, PoFiles};
use crate::config::Locales;
use crate::diagnostic::{Code, Problem, Problems};
use crate::locales::{self, Text};
use crate::model::Model;
use crate::resolve::{Edges, Key};
use foldhash::HashSet;
use rayon::prelude::*;
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Translations {
    pub files: PoFiles,
    /// From each record to its aliases.
    aliases: Edges,
    /// For a record, what is wrong with its translations. For a name of no record, the entries that have it.
    problems: BTreeMap<Key, Problems>,
}

impl Translations {
    /// Translates the `dirty` records and those that `changes` reach, which become dirty too.
    pub fn update(
        &mut self,
        changes: PoChanges,
        definitions: &mut Definitions,
        model: &mut Model,
        dirty: &mut Vec<Key>,
    ) {
        let catalog = model.catalog.clone();
        let Some(locales) = &catalog.config.locales else { return };
        let (mut names, mut edges) = (changes.names, Vec::new());
        let files: HashSet<_> = changes.files.iter().map(|(file, _)| *file).collect();
        if !files.is_empty() {
            names.extend(self.problems.iter().filter(|(_, own)| points_into(*own, &files)).map(|(key, _)| *key));
        }
        dirty.sort_unstable();
        dirty.dedup();
        for &key in &*dirty {
            let aliases = definitions.untranslated(key).iter().flat_map(|one| &one.authored.aliases);
            let aliases: Vec<_> = aliases.map(|alias| model.tables[key.table()].intern(&alias.text)).collect();
            if aliases != self.aliases.from(key) {
                names.extend(self.aliases.from(key).iter().chain(&aliases));
                edges.push((key, aliases));
            }
        }
        self.aliases.replace(edges);
        dirty.extend(names.iter().flat_map(|name| self.aliases.to(*name)).chain(&names));
        dirty.sort_unstable();
        dirty.dedup();

        let translate = |&key: &Key| {
            let mut problems = Vec::new();
            (key, self.translate(model, locales, key, definitions.untranslated(key), &mut problems), problems)
        };
        for (key, (translated, texts), problems) in dirty.par_iter().map(translate).collect::<Vec<_>>() {
            definitions.set_translated(key, translated);
            if !texts.is_empty() || model.texts.by_key.get(key).is_some_and(Option::is_some) {
                *model.texts.by_key.get_mut(key) = (!texts.is_empty()).then(|| texts.into());
            }
            if problems.is_empty() {
                self.problems.remove(&key);
            } else {
                self.problems.insert(key, problems);
            }
        }
    }

    /// The definitions with their translations, if they have any, and their texts.
    fn translate(
        &self,
        model: &Model,
        locales: &Locales,
        key: Key,
        own: &[Definition],
        problems: &mut Problems,
    ) -> (Option<Vec<Definition>>, Vec<Text>) {
        // The schema's own error has been reported, and no text is known.
        if !model.catalog.tables[key.table().0].is_known {
            return (None, Vec::new());
        }
        let Some(first) = own.first() else {
            if self.aliases.to(key).is_empty() {
                problems.extend(self.files.unowned(&model.catalog, key));
            }
            return (None, Vec::new());
        };
        let offers = [key].into_iter().chain(self.aliases.from(key).iter().copied().filter(|alias| *alias != key));
        let mut layers: Vec<_> = own.iter().map(|one| one.authored.clone()).collect();
        let texts = locales::attach(
            model,
            locales,
            key.table(),
            &mut layers,
            offers.flat_map(|name| self.files.offers(name)),
            problems,
        );
        for problem in problems {
            problem.set_record(model.catalog.table_name(key.table()), &first.authored.id.text);
        }
        let translated = own.iter().zip(layers).map(|(one, authored)| Definition { file: one.file, authored });
        (texts.iter().any(|text| !text.translations.is_empty()).then(|| translated.collect()), texts)
    }

    /// An entry waits in silence for a draft, and for a record whose file has an error.
    pub fn problems<'a>(&'a self, model: &'a Model) -> impl Iterator<Item = &'a Problem> {
        let is_awaited = |key: Key, problem: &Problem| {
            let table = &model.tables[key.table()];
            table.record(key).is_none() && (table.is_incomplete || table.drafts.contains_key(&problem.subject.value))
        };
        let own = self.problems.iter().flat_map(move |(key, all)| all.iter().filter(move |one| !is_awaited(*key, one)));
        // A file that cannot be read would make every text in it seem to be missing.
        let has_broken_file = self.files.problems().any(|one| matches!(one.code, Code::Syntax | Code::Encoding));
        self.files.problems().chain(own.filter(move |one| !has_broken_file || one.code != Code::MissingTranslation))
    }
}
