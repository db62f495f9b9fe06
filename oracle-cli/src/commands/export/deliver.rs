//! Putting an export on disk, or finding that what is there is stale.

use super::list;
use crate::failure::{Failure, Outcome};
use crate::output::{self, ERROR, printable};
use crate::paths;
use oracle_core::config::SheetConfig;
use oracle_core::files::is_read_only;
use oracle_core::{Generated, Model};
use oracle_tools::{ProjectInputs, sheets};
use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub struct Delivery<'a> {
    /// Write nothing, and only compare.
    pub check: bool,
    /// Replace files that no list names.
    pub overwrite: bool,
    pub inputs: ProjectInputs<'a>,
    /// The project's folder, with no links or `..`.
    pub project: PathBuf,
}

/// A file that an export writes.
struct Target<'a> {
    /// As the user would write it, for messages.
    shown: PathBuf,
    /// With no links or `..`. Every check and the write use this one, so that they mean the same file.
    path: PathBuf,
    bytes: &'a [u8],
    /// Whether a different file that is there may be replaced, unless it is an input.
    may_replace: bool,
}

impl<'a> Target<'a> {
    fn new(shown: PathBuf, bytes: &'a [u8], may_replace: bool) -> Outcome<Self> {
        Ok(Self { path: paths::resolved(&shown)?, shown, bytes, may_replace })
    }

    /// Whether the file has these bytes already, or `None` if there is no file.
    fn is_current(&self) -> Outcome<Option<bool>> {
        let found = match fs::read(&self.path) {
            Ok(found) => found,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(Failure::io("read", &self.shown, &error)),
        };
        // Git may check text out with CRLF line ends. The same change breaks a protobuf file.
        let is_text = self.shown.extension().is_none_or(|extension| extension != "binpb");
        let with_lf = |text: &str| text.replace("\r\n", "\n");
        let is_same_text = || str::from_utf8(&found).is_ok_and(|text| with_lf(text).as_bytes() == self.bytes);
        Ok(Some(found == self.bytes || is_text && is_same_text()))
    }
}

/// Why a file must not be written.
enum Obstacle {
    /// It is this input of the project.
    Input(String),
    /// It would become an input of the project.
    Content,
    Unlisted,
    Folder,
    ReadOnly,
}

