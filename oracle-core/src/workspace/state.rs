//! One update, step by step: files, then the records that they reach, then what reads those.

use super::assets::Assets;
use super::checks::{Checks, points_into};
use super::content::{Content, Read};
use super::definitions::Definitions;
use super::delta::Delta;
use super::po_files::PoChanges;
use super::problems::{ByRecord, sorted};
use super::records::{Records, Replaced, of_table};
use super::rows::Rows;
use super::rules::Rules;
use super::schemas::{self, Schemas};
use super::sheets::{ReadSheet, Sheets};
use super::singles::Singles;
use super::stage::Stage;
use super::translations::Translations;
use crate::config::{BUILTIN_TABLES, Config, MAPS, PREFABS, TAGS};
use crate::diagnostic::{Baseline, Code, Problem, Problems};
use crate::files::{Changed, FileAccesses, Files};
use crate::model::Model;
use crate::prefab::{self, Routing, families};
use crate::project::Project;
use crate::read::{Reader, empty_table};
use crate::resolve::{Key, Linked, Tables};
use crate::rules::FieldSet;
use crate::schema::builtin::{map, prefab::ASSET_PATH};
use crate::source::Sources;
use crate::value::Value;
use foldhash::{HashMap, HashSet};
use std::sync::Arc;

/// All that is known of a project whose oracle.toml has no errors.
pub(super) struct State {
    pub model: Model,
    pub baseline: Stage<Option<Baseline>>,
    schemas: Stage<Schemas>,
    routing: Routing,
    content: Content,
    definitions: Definitions,
    sheets: Sheets,
    singles: Singles,
    translations: Translations,
    records: Records,
    checks: Checks,
    rules: Rules,
    assets: Assets,
}

/// What an update has to do, once its files are read.
#[derive(Default)]
struct Work {
    read: Vec<Read>,
    sheets: Vec<ReadSheet>,
    po: PoChanges,
    /// Keys to resolve again, though their files are as they were.
    dirty: Vec<Key>,
    /// The catalog is a new one. What it says of records is the same, unless there were none.
    has_new_catalog: bool,
}

impl State {
    pub fn open(config: &Arc<Config>, mut sources: Sources, project: &Project, files: &dyn Files) -> Self {
        let baseline = read_baseline(config, project, files, &mut sources);
        let (mut content, discovered) = Content::open(config, files, &mut sources);
        let schemas = schemas::compile(config, &content.registry_files, files, &mut sources);
        let (catalog, registry) = (schemas.value.catalog.clone(), schemas.value.registry.clone());
        let read = content.read(discovered, &Changed::default(), &catalog, files, &mut sources, &*project.progress);
        let mut sheets = Sheets::new(&catalog, &mut sources);
        let read_sheets = sheets.read(&Changed::default(), &catalog, files, &mut sources);

        let (tables, routing, rules) = (Tables::new(&catalog), Routing::new(&registry), Rules::new(&catalog));
        let (parents, references, overrides, makes, texts, scan, fingerprint) = Default::default();
        let model = Model {
            catalog,
            sources,
            tables,
            registry,
            parents,
            references,
            overrides,
            makes,
            texts,
            scan,
            fingerprint,
        };
        let (definitions, singles, translations, records, checks, assets) = Default::default();
        let mut state = Self {
            model,
            baseline,
            schemas,
            routing,
            content,
            definitions,
            sheets,
            singles,
            translations,
            records,
            checks,
            rules,
            assets,
        };
        state.definitions.rows = Rows::new(state.sheets.configs());
        let po = state.translations.files.update(&Changed::default(), &mut state.model, files);
        state.apply(Work { read, sheets: read_sheets, po, has_new_catalog: true, ..Work::default() }, files);
        state
    }

    /// None if a schema means something else now. Then no record is known, and the state is of no more use.
    pub fn update(&mut self, project: &Project, files: &dyn Files, changed: &Changed) -> Option<Delta> {
        let (config, mut work) = (self.model.catalog.config.clone(), Work::default());
        let discovered = self.content.discover(changed, &config, files, &mut self.model.sources);
        let (has_new_listing, mut schema_files) = (discovered.has_changed, Vec::new());
        if self.schemas.is_stale(files, changed) || self.schemas.value.registry_files != self.content.registry_files {
            schema_files.extend(self.schemas.accesses.files().map(str::to_owned));
            work.dirty = self.replace_catalog(files)?;
            schema_files.extend(self.schemas.accesses.files().map(str::to_owned));
            work.has_new_catalog = true;
        }
        let has_new_baseline = self.baseline.is_stale(files, changed);
        if has_new_baseline {
            self.baseline = read_baseline(&config, project, files, &mut self.model.sources);
        }
        let Model { catalog, sources, .. } = &mut self.model;
        work.read = self.content.read(discovered, changed, catalog, files, sources, &*project.progress);
        work.sheets = self.sheets.read(changed, catalog, files, sources);
        work.po = self.translations.files.update(changed, &mut self.model, files);

        let has_new_stage = has_new_listing || work.po.has_new_listing || has_new_baseline || work.has_new_catalog;
        let has_read = !(work.read.is_empty() && work.sheets.is_empty() && work.po.files.is_empty());
        if !self.assets.look_at(files, changed) && !has_new_stage && !has_read {
            return Some(Delta::default());
        }
        let mut delta = self.apply(work, files);
        delta.may_have_new_inputs |= has_new_stage;
        delta.files.append(&mut schema_files);
        Some(delta)
    }

