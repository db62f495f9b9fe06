//! Finding the project, and compiling it for a command.

use crate::failure::{Failure, Outcome};
use crate::{output, paths, progress};
use oracle_core::{Compilation, Model, Project, Report, Severity};
use std::path::{Path, PathBuf};

const MANIFESTS: [&str; 2] = ["oracle.toml", "Cargo.toml"];

pub struct ProjectFolder {
    pub path: PathBuf,
    /// Each is a name in oracle.toml, or a folder's path from the project's.
    pub overlays: Vec<String>,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Overlays {
    /// Lay this overlay over the content: a name in oracle.toml, or a folder. Of several, the later wins
    #[arg(long = "overlay", value_name = "NAME", global = true)]
    pub overlays: Vec<String>,
}

impl ProjectFolder {
    /// Finds the project's folder. A folder with no manifest and no content is an error, since it
    /// would pass every check.
    pub fn find(named: Option<PathBuf>) -> Outcome<Self> {
        let has_manifest = |folder: &Path| MANIFESTS.iter().any(|name| folder.join(name).exists());
        let here = named.clone().unwrap_or_else(|| ".".into());
        let start = std::env::current_dir().ok().filter(|_| named.is_none());
        let above = || start?.ancestors().find(|folder| has_manifest(folder)).map(Path::to_owned);
        // A manifest in a parent folder wins over a `content` folder here, because an Astro site's
        // `src` has a `content` folder too.
        let found = has_manifest(&here).then(|| here.clone()).or_else(above);
        let found = found.or_else(|| here.join("content").is_dir().then(|| here.clone()));
        found.map(|path| Self { path, overlays: Vec::new() }).ok_or_else(|| {
            let reason =
                if here.is_dir() { "holds no oracle.toml, Cargo.toml or content folder" } else { "is no folder" };
            Failure::WrongCall(format!(
                "`{}` {reason}; name the project with `-C`, or start one with `oracle init`",
                here.display()
            ))
        })
    }

    pub fn open(&self) -> Project {
        self.overlays.iter().fold(Project::new(&self.path), |project, overlay| project.overlay(overlay))
    }

    /// The project with these overlays. A folder is named from the current one, as every path in a call is.
    pub fn with(&self, chosen: &Overlays) -> Outcome<Self> {
        let mut overlays = Vec::new();
        for name in &chosen.overlays {
            let is_folder = Path::new(name).is_dir() && !self.open().declared_overlays().contains(name);
            overlays.push(match is_folder {
                true => paths::relative(&paths::resolved(name.as_ref())?, &paths::resolved(&self.path)?),
                false => name.clone(),
            });
        }
        Ok(Self { path: self.path.clone(), overlays })
    }

    pub fn model(&self) -> Outcome<&'static Model> {
        model(compile(self.open()))
    }
}

/// The content, or else its errors on standard error. Warnings are left to `oracle check`.
pub fn model(compilation: &Compilation) -> Outcome<&Model> {
    compilation.model().ok_or_else(|| {
        let errors = compilation.diagnostics().iter().filter(|one| one.severity() == Severity::Error);
        output::note(Report::new(&errors.cloned().collect::<Vec<_>>()).colored(true));
        Failure::Reported
    })
}

/// Compiles, with progress on a terminal. The result is never freed: the process is about to end.
pub fn compile(project: Project) -> &'static Compilation {
    Box::leak(Box::new(progress::during(|on_file| project.on_progress(on_file).compile())))
}
