//! The Rust front end. A build script cannot see its crate's types, so this reads their source.

mod cfg;
mod collect;
mod constant;
mod derives;
mod describe;
mod field;
mod library;
mod listed;
mod lookups;
mod modules;
mod naming;
mod resolve;
mod scan;
mod size;
mod tag;
mod types;

use super::proto::Importer;
use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::files::Inputs;
use crate::source::Sources;
use oracle_schema::model::{MessageId, Span, Type};
use oracle_syntax::{Tree, names};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct RustItems {
    /// In the order of their files, and in each as declared.
    pub components: Vec<Component>,
    pub tags: Vec<DerivedTag>,
    /// A listed file has an error, so a component or tag that is not found may yet be right.
    pub is_broken: bool,
    /// The crate's roots, unless a type depends on them. They hold game code, so Cargo need not watch them.
    pub glanced_at: Vec<&'static str>,
    /// Why each other component or tag is left out, by its folded name.
    left_out: BTreeMap<String, Problem>,
    /// The error of a file that was reached by following `mod`. Any name may be declared there.
    unreadable: Option<Problem>,
}

pub struct Component {
    pub name: String,
    pub doc: String,
    pub rust: RustType,
    /// Its type as a field would have it.
    pub ty: Type,
    /// What a prefab writes under its name. An enum is the only field of a tuple. None after an error.
    pub message: Option<MessageId>,
    /// Positions among the components.
    pub requires: Vec<usize>,
    pub physics: bool,
    pub visual: bool,
    pub shared: bool,
}

pub struct DerivedTag {
    pub name: String,
    pub rust: RustType,
    /// Whether it was found only by following `mod`, and so gives way to a record of its name.
    pub yields: bool,
    /// The record that a file in `tags/` would hold.
    pub record: Tree<'static>,
}

/// How generated code names one of the game's types.
pub struct RustType {
    pub path: String,
    /// The predicates of the `cfg`s on the module of its listed file.
    pub conditions: Vec<String>,
}

impl RustItems {
    /// The error for content that names, at `span`, a component or tag which the scan has left out.
    pub fn why_unusable(&self, name: &str, span: Span) -> Option<Problem> {
        let (cause, message) = match (self.left_out.get(&names::fold(name)), &self.unreadable) {
            (Some(cause), _) => (cause, format!("content cannot use {}: {}", quoted(name), cause.message)),
            (None, Some(cause)) => {
                (cause, format!("{} may be declared in a Rust file that has an error", quoted(name)))
            }
            (None, None) => return None,
        };
        let problem = Problem::new(Code::Schema, span, message).maybe_help(cause.help.clone());
        Some(problem.related(cause.span, cause.message.clone()))
    }

    /// All that [`why_unusable`](Self::why_unusable) depends on.
    pub fn reasons(&self) -> impl Iterator<Item = (&str, Span, &str)> {
        let named = self.left_out.iter().map(|(name, cause)| (name.as_str(), cause));
        let all = named.chain(self.unreadable.iter().map(|cause| ("", cause)));
        all.map(|(name, cause)| (name, cause.span, cause.message.as_str()))
    }
}

pub(super) fn read(inputs: &mut Inputs, sources: &mut Sources, importer: &mut Importer) -> RustItems {
    let mut scan = scan::Scan::new(inputs, sources);
    let is_broken = scan.read_listed(importer.config, importer.problems);
    collect::collect(describe::Describer::new(scan, importer, is_broken))
}

fn span_of(file: u32, span: proc_macro2::Span) -> Span {
    Span::new(file, span.byte_range())
}

fn report(error: syn::Error, file: u32, problems: &mut Problems) {
    for one in error {
        problems.push(Problem::new(Code::Schema, span_of(file, one.span()), one.to_string()));
    }
}
