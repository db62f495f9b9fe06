//! A piece of work that reads files, and is done again as a whole when one of them changes.

use crate::diagnostic::Problems;
use crate::files::{Answers, Changed, Files, Inputs};

#[derive(Default)]
pub(super) struct Stage<T> {
    pub value: T,
    pub problems: Problems,
    pub answers: Answers,
}

impl<T> Stage<T> {
    pub fn run(files: &dyn Files, work: impl FnOnce(&mut Inputs, &mut Problems) -> T) -> Self {
        let mut problems = Vec::new();
        let (value, answers) = Answers::record(files, |inputs| work(inputs, &mut problems));
        Self { value, problems, answers }
    }

    pub fn is_stale(&mut self, files: &dyn Files, changed: &Changed) -> bool {
        self.answers.are_stale(files, changed)
    }

    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        self.answers.inputs.iter().map(String::as_str)
    }
}
