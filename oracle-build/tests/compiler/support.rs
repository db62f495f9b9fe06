//! Fixtures are written as the conformance cases are, and laid over the same base project:
//! `@@ path` starts a file, and `@@ +path` adds to the base's.

use oracle_build::{Compilation, Diagnostic, Project, Severity};
use std::collections::BTreeMap;

const BASE: &str = include_str!("../../../tests/conformance/base.txt");

pub fn files(fixture: &str) -> BTreeMap<String, String> {
    let mut files = BTreeMap::<String, String>::new();
    for file in format!("\n{BASE}\n{fixture}").split("\n@@ ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap_or((file, ""));
        let before = path.strip_prefix('+').map_or("", |path| &files[path]);
        files.insert(path.trim_start_matches('+').to_owned(), format!("{before}{}\n", text.trim_end_matches('\n')));
    }
    files
}

pub fn compile(fixture: &str) -> Compilation {
    Project::in_memory(files(fixture)).compile()
}

/// Each diagnostic as `severity code file:line`.
pub fn problems(fixture: &str) -> Vec<String> {
    let line = |one: &Diagnostic| {
        let place = one.location().map(|at| format!(" {}:{}", at.file(), at.line())).unwrap_or_default();
        format!("{} {}{place}", one.severity(), one.code())
    };
    compile(fixture).diagnostics().iter().map(line).collect()
}

/// The JSON export of a project that must have neither errors nor warnings.
#[track_caller]
pub fn export(fixture: &str) -> serde_json::Value {
    let compilation = compile(fixture);
    let diagnostics = compilation.diagnostics();
    assert!(diagnostics.iter().all(|one| one.severity() == Severity::Info), "{diagnostics:#?}");
    serde_json::from_str(&compilation.model().unwrap().export_json(None)).unwrap()
}
