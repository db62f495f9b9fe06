//! Names that clash, as their records come and go.

use oracle_core::{Project, Workspace};

/// These have the same 64-bit FNV-1a hash.
const TWINS: [&str; 2] = ["gMPflVXtwGDXbIhP73TX", "LtHf1prlU1bCeYZEdqWf"];

fn workspace() -> Workspace {
    let files = [
        ("oracle.toml", "tables.things.message = \"Thing\""),
        ("proto/thing.proto", "syntax = \"proto3\"; message Thing { uint32 cost = 1; }"),
        ("content/things/others.yaml", "[{ id: a }, { id: h }, { id: z }]"),
    ];
    Workspace::open(Project::in_memory(files.map(|(path, text)| (path.to_owned(), text.to_owned()))))
}

/// Writes a file, and gives the codes of all diagnostics.
fn write(workspace: &mut Workspace, name: &str, text: &str) -> Vec<String> {
    workspace.edit([(format!("content/things/{name}.yaml"), Some(text.into()))]);
    workspace.snapshot().diagnostics().iter().map(|one| one.code().to_owned()).collect()
}

#[test]
fn two_names_cannot_have_one_stable_id() {
    let (mut workspace, [first, second]) = (workspace(), TWINS);
    assert!(write(&mut workspace, "one", &format!("id: {first}")).is_empty());
    assert_eq!(write(&mut workspace, "two", &format!("id: {second}")), ["name-collision"]);
    assert!(write(&mut workspace, "two", &format!("id: {second}\nabstract: true")).is_empty());
    assert_eq!(write(&mut workspace, "two", &format!("aliases: [{second}]")), ["name-collision"]);
    assert_eq!(write(&mut workspace, "one", "id: ["), ["syntax"]);
    assert_eq!(write(&mut workspace, "one", &format!("aliases: [{first}]")), ["name-collision"]);
    assert!(write(&mut workspace, "two", "cost: 1").is_empty());
}

#[test]
fn an_alias_cannot_be_an_id_that_comes_later() {
    let mut workspace = workspace();
    assert!(write(&mut workspace, "one", "aliases: [old]").is_empty());
    assert_eq!(write(&mut workspace, "two", "id: old"), ["duplicate-id"]);
    assert!(write(&mut workspace, "two", "id: new").is_empty());
}