    /// Compiles the schemas again. If the records can stay, returns those that read the registry, if it has changed.
    fn replace_catalog(&mut self, files: &dyn Files) -> Option<Vec<Key>> {
        let Model { catalog, sources, .. } = &mut self.model;
        let schemas = schemas::compile(&catalog.config, &self.content.registry_files, files, sources);
        let old = std::mem::replace(&mut self.schemas, schemas);
        let Schemas { catalog: new, registry, .. } = &self.schemas.value;

        // A record's problem that points at a declaration would point at where that used to be.
        let schema_files = old.accesses.files().filter(|file| !old.value.registry_files.contains(*file));
        let schema_files = schema_files.filter_map(|file| sources.number(file)).collect();
        let of_records = [&self.records.problems, &self.checks.links, &self.checks.rules].map(ByRecord::iter);
        let problems = self.definitions.problems().chain(of_records.into_iter().flatten().flat_map(|(_, own)| own));
        if !new.is_equivalent(catalog) || points_into(problems, &schema_files) {
            return None;
        }
        *catalog = new.clone();
        if registry.is_identical(&self.model.registry) {
            return Some(Vec::new());
        }
        (self.model.registry, self.routing) = (registry.clone(), Routing::new(registry));
        Some([PREFABS, MAPS].into_iter().flat_map(|table| self.definitions.in_table(table)).collect())
    }

    fn apply(&mut self, Work { read, sheets, po, mut dirty, has_new_catalog }: Work, files: &dyn Files) -> Delta {
        let (model, mut delta) = (&mut self.model, Delta { has_changed: true, ..Delta::default() });
        let mut changed_files = HashSet::default();
        if has_new_catalog {
            // The tags that Rust declares count as one file, which has no name and so comes first.
            let (file, found) = (model.sources.reserve(""), Reader::new(&model.catalog).derived_tags());
            self.definitions.replace(file, "", found, model, &mut dirty);
        }
        for read in read {
            changed_files.insert(read.file);
            delta.files.push(read.path.clone());
            let Some(Read { file, path, found }) = self.singles.take(model, read) else { continue };
            self.definitions.replace(file, &path, found, model, &mut dirty);
            if self.content.maps.contains_key(&file) {
                dirty.extend(self.definitions.in_file(file));
            }
        }
        changed_files.extend(sheets.iter().map(|sheet| sheet.file));
        delta.files.extend(sheets.iter().map(|sheet| sheet.name.clone()));
        let has_new_drafts = self.add_rows(sheets, &mut dirty);
        let model = &mut self.model;
        self.singles.define(&mut self.definitions, model, &mut dirty);
        if !model.catalog.config.overlays.is_empty() {
            self.definitions.join(model, &dirty);
        }
        changed_files.extend(po.files.iter().map(|(file, _)| *file));
        delta.files.extend(po.files.iter().map(|(_, path)| path.clone()));
        self.translations.update(po, &mut self.definitions, model, &mut dirty);
        let (resolved, replaced) = self.records.resolve(model, &self.definitions, &self.routing, dirty);

        let mut fields = self.reindex(&replaced);
        let has_new_names =
            self.update_absences(&mut fields) || has_new_drafts || fields.iter().any(|of_table| of_table.is_all());
        if has_new_catalog {
            fields.fill(FieldSet::ALL);
        }
        let relatives = self.update_families(&replaced, &mut fields[PREFABS.0]);
        let mut due = self.readers(&replaced, has_new_names, &changed_files);
        due.extend(resolved);
        delta.records = self.model.reach(due);

        let placed = self.place_maps(of_table(&delta.records, MAPS), files);
        delta.may_have_new_inputs = !of_table(&delta.records, MAPS).is_empty();
        let model = &mut self.model;
        for (key, uses) in self.checks.check_records(model, &self.definitions, &delta.records, placed) {
            self.assets.set_uses(model, files, Some(key), uses);
        }
        self.checks.check_tables(model, &fields, &changed_files);
        if has_new_catalog || has_new_names || points_into(&self.checks.schemas.problems, &changed_files) {
            self.checks.check_schemas(model);
            self.assets.set_uses(model, files, None, self.checks.schemas.assets.clone());
        }
        delta.may_have_new_inputs |= self.assets.check(model, files, fields[PREFABS.0].meets(&[ASSET_PATH]));

        delta.records.extend(relatives);
        delta.records.sort();
        delta.records.dedup();
        self.rules.update(model, &delta.records);
        delta
    }

