//! A snapshot of a workspace.

use crate::diagnostic::{Baseline, Code, Diagnostic, Severity};
use crate::model::Model;
use std::sync::Arc;

/// A project at one moment: its content, its diagnostics and its inputs. It never changes.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Compilation {
    pub(crate) diagnostics: Arc<[Diagnostic]>,
    /// Also with errors, unless they are in oracle.toml. An editor shows what there is of it.
    pub model: Option<Arc<Model>>,
    pub(crate) is_sound: bool,
    /// Snapshots with the same inputs share this list, so comparing two costs nothing.
    pub inputs: Arc<[String]>,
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
        self.model_despite(&[Code::MissingAsset])
    }

    /// The content, if its only errors are translations that somebody has to make or mend.
    pub fn model_despite_translations(&self) -> Option<&Model> {
        self.model_despite(&[Code::MissingTranslation, Code::StaleTranslation, Code::Placeholder])
    }

    fn model_despite(&self, codes: &[Code]) -> Option<&Model> {
        let mut errors = self.diagnostics.iter().filter(|one| one.severity() == Severity::Error);
        self.model.as_deref().filter(|_| errors.all(|one| codes.contains(&one.code)))
    }

    /// The path and the text of a baseline that lists these warnings, if there are no errors and
    /// oracle.toml names one. The project must have been compiled without its baseline.
    pub fn baseline(&self) -> Option<(&str, String)> {
        Some((self.model()?.catalog.config.baseline.as_deref()?, Baseline::text(&self.diagnostics)))
    }
}
