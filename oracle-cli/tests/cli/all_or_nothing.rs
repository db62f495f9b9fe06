//! A command that cannot write one of its files writes none of them.

use crate::support::{files_in, oracle, project, succeed};
use std::fs;
use std::path::Path;

const MANIFEST: (&str, &str) = ("Cargo.toml", "[package]\nname = \"game\"\nversion = \"0.1.0\"\nedition = \"2024\"\n");

fn make_read_only(folder: &Path, file: &str) {
    let mut permissions = fs::metadata(folder.join(file)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.join(file), permissions).unwrap();
}

#[track_caller]
fn assert_stopped_by(read_only: &str, folder: &Path, arguments: &[&str]) {
    make_read_only(folder, read_only);
    let before = files_in(folder);
    let run = oracle(folder, arguments);
    assert_eq!((run.status, run.out.as_str()), (1, ""), "{}", run.err);
    let name = read_only.rsplit('/').next().unwrap();
    assert!(run.err.contains(&format!("{name} is read-only; nothing was written")), "{}", run.err);
    assert_eq!(files_in(folder), before);
}

#[test]
fn import_stops_before_the_first_page() {
    let registry = r#"{ "prefabs": [
        { "prefabId": "ant", "poolSize": 2 }, { "prefabId": "bee", "poolSize": 2 }, { "prefabId": "wasp", "poolSize": 2 }
    ] }"#;
    let folder = project(&[
        ("content/prefabs/ant.yaml", "poolSize: 1\n"),
        ("content/prefabs/wasp.yaml", "poolSize: 1\n"),
        ("registry.json", registry),
    ]);
    assert_stopped_by("content/prefabs/wasp.yaml", folder.path(), &["import", "--overwrite", "registry.json"]);
}

#[test]
fn infer_leaves_no_proto_without_its_table() {
    let folder = project(&[("oracle.toml", ""), ("items/axe.yaml", "price: 3\n")]);
    assert_stopped_by("oracle.toml", folder.path(), &["infer", "items", "--write"]);
}

#[test]
fn init_leaves_a_package_with_a_read_only_manifest_alone() {
    let folder = project(&[MANIFEST, ("src/main.rs", "fn main() {}\n")]);
    assert_stopped_by("Cargo.toml", folder.path(), &["init"]);
}

#[test]
fn init_passes_over_read_only_editor_settings() {
    let folder = project(&[(".vscode/settings.json", "{}\n")]);
    make_read_only(folder.path(), ".vscode/settings.json");
    let run = succeed(&folder, &["init", "--name", "game"]);
    assert!(run.out.contains("make .vscode/settings.json writable"), "{}", run.out);
    assert_eq!(files_in(&folder)[".vscode/settings.json"], b"{}\n");
}