impl Delivery<'_> {
    /// Writes the JSON export to `path`. An existing file is replaced if it could be an earlier
    /// export.
    pub fn json_file(&self, path: &Path, bytes: &[u8]) -> Outcome {
        let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
            || !path.is_file()
            || fs::read(path).is_ok_and(|old| old.trim_ascii_start().first().is_none_or(|first| *first == b'{'));
        self.deliver(&[Target::new(path.to_owned(), bytes, self.overwrite || is_json)?], &[])
    }

    /// The folder may hold the user's files and other exports too, so each `kind` keeps a list of
    /// its own files there, and removes only what that list names.
    pub fn folder(&self, kind: &str, folder: &Path, generated: &Generated) -> Outcome {
        let real_folder = paths::resolved(folder)?;
        if real_folder.is_file() {
            return Err(Failure::WrongCall(format!("`--out` takes a folder here, but {} is a file", folder.display())));
        }
        let mut listed = BTreeSet::new();
        for any_kind in list::KINDS {
            listed.append(&mut list::read(&real_folder, any_kind)?);
        }
        // All in `.oracle` is generated, and `oracle init` writes schemas there with no list.
        let may_replace_all =
            self.overwrite || real_folder.starts_with(paths::resolved(&self.project.join(".oracle"))?);

        // The list goes first, so that it names whatever an interrupted export has written.
        let list_text = list::text(generated);
        let mut targets = vec![Target::new(folder.join(list::file_name(kind)), list_text.as_bytes(), true)?];
        let mut no_longer_exported = list::read(&real_folder, kind)?;
        for (name, bytes) in generated.files() {
            targets.push(Target::new(folder.join(name), bytes, may_replace_all || listed.contains(name))?);
            no_longer_exported.remove(name);
        }

        let mut leftovers = Vec::new();
        for name in no_longer_exported {
            let path = real_folder.join(&name);
            if path.is_file() && self.inputs.find(&path).is_none() {
                leftovers.push(Leftover { shown: folder.join(name), path });
            }
        }
        self.deliver(&targets, &leftovers)
    }

    /// As [`folder`](Self::folder), but a designer's work in an earlier export is not lost.
    pub fn sheets(&self, kind: &str, folder: &Path, model: &Model, generated: &Generated) -> Outcome {
        let listed = if folder.is_dir() { list::read(folder, kind)? } else { BTreeSet::new() };
        for name in listed.iter().filter(|_| !self.check && !self.overwrite) {
            let (path, table) = (folder.join(name), oracle_core::files::path::stem(name));
            let sheet = SheetConfig::new(&path.to_string_lossy()).filter(|_| path.is_file());
            if sheet.is_some_and(|sheet| sheets::has_own_edits(model, table, &sheet)) {
                return Err(Failure::Error(format!(
                    "{} has edits that the pages lack; import it first, or add `--overwrite` to drop them",
                    path.display()
                )));
            }
        }
        self.folder(kind, folder, generated)
    }

    fn deliver(&self, targets: &[Target], leftovers: &[Leftover]) -> Outcome {
        if self.check { check(targets, leftovers) } else { self.write(targets, leftovers) }
    }

    fn write(&self, targets: &[Target], leftovers: &[Leftover]) -> Outcome {
        let (mut changed, mut obstacles) = (Vec::new(), Vec::new());
        for target in targets {
            match self.obstacle(target) {
                None => changed.push(target),
                // An obstacle does not matter if the file needs no change.
                Some(_) if target.path.is_file() && target.is_current()? == Some(true) => {}
                Some(obstacle) => obstacles.push((&target.shown, obstacle)),
            }
        }
        for leftover in leftovers.iter().filter(|leftover| is_read_only(&leftover.path)) {
            obstacles.push((&leftover.shown, Obstacle::ReadOnly));
        }
        if !obstacles.is_empty() {
            report(&obstacles);
            return Err(Failure::Reported);
        }

        for Leftover { shown, path } in leftovers {
            fs::remove_file(path).map_err(|error| Failure::io("remove", shown, &error))?;
            output::note(printable(&format!("removed {}, which is no longer exported", shown.display())) + "\n");
        }
        for target in changed {
            output::file(&target.path, target.bytes)?;
        }
        Ok(())
    }

    fn obstacle(&self, target: &Target) -> Option<Obstacle> {
        if let Some(name) = self.inputs.find(&target.path) {
            Some(Obstacle::Input(name.to_owned()))
        } else if self.inputs.would_read(&paths::relative(&target.path, &self.project)) {
            Some(Obstacle::Content)
        } else if target.path.is_dir() {
            Some(Obstacle::Folder)
        } else if is_read_only(&target.path) {
            Some(Obstacle::ReadOnly)
        } else if !target.may_replace && target.path.symlink_metadata().is_ok() {
            Some(Obstacle::Unlisted)
        } else {
            None
        }
    }
}

/// A file that an earlier export wrote, and that this one does not.
struct Leftover {
    shown: PathBuf,
    path: PathBuf,
}

fn report(obstacles: &[(&PathBuf, Obstacle)]) {
    for (path, obstacle) in obstacles {
        let reason = match obstacle {
            Obstacle::Input(name) => format!("it is an input of the project ({name})"),
            Obstacle::Content => "the project would read it as content".to_owned(),
            Obstacle::Unlisted => "it differs, and no export wrote it".to_owned(),
            Obstacle::Folder => "it is a folder".to_owned(),
            Obstacle::ReadOnly => "it is read-only".to_owned(),
        };
        error(&format!("cannot write {}: {reason}", path.display()));
    }
    let are_all_unlisted = obstacles.iter().all(|(_, obstacle)| matches!(obstacle, Obstacle::Unlisted));
    let other_way = if are_all_unlisted { ", or add `--overwrite` to replace what is there" } else { "" };
    output::note(format_args!("help: nothing was written; choose another `--out`{other_way}\n"));
}

fn check(targets: &[Target], leftovers: &[Leftover]) -> Outcome {
    let mut errors = Vec::new();
    for target in targets {
        match target.is_current()? {
            Some(true) => {}
            Some(false) => errors.push((&target.shown, "is stale")),
            None => errors.push((&target.shown, "is missing")),
        }
    }
    for leftover in leftovers {
        errors.push((&leftover.shown, "is stale: it is no longer exported"));
    }
    if errors.is_empty() {
        return Ok(());
    }
    for (path, reason) in errors {
        error(&format!("{} {reason}", path.display()));
    }
    output::note("help: run this again without `--check`\n");
    Err(Failure::Reported)
}

fn error(message: &str) {
    output::note(format_args!("{ERROR}error{ERROR:#}: {}\n", printable(message)));
}
