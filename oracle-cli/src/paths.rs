//! Paths as they are compared, and as they are written into files.

use crate::failure::{Failure, Outcome};
use std::path::{Component, Path, PathBuf};

/// `path` as an absolute one with no links or `..`. Its end need not exist.
pub fn resolved(path: &Path) -> Outcome<PathBuf> {
    let full = std::path::absolute(Path::new(".").join(path)).map_err(|error| Failure::io("find", path, &error))?;
    let mut resolved = PathBuf::new();
    for part in full.components() {
        match part {
            Component::ParentDir => _ = resolved.pop(),
            Component::Normal(name) => {
                resolved.push(name);
                resolved = dunce::canonicalize(&resolved).unwrap_or(resolved);
            }
            _ => resolved.push(part),
        }
    }
    Ok(resolved)
}

/// The way from the folder `start` to `path`, both [`resolved`].
pub fn relative(path: &Path, start: &Path) -> String {
    slashed(pathdiff::diff_paths(path, start).as_deref().unwrap_or(path))
}

/// A path as manifests and oracle.toml have it on every platform.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
