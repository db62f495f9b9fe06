//! Finds the Tiled project of a map, and looks up property types in it.
//!
//! The search runs only when a value depends on its result. Each project that it reads is an input
//! of the build.

use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::files::{Inputs, path};
use crate::prefab::maps::to_problem;
use crate::source::Sources;
use foldhash::HashMap;
use oracle_schema::model::Span;
use oracle_syntax::tiled::{Definition, Project, PropertyType};

/// The result of looking up a property's type.
pub(super) enum Lookup {
    Found(Definition),
    /// No folder from the map's up to the project's has a Tiled project.
    NoProject,
    /// The nearest Tiled project, which has this path, lacks the type.
    NotDefined(String),
    /// The lookup failed with an error, which has been reported.
    Failed,
}

/// The Tiled projects of each folder that has been searched, sorted by path.
#[derive(Default)]
pub(super) struct Projects {
    by_folder: HashMap<String, Vec<ProjectFile>>,
}

struct ProjectFile {
    path: String,
    /// This is `None` if the file has an error.
    project: Option<Project>,
}

impl Projects {
    /// Looks up the type of a property that is written at `span`, and is used by the map at `map`.
    pub fn look_up(
        &mut self,
        map: &str,
        ty: &PropertyType,
        span: Span,
        inputs: &mut Inputs,
        sources: &mut Sources,
        problems: &mut Problems,
    ) -> Lookup {
        for folder in folders_to_search(map) {
            if !self.by_folder.contains_key(folder) {
                let files = load_folder(folder, inputs, sources, problems);
                self.by_folder.insert(folder.to_owned(), files);
            }
            let files = &self.by_folder[folder];
            if !files.is_empty() {
                return look_up_in(files, ty, span, problems);
            }
        }
        Lookup::NoProject
    }
}

/// Returns the map's folder, the folders above it, and last the project's own.
fn folders_to_search(map: &str) -> Vec<&str> {
    let mut folders = Vec::new();
    let mut rest = map;
    while let Some((folder, _)) = rest.rsplit_once('/') {
        // Above a map that lies outside the project, the search must not climb into a folder that
        // holds the project, or the whole disk.
        let is_outside = path::file_name(folder) == ".." || is_absolute(folder);
        if folder.is_empty() || is_outside && !folders.is_empty() {
            break;
        }
        folders.push(folder);
        rest = folder;
    }
    folders.push("");
    folders
}

fn is_absolute(folder: &str) -> bool {
    folder.starts_with('/') || folder.contains(':')
}

fn load_folder(folder: &str, inputs: &mut Inputs, sources: &mut Sources, problems: &mut Problems) -> Vec<ProjectFile> {
    // Every subfolder is skipped by its name. macOS keeps a file's metadata under `._` and its name.
    let skip = |name: &str| path::extension(name) != "tiled-project" || name.starts_with("._");
    let mut paths = inputs.files.walk(folder, skip).files;
    paths.sort_unstable();

    // A new Tiled project may have any name, so only its folder can stand for it as an input. The
    // folder of oracle.toml holds Cargo's output, so watching it would rebuild the game every time.
    if !folder.is_empty() {
        inputs.kind(folder);
    }

    let mut files = Vec::new();
    for path in paths {
        inputs.kind(&path);
        let mut project = None;
        if let Some((file, source)) = sources.load(inputs.files, &path, problems) {
            match Project::parse(&path, &source.text) {
                Ok(parsed) => project = Some(parsed),
                Err(error) => {
                    let span = Span::new(file, error.location.range.clone());
                    problems.push(to_problem(error, span));
                }
            }
        }
        files.push(ProjectFile { path, project });
    }
    files
}

/// Looks up a type in the projects of one folder. Those that define it must agree.
fn look_up_in(files: &[ProjectFile], ty: &PropertyType, span: Span, problems: &mut Problems) -> Lookup {
    let mut found: Option<(&str, Definition)> = None;
    for file in files {
        let Some(project) = &file.project else { return Lookup::Failed };
        let Some(definition) = project.definition(ty) else { continue };
        if let Some((other_path, other)) = &found
            && *other != definition
        {
            let [first, second] = [other_path, file.path.as_str()].map(quoted);
            let message = format!("{first} and {second} define this property's type differently");
            let problem = Problem::new(Code::DuplicateKey, span, message);
            problems.push(problem.help("keep one Tiled project in that folder"));
            return Lookup::Failed;
        }
        found = Some((&file.path, definition));
    }
    match found {
        Some((_, definition)) => Lookup::Found(definition),
        None => Lookup::NotDefined(files[0].path.clone()),
    }
}
