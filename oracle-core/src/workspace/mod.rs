//! The incremental compiler. It takes changes to files, and gives a delta and a snapshot.
//!
//! A build is its first change, so there is one way from files to content. `docs/architecture.md`
//! follows an edit through the steps.

mod assets;
mod checks;
mod content;
mod definitions;
mod delta;
mod inherit;
mod layers;
mod po_files;
mod problems;
mod records;
mod rows;
mod rules;
mod schemas;
mod sheets;
mod singles;
mod stage;
mod state;
mod translations;

pub use delta::Delta;

use crate::compilation::Compilation;
use crate::config::Config;
use crate::custom::Findings;
use crate::diagnostic::{self, Problem, Severity};
use crate::files::{Buffers, Changed, Files};
use crate::project::Project;
use crate::source::Sources;
use oracle_schema::model::Span;
use problems::Placed;
use stage::Stage;
use state::State;
use std::sync::Arc;

/// A project that is open. After any changes, its snapshot is that of a workspace which was opened just then.
pub struct Workspace {
    project: Project,
    files: Buffers,
    config: Stage<Option<Arc<Config>>>,
    /// None while oracle.toml has errors.
    state: Option<State>,
    snapshot: Compilation,
    /// What the snapshot's diagnostics were made from.
    placed: Placed,
}

impl Project {
    /// Reads and checks everything. Wrong content gives diagnostics, never a panic.
    pub fn compile(&self) -> Compilation {
        let workspace = Workspace::open(self.clone());
        let snapshot = workspace.snapshot.clone();
        // Freeing a large workspace takes a while, which the caller need not wait for.
        rayon::spawn(move || drop(workspace));
        snapshot
    }
}

impl Workspace {
    pub fn open(project: Project) -> Self {
        let files = Buffers::new(project.files.clone());
        let mut workspace = Self {
            project,
            files,
            config: Stage::default(),
            state: None,
            snapshot: Compilation::default(),
            placed: Placed::default(),
        };
        workspace.start_afresh();
        workspace
    }

    pub fn snapshot(&self) -> &Compilation {
        &self.snapshot
    }

    /// The project's files, with those that are being edited as they are in their buffers.
    pub fn files(&self) -> &dyn Files {
        &self.files
    }

    /// The project with its unsaved edits as they are now, to be compiled apart from this workspace.
    pub fn project(&self) -> Project {
        Project { files: Arc::new(self.files.clone()), ..self.project.clone() }
    }

    /// Compiles unsaved bytes in place of each file, until it is closed. None takes the file away.
    pub fn edit(&mut self, buffers: impl IntoIterator<Item = (String, Option<Vec<u8>>)>) -> Delta {
        let mut changed = Changed::default();
        for (path, bytes) in buffers {
            changed.add(path.clone());
            self.files.open.insert(path, bytes);
        }
        self.update(&changed)
    }

    /// Goes back to the saved text of each file.
    pub fn close<'a>(&mut self, paths: impl IntoIterator<Item = &'a str>) -> Delta {
        let closed = paths.into_iter().filter(|path| self.files.open.remove(*path).is_some()).collect();
        self.update(&closed)
    }

    /// Looks at the files that may have changed, and redoes what depends on those that have.
    pub fn update(&mut self, changed: &Changed) -> Delta {
        if self.config.is_stale(&self.files, changed) {
            return self.start_afresh();
        }
        let Some(state) = &mut self.state else { return Delta::default() };
        let Some(delta) = state.update(&self.project, &self.files, changed) else { return self.start_afresh() };
        if delta.has_changed {
            self.take_snapshot(&delta);
        }
        delta
    }

    fn start_afresh(&mut self) -> Delta {
        (self.state, self.snapshot) = (None, Compilation::default());
        let mut sources = Sources::default();
        self.config = Stage::run(&self.files, |inputs, problems| {
            let mut config = Config::load(inputs, &mut sources, problems)?;
            if let Some(group) = &self.project.group {
                (config.group, config.group_span) = (Some(group.clone()), Span::NONE);
            }
            for overlay in &self.project.overlays {
                problems.extend(config.choose_overlay(overlay, inputs).err());
            }
            problems.is_empty().then(|| Arc::new(config))
        });
        match &self.config.value {
            Some(config) => {
                self.state = Some(State::open(config, sources, &self.project, &self.files));
                self.take_snapshot(&Delta::whole());
            }
            None => {
                self.snapshot.diagnostics = diagnostic::finish(self.config.problems.clone(), &[], &sources).into();
                self.snapshot.inputs = self.config.inputs().map(str::to_owned).collect();
            }
        }
        Delta::whole()
    }

    fn take_snapshot(&mut self, delta: &Delta) {
        let Some(state) = &self.state else { return };
        let (model, mut problems) = (Arc::new(state.model.clone()), state.problems());
        let lints = &model.catalog.config.lints;
        let is_error = |problem: &Problem| problem.severity_under(lints) == Some(Severity::Error);
        if !self.project.rules.is_empty() && !problems.iter().any(is_error) {
            for (code, rule) in &self.project.rules {
                problems.extend(Findings::of(code, &**rule, &model));
            }
        }
        // A new schema or baseline counts as new inputs, and can change how any problem is shown.
        let may_have_new_inputs = delta.is_whole || delta.may_have_new_inputs;
        let has_new_diagnostics = if may_have_new_inputs {
            self.placed = Placed::new(&model, problems);
            true
        } else {
            self.placed.update(&model, problems, &delta.files)
        };
        if has_new_diagnostics {
            let mut diagnostics = self.placed.diagnostics.clone();
            if let Some(baseline) = &state.baseline.value {
                baseline.apply(&mut diagnostics);
            }
            self.snapshot.is_sound = diagnostics.iter().all(|diagnostic| diagnostic.severity() != Severity::Error);
            self.snapshot.diagnostics = diagnostics.into();
        }
        if may_have_new_inputs {
            let mut all: Vec<_> = self.config.inputs().chain(state.inputs()).collect();
            all.sort_unstable();
            all.dedup();
            if *self.snapshot.inputs != all {
                self.snapshot.inputs = all.into_iter().map(str::to_owned).collect();
            }
        }
        self.snapshot.model = Some(model);
    }
}
