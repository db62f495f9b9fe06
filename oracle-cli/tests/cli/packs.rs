//! `--overlay`, `oracle pack`, and `oracle show` for a pack.

use crate::support::{oracle, project, succeed, world, write};
use serde_json::{Value, json};
use std::path::Path;

const PROTO: &str =
    "syntax = 'proto3'; package game; message Item { uint32 number = 1; uint32 price = 2; uint32 odds = 3; }";
const CONFIG: &str =
    "tables.items = { message = 'game.Item', key = 'number' }\nfields.'game.Item.odds'.group = 'server'";

fn game(items: &str) -> tempfile::TempDir {
    project(&[("oracle.toml", CONFIG), ("proto/game.proto", PROTO), ("content/items/all.yaml", items)])
}

fn listing(folder: impl AsRef<Path>, call: &str) -> Value {
    succeed(&folder, &format!("pack --out new.pack {call}").split(' ').collect::<Vec<_>>());
    serde_json::from_str(&succeed(folder, &["show", "new.pack", "--format", "json"]).out).unwrap()
}

#[test]
fn the_winter_pack_lists_only_what_changes() {
    let (out, root) = (project(&[]), world());
    succeed(&out, &["-C", root.to_str().unwrap(), "pack", "--overlay", "winter", "--out", "winter.pack"]);
    let shown = succeed(&out, &["show", "winter.pack"]).out;
    for line in
        ["changed items/iron-sword\n          price: 240\n", "added   items/wolf-pelt", "changed prefabs/grey_wolf"]
    {
        assert!(shown.contains(line), "{shown}");
    }
    assert!(!shown.contains("items/iron-axe"), "{shown}");
}

#[test]
fn a_group_leaves_its_fields_out_and_keeps_the_identity() {
    let folder = game("[{ id: axe, number: 1, price: 2 }, { id: bow, number: 2 }]");
    write(folder.path(), "mods/a/items/all.yaml", "[{ id: axe, price: 3, odds: 4 }, { id: bow, odds: 5 }]");
    let [client, server] =
        ["client", "server"].map(|group| listing(&folder, &format!("--overlay mods/a --group {group}")));
    assert_eq!(
        client["records"],
        json!([{ "table": "items", "id": "axe", "added": false, "aliases": [], "values": { "price": 3 } }])
    );
    assert_eq!((&server["records"][1]["values"], &server["identity"]), (&json!({ "odds": 5 }), &client["identity"]));
    // A folder is named from where the call is made.
    assert!(
        succeed(folder.path().join("mods"), &["show", "items/axe", "--overlay", "a"])
            .out
            .contains("mods/a/items/all.yaml:1")
    );
}

#[test]
fn a_patch_has_what_changed_since_a_release() {
    let release = game("[{ id: axe, number: 1, price: 2 }, { id: bow, number: 2 }, { id: cap, number: 3 }]");
    let (since, now) =
        (release.path().to_str().unwrap(), game("[{ id: axe, number: 1 }, { id: arc, aliases: [bow], number: 2 }]"));
    let records = listing(&now, &format!("--since {since}"))["records"].take();
    assert_eq!(
        (&records[0]["id"], &records[0]["aliases"], &records[1]["values"]),
        (&json!("bow"), &json!(["arc"]), &json!({ "price": null }))
    );
    assert!(succeed(&now, &["pack", "--since", since, "--out", "new.pack"]).err.contains("the game keeps items/cap\n"));

    write(now.path(), "content/items/dirk.yaml", "number: 3");
    let refused = oracle(&now, &["pack", "--since", since, "--out", "other.pack"]);
    assert!(
        refused.err.contains("`items/dirk` has the key 3, which `cap` has") && !now.path().join("other.pack").exists()
    );
}

