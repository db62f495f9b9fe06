//! `id_from` and `keyed`.

use super::{assert_says, ids, items, marks};
use serde_json::json;

const BY_PATH: &str = "@@ +oracle.toml\nid_from = \"path\"\n";
const KEYED: &str = "@@ +oracle.toml\nkeyed = true\n";

#[test]
fn a_path_names_a_record_that_writes_no_id() {
    let files = ["axe/index.md", "iron/saw.md", "v1.2/a.b.md", "index.md", "reindex/myindex.md"];
    let pages = files.map(|file| format!("@@ content/items/{file}\n---\n---\n")).concat();
    let table = items(&format!("{BY_PATH}{pages}@@ content/items/deep/down.yaml\nid: own"));
    assert_eq!(ids(&table), ["axe", "index", "iron/saw", "log", "own", "reindex/myindex", "v1.2/a.b"]);
}

#[test]
fn a_path_starts_at_the_folder_of_the_pattern_that_matches() {
    let files = "files = [\"wiki/gear/**/*.yaml\", \"more/one.yaml\", \"content/items\"]\n";
    let table = items(&format!("{BY_PATH}{files}@@ wiki/gear/a/b.yaml\n{{}}\n@@ more/one.yaml\n{{}}"));
    assert_eq!(ids(&table), ["a/b", "log", "one"]);
}

#[test]
fn id_from_takes_only_path() {
    assert_says("@@ +oracle.toml\nid_from = \"folder\"", "config @ \"folder\"", "path");
}

#[test]
fn each_key_of_a_keyed_file_is_a_record() {
    let json = r#"{ "$schema": "x", "axe": { "price": 1 }, "saw": { "inherits": "axe", "id": "saw" } }"#;
    let yaml = "7: {}\nold: { draft: true }\n<<: { 7: { price: 2 }, nail: {} }";
    let others = "@@ content/items/list.yaml\n- id: listed";
    let table = items(&format!("{KEYED}@@ content/items/a.json\n{json}\n@@ content/items/b.yaml\n{yaml}\n{others}"));
    assert_eq!(ids(&table), ["7", "axe", "listed", "log", "nail", "saw"]);
    assert_eq!([&table["saw"], &table["7"]], [&json!({ "price": 1 }), &json!({})]);
}

#[test]
fn under_holds_the_keyed_mapping() {
    let table =
        items(&format!("{KEYED}under = \"items\"\n@@ content/items/a.yaml\nversion: 2\nitems: {{ axe: {{}} }}"));
    assert_eq!(ids(&table), ["axe"]);
}

#[test]
fn a_keyed_file_with_a_mistake_is_reported_once() {
    let user = "@@ content/items/user.md\n---\nrecipe: [{ item: axe }]\n---\n";
    let keyed = |text: &str| format!("{KEYED}{user}@@ content/items/a.yaml\n{text}");
    assert_says(&keyed("axe: { id: saw }"), "duplicate-key @ saw", "key is the id");
    assert_says(&keyed("axe: 12"), "type @ 12", "keyed = true");
    assert_says(&keyed("axe:"), "type @ axe:", "{}");
    assert_eq!(marks(&keyed("axe: {}\naxe: { price: 1 }")), ["duplicate-id @ axe: { price: 1"]);
    assert_eq!(marks(&keyed("axe: { price: [")).len(), 1);
    assert_eq!(marks(&keyed("axe: { draft: true }")), ["draft-ref @ axe"]);
}
