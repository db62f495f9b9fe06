//! The content files: which there are, and reading those that have changed.

use super::stage::Stage;
use crate::Progress;
use crate::config::Config;
use crate::diagnostic::{Problem, Problems};
use crate::files::path::below;
use crate::files::{Changed, FileAccesses, FileVersion, Files, Folder, Listing};
use crate::prefab::maps::{self, Map};
use crate::read::discover::{self, Claim};
use crate::read::{Found, Reader};
use crate::schema::Catalog;
use crate::source::{FILE_LIMIT, Source, Sources, unreadable_folder};
use foldhash::HashMap;
use oracle_schema::model::TableId;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(super) struct Content {
    folders: Vec<Folder>,
    /// The files that tables read, by their number.
    files: HashMap<u32, File>,
    pub maps: BTreeMap<u32, MapFile>,
    pub registry_files: BTreeSet<String>,
    /// How many files each table claims.
    pub claims: Vec<usize>,
    /// What is said of the files that nothing reads, by their path.
    notes: BTreeMap<String, Problem>,
    unreadable_folders: Problems,
    /// The tables that may have files in those.
    pub incomplete: Vec<TableId>,
}

struct File {
    tables: Vec<TableId>,
    version: Option<FileVersion>,
    /// Why it could not be read.
    error: Option<String>,
}

pub(super) struct MapFile {
    pub path: String,
    /// None if it has an error.
    pub read: Stage<Option<Map>>,
    /// What was asked while its objects were placed.
    pub placed: FileAccesses,
}

/// What [`Content::discover`] leaves to do.
#[derive(Default)]
pub(super) struct Discovered {
    to_read: Vec<u32>,
    paths: Vec<String>,
    new_maps: Vec<String>,
    removed: Vec<(u32, String)>,
    /// Whether a listing, or a note on a file that is not read, has changed.
    pub has_changed: bool,
}

/// What one file holds now. One that is gone holds nothing.
pub(super) struct Read {
    pub file: u32,
    pub path: String,
    pub found: Found,
}

impl Content {
    pub fn open(config: &Config, files: &dyn Files, sources: &mut Sources) -> (Self, Discovered) {
        let list = |path| Folder::new(path, discover::is_hidden, Listing::of(files, path, discover::is_hidden));
        let folders: Vec<_> = discover::folders(config).into_iter().map(list).collect();
        let paths = folders.iter().flat_map(|folder| folder.listing.files.clone()).collect();
        let (maps, registry_files, notes, unreadable_folders, incomplete) = Default::default();
        let claims = vec![0; config.tables.len()];
        let mut content = Self {
            folders,
            files: HashMap::default(),
            maps,
            registry_files,
            claims,
            notes,
            unreadable_folders,
            incomplete,
        };
        let discovered = content.sort_out(paths, true, config, files, sources);
        (content, discovered)
    }

    pub fn discover(
        &mut self,
        changed: &Changed,
        config: &Config,
        files: &dyn Files,
        sources: &mut Sources,
    ) -> Discovered {
        let (mut paths, mut has_changed) = (Vec::new(), false);
        for folder in &mut self.folders {
            let update = folder.update(files, changed);
            paths.extend(update.files);
            has_changed |= update.has_changed;
        }
        self.sort_out(paths, has_changed, config, files, sources)
    }

    /// Finds what each of `paths` is now. `has_changed` says whether a listing has.
    fn sort_out(
        &mut self,
        mut paths: Vec<String>,
        has_changed: bool,
        config: &Config,
        files: &dyn Files,
        sources: &mut Sources,
    ) -> Discovered {
        paths.sort();
        paths.dedup();
        let mut discovered = Discovered { has_changed, ..Discovered::default() };
        for path in paths {
            let known =
                sources.number(&path).filter(|file| self.files.contains_key(file) || self.maps.contains_key(file));
            if !self.folders.iter().any(|folder| folder.contains(&path)) {
                self.registry_files.remove(&path);
                self.notes.remove(&path);
                discovered.removed.extend(known.map(|file| (file, path)));
            } else if let Some(file) = known {
                // A map knows by itself when to be read again.
                if self.files.contains_key(&file) {
                    discovered.to_read.push(file);
                    discovered.paths.push(path);
                }
            } else {
                self.claim(path, config, files, sources, &mut discovered);
            }
        }
        if has_changed {
            let failures = self.folders.iter().flat_map(|folder| &folder.listing.failures);
            let failures = failures.filter(|(folder, _)| !config.tables.iter().any(|one| one.exclude.excludes(folder)));
            self.incomplete.clear();
            for (folder, _) in failures.clone() {
                let meets = |base: &str| base == folder || below(base, folder).or(below(folder, base)).is_some();
                let tables = (0..config.tables.len()).filter(|table| config.tables[*table].files.bases().any(meets));
                self.incomplete.extend(tables.map(TableId));
            }
            self.unreadable_folders = failures.map(|(folder, why)| unreadable_folder(folder, why, sources)).collect();
        }
        discovered
    }

