//! What is to be written, and what is left to the user.

use crate::failure::{Failure, Outcome};
use crate::output::{HEADING, printable};
use oracle_build::__cli;
use std::fmt::Write;
use std::path::{Path, PathBuf};

pub struct Plan {
    /// The package's folder. Other paths are absolute or relative to it.
    pub folder: PathBuf,
    changes: Vec<Change>,
    /// Each instruction, with the lines that it speaks of.
    steps: Vec<(String, String)>,
    hints: Vec<(String, String)>,
}

struct Change {
    file: PathBuf,
    text: String,
    /// What an existing file gains. None for a new file.
    additions: Option<String>,
}

impl Plan {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, changes: Vec::new(), steps: Vec::new(), hints: Vec::new() }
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
    pub fn create(&mut self, file: impl AsRef<Path>, text: impl Into<String>) {
        if !self.has(&file) {
            self.changes.push(Change { file: self.folder.join(file), text: text.into(), additions: None });
        }
    }

    /// `text` is all that the file had, and the `additions`.
    pub fn extend(&mut self, file: &Path, text: String, additions: String) {
        self.changes.push(Change { file: self.folder.join(file), text, additions: Some(additions) });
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

    /// Writes the files, and returns what to tell the user.
    pub fn carry_out(&self) -> Outcome<String> {
        for Change { file, .. } in &self.changes {
            let nearest = file.ancestors().skip(1).find(|folder| self.has(folder));
            if let Some(obstacle) = nearest.filter(|folder| !folder.is_dir()) {
                let (file, obstacle) = (self.shown(file), self.shown(obstacle));
                return Err(Failure::Error(format!("cannot write {file}, since {obstacle} is no folder")));
            }
        }
        let mut report = String::new();
        for Change { file, text, additions } in &self.changes {
            __cli::write_whole(file, text.as_bytes()).map_err(|error| Failure::io("write", file, &error))?;
            let file = self.shown(file);
            _ = match additions {
                None => writeln!(report, "{HEADING}Created{HEADING:#} {file}"),
                Some(additions) => writeln!(report, "{HEADING}Updated{HEADING:#} {file}: added {additions}"),
            };
        }
        if self.changes.is_empty() {
            report.push_str("Nothing was changed.\n");
        }
        for (heading, items) in [("Hint", &self.hints), ("To do", &self.steps)] {
            for (text, lines) in items {
                _ = writeln!(report, "\n{HEADING}{heading}:{HEADING:#} {}", printable(text));
                for line in lines.lines() {
                    _ = writeln!(report, "{}", format!("    {}", printable(line)).trim_end());
                }
            }
        }
        Ok(report)
    }

    fn shown(&self, path: &Path) -> String {
        printable(&crate::paths::relative(path, &self.folder))
    }
}
