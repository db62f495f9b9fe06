//! What Cargo must watch, so that the compiler runs when an input changes and at no other time.
//!
//! Cargo reruns a build script every time if a watched path is missing, yet a default that appears
//! later must be noticed. So each missing input gets a dangling link in a folder that is watched:
//! Cargo passes over such a link, and follows it once its target exists.

use oracle_core::files::path;
use std::fs;
use std::io;
use std::path::Path;
use std::time::SystemTime;

#[derive(Default)]
pub(super) struct Plan {
    /// Relative to the package, or absolute.
    pub paths: Vec<String>,
    pub warnings: Vec<String>,
}

/// `inputs` must be sorted.
pub(super) fn plan<'a>(package: &Path, out: &Path, inputs: impl Iterator<Item = &'a str>) -> Plan {
    let (mut plan, mut folders, mut missing) = (Plan::default(), Vec::<&str>::new(), Vec::new());
    for input in inputs.map(nameable) {
        let full = package.join(input);
        if folders.iter().any(|folder| *folder == input || path::below(folder, input).is_some()) {
            continue;
        }
        if !full.exists() {
            missing.push(input);
            continue;
        }
        let shown = if input.is_empty() { "." } else { input };
        if full.is_dir() {
            folders.push(input);
            if fs::canonicalize(out)
                .ok()
                .zip(fs::canonicalize(&full).ok())
                .is_some_and(|(out, full)| out.starts_with(full))
            {
                plan.warnings.push(format!(
                    "content is compiled in every build, since `{shown}` is searched for it and holds Cargo's output; \
                     start the patterns of oracle.toml with a folder below it"
                ));
            }
        }
        plan.paths.push(shown.to_owned());
    }
    if missing.is_empty() {
        return plan;
    }
    let links = out.join("absent-inputs");
    match link_all(package, &links, &missing).ok().and(links.to_str()) {
        Some(links) => plan.paths.push(links.to_owned()),
        None => {
            plan.warnings.push(format!(
                "content is compiled in every build, since Cargo cannot wait for what is missing: {}; \
                 create each, be it empty, or write `proto = []` or `rust = []` in oracle.toml",
                missing.join(", ")
            ));
            plan.paths.extend(missing.into_iter().map(str::to_owned));
        }
    }
    plan
}

/// The path, or the nearest folder above it that fits on a directive's line.
fn nameable(mut path: &str) -> &str {
    while path.contains(['\n', '\r']) || path != path.trim() {
        path = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    }
    path
}

fn link_all(package: &Path, links: &Path, missing: &[&str]) -> io::Result<()> {
    if links.exists() {
        fs::remove_dir_all(links)?;
    }
    fs::create_dir_all(links)?;
    for (position, input) in missing.iter().enumerate() {
        link(&package.join(input), &links.join(position.to_string()))?;
    }
    // To Cargo, a folder that is newer than this run's start has changed since.
    fs::File::open(links)?.set_modified(SystemTime::UNIX_EPOCH)
}

#[cfg(unix)]
fn link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// Elsewhere a link takes privileges, and must be told whether it leads to a folder.
#[cfg(not(unix))]
fn link(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
