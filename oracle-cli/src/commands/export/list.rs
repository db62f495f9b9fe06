//! The lists in which folder exports name their files, so that a later export knows them from the user's.

use crate::failure::{Failure, Outcome};
use oracle_core::Generated;
use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Component, Path};

const HEADING: &str = "# Written by `oracle export`, which removes a file below once it is no longer exported.\n";

/// The exports that write a folder. Several may share one, and then some files too.
pub const KINDS: [&str; 6] = ["csv", "xlsx", "astro", "proto", "schema", "unity"];

pub fn file_name(kind: &str) -> String {
    format!(".oracle-{kind}")
}

pub fn text(generated: &Generated) -> String {
    let mut text = HEADING.to_owned();
    for (name, _) in generated.files() {
        text += name;
        text += "\n";
    }
    text
}

/// Reads the file names in one kind's list, skipping any outside the folder. A missing list counts
/// as empty.
pub fn read(folder: &Path, kind: &str) -> Outcome<BTreeSet<String>> {
    let path = folder.join(file_name(kind));
    let bytes = match std::fs::read(&path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        Err(error) => return Err(Failure::io("read", &path, &error)),
    };
    let is_inside = |name: &str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.lines().filter(|name| !name.starts_with('#') && is_inside(name)).map(str::to_owned).collect())
}
