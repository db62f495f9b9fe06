//! Checks that each asset which content names exists, and that each asset under a route is named.

use super::stage::Stage;
use crate::config::PREFABS;
use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::files::{Changed, Files, Kind, path};
use crate::model::{Model, RouteScan};
use crate::prefab;
use crate::resolve::{AssetUse, Key};
use foldhash::HashMap;
use oracle_syntax::names::Suggester;
use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Who names some assets: a record, or for None the registry and the schemas' defaults.
type User = Option<Key>;

#[derive(Default)]
pub(super) struct Assets {
    /// Its value is a note on each asset that no prefab has.
    scan: Stage<Problems>,
    uses: HashMap<User, Vec<AssetUse>>,
    /// Each file that is named, by its path in the project.
    files: BTreeMap<String, NamedFile>,
    pub missing: HashMap<User, Problems>,
    /// Those whose assets must be looked at again.
    due: Vec<User>,
    is_scan_due: bool,
    has_new_inputs: bool,
}

struct NamedFile {
    uses: usize,
    exists: bool,
}

impl Assets {
    /// Looks at the asset files among `changed`, and tells whether that leaves anything to do.
    pub fn look_at(&mut self, files: &dyn Files, changed: &Changed) -> bool {
        self.is_scan_due |= self.scan.is_stale(files, changed);
        let mut has_changed = false;
        for path in changed.among(&self.files) {
            let exists = files.kind(&path) == Some(Kind::File);
            has_changed |=
                self.files.get_mut(&path).is_some_and(|file| std::mem::replace(&mut file.exists, exists) != exists);
        }
        if has_changed {
            self.due.extend(self.uses.keys());
        }
        has_changed || self.is_scan_due
    }

    pub fn set_uses(&mut self, model: &Model, files: &dyn Files, user: User, uses: Vec<AssetUse>) {
        for asset in &uses {
            let file = self.files.entry(in_project(model, asset.written())).or_insert_with_key(|path| {
                self.has_new_inputs = true;
                NamedFile { uses: 0, exists: files.kind(path) == Some(Kind::File) }
            });
            file.uses += 1;
        }
        let old = if uses.is_empty() {
            self.missing.remove(&user);
            self.uses.remove(&user)
        } else {
            self.due.push(user);
            self.uses.insert(user, uses)
        };
        for path in old.iter().flatten().map(|asset| in_project(model, asset.written())) {
            let Some(file) = self.files.get_mut(&path) else { continue };
            file.uses -= 1;
            if file.uses == 0 {
                self.files.remove(&path);
                self.has_new_inputs = true;
            }
        }
    }

    /// Brings the route scan and the problems up to date, and tells whether the inputs have changed.
    pub fn check(&mut self, model: &mut Model, files: &dyn Files, has_new_paths: bool) -> bool {
        let Some(folder) = model.catalog.config.assets.clone() else { return false };
        if std::mem::take(&mut self.is_scan_due) | has_new_paths {
            self.scan_routes(model, &folder, files);
        }
        let scan = model.scan.clone().unwrap_or_default();
        let unregistered = LazyCell::new(|| Suggester::new(scan.unregistered.iter().collect()));
        for user in std::mem::take(&mut self.due) {
            let mut problems = Vec::new();
            for asset in self.uses.get(&user).into_iter().flatten() {
                let (written, file) = (asset.written(), in_project(model, asset.written()));
                if self.files[&file].exists && scan.missing.binary_search(&path::typed(written)).is_err() {
                    continue;
                }
                let message = format!("there is no file {}", quoted(&file));
                let mut problem = Problem::new(Code::MissingAsset, asset.path.span, message)
                    .help("the path is relative to the folder that oracle.toml names under `assets`")
                    .maybe_help(unregistered.advice(written));
                problem.subject.record.clone_from(&asset.record);
                problems.push(problem.about(&asset.key_path, written));
            }
            if problems.is_empty() {
                self.missing.remove(&user);
            } else {
                self.missing.insert(user, problems);
            }
        }
        std::mem::take(&mut self.has_new_inputs)
    }

    fn scan_routes(&mut self, model: &mut Model, folder: &str, files: &dyn Files) {
        let mut scan = RouteScan::default();
        self.scan = Stage::run(files, |inputs, problems| {
            scan = prefab::scan(folder, &model.registry, &model.tables, inputs, &mut model.sources, problems);
            let mut orphans = Vec::new();
            for orphan in &scan.unregistered {
                let span = model.sources.mention(&in_project(model, orphan));
                let problem = Problem::new(Code::OrphanedPrefab, span, format!("no prefab has the asset `{orphan}`"));
                orphans.push(problem.help("name it in a prefab's `assetPath`, or delete it").about("assetPath", ""));
            }
            orphans
        });
        self.has_new_inputs = true;
        if model.scan.as_deref() != Some(&scan) {
            model.scan = Some(Arc::new(scan));
            self.due.extend(self.uses.keys());
        }
    }

    /// What the route scan found. A prefab that could not be read may name any asset.
    pub fn scan_problems(&self, model: &Model) -> impl Iterator<Item = &Problem> {
        let orphans = if model.tables[PREFABS].is_incomplete { &[][..] } else { &self.scan.value };
        self.scan.problems.iter().chain(orphans)
    }

    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        self.scan.inputs().chain(self.files.keys().map(String::as_str))
    }
}

fn in_project(model: &Model, asset: &str) -> String {
    path::typed(&path::join(model.catalog.config.assets.as_deref().unwrap_or_default(), asset))
}
