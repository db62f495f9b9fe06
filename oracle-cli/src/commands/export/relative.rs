//! Paths that an export holds. They are relative, so that it is the same in every checkout.

use crate::failure::{Failure, Outcome};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// The path from the folder `from`, which need not exist yet, to `to`, with `/`.
pub fn path(from: &Path, to: &Path) -> Outcome<String> {
    let (from, to) = (real(from)?, real(to)?);
    let relative = pathdiff::diff_paths(&to, &from).ok_or_else(|| {
        Failure::WrongCall(format!("no relative path leads from {} to {}", from.display(), to.display()))
    })?;
    Ok(relative.to_string_lossy().replace(MAIN_SEPARATOR, "/"))
}

/// With links followed, as Node follows them to a module.
fn real(path: &Path) -> Outcome<PathBuf> {
    let absolute = std::path::absolute(path).map_err(|error| Failure::io("find", path, &error))?;
    let real = absolute
        .ancestors()
        .find_map(|above| Some(above.canonicalize().ok()?.join(absolute.strip_prefix(above).ok()?)));
    Ok(real.unwrap_or(absolute))
}
