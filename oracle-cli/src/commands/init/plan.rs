//! What is to be written, and what is left to the user.

use crate::failure::{Failure, Outcome};
use crate::output::{HEADING, printable};
use oracle_core::Generated;
use oracle_tools::transaction;
use std::fmt::Write;
use std::path::{Path, PathBuf};

pub struct Plan {
    /// The package's folder. Other paths are absolute or relative to it.
    pub folder: PathBuf,
    changes: Vec<Change>,
    /// What has been written, a line each.
    done: Vec<String>,
    /// Each instruction, with the lines that it speaks of.
    steps: Vec<(String, String)>,
    hints: Vec<(String, String)>,
}

struct Change {
    file: PathBuf,
    bytes: Vec<u8>,
    /// Its line of the report. Files that are written together share one.
    line: String,
}

impl Plan {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, changes: Vec::new(), done: Vec::new(), steps: Vec::new(), hints: Vec::new() }
    }

    /// Whether the user has something there, be it a dangling link.
    pub fn has(&self, path: impl AsRef<Path>) -> bool {
        self.folder.join(path).symlink_metadata().is_ok()
    }

    pub fn will_have(&self, file: &str) -> bool {
        self.has(file) || self.changes.iter().any(|change| change.file == self.folder.join(file))
    }

    /// A file's text to search in. One that cannot be read has none.
    pub fn text(&self, file: impl AsRef<Path>) -> String {
        String::from_utf8_lossy(&std::fs::read(self.folder.join(file)).unwrap_or_default()).into_owned()
    }

    /// Does nothing if the file exists.
    pub fn create(&mut self, file: impl AsRef<Path>, text: impl Into<Vec<u8>>) {
        let file = self.folder.join(file);
        self.create_as(self.shown(&file), file, text.into());
    }

    /// Creates those of the files that `folder` lacks.
    pub fn create_all(&mut self, folder: &str, generated: &Generated) {
        for (name, bytes) in generated.files() {
            self.create_as(format!("{folder}/"), self.folder.join(folder).join(name), bytes.into());
        }
    }

    fn create_as(&mut self, shown: String, file: PathBuf, bytes: Vec<u8>) {
        if !self.has(&file) {
            self.changes.push(Change { file, bytes, line: format!("{HEADING}Created{HEADING:#} {shown}") });
        }
    }

    /// `text` is all that the file had, and the `additions`.
    pub fn extend(&mut self, file: &Path, text: String, additions: String) {
        let file = self.folder.join(file);
        let line = format!("{HEADING}Updated{HEADING:#} {}: added {additions}", self.shown(&file));
        self.changes.push(Change { file, bytes: text.into(), line });
    }

    /// Something that the game needs, and that would take changing the user's own lines.
    pub fn leave(&mut self, instruction: impl Into<String>, lines: impl Into<String>) {
        self.steps.push((instruction.into(), lines.into()));
    }

    pub fn hint(&mut self, advice: impl Into<String>, lines: impl Into<String>) {
        self.hints.push((advice.into(), lines.into()));
    }

    pub fn is_complete(&self) -> bool {
        self.steps.is_empty()
    }

    /// What stands where `file` needs a folder.
    pub fn obstacle(&self, file: &Path) -> Option<String> {
        let nearest = file.ancestors().skip(1).find(|folder| self.has(folder));
        nearest.filter(|folder| !folder.is_dir()).map(|folder| self.shown(folder))
    }

    /// Writes the files that are planned so far: all of them, or none.
    pub fn carry_out(&mut self) -> Outcome {
        for Change { file, .. } in &self.changes {
            if let Some(obstacle) = self.obstacle(file) {
                let file = self.shown(file);
                return Err(Failure::Error(format!("cannot write {file}, since {obstacle} is no folder")));
            }
        }
        let mut writes = Vec::new();
        for Change { file, bytes, line } in self.changes.drain(..) {
            writes.push(transaction::Write::replacing(&self.folder, file, bytes)?);
            self.done.push(line + "\n");
        }
        transaction::commit(&self.folder, &writes)?;
        self.done.dedup();
        Ok(())
    }

    /// What to tell the user.
    pub fn report(&self) -> String {
        let mut report = if self.done.is_empty() { "Nothing was changed.\n".to_owned() } else { self.done.concat() };
        for (heading, items) in [("Hint", &self.hints), ("To do", &self.steps)] {
            for (text, lines) in items {
                _ = writeln!(report, "\n{HEADING}{heading}:{HEADING:#} {}", printable(text));
                for line in lines.lines() {
                    _ = writeln!(report, "{}", format!("    {}", printable(line)).trim_end());
                }
            }
        }
        report
    }

    fn shown(&self, path: &Path) -> String {
        printable(&crate::paths::relative(path, &self.folder))
    }
}