    fn claim(
        &mut self,
        path: String,
        config: &Config,
        files: &dyn Files,
        sources: &mut Sources,
        discovered: &mut Discovered,
    ) {
        match discover::claim(config, &path, files, sources) {
            Claim::Records(tables) => {
                for table in &tables {
                    self.claims[table.0] += 1;
                }
                let file = sources.reserve(&path);
                sources.set(file, None);
                self.files.insert(file, File { tables, version: None, error: None });
                discovered.to_read.push(file);
                discovered.paths.push(path);
            }
            Claim::Map => discovered.new_maps.push(path),
            Claim::Registry => drop(self.registry_files.insert(path)),
            Claim::Nothing(Some(note)) => discovered.has_changed |= self.notes.insert(path, note).is_none(),
            Claim::Nothing(None) => discovered.has_changed |= self.notes.remove(&path).is_some(),
        }
    }

    /// Gives what each file holds that is new, gone or has another text.
    pub fn read(
        &mut self,
        discovered: Discovered,
        changed: &Changed,
        catalog: &Catalog,
        files: &dyn Files,
        sources: &mut Sources,
        progress: &Progress,
    ) -> Vec<Read> {
        let mut all = Vec::new();
        for (file, path) in discovered.removed {
            for table in self.files.remove(&file).map(|old| old.tables).unwrap_or_default() {
                self.claims[table.0] -= 1;
            }
            self.maps.remove(&file);
            sources.set(file, None);
            all.push(Read { file, path, found: Found::default() });
        }

        let (reader, total) = (Reader::new(catalog), discovered.paths.len());
        let outcomes = discovered.to_read.par_iter().zip(&discovered.paths).map(|(&file, path)| {
            let old = &self.files[&file];
            if old.version.is_some() && old.version == files.version(path) {
                return (old.version, None);
            }
            let (source, error) = Source::read(files, path, FILE_LIMIT);
            let message = error.as_ref().map(|error| error.message.clone());
            if message == old.error && sources.get(file).is_some_and(|known| known.text == source.text) {
                return (source.version, None);
            }
            let found = reader.file(file, &source, error, &old.tables);
            progress(total);
            (source.version, Some((Arc::new(source), message, found)))
        });
        let outcomes: Vec<_> = outcomes.collect();
        for ((file, path), (version, outcome)) in discovered.to_read.into_iter().zip(discovered.paths).zip(outcomes) {
            let Some(state) = self.files.get_mut(&file) else { continue };
            state.version = version;
            if let Some((source, error, found)) = outcome {
                state.error = error;
                sources.set(file, Some(source));
                all.push(Read { file, path, found });
            }
        }

        let mut maps = discovered.new_maps;
        for map in self.maps.values_mut() {
            if map.read.is_stale(files, changed) || map.placed.are_stale(files, changed) {
                maps.push(map.path.clone());
            }
        }
        for path in maps {
            let (file, mut found) = (sources.reserve(&path), Found::default());
            let read = Stage::run(files, |inputs, _| maps::read(&catalog.config, &path, inputs, sources, &mut found));
            self.maps.insert(file, MapFile { path: path.clone(), read, placed: FileAccesses::default() });
            all.push(Read { file, path, found });
        }
        all
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.unreadable_folders.iter().chain(self.notes.values())
    }

    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        let folders = self.folders.iter().flat_map(|folder| [&folder.path].into_iter().chain(&folder.listing.links));
        let maps = self.maps.values().flat_map(|map| map.read.accesses.inputs.iter().chain(&map.placed.inputs));
        folders.chain(maps).map(String::as_str)
    }
}
