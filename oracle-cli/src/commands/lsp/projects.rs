//! Finding the projects in an editor's folders and above its files.

use oracle_core::files::CONFIG_FILE;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// How far below an editor's folder projects are looked for. A deeper one is found when a file in it is opened.
const MAX_DEPTH: usize = 3;

/// Most Rust packages are no project, so one with no oracle.toml must at least build with the compiler.
pub fn is_project(folder: &Path) -> bool {
    let has_compiler = |manifest: String| {
        manifest.parse::<toml_edit::DocumentMut>().is_ok_and(|manifest| {
            manifest.get("build-dependencies").is_some_and(|all| all.get("oracle-build").is_some())
        })
    };
    folder.join(CONFIG_FILE).is_file() || std::fs::read_to_string(folder.join("Cargo.toml")).is_ok_and(has_compiler)
}

/// The nearest project that holds `path`.
pub fn above(path: &Path) -> Option<PathBuf> {
    path.ancestors().find(|folder| is_project(folder)).map(Path::to_owned)
}

/// The projects in and above a folder. A site's pages may be read by a project beside it.
pub fn around(folder: &Path) -> Vec<PathBuf> {
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.file_type().is_dir() && !name.starts_with('.') && !matches!(&*name, "target" | "node_modules")
    };
    let inside = WalkDir::new(folder).min_depth(1).max_depth(MAX_DEPTH).into_iter().filter_entry(is_searched);
    above(folder).into_iter().chain(inside.flatten().map(DirEntry::into_path).filter(|one| is_project(one))).collect()
}
