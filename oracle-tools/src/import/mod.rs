//! `oracle import`: Unity's registries to pages.
//!
//! A registry holds resolved values, and a page only what differs from its parents and defaults.
//! So nothing here predicts the compiler. Each round compiles the project in memory, and edits the
//! keys whose resolved values are not yet the wanted ones, until a round changes nothing.

mod assign;
mod changes;
mod components;
mod input;
mod prefabs;
mod round;

use crate::edit::{self, Pages, Saved};
use foldhash::HashSet;
use input::{File, Input};
use oracle_core::config::{PREFABS, TAGS};
use oracle_core::diagnostic::{self, Code, Diagnostic, Problem, Problems, Severity};
use oracle_core::files::{Disk, Files, Memory};
use oracle_core::model::Model;
use oracle_core::source::{FILE_LIMIT, Sources};
use oracle_core::{Project, Workspace};
use oracle_schema::model::TableId;
use round::Round;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A round settles at least one more generation, and inheritance is at most 256 deep.
const MAX_ROUNDS: usize = 2 * 256;

/// Errors that hide records or types, so that an import could not tell what the project has.
const FATAL: [Code; 7] =
    [Code::Config, Code::Schema, Code::Encoding, Code::Syntax, Code::MissingFrontmatter, Code::Limit, Code::Unreadable];

/// What an import would do. Nothing has been written.
#[derive(Default)]
pub struct Import {
    /// The files to write, by their paths in the project.
    pub files: Vec<(String, Vec<u8>)>,
    /// Tags that were used, but declared nowhere.
    pub declared_tags: Vec<String>,
    /// Records that differ, and that only overwriting would change.
    pub kept: Vec<Mismatch>,
    /// Records that still differ, since no key of their pages can make them agree.
    pub unmatched: Vec<Mismatch>,
    /// What the formats of the imported files cannot carry, a sentence for each.
    pub limits: Vec<&'static str>,
    /// The warnings about the imported files.
    pub warnings: Vec<Diagnostic>,
    /// The errors that the project will have once the files are written.
    pub errors: Vec<Diagnostic>,
}

/// A record whose values are not the imported ones.
pub struct Mismatch {
    /// As `table/id`, or `registry`.
    pub record: String,
    /// The keys that differ.
    pub keys: Vec<String>,
}

/// The records that must stay as they are.
type Protected = HashSet<(TableId, Arc<str>)>;

/// What every round must know of the project as it was before the import.
struct Before {
    protected: Protected,
    missing_components: components::Missing,
}

/// Works out how to bring `files` into `project`, or else why that cannot be done.
pub fn import(project: &Path, files: &[PathBuf], overwrite: bool) -> Result<Import, Vec<Diagnostic>> {
    let disk = Disk(PathBuf::new());
    let files = files.iter().map(|file| File { name: file.to_string_lossy(), files: &disk, on_disk: Some(file) });
    run(project, &files.collect::<Vec<_>>(), overwrite)
}

/// As [`import`], for a file that is on no disk.
pub(crate) fn import_bytes(
    project: &Path,
    name: &str,
    bytes: &[u8],
    overwrite: bool,
) -> Result<Import, Vec<Diagnostic>> {
    let memory = Memory([(name.to_owned(), bytes.to_owned())].into());
    run(project, &[File { name: name.into(), files: &memory, on_disk: None }], overwrite)
}

