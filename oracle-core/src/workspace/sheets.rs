//! The sheets that tables name: reading those that have changed, and giving each record its rows.

use super::definitions::{Definition, Definitions};
use super::stage::Stage;
use crate::config::SheetConfig;
use crate::diagnostic::{Code, Help, Problem, Problems, quoted};
use crate::files::{Changed, Files};
use crate::model::Model;
use crate::read::sheet::load;
use crate::read::{Authored, Found, Reader};
use crate::resolve::Key;
use crate::schema::Catalog;
use crate::source::{Source, Sources};
use foldhash::HashMap;
use oracle_schema::model::TableId;
use oracle_syntax::names::Suggester;
use rayon::prelude::*;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Sheets(Vec<SheetFile>);

struct SheetFile {
    table: TableId,
    config: SheetConfig,
    /// Among the sources.
    name: String,
    file: u32,
    /// None until it has been read.
    read: Option<Stage<()>>,
    /// With `into`, a list for each name under `by`.
    lists: Vec<Authored>,
    /// The record of each of those, as last found.
    owners: Vec<Option<Key>>,
    unowned: Problems,
}

/// What a sheet holds now.
pub(super) struct ReadSheet {
    position: usize,
    pub file: u32,
    pub name: String,
    found: Found,
}

impl Sheets {
    pub fn new(catalog: &Catalog, sources: &mut Sources) -> Self {
        let mut all = Vec::new();
        for table in catalog.table_ids() {
            for config in catalog.config.tables[table.0].sheets.iter().cloned() {
                let (name, (lists, owners, unowned)) =
                    (config.source_name(catalog.table_name(table)), Default::default());
                all.push(SheetFile {
                    table,
                    config,
                    file: sources.reserve(&name),
                    name,
                    read: None,
                    lists,
                    owners,
                    unowned,
                });
            }
        }
        Self(all)
    }

    /// Reads the sheets that are new or have changed.
    pub fn read(
        &mut self,
        changed: &Changed,
        catalog: &Catalog,
        files: &dyn Files,
        sources: &mut Sources,
    ) -> Vec<ReadSheet> {
        let is_stale = |(_, sheet): &mut (usize, &mut SheetFile)| {
            sheet.read.as_mut().is_none_or(|read| read.is_stale(files, changed))
        };
        let stale: Vec<_> =
            self.0.iter_mut().enumerate().filter_map(|mut one| is_stale(&mut one).then_some(one)).collect();
        if stale.is_empty() {
            return Vec::new();
        }
        let reader = Reader::new(catalog);
        let all: Vec<_> =
            stale.into_par_iter().map(|(position, sheet)| (position, sheet.read(&reader, catalog, files))).collect();
        let finish = |(position, (source, found)): (usize, (Source, Found))| {
            let SheetFile { file, name, .. } = &self.0[position];
            sources.set(*file, Some(Arc::new(source)));
            ReadSheet { position, file: *file, name: name.clone(), found }
        };
        all.into_iter().map(finish).collect()
    }

    /// Hands the rows of these sheets to their records, and adds the keys whose rows have changed to `dirty`.
    pub fn define(
        &mut self,
        read: Vec<ReadSheet>,
        definitions: &mut Definitions,
        model: &mut Model,
        dirty: &mut Vec<Key>,
    ) {
        for ReadSheet { position, file, name, mut found } in read {
            let sheet = &mut self.0[position];
            let records = std::mem::take(&mut found.records).into_iter().map(|(_, authored)| authored);
            if sheet.config.into.is_some() {
                (sheet.lists, sheet.owners) = (records.collect(), Vec::new());
                definitions.rows.replace(position, Vec::new(), dirty);
            } else {
                let rows = records.map(|authored| {
                    (model.tables[sheet.table].intern(&authored.id.text), Definition { file, authored })
                });
                definitions.rows.replace(position, rows.collect(), dirty);
            }
            definitions.replace_rest(&format!("{name}#{position}"), found);
        }
    }

