//! The generated Rust, as its user reads it.

use crate::support::{compile, files};
use oracle_build::{Generated, Project};

fn generate(fixture: &str) -> Generated {
    let compilation = compile(fixture);
    compilation.model().unwrap_or_else(|| panic!("{:#?}", compilation.diagnostics())).generate()
}

fn code(generated: &Generated) -> String {
    String::from_utf8(generated.files().find(|(name, _)| *name == "content.rs").unwrap().1.to_vec()).unwrap()
}

/// The module that starts with `heading`, to its closing brace.
fn module<'a>(code: &'a str, heading: &str) -> &'a str {
    let rest = &code[code.find(heading).unwrap()..];
    let indent = &heading[..heading.len() - heading.trim_start().len()];
    &rest[..rest.find(&format!("\n{indent}}}\n")).unwrap() + indent.len() + 2]
}

fn fingerprint(fixture: &str) -> u64 {
    compile(fixture).model().unwrap().fingerprint()
}

#[test]
fn a_table_is_a_module_of_constants() {
    let code = code(&generate(
        "@@ content/items/all.yaml\n- { id: '3rd-age:axe', name: \"*An* [axe]\\n```\" }\n- { id: ironSword }",
    ));
    insta::assert_snapshot!(module(&code, "/// The table `items`."));
}

#[test]
fn a_message_is_a_view_with_const_accessors() {
    insta::assert_snapshot!(module(&code(&generate("")), "    /// What is declared in `game`."));
}

#[test]
fn changing_a_value_changes_only_sizes_and_the_fingerprint() {
    let page = |price, note| {
        code(&generate(&format!("@@ content/items/axe.yaml\nname: Axe\nprice: {price}\nnotes: [{note}]")))
    };
    let (before, after) = (page(1, "short"), page(2, "a longer note"));
    assert_eq!(before.lines().count(), after.lines().count());
    let changed = before.lines().zip(after.lines()).filter(|(old, new)| old != new);
    let changed: Vec<_> =
        changed.map(|(old, _)| old.split([',', ':']).find(|part| part.contains(['"', 'F'])).unwrap().trim()).collect();
    assert_eq!(changed, ["pub const FINGERPRINT", "__strings!(\"strings.txt\""]);
}

#[test]
fn only_types_that_content_can_reach_are_generated() {
    let code = code(&generate("@@ +proto/game.proto\nmessage Unused { Hero hero = 1; }"));
    assert!(code.contains("pub struct Bonus") && !code.contains("Unused") && !code.contains("enum Hero"));
}

#[test]
fn the_output_does_not_depend_on_the_folder_or_the_order_of_files() {
    let pages: String = (0..20)
        .map(|at| format!("@@ content/items/{at}.yaml\nname: Item {at}\nlevels: {{ b: 1, a: {at} }}\n"))
        .collect();
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files(&pages).into_iter().rev() {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    assert_eq!(Project::new(folder.path()).compile().model().unwrap().generate(), generate(&pages));
}

#[test]
fn the_fingerprint_follows_values_and_schemas_and_nothing_else() {
    let base = fingerprint("@@ content/items/axe.yaml\nprice: 1");
    assert_eq!(fingerprint("@@ content/items/tools/axe.md\n---\n# A comment.\nprice: 0x1\n---\nProse."), base);
    let changes = [
        "@@ content/items/axe.yaml\nprice: 2",
        "@@ content/items/adze.yaml\nprice: 1",
        "@@ content/items/axe.yaml\nprice: 1\naliases: [adze]",
        "@@ content/items/axe.yaml\nprice: 1\n@@ +src/components.rs\n#[derive(PrefabComponent)] pub struct Mana;",
        "@@ content/items/axe.yaml\nprice: 1\n@@ +oracle.toml\n[fields.'game.Item.price']\nmax = 9",
    ];
    for change in changes {
        assert_ne!(fingerprint(change), base, "{change}");
    }
}
