//! The PO files: which there are, and reading those that have changed.

use super::stage::Stage;
use crate::config::{Config, Locales};
use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::files::{Changed, Files, Inputs, path};
use crate::locales::{Context, Offer, PoFile};
use crate::model::Model;
use crate::read::discover::is_hidden;
use crate::resolve::Key;
use crate::schema::Catalog;
use crate::source::{self, Source, Sources};
use foldhash::HashMap;
use oracle_schema::model::{Span, TableId};
use oracle_syntax::po;
use rayon::prelude::*;
use std::sync::Arc;

const SIZE_LIMIT: usize = 256 << 20;

#[derive(Default)]
pub(super) struct PoFiles {
    /// None until the folders have been listed.
    listing: Option<Stage<()>>,
    files: Vec<File>,
}

struct File {
    of: PoFile,
    number: u32,
    /// None until it has been read.
    read: Option<Stage<()>>,
    /// By the id or the alias in their context. Fuzzy and empty ones are left out.
    entries: HashMap<Key, Vec<Entry>>,
}

struct Entry {
    id: Arc<str>,
    path: String,
    source: String,
    text: Arc<str>,
    msgid: Span,
    msgstr: Span,
}

/// What reading the files has changed.
#[derive(Default)]
pub(super) struct PoChanges {
    pub files: Vec<(u32, String)>,
    /// The names whose entries say something else now.
    pub names: Vec<Key>,
    pub has_new_listing: bool,
}

impl PoFiles {
    pub fn update(&mut self, changed: &Changed, model: &mut Model, files: &dyn Files) -> PoChanges {
        let (catalog, mut changes) = (model.catalog.clone(), PoChanges::default());
        let Some(locales) = &catalog.config.locales else { return changes };
        if self.listing.as_mut().is_none_or(|listing| listing.is_stale(files, changed)) {
            let mut listed = Vec::new();
            self.listing = Some(Stage::run(files, |inputs, problems| {
                listed = list(&catalog.config, locales, inputs, &mut model.sources, problems)
            }));
            self.relist(&listed, &mut model.sources, &mut changes);
            (model.texts.files, changes.has_new_listing) = (listed.into(), true);
        }
        let mut stale = Vec::new();
        for file in &mut self.files {
            if file.read.as_mut().is_none_or(|read| read.is_stale(files, changed)) {
                stale.push(file);
            }
        }
        let read: Vec<_> = stale.par_iter_mut().map(|file| file.read(&catalog, files)).collect();
        for (file, (source, found)) in stale.into_iter().zip(read) {
            let mut entries = HashMap::<_, Vec<_>>::default();
            for (table, entry) in found {
                entries.entry(model.tables[table].intern(&entry.id)).or_default().push(entry);
            }
            let old = std::mem::replace(&mut file.entries, entries);
            let is_same =
                |a: &Vec<Entry>, b: &Vec<Entry>| a.iter().map(Entry::meaning).eq(b.iter().map(Entry::meaning));
            changes.names.extend(old.keys().filter(|key| !file.entries.contains_key(key)));
            changes.names.extend(
                file.entries
                    .iter()
                    .filter(|(key, new)| old.get(key).is_none_or(|old| !is_same(old, new)))
                    .map(|(key, _)| *key),
            );
            model.sources.set(file.number, Some(Arc::new(source)));
            changes.files.push((file.number, file.of.path.clone()));
        }
        changes
    }

    fn relist(&mut self, listed: &[PoFile], sources: &mut Sources, changes: &mut PoChanges) {
        let mut old = std::mem::take(&mut self.files);
        for of in listed {
            let known = old.iter().position(|file| file.of == *of).map(|at| old.swap_remove(at));
            self.files.push(known.unwrap_or_else(|| File {
                of: of.clone(),
                number: sources.reserve(&of.path),
                read: None,
                entries: HashMap::default(),
            }));
        }
        for gone in old {
            sources.set(gone.number, None);
            changes.names.extend(gone.entries.keys());
            changes.files.push((gone.number, gone.of.path));
        }
    }

