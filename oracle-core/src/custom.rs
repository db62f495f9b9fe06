//! A game's own rules.

use crate::diagnostic::{Code, Problem, Problems, Severity};
use crate::model::Model;
use crate::view::Record;
use oracle_schema::model::Span;
use std::sync::Arc;

pub type Rule = dyn Fn(&Arc<Model>, &mut Findings) + Send + Sync;

/// Where a game's own rule reports. A finding is shown like any diagnostic, at the line that gave
/// the value, and once however many records inherit that value.
#[derive(Debug)]
pub struct Findings {
    code: &'static str,
    found: Vec<Finding>,
}

impl Findings {
    pub(crate) fn of(code: &'static str, rule: &Rule, model: &Arc<Model>) -> Problems {
        let mut findings = Self { code, found: Vec::new() };
        rule(model, &mut findings);
        findings.found.into_iter().map(|finding| finding.0).collect()
    }

    /// Fails the build. `pointer` is a JSON pointer into [`Record::to_json`]; `""` is the record.
    pub fn error(&mut self, record: Record<'_>, pointer: &str, message: impl Into<String>) -> &mut Finding {
        self.report(Severity::Error, record, pointer, message.into())
    }

    /// Like [`error`](Self::error), but the build goes on. A baseline has no say over it.
    pub fn warning(&mut self, record: Record<'_>, pointer: &str, message: impl Into<String>) -> &mut Finding {
        self.report(Severity::Warning, record, pointer, message.into())
    }

    /// Worth knowing, and no fault.
    pub fn info(&mut self, record: Record<'_>, pointer: &str, message: impl Into<String>) -> &mut Finding {
        self.report(Severity::Info, record, pointer, message.into())
    }

    /// Reports that the rule itself could not go on.
    #[doc(hidden)]
    pub fn fail(&mut self, error: &dyn std::fmt::Display) {
        let problem = Problem::new(Code::Custom(self.code), Span::NONE, format!("this rule cannot be run: {error}"));
        self.found.push(Finding(problem));
    }

    fn report(&mut self, severity: Severity, record: Record<'_>, pointer: &str, message: String) -> &mut Finding {
        let mut problem = Problem::new(Code::Custom(self.code), record.span_at(pointer), message);
        problem.severity = Some(severity);
        self.found.push_mut(Finding(problem.in_record(record.table().name(), record.id())))
    }
}

/// One of a rule's [`Findings`], to add to.
#[derive(Debug)]
pub struct Finding(Problem);

impl Finding {
    /// Says how to fix it.
    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.0.help = Some(help.into().into());
        self
    }

    /// Points at a second place.
    pub fn related(&mut self, record: Record<'_>, pointer: &str, label: impl Into<String>) -> &mut Self {
        self.0.related.push((record.span_at(pointer), label.into()));
        self
    }
}
