//! What a rename leaves for a person to change.

use super::ids::Ids;
use crate::edit::find_word;
use crate::mentions::Mention;
use oracle_core::files::{Files, path};
use oracle_core::ident;
use oracle_core::model::Model;
use oracle_core::source::{FILE_LIMIT, Source};
use oracle_schema::model::Span;
use std::fmt;

/// How many folders above the project its Cargo workspace is looked for.
const MAX_DEPTH_IN_WORKSPACE: usize = 3;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Unchanged {
    /// A file with its line, or a workbook with its cell.
    pub place: String,
    pub advice: String,
    pub(super) kind: Kind,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// The content has errors until it is changed.
    Mention,
    /// The alias with this text.
    Alias(String),
    Code,
}

impl fmt::Display for Unchanged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.advice)
    }
}

impl Unchanged {
    fn new(place: String, advice: String) -> Self {
        Self { place, advice, kind: Kind::Code }
    }

    pub(super) fn mention(model: &Model, mention: &Mention, new: &str) -> Self {
        let advice = format!("write `{new}` in place of `{}`", mention.name);
        Self { kind: Kind::Mention, ..Self::new(place(model, mention.span), advice) }
    }

    pub(super) fn alias(model: &Model, span: Span, old: &str) -> Self {
        let advice = match model.sources.of(span).is_some_and(|source| source.is_workbook()) {
            true => format!("add `{old}` under `aliases`, so that saves find this record"),
            false => format!("this record can have no alias, so saves that hold `{old}` will not find it"),
        };
        Self { kind: Kind::Alias(old.to_owned()), ..Self::new(place(model, span), advice) }
    }
}

pub(super) fn place(model: &Model, span: Span) -> String {
    let Some(at) = model.locate(span) else { return String::new() };
    match at.cell().filter(|_| at.source.is_workbook()) {
        Some(cell) => format!("{}, {cell}", at.file()),
        None => format!("{}:{}", at.file(), at.line()),
    }
}

/// The rules in oracle.toml that have the id as text. Only their author knows whether it means the record.
pub(super) fn in_rules(model: &Model, old: &str) -> Vec<Unchanged> {
    let has_id = |check: &str| ['"', '\''].iter().any(|quote| check.contains(&format!("{quote}{old}{quote}")));
    let rules = model.catalog.config.rules.iter().filter(|rule| has_id(&rule.check.value));
    rules.map(|rule| Unchanged::new(place(model, rule.check.span), format!("this rule names `{old}`"))).collect()
}

/// The lines of Rust that use a renamed constant, in the project's Cargo workspace.
pub(super) fn in_rust(model: &Model, files: &dyn Files, ids: &Ids) -> Vec<Unchanged> {
    // Each with the module that a file must name to use it.
    let mut names = Vec::new();
    for (table, old, new) in ids.all() {
        let config = &model.catalog.config.tables[table.0];
        let module = ident::snake(&config.name);
        if config.constants {
            names.push((module.clone(), ident::constant(old), ident::constant(new)));
        }
        if config.has_enum {
            let [old, new] = [old, new].map(|id| format!("Known::{}", ident::variant(id)));
            names.push((module, old, new));
        }
    }
    names.retain(|(_, old, new)| old != new);

    let mut found = Vec::new();
    let is_skipped = |name: &str| name.starts_with('.') || matches!(name, "target" | "node_modules");
    let (root, mut paths) = (workspace_root(files), Vec::new());
    paths.extend(files.walk(&root, is_skipped).files.into_iter().filter(|file| path::extension(file) == "rs"));
    for (source, _) in paths.iter().map(|file| Source::read(files, file, FILE_LIMIT)) {
        for (_, old, new) in names.iter().filter(|(module, ..)| find_word(&source.text, module).next().is_some()) {
            for at in find_word(&source.text, old) {
                let place = format!("{}:{}", source.path, source.line_and_column(at).0);
                found.push(Unchanged::new(place, format!("`{old}` is now `{new}`")));
            }
        }
    }
    found
}

fn workspace_root(files: &dyn Files) -> String {
    let mut folders = (0..=MAX_DEPTH_IN_WORKSPACE).map(|depth| path::clean(&"../".repeat(depth)));
    let is_root = |folder: &String| {
        let (manifest, _) = Source::read(files, &path::join(folder, "Cargo.toml"), FILE_LIMIT);
        manifest.text.lines().any(|line| line.trim() == "[workspace]")
    };
    folders.find(is_root).unwrap_or_default()
}
