//! The top level of oracle.toml, and its mistakes.

use super::{CLEAN, assert_says, ids, items, items_of, marks, with_file};
use crate::support::{compile, export, problems};
use oracle_build::Project;
use serde_json::json;

const ITEMS: &str = "[tables.items]\nmessage = \"game.Item\"\n";

fn top(keys: &str) -> String {
    format!("@@ oracle.toml\n{keys}\n{ITEMS}")
}

#[test]
fn the_file_and_every_default_may_be_absent() {
    let spelled_out =
        "content = 'content'\nproto = ['proto/**/*.proto']\nproto_include = ['proto']\nrust = ['src/components.rs']";
    for files in [vec![], vec![("oracle.toml", "")], vec![("oracle.toml", spelled_out)]] {
        let compilation = Project::in_memory(files).compile();
        assert!(compilation.diagnostics().is_empty() && compilation.model().is_some(), "{compilation:?}");
    }
}

#[test]
fn it_may_be_saved_on_windows() {
    let text = format!("\u{FEFF}{ITEMS}files = ['content\\items\\**']\n").replace('\n', "\r\n");
    assert_eq!(ids(&items_of(&with_file("oracle.toml", text))), ["log"]);
}

#[test]
fn content_moves_every_default_folder() {
    let export =
        export(&format!("{}@@ data/items/a.yaml\n{{}}\n@@ data/prefabs/b.yaml\n{{}}", top("content = \"./data/\"")));
    assert_eq!([ids(&export["tables"]["items"]), ids(&export["prefabs"])], [["a"], ["b"]]);
}

#[test]
fn protos_and_their_imports_may_lie_anywhere() {
    let items = items(
        "@@ oracle.toml\nproto = [\"../schemas/shop/item.proto\"]\nproto_include = [\"../schemas\"]
[tables.items]\nmessage = \"shop.Item\"
@@ ../schemas/shop/item.proto
syntax = \"proto3\";\npackage shop;\nimport \"common/coin.proto\";\nmessage Item { string name = 1; Coin coin = 2; }
@@ ../schemas/common/coin.proto\nsyntax = \"proto3\";\nenum Coin { COIN_GOLD = 0; COIN_TIN = 1; }
@@ ../schemas/unrelated.proto\nbroken
@@ content/items/a.yaml\ncoin: tin",
    );
    assert_eq!(items["a"], json!({ "coin": "COIN_TIN" }));
}

#[test]
fn rust_names_the_files_that_hold_components() {
    let export = export(&format!(
        "{}@@ src/parts/a.rs\n#[derive(PrefabComponent)]\npub struct Glow;
@@ other/b.rs\n#[derive(PrefabComponent)]\npub struct Hum;
@@ content/prefabs/lamp.yaml\ncomponents: {{ Glow: , Hum: }}",
        top("rust = [\"src/parts/*.rs\", { file = \"other/b.rs\", module = \"crate::b\" }]")
    ));
    assert_eq!(export["prefabs"]["lamp"]["components"], json!({ "Glow": {}, "Hum": {} }));
}

