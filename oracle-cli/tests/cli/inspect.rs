//! `oracle show` and `oracle query`.

use crate::support::{oracle, project, world};
use serde_json::{Value, json};

const GAME: &[(&str, &str)] = &[
    ("oracle.toml", "[tables.items]\nmessage = 'Item'\n[fields.'Item.stack']\ndefault = 20\n"),
    ("proto/item.proto", "syntax = 'proto3';\nmessage Item { string name = 1; uint32 price = 2; uint32 stack = 3; }\n"),
    ("content/items/tool.yaml", "abstract: true\nprice: 5\n"),
    ("content/items/axe.md", "---\ninherits: tool\naliases: [hatchet]\nname: Axe\n---\n"),
];

#[test]
fn show_names_the_line_of_each_value() {
    insta::assert_snapshot!(oracle(project(GAME), &["show", "items/hatchet"]).out, @r#"
    items/axe  content/items/axe.md:2
    inherits tool
      name: "Axe"  content/items/axe.md:4
      price: 5     content/items/tool.yaml:2
      stack: 20    oracle.toml:4
    "#);
}

#[test]
fn show_has_a_form_for_programs() {
    let shown: Value =
        serde_json::from_str(&oracle(project(GAME), &["show", "items/axe", "--format", "json"]).out).unwrap();
    assert_eq!(shown["value"], json!({ "name": "Axe", "price": 5, "stack": 20 }));
    assert_eq!(
        shown["origins"][1],
        json!({ "path": "price", "value": 5, "file": "content/items/tool.yaml", "line": 2, "column": 8 })
    );
}

#[test]
fn a_wrong_name_is_a_wrong_call_with_a_suggestion() {
    let cases: [(&[&str], &str); 6] = [
        (&["query", "--label", "Pool/Entities/Bos"], "did you mean `Pool/Entities/Boss`?"),
        (&["show", "item/iron-axe"], "did you mean `items`?"),
        (&["show", "items/iron-ax"], "did you mean `iron-axe`?"),
        (&["query", "--tag", "hostil"], "did you mean `hostile`?"),
        (&["query", "--category", "entty"], "did you mean `entity`?"),
        (&["query", "--component", "Helth"], "did you mean `Health`?"),
    ];
    for (arguments, advice) in cases {
        let run = oracle(world(), arguments);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{arguments:?}");
        assert!(run.err.contains(advice), "{}", run.err);
    }
}

#[test]
fn query_conditions_narrow_each_other() {
    let query =
        |arguments: &str| oracle(world(), &["query"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>()).out;
    assert_eq!(query("--tag hostile --without-tag heavy"), "grey_wolf\nskeleton\nslime\nwolf\n");
    assert_eq!(query("--tag hostile,heavy"), "boss_slime\n");
    assert_eq!(query("--any-tag hostile,friendly --category entity --count"), "8\n");
    assert_eq!(
        query("--label Pool/Entities/Boss --component health --format json"),
        "{\n  \"ids\": [\n    \"boss_slime\"\n  ]\n}\n"
    );
    assert_eq!(query("--label Unused --count --format json"), "{\n  \"count\": 0\n}\n");
}

#[test]
fn the_project_is_found_from_a_folder_inside_it() {
    let game = project(GAME);
    assert_eq!(oracle(game.path().join("content/items"), &["show", "items"]).out, "axe\n");
    std::fs::create_dir_all(game.path().join("site/src/content")).unwrap();
    assert_eq!(oracle(game.path().join("site/src"), &["show", "items"]).out, "axe\n");
}

#[test]
fn a_folder_that_is_no_project_does_not_pass() {
    let run = oracle(project(&[("notes/todo.txt", "")]), &["-C", "notes", "check"]);
    assert_eq!(run.status, 2);
    assert!(run.err.contains("holds no oracle.toml"), "{}", run.err);
}

#[test]
fn the_route_scan_lists_a_missing_asset_though_that_is_an_error() {
    let game = project(&[("oracle.toml", "assets = '.'"), ("content/prefabs/bat.yaml", "assetPath: Bat.prefab")]);
    let run = oracle(&game, &["show", "routes"]);
    assert_eq!((run.status, run.out.as_str()), (1, "missing       Bat.prefab\n"));
    assert!(run.err.contains("error[missing-asset]"), "{}", run.err);
}

#[test]
fn show_has_the_zeros_that_a_child_writes() {
    let folder = project(GAME);
    crate::support::write(folder.path(), "content/items/free.yaml", "inherits: axe\nprice: 0\nname: ~\n");
    insta::assert_snapshot!(oracle(&folder, &["show", "items/free"]).out, @r#"
    items/free  content/items/free.yaml:1
    inherits axe
      name: ""   content/items/free.yaml:3
      price: 0   content/items/free.yaml:2
      stack: 20  oracle.toml:4
    "#);
    let shown: Value = serde_json::from_str(&oracle(&folder, &["show", "items/free", "--format", "json"]).out).unwrap();
    assert_eq!(shown["value"], json!({ "stack": 20 }));
}
