//! Putting an export on disk, or finding that what is there is stale.

use crate::failure::{Failure, Outcome};
use crate::output::{self, ERROR, printable};
use oracle_build::Generated;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

const LIST_HEADING: &str = "# Written by `oracle export`, which removes a file below once it is no longer exported.\n";

#[derive(Clone, Copy)]
pub enum Delivery {
    Write,
    Check,
}

impl Delivery {
    pub fn file(self, path: &Path, bytes: &[u8]) -> Outcome {
        self.deliver(&[(path.to_owned(), bytes)], &[])
    }

    /// The folder may hold the user's files and other exports too, so each `kind` keeps a list of
    /// its own files there, and removes only what that list names.
    pub fn folder(self, kind: &str, folder: &Path, generated: &Generated) -> Outcome {
        if folder.is_file() {
            return Err(Failure::WrongCall(format!("`--out` takes a folder here, but {} is a file", folder.display())));
        }
        let list_path = folder.join(format!(".oracle-{kind}"));
        let old_list = read(&list_path)?.unwrap_or_default();
        let old_list = String::from_utf8_lossy(&old_list);
        let is_exported = |old: &str| generated.files().any(|(name, _)| name == old);
        let leftovers = old_list.lines().filter(|name| !name.starts_with('#') && is_inside(name) && !is_exported(name));
        let leftovers: Vec<_> = leftovers.map(|name| folder.join(name)).filter(|path| path.is_file()).collect();

        let list = generated.files().fold(LIST_HEADING.to_owned(), |list, (name, _)| list + name + "\n");
        let files = generated.files().map(|(name, bytes)| (folder.join(name), bytes));
        self.deliver(&files.chain([(list_path, list.as_bytes())]).collect::<Vec<_>>(), &leftovers)
    }

    fn deliver(self, files: &[(PathBuf, &[u8])], leftovers: &[PathBuf]) -> Outcome {
        match self {
            Self::Write => write(files, leftovers),
            Self::Check => check(files, leftovers),
        }
    }
}

fn write(files: &[(PathBuf, &[u8])], leftovers: &[PathBuf]) -> Outcome {
    if let Some((path, _)) = files.iter().find(|(path, _)| path.is_dir()) {
        return Err(Failure::Error(format!("cannot write {}: it is a folder", path.display())));
    }
    for path in leftovers {
        fs::remove_file(path).map_err(|error| Failure::io("remove", path, &error))?;
        output::note(printable(&format!("removed {}, which is no longer exported", path.display())) + "\n");
    }
    files.iter().try_for_each(|(path, bytes)| output::file(path, bytes))
}

fn check(files: &[(PathBuf, &[u8])], leftovers: &[PathBuf]) -> Outcome {
    let mut faults = Vec::new();
    for (path, bytes) in files {
        match read(path)? {
            Some(found) if is_current(path, &found, bytes) => {}
            Some(_) => faults.push((path, "is stale")),
            None => faults.push((path, "is missing")),
        }
    }
    faults.extend(leftovers.iter().map(|path| (path, "is stale: it is no longer exported")));
    for (path, fault) in &faults {
        output::note(format_args!("{ERROR}error{ERROR:#}: {} {fault}\n", printable(&path.to_string_lossy())));
    }
    if faults.is_empty() {
        return Ok(());
    }
    output::note("help: run this again without `--check`\n");
    Err(Failure::Reported)
}

/// Git may check text out with CRLF line ends. The same change breaks a protobuf file.
fn is_current(path: &Path, found: &[u8], wanted: &[u8]) -> bool {
    let is_text = path.extension().is_none_or(|extension| extension != "binpb");
    found == wanted
        || is_text && str::from_utf8(found).is_ok_and(|text| text.replace("\r\n", "\n").as_bytes() == wanted)
}

fn read(path: &Path) -> Outcome<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| Failure::io("read", path, &error)),
    }
}

fn is_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}
