//! The entry that needs no Cargo: a project in, a compilation out.

use crate::config::Config;
use crate::custom::{Findings, Rule};
use crate::diagnostic::{self, Baseline, Code, Diagnostic, Problems, Severity};
use crate::files::{Disk, Files, Inputs, Memory, path};
use crate::model::Model;
use crate::read::Cache;
use crate::source::Sources;
use crate::{Progress, compile};
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

/// A folder with content, schemas and perhaps an oracle.toml.
pub struct Project {
    files: Box<dyn Files>,
    rules: Vec<(&'static str, Box<Rule>)>,
    progress: Box<Progress>,
    uses_baseline: bool,
}

impl Project {
    /// The project in `folder`. Nothing is read until it is compiled.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self::with_files(Box::new(Disk(folder.into())))
    }

    /// A project of these paths and contents, with no disk behind it.
    pub fn in_memory<P: AsRef<str>, B: Into<Vec<u8>>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path::typed(path.as_ref()), bytes.into()));
        Self::with_files(Box::new(Memory(files.collect())))
    }

    pub fn with_files(files: Box<dyn Files>) -> Self {
        Self { files, rules: Vec::new(), progress: Box::new(drop), uses_baseline: true }
    }

    /// Adds a rule of the game's own. It runs once the content has no other errors, and what it
    /// finds is reported under `code`. See [`Findings`].
    #[must_use]
    pub fn rule(
        mut self,
        code: &'static str,
        rule: impl Fn(&Arc<Model>, &mut Findings) + Send + Sync + 'static,
    ) -> Self {
        self.rules.push((code, Box::new(rule)));
        self
    }

    /// Calls `on_file` after each content file is read, from any thread, with the number of files in all.
    #[must_use]
    pub fn on_progress(mut self, on_file: impl Fn(usize) + Send + Sync + 'static) -> Self {
        self.progress = Box::new(on_file);
        self
    }

    /// Reports warnings as they are, whether or not there is a baseline.
    #[must_use]
    pub fn without_baseline(self) -> Self {
        Self { uses_baseline: false, ..self }
    }

    /// Reads and checks everything. Wrong content gives diagnostics, never a panic.
    pub fn compile(&self) -> Compilation {
        self.compile_with(None)
    }

    pub fn compile_with(&self, cache: Option<&mut Cache>) -> Compilation {
        let (mut inputs, mut sources, mut problems) = (Inputs::new(&*self.files), Sources::default(), Vec::new());
        let Some(config) = Config::load(&mut inputs, &mut sources, &mut problems) else {
            return Compilation {
                diagnostics: diagnostic::finish(problems, &[], &sources),
                model: None,
                is_sound: false,
                inputs: Vec::from_iter(inputs.asked),
            };
        };
        let baseline = self.baseline(&config, &mut inputs, &mut sources, &mut problems);

        let model = Arc::new(compile::compile(config, &mut inputs, sources, &*self.progress, cache, &mut problems));
        let lints = &model.catalog.config.lints;
        let is_error = |problem: &diagnostic::Problem| problem.severity_under(lints) == Some(Severity::Error);
        if !problems.iter().any(is_error) {
            self.rules.iter().for_each(|(code, rule)| problems.extend(Findings::of(code, &**rule, &model)));
        }
        let mut diagnostics = diagnostic::finish(problems, lints, &model.sources);
        baseline.into_iter().for_each(|baseline| baseline.apply(&mut diagnostics));
        let is_sound = diagnostics.iter().all(|diagnostic| diagnostic.severity() != Severity::Error);
        Compilation { diagnostics, model: Some(model), is_sound, inputs: Vec::from_iter(inputs.asked) }
    }

    fn baseline(
        &self,
        config: &Config,
        inputs: &mut Inputs,
        sources: &mut Sources,
        problems: &mut Problems,
    ) -> Option<Baseline> {
        let path = config.baseline.as_deref()?;
        if !inputs.is_file(path) {
            return self.uses_baseline.then(Baseline::default);
        }
        if !self.uses_baseline {
            // A damaged one may be written anew.
            let (file, source) = sources.load_up_to(inputs.files, path, usize::MAX, &mut Vec::new())?;
            problems.extend(Baseline::check_format(file, &source.text).err());
            return None;
        }
        let (file, source) = sources.load_up_to(inputs.files, path, usize::MAX, problems)?;
        Baseline::parse(file, &source.text).map_err(|problem| problems.push(problem)).ok()
    }
}

impl fmt::Debug for Project {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Project").finish_non_exhaustive()
    }
}

/// What came of compiling a [`Project`].
#[derive(Debug)]
#[must_use]
pub struct Compilation {
    diagnostics: Vec<Diagnostic>,
    /// Also with errors, unless they are in oracle.toml. An editor shows what there is of it.
    pub model: Option<Arc<Model>>,
    is_sound: bool,
    inputs: Vec<String>,
}

impl Compilation {
    /// Every problem, once, sorted by place.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The content, unless there are errors.
    pub fn model(&self) -> Option<&Model> {
        self.model.as_deref().filter(|_| self.is_sound)
    }

    /// The files and folders that the result depends on, relative to the project and sorted.
    /// Some may not exist: it would matter if they did. A folder stands for all that is in it.
    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        self.inputs.iter().map(String::as_str)
    }

    /// The content, if its only errors are assets that are missing.
    pub fn model_despite_assets(&self) -> Option<&Model> {
        let mut errors = self.diagnostics.iter().filter(|one| one.severity() == Severity::Error);
        self.model.as_deref().filter(|_| errors.all(|one| one.code == Code::MissingAsset))
    }

    /// The path and the text of a baseline that lists these warnings, if there are no errors and
    /// oracle.toml names one. Compile [`without_baseline`](Project::without_baseline) first.
    pub fn baseline(&self) -> Option<(&str, String)> {
        Some((self.model()?.catalog.config.baseline.as_deref()?, Baseline::text(&self.diagnostics)))
    }
}
