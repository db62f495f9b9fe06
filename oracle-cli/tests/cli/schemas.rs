//! What the JSON Schemas tell an editor. What they accept and refuse is tested under Ajv, in site/checks.

use crate::support::{oracle, project, world};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

fn export(project: &Path, options: &[&str]) -> tempfile::TempDir {
    let out = tempfile::tempdir().unwrap();
    let run = oracle(project, &[&["export", "schema", "--out", out.path().to_str().unwrap()], options].concat());
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    out
}

fn schema(out: &tempfile::TempDir, name: &str) -> Value {
    serde_json::from_slice(&fs::read(out.path().join(format!("{name}.schema.json"))).unwrap()).unwrap()
}

#[test]
fn fields_have_their_comments_ranges_and_defaults() {
    let out = export(&world(), &[]);
    let (items, prefabs) = (schema(&out, "items"), schema(&out, "prefabs"));
    assert_eq!(items["$schema"], "https://json-schema.org/draft/2020-12/schema");
    let keys = &items["$defs"]["items"]["properties"];
    assert_eq!(keys["maxStack"]["description"], "How many fit in one slot of the pack.");
    assert_eq!(keys["max_stack"]["description"], keys["maxStack"]["description"]);
    assert_eq!(keys["maxStack"]["default"], 20);
    assert_eq!(keys["maxStack"]["anyOf"][0], json!({ "type": "integer", "minimum": 1, "maximum": 999 }));

    let current = &prefabs["$defs"]["Health"]["properties"]["current"];
    assert_eq!([&current["description"], &current["default"]], [&json!("Points left; zero is defeat."), &json!(1)]);
}

#[test]
fn enum_values_and_known_ids_are_offered() {
    let items = schema(&export(&world(), &[]), "items");
    let rare = json!({ "const": "rare", "title": "RARITY_RARE", "description": "Takes most of a season." });
    assert_eq!(items["$defs"]["world.Rarity"]["anyOf"][2], rare);

    let offers = &items["$defs"]["world.Ingredient"]["properties"]["item"]["anyOf"];
    assert!(offers.as_array().unwrap().contains(&json!({ "$ref": "#/$defs/ids:items" })), "{offers}");
    let ids = items["$defs"]["ids:items"]["enum"].as_array().unwrap();
    assert!(ids.contains(&json!("oak-log")) && !ids.contains(&json!("base-tool")), "{ids:?}");
}

#[test]
fn another_groups_field_is_in_no_file() {
    let mentions = |options: &[&str]| {
        let out = export(&world(), options);
        let files = fs::read_dir(&out).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
        files.filter(|text| text.contains("tradeLimit") || text.contains("Players learn it")).count()
    };
    assert!(mentions(&[]) > 0);
    assert_eq!(mentions(&["--group", "client"]), 0);
}

#[test]
fn a_second_export_has_the_same_bytes() {
    let out = export(&world(), &[]);
    assert_eq!(oracle(world(), &["export", "schema", "--check", "--out", out.path().to_str().unwrap()]).status, 0);
}

#[test]
fn a_table_named_registry_keeps_its_own_schema() {
    let game = project(&[
        ("oracle.toml", "[tables.registry]\nmessage = 'Entry'\n"),
        ("proto/entry.proto", "syntax = 'proto3'; message Entry { string name = 1; }"),
    ]);
    let out = export(game.path(), &[]);
    assert_eq!(schema(&out, "registry")["title"], "registry");
    assert_eq!(schema(&out, "registry.yaml")["title"], "registry.yaml");
}

#[test]
fn messages_nest_1000_deep_in_a_schema() {
    // A prefab reaches the chain through three messages of its own.
    for (count, status) in [(997, 0), (998, 1), (8000, 1)] {
        let mut proto = format!("syntax = \"proto3\";\nmessage M{count} {{}}\n");
        for number in 1..count {
            proto += &format!("message M{number} {{ M{} next = 1; }}\n", number + 1);
        }
        let config = "[tables.items]\nmessage = 'M1'";
        let folder = project(&[("oracle.toml", config), ("proto/a.proto", &proto), ("content/items/a.yaml", "{}")]);
        for kind in ["schema", "astro"] {
            let run = oracle(&folder, &["export", kind, "--out", kind]);
            assert_eq!((run.status, run.err.contains("past the limit of 1000")), (status, status == 1), "{}", run.err);
        }
    }
}
