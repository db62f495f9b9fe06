//! The project on disk, with the import's edits over it.

use crate::compile;
use crate::config::Config;
use crate::diagnostic::{self, Diagnostic, Problems};
use crate::files::{Disk, Files, Inputs, Kind, Listing, path};
use crate::model::Model;
use crate::source::{FILE_LIMIT, Sources};
use std::collections::BTreeMap;
use std::io;
use std::path::Path;

pub(super) struct Overlay {
    disk: Disk,
    /// By path, with `\n` line ends.
    pub texts: BTreeMap<String, String>,
}

/// A model that may have errors.
pub(super) struct Compiled {
    pub model: Model,
    pub problems: Problems,
}

impl Overlay {
    pub fn new(project: &Path) -> Self {
        Self { disk: Disk(project.to_owned()), texts: BTreeMap::new() }
    }

    pub fn compile(&self) -> Result<Compiled, Vec<Diagnostic>> {
        let (mut inputs, mut sources, mut problems) = (Inputs::new(self), Sources::default(), Vec::new());
        let Some(config) = Config::load(&mut inputs, &mut sources, &mut problems) else {
            return Err(diagnostic::finish(problems, &[], &sources));
        };
        let model = compile::compile(config, &mut inputs, sources, &drop, None, &mut problems);
        Ok(Compiled { model, problems })
    }

    /// A file that had CRLF line ends keeps them.
    pub fn into_files(self) -> Vec<(String, Vec<u8>)> {
        let has_crlf = |path: &str| self.disk.read(path, FILE_LIMIT).is_ok_and(|old| old.contains(&b'\r'));
        let files = self.texts.iter().map(|(path, text)| {
            (path.clone(), if has_crlf(path) { text.replace('\n', "\r\n") } else { text.clone() }.into_bytes())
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
        self.texts.get(path).map(|_| Kind::File).or_else(|| self.disk.kind(path)).or_else(own)
    }

    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        match self.texts.get(path) {
            Some(text) if text.len() > limit => Err(io::ErrorKind::FileTooLarge.into()),
            Some(text) => Ok(text.clone().into_bytes()),
            None => self.disk.read(path, limit),
        }
    }

    fn walk(&self, folder: &str, skip: fn(&str) -> bool) -> Listing {
        let mut listing = self.disk.kind(folder).map(|_| self.disk.walk(folder, skip)).unwrap_or_default();
        listing.files.retain(|file| !self.texts.contains_key(file));
        let is_listed = |file: &&String| path::below(folder, file).is_some_and(|rest| !rest.split('/').any(skip));
        listing.files.extend(self.below(folder).filter(is_listed).cloned());
        listing
    }
}
