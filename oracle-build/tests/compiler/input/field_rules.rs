//! `[fields]`, beside references.

use super::{CLEAN, assert_says, items, marks, page};
use crate::support::compile;
use serde_json::{Value, json};

fn ruled(field: &str, rules: &str, frontmatter: &str) -> String {
    format!("@@ +oracle.toml\n[fields.\"game.{field}\"]\n{rules}\n{}", page(frontmatter))
}

#[test]
fn a_default_fills_only_what_is_absent_or_cleared() {
    let items = items(
        "@@ +oracle.toml\n[fields.\"game.Item.price\"]\ndefault = 7\n@@ content/items/all.yaml
- { id: zero, price: 0 }\n- { id: set, price: 2 }\n- { id: heir, inherits: set }\n- { id: cleared, inherits: set, price: ~ }
- { id: mixed, inherits: [set, log] }",
    );
    let prices = ["log", "zero", "set", "heir", "cleared", "mixed"].map(|id| items[id]["price"].as_u64().unwrap_or(0));
    assert_eq!(prices, [7, 0, 2, 2, 7, 2]);
}

#[test]
fn a_default_is_written_as_an_author_would_write_the_value() {
    let cases = [
        ("Item.rarity", "\"very rare\"", "", json!({ "rarity": "RARITY_VERY_RARE" })),
        ("Item.stackable", "true", "", json!({ "stackable": true })),
        ("Item.weight", "0.5", "", json!({ "weight": 0.5 })),
        ("Item.notes", "[\"a\", \"b\"]", "", json!({ "notes": ["a", "b"] })),
        ("Item.bonus", "{ attack = 1 }", "", json!({ "bonus": { "attack": 1 } })),
        ("Item.name", "\"null\"", "", json!({ "name": "null" })),
        ("Bonus.attack", "1", "", json!({})),
        ("Ingredient.amount", "1", "recipe: { item: log }", json!({ "recipe": [{ "item": "log", "amount": 1 }] })),
    ];
    for (field, default, frontmatter, expected) in cases {
        assert_eq!(items(&ruled(field, &format!("default = {default}"), frontmatter))["a"], expected, "{field}");
    }
}

#[test]
fn a_required_field_is_missing_once_where_it_should_be_written() {
    let required = |frontmatter| marks(&ruled("Item.name", "required = true", frontmatter));
    assert_eq!(required("price: 1"), ["missing-field @ price: 1"]);
    assert_eq!(required("inherits: log"), CLEAN);
    assert_eq!(required("abstract: true"), CLEAN);
    let with_heir =
        format!("{}@@ content/items/b.yaml\ninherits: a", ruled("Item.name", "required = true", "price: 1"));
    assert_eq!(marks(&with_heir), ["missing-field @ price: 1"]);
}

#[test]
fn bounds_include_their_ends_and_reach_into_lists_and_maps() {
    let found = marks(&ruled("Item.levels", "min = -1\nmax = 99", "levels: { a: -2, b: -1, c: 99, d: 100 }"));
    assert_eq!(found, ["range @ -2", "range @ 100"]);
    assert_eq!(marks(&ruled("Item.weight", "max = 0.1", "weight: 0.1")), CLEAN);
    assert_says(&ruled("Item.weight", "min = 0", "weight: .nan"), "range @ .nan", "at least 0");
    let past_a_float = ruled("Item.serial", "max = 9007199254740992", "serial: 9007199254740993");
    assert_eq!(marks(&past_a_float), ["range @ 9007199254740993"]);
}

#[test]
fn a_rule_that_cannot_apply_is_refused() {
    let cases = [
        ("Item.name", "min = 1", "for numbers"),
        ("Item.price", "min = 2\nmax = 1", "above `max`"),
        ("Item.price", "asset = true", "for text"),
        ("Item.name", "weak = true", "add `ref`"),
        ("Item.stackable", "ref = \"items\"", "text and whole numbers"),
        ("Item.heal", "default = 1", "oneof"),
        ("Item.prize", "min = 1", "`game.Item.price`"),
        ("Itme.price", "min = 1", "`game.Item`"),
    ];
    for (field, rules, words) in cases {
        assert_says(&ruled(field, rules, ""), &format!("config @ \"game.{field}\""), words);
    }
    assert_says(&ruled("Item.price", "default = 0\nmin = 1", ""), "config @ 0", "at least 1");
    assert_says(&ruled("Item.name", "ref = \"item\"", ""), "config @ \"item\"", "did you mean `items`?");
    assert_says(&ruled("Item.spell", "ref = \"items\"\nrequired = \"no\"", ""), "config @ \"no\"", "`true` or `false`");
}

#[test]
fn a_fields_name_needs_no_quotes() {
    assert_eq!(items("@@ +oracle.toml\n[fields.game.Item.maxStack]\ndefault = 3")["log"]["maxStack"], 3);
}

#[test]
fn oracle_toml_overrides_a_protos_rules_key_by_key() {
    let fixture = "@@ +oracle.toml\n[tables.things]\nmessage = \"Thing\"\n[fields.\"Thing.v\"]\nmax = 20
@@ proto/thing.proto
syntax = \"proto3\";\nimport \"oracle/options.proto\";
message Thing { repeated int32 v = 1 [(oracle.field) = { min: 1, max: 10 }]; }
@@ content/things/a.yaml\nv: [0, 15, 21]";
    assert_eq!(marks(fixture), ["range @ 0", "range @ 21"]);
}

#[test]
fn asset_paths_are_checked_once_there_is_an_assets_folder() {
    let project = |assets: &str| {
        format!(
            "@@ oracle.toml\n{assets}\n[tables.items]\nmessage = \"game.Item\"\n[fields.\"game.Item.notes\"]\nasset = true
@@ art/icons/a.png\n?\n{}",
            page("notes: [icons/a.png, icons/b.png, icons]")
        )
    };
    assert_eq!(marks(&project("")), CLEAN);
    assert_eq!(marks(&project("assets = \"art\"")), ["missing-asset @ icons/b.png", "missing-asset @ icons"]);
}

#[test]
fn a_group_leaves_out_other_groups_fields_and_keeps_the_fingerprint() {
    let project = |group: &str| {
        let config = format!(
            "{group}\n[tables.items]\nmessage = \"game.Item\"\n[fields.\"game.Item.price\"]\ngroup = \"server\""
        );
        compile(&format!("@@ oracle.toml\n{config}\n{}", page("name: A\nprice: 3")))
    };
    let (all, client) = (project(""), project("group = \"client\""));
    let exported = |group| {
        serde_json::from_str::<Value>(&all.model().unwrap().export_json(group)).unwrap()["tables"]["items"]["a"].take()
    };
    assert_eq!(exported(Some("client")), json!({ "name": "A" }));
    assert_eq!([exported(Some("server")), exported(None)], [(); 2].map(|()| json!({ "name": "A", "price": 3 })));
    assert_eq!(all.model().unwrap().fingerprint(), client.model().unwrap().fingerprint());
}