#[test]
fn wrong_calls_and_files() {
    let folder = game("[{ id: axe, number: 1 }]");
    write(folder.path(), "junk.pack", "junk");
    for (call, status, words) in [
        ("pack --out a.pack", 2, "--overlay"),
        ("pack --overlay nowhere --out a.pack", 1, "no overlay in oracle.toml"),
        ("pack --since . --out oracle.toml", 2, "which the project reads"),
        ("show junk.pack", 1, "it is not a pack"),
        ("show gone.pack", 1, "cannot read gone.pack"),
    ] {
        let run = oracle(&folder, &call.split(' ').collect::<Vec<_>>());
        assert!(run.status == status && run.err.contains(words), "{call}: {}", run.err);
    }
}

#[test]
fn query_and_diff_take_an_overlay() {
    let count =
        |more: &[&str]| succeed(world(), &[&["query", "--count"], more].concat()).out.trim().parse::<u32>().unwrap();
    assert_eq!(count(&["--overlay", "winter"]), count(&[]) + 1);
    let out = project(&[]);
    let old = out.path().join("old.json").to_str().unwrap().to_owned();
    succeed(world(), &["export", "json", "--out", &old]);
    assert!(succeed(world(), &["diff", &old, "--overlay", "winter"]).out.contains("price: 120 -> 240"));
}

#[test]
fn a_patch_that_the_release_would_refuse_is_not_written() {
    let version = |fields: &str, items: &str| {
        let config = "tables.items.message = 'game.Item'\nfields.'game.Item.code'.unique = true\nfields.'game.Item.up'.ref = 'items'";
        let proto = format!(
            "syntax = 'proto3'; package game; message Item {{ string code = 1; optional string up = 2; {fields} }}"
        );
        project(&[("oracle.toml", config), ("proto/game.proto", &proto), ("content/items/all.yaml", items)])
    };
    let release = version("int32 price = 3;", "[{ id: a, code: X }, { id: b, up: a }]");
    let since = release.path().to_str().unwrap();
    for (fields, items, status, words) in [
        ("", "[{ id: b, code: X }]", 1, "`items/b` has the `code` that `a` has"),
        ("string price = 3;", "[{ id: a, price: dear }]", 1, "`game.Item.price` has another type"),
        ("int32 odds = 4;", "[{ id: a, odds: 1 }]", 0, "will skip, game.Item.odds"),
        ("", "[{ id: c, aliases: [a], code: X }, { id: b, up: c }]", 0, "changes 1 record and adds 0"),
    ] {
        let run = oracle(version(fields, items), &["pack", "--since", since, "--out", "a.pack"]);
        assert!(run.status == status && run.err.contains(words), "{items}: {}", run.err);
    }
}

#[test]
fn mistakes_in_an_overlay_are_reported_there() {
    let folder = game("[{ id: axe, number: 1, aliases: [hatchet] }, { id: base, abstract: true }]");
    write(folder.path(), "a/item/all.yaml", "[]");
    assert!(
        succeed(&folder, &["pack", "--overlay", "a", "--out", "a.pack"])
            .err
            .contains("did you mean the folder `items`?")
    );
    for (page, words) in
        [("{ id: hatchet, number: 2 }", "id is `axe` now"), ("{ id: base, abstract: false }", "a real one")]
    {
        write(folder.path(), "b/items/a.yaml", page);
        let run = oracle(&folder, &["pack", "--overlay", "b", "--out", "a.pack"]);
        assert!(run.err.contains(words) && run.err.contains("--> b/items/a.yaml"), "{}", run.err);
    }
    write(folder.path(), "content/prefabs/box.mdx", "---\ndescription: Written\n---");
    write(folder.path(), "c/prefabs/box.mdx", "---\npoolSize: 3\n---\nNotes of the modder.");
    assert!(succeed(&folder, &["show", "prefabs/box", "--overlay", "c"]).out.contains("Written"));
}

#[test]
fn an_id_in_two_spellings_is_one_id() {
    let folder = game("[{ number: 16, price: 1 }, { number: 016, price: 1 }]");
    write(folder.path(), "oracle.toml", "tables.items = { message = 'game.Item', id = ['number', 'price'] }");
    assert!(oracle(&folder, &["export", "json"]).err.contains("one id, spelled in two ways"));
}
