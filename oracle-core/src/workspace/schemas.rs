//! The stages before the content: the catalog with the registry, and the baseline.

use super::stage::Stage;
use crate::check::typed_defaults;
use crate::config::Config;
use crate::diagnostic::{Baseline, Code, Problem, Problems};
use crate::files::{Files, Inputs};
use crate::prefab;
use crate::schema::Catalog;
use crate::source::{Source, Sources};
use crate::value::Node;
use oracle_schema::model::Span;
use oracle_syntax::{Format, Tree};
use std::collections::BTreeSet;
use std::sync::Arc;

pub(super) struct Schemas {
    pub catalog: Arc<Catalog>,
    pub registry: Node,
    /// The files that are named as the registry is. The last one is read.
    pub registry_files: BTreeSet<String>,
}

/// The registry and the catalog need each other: it names enums, and is typed by what they make.
pub(super) fn compile(
    config: &Arc<Config>,
    registry_files: &BTreeSet<String>,
    files: &dyn Files,
    sources: &mut Sources,
) -> Stage<Schemas> {
    Stage::run(files, |inputs, problems| {
        for other in registry_files.iter().rev().skip(1) {
            let problem = Problem::new(Code::Config, sources.mention(other), "there are two registry files");
            problems.push(problem.help("keep one"));
        }
        let loaded = registry_files.last().map(|path| sources.load(inputs.files, path, problems));
        let tree = match &loaded {
            None => Some(Tree::map(Span::NONE, Vec::new())),
            Some(None) => None,
            Some(Some((file, source))) => parse(*file, source, problems),
        };
        let mut catalog = Catalog::build(config.clone(), tree.as_ref(), inputs, sources, problems);
        let (defaults, places) = typed_defaults(&catalog, problems);
        (catalog.defaults, sources.defaults) = (defaults, places.into());
        let registry = prefab::registry::read(&mut catalog, tree.as_ref(), problems);
        Schemas { catalog: Arc::new(catalog), registry, registry_files: registry_files.clone() }
    })
}

fn parse<'a>(file: u32, source: &'a Source, problems: &mut Problems) -> Option<Tree<'a>> {
    match oracle_syntax::parse(Format::of(&source.path)?, file, &source.text) {
        Ok(document) => {
            problems.extend(document.notes);
            Some(document.tree)
        }
        Err(problem) => {
            problems.push(problem);
            None
        }
    }
}

/// The baseline to apply, if there is one. Where it `is_used`, a missing file is an empty baseline.
pub(super) fn baseline(
    config: &Config,
    is_used: bool,
    inputs: &mut Inputs,
    sources: &mut Sources,
    problems: &mut Problems,
) -> Option<Baseline> {
    let path = config.baseline.as_deref()?;
    if !inputs.is_file(path) {
        return is_used.then(Baseline::default);
    }
    if !is_used {
        // A damaged one may be written anew.
        let (file, source) = sources.load_up_to(inputs.files, path, usize::MAX, &mut Vec::new())?;
        problems.extend(Baseline::check_format(file, &source.text).err());
        return None;
    }
    let (file, source) = sources.load_up_to(inputs.files, path, usize::MAX, problems)?;
    Baseline::parse(file, &source.text).map_err(|problem| problems.push(problem)).ok()
}