#[test]
fn a_built_in_table_takes_the_same_keys() {
    let export = export(
        "@@ +oracle.toml\n[tables.prefabs]\nfiles = [\"wiki/**\"]\nunder = \"mob\"\nid = \"ref\"\nignore = [\"lore\"]
rename = { pool = \"poolSize\" }\n@@ wiki/a.md\n---\nmob: { ref: bat, pool: 3, lore: Old }\n---",
    );
    assert_eq!(export["prefabs"]["bat"]["poolSize"], 3);
    assert_says("@@ +oracle.toml\n[tables.tags]\nmessage = \"game.Item\"", "config @ \"game.Item\"", "built in");
}

#[test]
fn a_mistake_at_the_top_level_is_one_config_error() {
    let cases = [
        ("contnet = \"content\"", "contnet = \"content\"", "did you mean `content`?"),
        ("content = \"data\"", "\"data\"", "does not exist"),
        ("content = \"oracle.toml\"", "\"oracle.toml\"", "is a file"),
        ("proto = [\"schemas/*.proto\"]", "\"schemas/*.proto\"", "does not exist"),
        ("proto = [\"proto/[a\"]", "\"proto/[a\"", "invalid pattern"),
        ("proto_include = [\"schemas\"]", "\"schemas\"", "does not exist"),
        ("rust = [\"src/parts.rs\"]", "\"src/parts.rs\"", "does not exist"),
        ("rust = [{ module = \"a\" }]", "{ module = \"a\"", "needs a `file`"),
        ("assets = \"art\"", "\"art\"", "does not exist"),
        ("baseline = true", "true", "text in quotes"),
        ("baseline = \"\"", "\"\"", "is a folder"),
        ("wire = \"yes\"", "\"yes\"", "`true` or `false`"),
        ("group = client", "client", "invalid TOML"),
        ("group =\u{A0}a", "\u{A0}a", "no-break space"),
        ("group = “a”", "“a”", "straight quotes"),
        (r#"content = "a\items""#, "items\"", "single quotes"),
        ("wire = true\nwire = false", "wire = false", "duplicate"),
        ("[table.more]", "table.more", "did you mean `tables`?"),
    ];
    for (keys, at, words) in cases {
        assert_says(&top(keys), &format!("config @ {at}"), words);
    }
}

#[test]
fn a_mistake_in_a_table_is_one_config_error() {
    let cases = [
        ("lenent = true", "lenent = true", "did you mean `lenient`?"),
        ("baseline = \"b\"", "baseline = \"b\"", "move it above"),
        ("only = \"item\"", "\"item\"", "expected a table"),
        ("only = { kind = [] }", "[", "at least one"),
        ("skip = { meta.hidden = true }", "meta.hidden = true", "expected text"),
        ("registry = \"game.Items\"", "\"game.Items\"", "no proto declares"),
        ("[tables.more]", "more", "needs a `message`"),
        ("[tables.more]\nmesage = \"game.Item\"", "mesage = \"game.Item\"", "did you mean `message`?"),
        ("[tables.more]\nmessage = \"Item\"", "\"Item\"", "did you mean `game.Item`?"),
        ("[[tables.more]]\nmessage = \"game.Item\"", "[[tables.more", "expected a table"),
        ("[tables.types]\nmessage = \"game.Item\"", "types", "taken"),
        ("[tables.wire]\nmessage = \"game.Item\"", "wire", "taken"),
        ("[tables.spawnTables]\nmessage = \"game.Item\"", "spawnTables", "taken"),
        ("[tables.\"my items\"]\nmessage = \"game.Item\"", "\"my items\"", "cannot name a table"),
    ];
    for (keys, at, words) in cases {
        assert_says(&format!("@@ +oracle.toml\n{keys}"), &format!("config @ {at}"), words);
    }
}

#[test]
fn all_its_mistakes_are_reported_in_one_run() {
    let found = problems("@@ oracle.toml\nwier = true\n[tables.items]\nmessage = 3\n[fields.\"a.b\"]\nmni = 1");
    assert_eq!(found, ["error config oracle.toml:1", "error config oracle.toml:3", "error config oracle.toml:5"]);
}

#[test]
fn lints_set_a_rules_severity() {
    let stray = |level: &str| format!("@@ +oracle.toml\n[lints]\nunclaimed-file = \"{level}\"\n@@ content/a.yaml\nx");
    assert_eq!(marks(&stray("allow")), CLEAN);
    assert_eq!(marks(&stray("info")), ["info unclaimed-file @ x"]);
    assert_eq!(marks(&stray("warn")), ["warning unclaimed-file @ x"]);
    assert_eq!(marks(&stray("deny")), ["unclaimed-file @ x"]);
    assert_eq!(["warn", "deny"].map(|level| compile(&stray(level)).model().is_some()), [true, false]);
    assert_says(&stray("off"), "config @ \"off\"", "`allow`");
}

#[test]
fn lints_cannot_turn_off_what_keeps_the_tables_sound() {
    let lint = |line: &str| format!("@@ +oracle.toml\n[lints]\n{line}");
    assert_says(&lint("dangling-ref = \"allow\""), "config @ dangling-ref = \"allow\"", "`weak`");
    assert_says(&lint("imposter = \"allow\""), "config @ imposter = \"allow\"", "did you mean `impostor`?");
}

#[test]
fn a_typo_in_the_group_would_drop_its_fields() {
    let with = |group| top(&format!("group = '{group}'\nfields.'game.Item.name'.group = 'server'"));
    assert_says(&with("sevrer"), "config @ 'sevrer'", "did you mean `server`?");
    assert_eq!([marks(&with("server")), marks(&with("client"))], [CLEAN; 2]);
}

#[test]
fn a_path_that_does_not_exist_is_watched_for() {
    let compilation = compile(&top("assets = 'art'"));
    assert!(compilation.model().is_none() && compilation.inputs().any(|input| input == "art"));
}
