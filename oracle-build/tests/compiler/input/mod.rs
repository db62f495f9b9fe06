//! From files as people write them, and oracle.toml, to records and diagnostics.

mod baseline;
mod blanks;
mod configuration;
mod disk;
mod field_rules;
mod frontmatter;
mod ids;
mod limits;
mod names;
mod notes;
mod oneofs;
mod operators;
mod properties;
mod protos;
mod records;
mod references;
mod reports;
mod reshaping;
mod scalars;
mod selection;
mod structure;
mod studio_rules;
mod syntax;
mod table_keys;
mod typed_fields;

use crate::support::{compile, export, files};
use oracle_build::{Compilation, Diagnostic, Project, Severity};
use serde_json::Value;

const CLEAN: [&str; 0] = [];

/// The item `a`, as a fixture.
fn page(frontmatter: &str) -> String {
    format!("@@ content/items/a.mdx\n---\n{frontmatter}\n---\n")
}

#[track_caller]
fn item(frontmatter: &str) -> Value {
    items(&page(frontmatter))["a"].take()
}

#[track_caller]
fn items(fixture: &str) -> Value {
    export(fixture)["tables"]["items"].take()
}

#[track_caller]
fn ids(table: &Value) -> Vec<&str> {
    table.as_object().unwrap().keys().map(String::as_str).collect()
}

/// The items of a project that may have warnings.
#[track_caller]
fn items_of(compilation: &Compilation) -> Value {
    let model = compilation.model().unwrap_or_else(|| panic!("{:#?}", compilation.diagnostics()));
    serde_json::from_str::<Value>(&model.export_json(None)).unwrap()["tables"]["items"].take()
}

/// The base project with one file of exactly these bytes.
fn with_file(path: &str, bytes: impl Into<Vec<u8>>) -> Compilation {
    let base = files("").into_iter().map(|(path, text)| (path, text.into_bytes()));
    Project::in_memory(base.chain([(path.to_owned(), bytes.into())])).compile()
}

/// Each diagnostic as `code @ text`, after its severity unless it is an error. The text is what
/// stands at its line and column, up to a comma or a closing bracket.
fn marks(fixture: &str) -> Vec<String> {
    let files = files(fixture);
    let mark = |one: &Diagnostic| {
        let at = one.location().unwrap();
        let line = files[at.file()].lines().nth(at.line() - 1).unwrap_or_default();
        let text: String = line.chars().skip(at.column() - 1).take_while(|one| !",]}".contains(*one)).collect();
        let severity = if one.severity() == Severity::Error { String::new() } else { format!("{} ", one.severity()) };
        format!("{severity}{} @ {}", one.code(), text.trim_end())
    };
    compile(fixture).diagnostics().iter().map(mark).collect()
}

/// Each diagnostic as `code file:line:column`.
fn places(compilation: &Compilation) -> Vec<String> {
    compilation.diagnostics().iter().map(|one| format!("{} {}", one.code(), one.location().unwrap())).collect()
}

/// Asserts that there is one diagnostic, with this mark, and these words in its message or help.
#[track_caller]
fn assert_says(fixture: &str, mark: &str, words: &str) {
    assert_eq!(marks(fixture), [mark], "{fixture}");
    let compilation = compile(fixture);
    let only = &compilation.diagnostics()[0];
    let text = format!("{}\n{}", only.message(), only.help().unwrap_or_default());
    assert!(text.contains(words), "{words:?} is not in {text:?}, for:\n{fixture}");
}
