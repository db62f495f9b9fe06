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

use crate::edit::{self, Overlay};
use foldhash::HashSet;
use input::{File, Input};
use oracle_core::config::{PREFABS, TAGS};
use oracle_core::diagnostic::{self, Code, Diagnostic, Problem, Problems, Severity};
use oracle_core::files::{Disk, Memory};
use oracle_core::model::Model;
use oracle_core::source::Sources;
use oracle_schema::model::TableId;
use round::Round;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A round settles at least one more generation, and inheritance is at most 256 deep.
const MOST_ROUNDS: usize = 2 * 256;

/// Errors that hide records or types, so that an import could not tell what the project has.
const BLINDING: [Code; 7] =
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
    /// About the imported files.
    pub warnings: Vec<Diagnostic>,
    /// Of the project, once the files are written.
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
    let mut overlay = Overlay::new(project);
    let mut compiled = overlay.compile()?;
    let blinding = errors(&compiled.model, compiled.problems.iter().filter(|one| BLINDING.contains(&one.code)));
    if !blinding.is_empty() {
        return Err(blinding);
    }
    let (mut inputs, warnings) = read(&compiled.model, files)?;
    // Tags come first, so that prefabs find them declared.
    inputs.sort_by_key(|input| input.tags.is_empty());
    let protected = if overwrite { Protected::default() } else { protected(&compiled.model) };
    let before = Before { protected, missing_components: components::missing(&compiled.model) };

    let mut limits: Vec<_> = inputs.iter().map(|input| input.limits).collect();
    limits.dedup();

    let (mut import, mut rounds) = (Import { warnings, limits, ..Import::default() }, 0..MOST_ROUNDS);
    for input in &inputs {
        loop {
            let mut round = Round::new(&compiled.model, &overlay, &before, overwrite);
            round.run(input).map_err(|problem| errors(&compiled.model, [&problem]))?;
            import.declared_tags.append(&mut round.declared_tags);
            let edited = round.pages.texts();
            if edited.is_empty() || rounds.next().is_none() {
                import.kept.append(&mut round.kept);
                import.unmatched.append(&mut round.unmatched);
                break;
            }
            overlay.texts.extend(edited);
            compiled = overlay.compile()?;
        }
    }
    import.declared_tags.retain(|tag| {
        compiled.model.tables[TAGS].get(tag).is_some_and(|tag| edit::is_placeholder(&compiled.model, tag))
    });
    Ok(Import { files: overlay.into_files(), errors: errors(&compiled.model, &compiled.problems), ..import })
}

fn read(model: &Model, files: &[File]) -> Result<(Vec<Input>, Vec<Diagnostic>), Vec<Diagnostic>> {
    let (mut sources, mut problems): (Sources, Problems) = (model.sources.clone(), Vec::new());
    let inputs = files.iter().filter_map(|file| input::read(model, file, &mut sources, &mut problems)).collect();
    let diagnostics = diagnostic::finish(problems, &[], &sources);
    match diagnostics.iter().any(|one| one.severity() == Severity::Error) {
        true => Err(diagnostics),
        false => Ok((inputs, diagnostics)),
    }
}

/// A tag that an import only declared, and that nobody has edited since, has nothing to lose.
fn protected(model: &Model) -> Protected {
    let tags = model.tables[TAGS].records.iter().filter(|tag| !edit::is_placeholder(model, tag));
    let prefabs = model.tables[PREFABS].records.iter().map(|prefab| (PREFABS, prefab.id.text.clone()));
    tags.map(|tag| (TAGS, tag.id.text.clone())).chain(prefabs).collect()
}

fn errors<'a>(model: &Model, problems: impl IntoIterator<Item = &'a Problem>) -> Vec<Diagnostic> {
    let problems = problems.into_iter().cloned().collect();
    let mut all = diagnostic::finish(problems, &model.catalog.config.lints, &model.sources);
    all.retain(|one| one.severity() == Severity::Error);
    all
}