    /// Joins the rows of sheets to the pages, and says whether the drafts have changed.
    fn add_rows(&mut self, read: Vec<ReadSheet>, dirty: &mut Vec<Key>) -> bool {
        let Self { sheets, definitions, model, .. } = self;
        sheets.define(read, definitions, model, dirty);
        let has_new_drafts = definitions.update_drafts(model);
        if has_new_drafts {
            let with_sheets =
                model.catalog.table_ids().filter(|table| !model.catalog.config.tables[table.0].sheets.is_empty());
            dirty.extend(with_sheets.flat_map(|table| definitions.ever_in(table)));
        }
        definitions.join(model, dirty);
        sheets.find_owners(definitions, model, has_new_drafts, dirty);
        definitions.has_new_problems = false;
        has_new_drafts
    }

    /// Indexes each table anew whose names have changed, and gives the fields that changed in each table.
    fn reindex(&mut self, replaced: &[Replaced]) -> Vec<FieldSet> {
        let model = &mut self.model;
        let mut renamed: Vec<_> = replaced.iter().filter(|one| one.is_renamed).map(|one| one.key).collect();
        renamed.sort_unstable();
        let mut fields = vec![FieldSet::NONE; model.catalog.tables.len()];
        for keys in renamed.chunk_by(|a, b| a.table() == b.table()) {
            model.tables[keys[0].table()].reindex(keys);
            fields[keys[0].table().0] = FieldSet::ALL;
        }
        for Replaced { key, old, .. } in replaced.iter().filter(|one| one.key.table() == PREFABS && !one.is_renamed) {
            if let Some((old, new)) = old.as_deref().zip(model.tables.record(*key)) {
                fields[PREFABS.0].add_differences(old, new);
            }
        }
        fields
    }

    /// Tells the tables of their drafts and of whether they are incomplete, and says whether either has changed.
    fn update_absences(&mut self, fields: &mut [FieldSet]) -> bool {
        let model = &mut self.model;
        let too_deep = self.records.too_deep.iter().map(|key| key.table());
        let mut incomplete: HashSet<_> = self.definitions.incomplete_tables().chain(too_deep).collect();
        incomplete.extend(&self.content.incomplete);
        for table in model.catalog.table_ids() {
            if model.tables[table].is_incomplete != incomplete.contains(&table) {
                model.tables[table].is_incomplete = incomplete.contains(&table);
                fields[table.0] = FieldSet::ALL;
            }
        }
        self.definitions.update_drafts(model)
    }

    /// Links the prefabs to their relatives again if a change bears on that, and returns those whose links changed.
    fn update_families(&mut self, replaced: &[Replaced], fields: &mut FieldSet) -> Vec<Key> {
        let Model { catalog, tables, .. } = &mut self.model;
        let has_new_body = |Replaced { key, old, .. }: &Replaced| {
            let both = old.as_deref().zip(tables.record(*key)).filter(|_| key.table() == PREFABS);
            both.is_some_and(|(old, new)| !families::has_same_body(catalog, old, new))
        };
        if !fields.meets(families::READS) && !replaced.iter().any(has_new_body) {
            return Vec::new();
        }
        let relatives = families::link(catalog, &mut tables[PREFABS]);
        if !relatives.is_empty() {
            fields.add(families::WRITES);
        }
        relatives
    }

    /// The records whose checks may read one of the `replaced`, besides its heirs.
    fn readers(&self, replaced: &[Replaced], has_new_names: bool, changed_files: &HashSet<u32>) -> Vec<Key> {
        let (model, mut due) = (&self.model, Vec::new());
        let has_new_tag = replaced.iter().any(|one| one.key.table() == TAGS);
        if self.checks.defaults_refer && (has_new_names || has_new_tag) {
            return model.catalog.table_ids().flat_map(|table| self.definitions.in_table(table)).collect();
        }
        for Replaced { key, old, is_renamed } in replaced.iter().filter(|_| !model.references.is_empty()) {
            let table = &model.tables[key.table()];
            if *is_renamed {
                let names = old.as_deref().into_iter().chain(table.record(*key)).flat_map(|one| table.names_of(one));
                due.extend(names.filter_map(|name| table.key(&name)).flat_map(|name| model.references.to(name)));
            }
            // A prefab's rules read its tags, and a map holds its prefabs' components. Nothing else reads a value.
            let both = old.as_deref().zip(table.record(*key));
            let reader = match key.table() {
                TAGS if !both.is_some_and(|(old, new)| old.value.is_equal_in_same_files(&new.value)) => PREFABS,
                PREFABS => MAPS,
                _ => continue,
            };
            due.extend(model.references.to(*key).iter().filter(|referrer| referrer.table() == reader));
        }
        if has_new_names {
            due.extend(&self.checks.unresolved);
        }
        for (key, problems) in self.checks.links.iter().chain(self.checks.rules.iter()) {
            if points_into(problems, changed_files) {
                due.push(*key);
            }
        }
        due
    }

