//! A project's files, and the options that it is compiled with.

use crate::Progress;
use crate::config::Config;
use crate::custom::{Findings, Rule};
use crate::files::{Disk, Files, Inputs, Memory, path};
use crate::model::Model;
use crate::source::Sources;
use std::path::PathBuf;
use std::sync::Arc;

/// A folder with content, schemas and perhaps an oracle.toml.
#[derive(Clone)]
pub struct Project {
    pub(crate) files: Arc<dyn Files>,
    pub(crate) rules: Vec<(&'static str, Arc<Rule>)>,
    pub(crate) progress: Arc<Progress>,
    pub(crate) uses_baseline: bool,
    pub(crate) group: Option<String>,
    pub(crate) overlays: Vec<String>,
}

impl Project {
    /// The project in `folder`. Nothing is read until it is compiled.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self::with_files(Arc::new(Disk(folder.into())))
    }

    /// A project of these paths and contents, with no disk behind it.
    pub fn in_memory<P: AsRef<str>, B: Into<Vec<u8>>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path::typed(path.as_ref()), bytes.into()));
        Self::with_files(Arc::new(Memory(files.collect())))
    }

    pub fn with_files(files: Arc<dyn Files>) -> Self {
        Self {
            files,
            rules: Vec::new(),
            progress: Arc::new(drop),
            uses_baseline: true,
            group: None,
            overlays: Vec::new(),
        }
    }

    /// Adds a rule of the game's own. It runs once the content has no other errors, and what it
    /// finds is reported under `code`. See [`Findings`].
    #[must_use]
    pub fn rule(
        mut self,
        code: &'static str,
        rule: impl Fn(&Arc<Model>, &mut Findings) + Send + Sync + 'static,
    ) -> Self {
        self.rules.push((code, Arc::new(rule)));
        self
    }

    /// Calls `on_file` after each content file is read, from any thread, with the number of files in all.
    #[must_use]
    pub fn on_progress(mut self, on_file: impl Fn(usize) + Send + Sync + 'static) -> Self {
        self.progress = Arc::new(on_file);
        self
    }

    /// Builds for this group, whichever oracle.toml sets.
    #[must_use]
    pub fn group(self, group: &str) -> Self {
        Self { group: Some(group.to_owned()), ..self }
    }

    /// Lays an overlay over the content, and over those before it. It is a name in oracle.toml, or a folder.
    #[must_use]
    pub fn overlay(mut self, overlay: &str) -> Self {
        self.overlays.push(overlay.to_owned());
        self
    }

    /// The project with no overlay, with each that oracle.toml declares, and as it is. None comes twice.
    pub fn with_each_overlay(&self) -> Vec<Self> {
        let mut stacks = vec![Vec::new()];
        stacks.extend(self.declared_overlays().into_iter().map(|name| vec![name]));
        if !stacks.contains(&self.overlays) {
            stacks.push(self.overlays.clone());
        }
        stacks.into_iter().map(|overlays| Self { overlays, ..self.clone() }).collect()
    }

    /// The names of the overlays in oracle.toml. There are none if it has errors.
    pub fn declared_overlays(&self) -> Vec<String> {
        let config = Config::load(&mut Inputs::new(&*self.files), &mut Sources::default(), &mut Vec::new());
        config.into_iter().flat_map(|config| config.declared_overlays).map(|overlay| overlay.name).collect()
    }

    /// Reports warnings as they are, whether or not there is a baseline.
    #[must_use]
    pub fn without_baseline(self) -> Self {
        Self { uses_baseline: false, ..self }
    }
}