    /// What the files have under one id or alias.
    pub fn offers(&self, name: Key) -> impl Iterator<Item = Offer<'_>> {
        self.files.iter().flat_map(move |File { of, entries, .. }| {
            entries.get(&name).into_iter().flatten().map(|entry| Offer {
                locale: of.locale,
                layer: of.layer,
                path: &entry.path,
                text: &entry.text,
                span: entry.msgstr,
                msgid: Some((&entry.source, entry.msgid)),
            })
        })
    }

    /// A problem for each entry under a name that no record has.
    pub fn unowned(&self, catalog: &Catalog, name: Key) -> impl Iterator<Item = Problem> {
        self.files.iter().filter_map(move |file| file.entries.get(&name)).flatten().map(move |entry| {
            let table = catalog.table_name(name.table());
            let message = format!("this translation is not used, since `{table}` has no record {}", quoted(&entry.id));
            let help = "if it was renamed, list the old id under its `aliases`; or run `oracle export po`";
            Problem::new(Code::StaleTranslation, entry.msgid, message)
                .help(help)
                .about(&entry.path, &entry.id)
                .in_record(table, &entry.id)
        })
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.listing.iter().chain(self.files.iter().flat_map(|file| &file.read)).flat_map(|stage| &stage.problems)
    }

    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        self.listing.iter().flat_map(Stage::inputs)
    }
}

impl Entry {
    fn meaning(&self) -> [&str; 3] {
        [&self.path, &self.source, &self.text]
    }
}

/// The files of each layer, lowest first.
fn list(
    config: &Config,
    locales: &Locales,
    inputs: &mut Inputs,
    sources: &mut Sources,
    problems: &mut Problems,
) -> Vec<PoFile> {
    let mut all = Vec::<PoFile>::new();
    for (layer, folder) in (0..=config.overlays.len()).filter_map(|layer| Some((layer, config.po_folder(layer)?))) {
        for path in source::list([folder.as_str()].into_iter(), is_hidden, inputs, sources, problems) {
            if path::extension(&path) != "po" || config.layer_of(&path) != Some(layer) {
                continue;
            }
            let is_in_folder = path::below(&folder, &path).is_some_and(|name| !name.contains('/'));
            let Some(locale) = locales.find(path::stem(&path)).filter(|locale| is_in_folder && *locale > 0) else {
                let problem = Problem::new(
                    Code::UnclaimedFile,
                    sources.mention(&path),
                    "this file is not read, since it is named after no locale",
                );
                problems.push(problem.help(format!(
                    "add its language to `all` under `[locales]` in oracle.toml, and name the file after that: `{folder}/TAG.po`"
                )));
                continue;
            };
            match all.iter().find(|other| (other.layer, other.locale) == (layer, locale)) {
                Some(other) => {
                    let message = format!("{} is the file of this locale already", quoted(&other.path));
                    problems.push(
                        Problem::new(Code::DuplicateKey, sources.mention(&path), message).help("keep one of them"),
                    );
                }
                None => all.push(PoFile { layer, locale, path }),
            }
        }
    }
    all
}

type Found = Vec<(TableId, Entry)>;

impl File {
    fn read(&mut self, catalog: &Catalog, files: &dyn Files) -> (Source, Found) {
        let mut read = (Source::new(&self.of.path, String::new()), Vec::new());
        self.read = Some(Stage::run(files, |inputs, problems| {
            let (source, error) = Source::read(inputs.files, &self.of.path, SIZE_LIMIT);
            let parsed =
                error.map_or_else(|| po::parse(self.number, &source.text), |error| Err(error.problem(self.number)));
            let entries = parsed.map_err(|problem| problems.push(problem)).unwrap_or_default();
            let found = entries.into_iter().filter_map(|entry| self.entry(catalog, entry, problems)).collect();
            read = (source, found);
        }));
        read
    }

    fn entry(&self, catalog: &Catalog, entry: po::Entry, problems: &mut Problems) -> Option<(TableId, Entry)> {
        let (is_fuzzy, msgid) = (entry.is_fuzzy(), Span::new(self.number, entry.msgid));
        let message = entry.message.filter(|one| !is_fuzzy && !one.is_obsolete && !one.text.trim().is_empty())?;
        let context = message.context.as_deref().and_then(|text| Context::parse(catalog, text));
        let Some(Context { table, id, path }) = context.filter(|_| !message.has_plurals) else {
            let why =
                if message.has_plurals { "it has plurals" } else { "it has no `msgctxt` of the form `table/id/path`" };
            let problem =
                Problem::new(Code::StaleTranslation, msgid, format!("this translation is not used, since {why}"));
            problems.push(
                problem.help("`oracle export po` writes the entries; keep the texts of your interface in other files"),
            );
            return None;
        };
        let msgstr = Span::new(self.number, entry.msgstr);
        Some((table, Entry { id: id.into(), path, source: message.source, text: message.text.into(), msgid, msgstr }))
    }
}
