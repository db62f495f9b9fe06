//! A piece of work that reads files, and is done again as a whole when one of them changes.

use crate::diagnostic::Problems;
use crate::files::{Changed, FileAccesses, Files, Inputs};

#[derive(Default)]
pub(super) struct Stage<T> {
    pub value: T,
    pub problems: Problems,
    pub accesses: FileAccesses,
}

impl<T> Stage<T> {
    pub fn run(files: &dyn Files, work: impl FnOnce(&mut Inputs, &mut Problems) -> T) -> Self {
        let mut problems = Vec::new();
        let (value, accesses) = FileAccesses::record(files, |inputs| work(inputs, &mut problems));
        Self { value, problems, accesses }
    }

    pub fn is_stale(&mut self, files: &dyn Files, changed: &Changed) -> bool {
        self.accesses.are_stale(files, changed)
    }

    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        self.accesses.inputs.iter().map(String::as_str)
    }
}