    /// Fills in the placements of these maps, and returns what linking them found.
    fn place_maps(&mut self, keys: &[Key], files: &dyn Files) -> HashMap<Key, Linked> {
        let Model { catalog, sources, tables, registry, .. } = &mut self.model;
        let mut all = HashMap::<Key, Linked>::default();
        for &key in keys {
            // Of maps with one id, the first in the highest layer counts, so it is placed last.
            for definition in self.definitions.layers(key).flat_map(|layer| layer.iter().rev()) {
                let Some(file) = self.content.maps.get_mut(&definition.file) else { continue };
                let Some(objects) = &file.read.value else { continue };
                let (placements, linked);
                ((placements, linked), file.placed) = FileAccesses::record(files, |inputs| {
                    prefab::place(catalog, objects, registry, tables, inputs, sources)
                });
                all.entry(key).or_default().append(linked);
                if let Some(record) = tables[MAPS].slot(key) {
                    Arc::make_mut(record).value.set(map::PLACEMENTS, Value::list(placements).derived());
                }
            }
        }
        all
    }

    /// Every problem. Of those that say the same of one place the first is shown, so their order depends only on the files.
    pub fn problems(&self) -> Problems {
        let model = &self.model;
        let id_of = |key: Key| match model.tables.record(key) {
            Some(record) => Some(&record.id),
            None => self.definitions.of(key).first().map(|definition| &definition.authored.id),
        };
        let by_place = |key: Key| (key.table(), id_of(key).map(|id| (id.span.start, &id.text)));
        let by_id = |key: Key| (key.table(), id_of(key).map(|id| &id.text));

        let stages = self.baseline.problems.iter().chain(self.content.problems()).chain(&self.schemas.problems);
        let mut all: Problems = stages.chain(self.definitions.problems()).cloned().collect();
        for id in model.catalog.table_ids().skip(BUILTIN_TABLES.len()) {
            let table = &model.tables[id];
            if table.keys().is_empty()
                && !model.catalog.config.tables[id.0].single
                && table.abstract_keys().is_empty()
                && model.catalog.config.tables[id.0].sheets.is_empty()
                && table.drafts.is_empty()
                && !table.is_incomplete
            {
                all.extend(empty_table(&model.catalog.config.tables[id.0], self.content.claims[id.0] > 0));
            }
        }
        // The record that a row names may be in a file that does not parse.
        let may_exist = |problem: &Problem| {
            let table = problem.subject.record.split_once('/').and_then(|(table, _)| model.catalog.config.table(table));
            problem.code == Code::DanglingRef && table.is_some_and(|table| model.tables[table].is_incomplete)
        };
        let of_rows = self.definitions.join_problems.sorted(by_place).iter().filter(|problem| !may_exist(problem));
        all.extend(self.sheets.problems().chain(of_rows).cloned());
        all.extend(self.translations.problems(model).cloned());
        all.extend(self.records.problems.sorted(by_place).iter().chain(&self.checks.schemas.problems).cloned());
        all.extend(self.checks.links.sorted(by_place).iter().cloned());
        all.extend(
            sorted(&self.assets.missing, |user| user.map(by_place)).chain(self.assets.scan_problems(model)).cloned(),
        );
        all.extend(self.checks.rules.sorted(by_id).iter().chain(self.checks.table_problems()).cloned());
        all.extend(self.rules.problems(model).into_iter().cloned());
        all
    }

    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        let content = self.content.inputs().chain(self.sheets.inputs()).chain(self.translations.files.inputs());
        self.baseline.inputs().chain(self.schemas.inputs()).chain(content).chain(self.assets.inputs())
    }
}

fn read_baseline(
    config: &Config,
    project: &Project,
    files: &dyn Files,
    sources: &mut Sources,
) -> Stage<Option<Baseline>> {
    Stage::run(files, |inputs, problems| schemas::baseline(config, project.uses_baseline, inputs, sources, problems))
}
