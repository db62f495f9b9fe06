//! The project on disk, with edits over it.

use super::Saved;
use oracle_core::compile;
use oracle_core::config::Config;
use oracle_core::diagnostic::{self, Diagnostic, Problems};
use oracle_core::files::{Disk, Files, Inputs, Kind, Listing, Stamp, path};
use oracle_core::model::Model;
use oracle_core::source::{FILE_LIMIT, Sources};
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;

pub(crate) struct Overlay {
    disk: Disk,
    /// By path, with `\n` line ends.
    pub texts: BTreeMap<String, String>,
    pub removed: BTreeSet<String>,
}

/// A model that may have errors.
pub(crate) struct Compiled {
    pub model: Model,
    pub problems: Problems,
}

impl Overlay {
    pub fn new(project: &Path) -> Self {
        Self { disk: Disk(project.to_owned()), texts: BTreeMap::new(), removed: BTreeSet::new() }
    }

    pub fn compile(&self) -> Result<Compiled, Vec<Diagnostic>> {
        let (mut inputs, mut sources, mut problems) = (Inputs::new(self), Sources::default(), Vec::new());
        let Some(config) = Config::load(&mut inputs, &mut sources, &mut problems) else {
            return Err(diagnostic::finish(problems, &[], &sources));
        };
        let model = compile::compile(config, &mut inputs, sources, &drop, None, &mut problems);
        Ok(Compiled { model, problems })
    }

    /// A file keeps its encoding and its line ends.
    pub fn into_files(self) -> Vec<(String, Vec<u8>)> {
        let saved = |path: &str| Saved::decode(&self.disk.read(path, FILE_LIMIT).ok()?);
        let files = self.texts.iter().map(|(path, text)| {
            (path.clone(), saved(path).and_then(|old| old.with_text(text)).unwrap_or_else(|| text.clone().into_bytes()))
        });
        files.collect()
    }

    fn below<'a>(&'a self, folder: &str) -> impl Iterator<Item = &'a String> + use<'a> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.texts.range(prefix.clone()..).map(|(path, _)| path).take_while(move |path| path.starts_with(&prefix))
    }
}

impl Files for Overlay {
    fn kind(&self, path: &str) -> Option<Kind> {
        let own = || self.below(path).next().map(|_| Kind::Folder);
        self.texts
            .get(path)
            .map(|_| Kind::File)
            .or_else(|| self.disk.kind(path))
            .or_else(own)
            .filter(|_| !self.removed.contains(path))
    }

    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        match self.texts.get(path) {
            Some(text) if text.len() > limit => Err(io::ErrorKind::FileTooLarge.into()),
            Some(text) => Ok(text.clone().into_bytes()),
            None => self.disk.read(path, limit),
        }
    }

    fn stamp(&self, path: &str) -> Option<Stamp> {
        if self.texts.contains_key(path) { None } else { self.disk.stamp(path) }
    }

    fn walk(&self, folder: &str, skip: fn(&str) -> bool) -> Listing {
        let mut listing = self.disk.kind(folder).map(|_| self.disk.walk(folder, skip)).unwrap_or_default();
        listing.files.retain(|file| !self.texts.contains_key(file) && !self.removed.contains(file));
        let is_listed = |file: &&String| path::below(folder, file).is_some_and(|rest| !rest.split('/').any(skip));
        listing.files.extend(self.below(folder).filter(is_listed).cloned());
        listing
    }
}
