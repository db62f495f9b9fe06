//! The Rust front end. A build script cannot see its crate's types, so this reads their source.

mod describe;
mod scope;
mod size;
mod tag;
mod types;

pub(super) use describe::describe;

use crate::config::Config;
use crate::diagnostic::{Code, Problem, Problems};
use crate::files::{Inputs, path};
use crate::source::Sources;
use oracle_schema::model::{MessageId, Span};
use oracle_syntax::Tree;
use scope::Scopes;

#[derive(Default)]
pub struct RustItems {
    /// In the order of their files, and in each as declared.
    pub components: Vec<Component>,
    pub tags: Vec<DerivedTag>,
    /// A file has an error, so a component or tag that is not found may yet be right.
    pub is_broken: bool,
}

pub struct Component {
    pub name: String,
    pub doc: String,
    /// None if its declaration has an error.
    pub message: Option<MessageId>,
    /// Positions among the components.
    pub requires: Vec<usize>,
    pub physics: bool,
    pub visual: bool,
    pub shared: bool,
}

pub struct DerivedTag {
    pub name: String,
    pub path: String,
    /// The record that a file in `tags/` would hold.
    pub record: Tree<'static>,
}

pub(super) fn parse(config: &Config, inputs: &mut Inputs, sources: &mut Sources, problems: &mut Problems) -> Scopes {
    // Spans are kept per thread, and would pile up in a process that compiles again and again.
    proc_macro2::extra::invalidate_current_thread_spans();
    let (mut scopes, mut seen) = (Scopes::default(), Vec::new());
    // An entry that names its module wins over a pattern that matches the same file.
    let (named, unnamed): (Vec<_>, Vec<_>) = config.rust.iter().partition(|listed| listed.module.is_some());
    for listed in named.into_iter().chain(unnamed) {
        let files = crate::source::list(listed.files.bases(), |name| name.starts_with('.'), inputs, sources, problems);
        for file in files.into_iter().filter(|file| listed.files.matches(file) && path::extension(file) == "rs") {
            if seen.contains(&file) {
                continue;
            }
            let before = problems.len();
            match listed.module.as_ref().map_or_else(|| module_of(&file), |module| module_named(&module.value)) {
                Some(module) => parse_file(&file, module, &mut scopes, inputs, sources, problems),
                None => problems.push(
                    Problem::new(Code::Config, listed.span, format!("cannot tell which Rust module `{file}` is"))
                        .help(format!("write `{{ file = \"{file}\", module = \"crate::components\" }}`")),
                ),
            }
            scopes.is_broken |= problems.len() > before;
            seen.push(file);
        }
    }
    scopes
}

fn parse_file(
    path: &str,
    module: Vec<String>,
    scopes: &mut Scopes,
    inputs: &Inputs,
    sources: &mut Sources,
    problems: &mut Problems,
) {
    let Some((file, source)) = sources.load(inputs.files, path, problems) else { return };
    match syn::parse_file(&source.text) {
        Ok(parsed) => scopes.add(file, module, parsed.items, &parsed.attrs),
        Err(error) => report(error, file, problems),
    }
}

/// `src/enemies/mod.rs` is `crate::enemies`.
fn module_of(file: &str) -> Option<Vec<String>> {
    let below = file.strip_prefix("src/")?;
    let mut module: Vec<_> = ["crate"].into_iter().chain(below[..below.len() - ".rs".len()].split('/')).collect();
    if matches!(module[1..], [.., "mod"] | ["lib" | "main"]) {
        module.pop();
    }
    module_named(&module.join("::"))
}

fn module_named(path: &str) -> Option<Vec<String>> {
    let segments: Vec<_> =
        path.trim_start_matches("::").split("::").map(|name| name.trim_start_matches("r#").to_owned()).collect();
    let is_name = |name: &String| {
        name.starts_with(|first: char| first == '_' || unicode_ident::is_xid_start(first))
            && name.chars().all(unicode_ident::is_xid_continue)
    };
    segments.iter().all(is_name).then_some(segments)
}

fn span_of(file: u32, span: proc_macro2::Span) -> Span {
    Span::new(file, span.byte_range())
}

fn report(error: syn::Error, file: u32, problems: &mut Problems) {
    problems
        .extend(error.into_iter().map(|one| Problem::new(Code::Schema, span_of(file, one.span()), one.to_string())));
}