fn run(project: &Path, files: &[File], overwrite: bool) -> Result<Import, Vec<Diagnostic>> {
    let mut workspace = Workspace::open(Project::new(project).without_baseline());
    let mut model = model_of(&workspace)?;
    let fatal: Vec<_> = errors(&workspace).filter(|error| FATAL.contains(&error.code)).collect();
    if !fatal.is_empty() {
        return Err(fatal);
    }
    let (mut inputs, warnings) = read(&model, files)?;
    // Tags come first, so that prefabs find them declared.
    inputs.sort_by_key(|input| input.tags.is_empty());
    let protected = if overwrite { Protected::default() } else { protected(&model) };
    let before = Before { protected, missing_components: components::missing(&model) };

    let mut limits: Vec<_> = inputs.iter().map(|input| input.limits).collect();
    limits.dedup();

    let (mut import, mut rounds) = (Import { warnings, limits, ..Import::default() }, 0..MAX_ROUNDS);
    let mut texts = BTreeMap::<String, String>::new();
    for input in &inputs {
        loop {
            let pages = Pages::new(&model, workspace.files(), texts.values().map(String::as_str));
            let mut round = Round::new(&model, pages, &before, overwrite);
            run_round(&mut round, input).map_err(|problem| diagnostic::finish(vec![problem], &[], &model.sources))?;
            import.declared_tags.append(&mut round.declared_tags);
            let edited = round.pages.texts();
            if edited.is_empty() || rounds.next().is_none() {
                import.kept.append(&mut round.kept);
                import.unmatched.append(&mut round.unmatched);
                break;
            }
            workspace.edit(edited.iter().map(|(path, text)| (path.clone(), Some(text.clone().into_bytes()))));
            texts.extend(edited);
            model = model_of(&workspace)?;
        }
    }
    import.declared_tags.retain(|tag| model.tables[TAGS].get(tag).is_some_and(|tag| edit::is_placeholder(&model, tag)));
    let disk = Disk(project.to_owned());
    for (path, text) in texts {
        let bytes = encoded_as_before(&disk, &path, &text).unwrap_or_else(|| text.into_bytes());
        import.files.push((path, bytes));
    }
    Ok(Import { errors: errors(&workspace).collect(), ..import })
}

/// Makes one round of edits: first the registry, then the tags, then the prefabs.
fn run_round(round: &mut Round, input: &Input) -> Result<(), Problem> {
    round.check_aliases(TAGS, &input.tags)?;
    round.check_aliases(PREFABS, &input.prefabs)?;
    let changes = changes::changes(round.model, input);
    let is_registry_settled = round.registry(&changes.registry);
    round.tags(&changes.tags)?;
    round.declare_tags(input)?;
    round.prefabs(&changes.prefabs, is_registry_settled)
}

fn model_of(workspace: &Workspace) -> Result<Arc<Model>, Vec<Diagnostic>> {
    workspace.snapshot().model.clone().ok_or_else(|| workspace.snapshot().diagnostics().to_vec())
}

/// `text` with the encoding and the line ends that the file has now.
fn encoded_as_before(disk: &Disk, path: &str, text: &str) -> Option<Vec<u8>> {
    Saved::decode(&disk.read(path, FILE_LIMIT).ok()?.0)?.with_text(text)
}

fn read(model: &Model, files: &[File]) -> Result<(Vec<Input>, Vec<Diagnostic>), Vec<Diagnostic>> {
    let (mut sources, mut problems): (Sources, Problems) = (model.sources.clone(), Vec::new());
    let mut inputs = Vec::new();
    for file in files {
        if let Some(input) = input::read(model, file, &mut sources, &mut problems) {
            inputs.push(input);
        }
    }
    let diagnostics = diagnostic::finish(problems, &[], &sources);
    match diagnostics.iter().any(|one| one.severity() == Severity::Error) {
        true => Err(diagnostics),
        false => Ok((inputs, diagnostics)),
    }
}

/// Returns the records that an import must not overwrite. Unedited placeholder tags from an earlier
/// import are not among them.
fn protected(model: &Model) -> Protected {
    let tags = model.tables[TAGS].records().filter(|tag| !edit::is_placeholder(model, tag));
    let prefabs = model.tables[PREFABS].records().map(|prefab| (PREFABS, prefab.id.text.clone()));
    tags.map(|tag| (TAGS, tag.id.text.clone())).chain(prefabs).collect()
}

fn errors(workspace: &Workspace) -> impl Iterator<Item = Diagnostic> {
    workspace.snapshot().diagnostics().iter().filter(|one| one.severity() == Severity::Error).cloned()
}