    /// Finds the record of each list that `into` makes. `definitions` must have joined all other rows.
    pub fn find_owners(
        &mut self,
        definitions: &mut Definitions,
        model: &Model,
        has_new_drafts: bool,
        dirty: &mut Vec<Key>,
    ) {
        let mut changed = Vec::new();
        for (position, sheet) in self.0.iter_mut().enumerate().filter(|(_, sheet)| sheet.config.into.is_some()) {
            let is_new = sheet.owners.len() != sheet.lists.len() || sheet.lists.is_empty();
            if !is_new
                && !has_new_drafts
                && !definitions.has_new_problems
                && dirty.iter().all(|key| key.table() != sheet.table)
            {
                continue;
            }
            let owners = sheet.owners(definitions, model);
            if owners != sheet.owners {
                let owned = owners
                    .iter()
                    .zip(&sheet.lists)
                    .filter_map(|(key, list)| Some(((*key)?, Definition { file: sheet.file, authored: list.clone() })));
                definitions.rows.replace(position, owned.collect(), &mut changed);
                sheet.owners = owners;
            }
        }
        definitions.join(model, &changed);
        dirty.append(&mut changed);
    }

    pub fn configs(&self) -> Vec<SheetConfig> {
        self.0.iter().map(|sheet| sheet.config.clone()).collect()
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.0.iter().flat_map(|sheet| &sheet.unowned)
    }

    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|sheet| sheet.config.file.as_str())
    }
}

impl SheetFile {
    fn read(&mut self, reader: &Reader, catalog: &Catalog, files: &dyn Files) -> (Source, Found) {
        let (config, mut read) = (&self.config, (Source::new(&self.config.file, String::new()), Found::default()));
        self.read = Some(Stage::run(files, |inputs, _| {
            if !inputs.is_file(&config.file) {
                let problem =
                    Problem::new(Code::Config, config.span, format!("{} does not exist", quoted(&config.file)));
                read.1.problems.push(problem.help("paths are relative to the folder that holds oracle.toml"));
                return read.1.incomplete.push(self.table);
            }
            let columns = reader.naming_columns(self.table, config);
            let find_header = |grid: &_, text: &str| Some(load::header(grid, text, &columns)?.0);
            let (source, error) = load::sheet(inputs.files, config, catalog.table_name(self.table), &find_header);
            read.1 = reader.sheet(self.table, config, self.file, &source, error);
            read.0 = source;
        }));
        read
    }

    /// The record that each list's name is the id or the key of. A name of none is reported.
    fn owners(&mut self, definitions: &Definitions, model: &Model) -> Vec<Option<Key>> {
        let (table, key_field) = (&model.tables[self.table], model.catalog.tables[self.table.0].key_field);
        let own = |key: Key| definitions.of(key).first().map(|first| &first.authored).filter(|first| first.layer == 0);
        let all = || definitions.in_table(self.table).filter_map(|key| Some((key, own(key)?)));
        let (mut by_key, mut by_alias, mut similar) = (None::<HashMap<i128, Key>>, None, None);
        let is_incomplete = definitions.incomplete_tables().any(|other| other == self.table);
        self.unowned.clear();
        let mut owners = Vec::new();
        for Authored { id: name, .. } in &self.lists {
            let owner = table.key(&name.text).filter(|key| own(*key).is_some()).or_else(|| {
                let (field, number) = (key_field?, crate::check::number::whole(&name.text).ok()?);
                by_key
                    .get_or_insert_with(|| {
                        all().filter_map(|(key, record)| Some((record.value.int_of(field)?, key))).collect()
                    })
                    .get(&number)
                    .copied()
            });
            if owner.is_none() && !is_incomplete && !table.drafts.contains_key(&*name.text) {
                let ids = similar.get_or_insert_with(|| {
                    let mut ids: Vec<_> = all().map(|(_, record)| record.id.text.clone()).collect();
                    ids.sort_unstable();
                    Suggester::new(ids)
                });
                let message =
                    format!("{} is no id or key in `{}`", quoted(&name.text), model.catalog.table_name(self.table));
                let by_alias = by_alias.get_or_insert_with(|| {
                    let named =
                        all().flat_map(|(_, one)| one.aliases.iter().map(move |alias| (&alias.text, &one.id.text)));
                    named.collect::<HashMap<_, _>>()
                });
                let renamed = by_alias.get(&name.text).map(|id| Help::renamed_to(id));
                let help = renamed.or_else(|| ids.nearest(&name.text).map(Help::did_you_mean));
                self.unowned.push(Problem::new(Code::DanglingRef, name.span, message).maybe_help(help));
            }
            owners.push(owner);
        }
        owners
    }
}
