//! The built-in kinds: prefabs, tags, spawn tables, maps and the registry.

mod blueprints;
mod composites;
mod custom;
mod inheritance;
mod layers;
mod lod;
mod maps;
mod routes;
mod rules;
mod spawn_tables;
mod tags;
mod variants;

use crate::support::{compile, export};
use serde_json::Value;

/// A fixture whose file `p.yaml` has these prefabs.
fn listing(prefabs: &str) -> String {
    format!("@@ content/prefabs/p.yaml\n{prefabs}")
}

/// The exported prefabs of a [`listing`].
#[track_caller]
fn resolved(prefabs: &str) -> Value {
    export(&listing(prefabs))["prefabs"].take()
}

/// Each diagnostic as `severity code file:line`, with the file's name alone.
fn findings(fixture: &str) -> Vec<String> {
    let compilation = compile(fixture);
    let lines = compilation.diagnostics().iter().map(|one| {
        let place = one.location().unwrap();
        format!("{} {} {}:{}", one.severity(), one.code(), place.file().rsplit('/').next().unwrap(), place.line())
    });
    lines.collect()
}

/// The export of a project that may have warnings.
#[track_caller]
fn export_despite_warnings(fixture: &str) -> Value {
    let compilation = compile(fixture);
    let model = compilation.model().unwrap_or_else(|| panic!("{:#?}", compilation.diagnostics()));
    serde_json::from_str(&model.export_json(None)).unwrap()
}

/// The fixture has one finding, whose help says `advice`. Each of `fixes`, a text and its
/// replacement, makes a near case that has none.
#[track_caller]
fn fires(fixture: &str, finding: &str, advice: &str, fixes: &[(&str, &str)]) {
    assert_eq!(findings(fixture), [finding]);
    let compilation = compile(fixture);
    let help = compilation.diagnostics()[0].help().unwrap_or_default();
    assert!(help.contains(advice), "{help}");
    assert_eq!(compilation.model().is_none(), finding.starts_with("error"));
    for (old, new) in fixes {
        assert_eq!(findings(&fixture.replacen(old, new, 1)), [""; 0], "with `{new}` for `{old}`");
    }
}
