//! `ignore`, `rename`, `lenient` and `body`: fitting pages to a message that has drifted from them.

use super::{assert_says, items, items_of, marks, page};
use crate::support::compile;
use serde_json::{Value, json};

fn table(config: &str, frontmatter: &str) -> String {
    format!("@@ +oracle.toml\n{config}\n{}", page(frontmatter))
}

#[track_caller]
fn read(config: &str, frontmatter: &str) -> Value {
    items(&table(config, frontmatter))["a"].take()
}

#[test]
fn ignore_drops_key_paths_through_lists() {
    let config = r#"ignore = ["model_url", "about.faq", "recipe.note", "price"]"#;
    let frontmatter = "modelUrl: x\nabout: { text: T, faq: [1] }\nrecipe: [{ item: log, note: n }]\nprice: free";
    assert_eq!(read(config, frontmatter), json!({ "about": { "text": "T" }, "recipe": [{ "item": "log" }] }));
    assert_eq!(
        marks(&table(config, "faq: 1\nbonus: { note: 2 }")),
        ["unknown-field @ faq: 1", "unknown-field @ note: 2"]
    );
}

#[test]
fn rename_moves_a_value_between_any_two_paths() {
    let cases = [
        (r#"cost = "price""#, "Cost: 1", json!({ "price": 1 })),
        (r#"cost = "price""#, "price: 1", json!({ "price": 1 })),
        (
            r#""recipe.qty" = "recipe.amount""#,
            "recipe: [{ item: log, qty: 2 }]",
            json!({ "recipe": [{ "item": "log", "amount": 2 }] }),
        ),
        (r#"shop.cost = "price""#, "shop: { cost: 1 }", json!({ "price": 1 })),
        (r#"atk = "bonus.attack""#, "atk: 1\nbonus: { defence: 2 }", json!({ "bonus": { "attack": 1, "defence": 2 } })),
        (
            r#"atk = "bonus.attack", def = "bonus.defence""#,
            "atk: 1\ndef: 2",
            json!({ "bonus": { "attack": 1, "defence": 2 } }),
        ),
        (r#"name = "ref", ref = "name""#, "name: a\nref: b", json!({ "name": "b", "ref": "a" })),
        (r#"title = "name""#, "title: A", json!({ "name": "A" })),
        (r#"stats = "bonus", "stats.atk" = "bonus.attack""#, "stats: { atk: 1 }", json!({ "bonus": { "attack": 1 } })),
        (r#"stats = "bonus", "bonus.atk" = "bonus.attack""#, "stats: { atk: 1 }", json!({ "bonus": { "attack": 1 } })),
        (r#"extends = "inherits""#, "extends: log", json!({ "name": "Log" })),
    ];
    for (renames, frontmatter, expected) in cases {
        assert_eq!(read(&format!("rename = {{ {renames} }}"), frontmatter), expected, "{renames}");
    }
}

#[test]
fn a_rename_into_a_child_takes_scalars_only() {
    let config = r#"rename = { about = "about.text", recipe = "recipe.item" }"#;
    let expected = json!({ "about": { "text": "T" }, "recipe": [{ "item": "log" }, { "item": "log", "amount": 2 }] });
    assert_eq!(read(config, "about: T\nrecipe: [log, { item: log, amount: 2 }]"), expected);
    assert_eq!(read(config, "about: { text: T }"), json!({ "about": { "text": "T" } }));
    assert_eq!(read(config, "about:"), json!({}));
    assert_says(&page("about: T"), "type @ T", r#"rename = { "about" = "about.text" }"#);
}

#[test]
fn a_problem_in_a_renamed_value_is_shown_where_it_is_written() {
    let config = r#"rename = { cost = "price", "shop.stock" = "max_stack" }"#;
    assert_says(&table(config, "cost: free"), "type @ free", "whole number");
    assert_says(&table(config, "cost: 1\nprice: 2"), "duplicate-key @ cost: 1", "twice");
    assert_eq!(marks(&table(config, "shop: { stock: 1, owner: Bob }")).len(), 1);
}

#[test]
fn a_rename_to_no_field_is_a_mistake_in_the_configuration() {
    assert_says("@@ +oracle.toml\nrename = { cost = \"prize\" }", "config @ \"prize\"", "did you mean `price`?");
    assert_says("@@ +oracle.toml\nrename = { cost = \"price.gold\" }", "config @ \"price.gold\"", "`gold`");
    assert_says("@@ +oracle.toml\nignore = [\"about..faq\"]", "config @ \"about..faq\"", "single dots");
}

#[test]
fn a_lenient_table_warns_and_leaves_out_only_what_is_wrong() {
    let fixture = table(
        "lenient = true",
        "name: A\nhue: red\nprice: -1\nrarity: epic\nbonus: { attack: x, defence: 2 }\nnotes: [a, [b], c]\nlevels: { p: 1, q: y }",
    );
    let expected =
        ["unknown-field @ hue: red", "range @ -1", "unknown-enum @ epic", "type @ x", "type @ [b", "type @ y"];
    assert_eq!(marks(&fixture), expected.map(|mark| format!("warning {mark}")));
    let expected = json!({ "name": "A", "bonus": { "defence": 2 }, "notes": ["a", "c"], "levels": { "p": 1 } });
    assert_eq!(items_of(&compile(&fixture))["a"], expected);
}

#[test]
fn what_a_lenient_table_leaves_out_is_inherited_or_takes_its_default() {
    let fixture =
        table("lenient = true\n[fields.\"game.Item.price\"]\ndefault = 7", "inherits: log\nname: [x]\nprice: x");
    assert_eq!(items_of(&compile(&fixture))["a"], json!({ "name": "Log", "price": 7 }));
}

#[test]
fn of_rival_keys_a_lenient_table_keeps_the_messages_own_name_and_the_first_arm() {
    let fixture = table("lenient = true\nrename = { cost = \"price\" }", "cost: 1\nprice: 2\nheal: 3\nspell: spark");
    assert_eq!(marks(&fixture), ["warning duplicate-key @ cost: 1", "warning type @ spell: spark"]);
    assert_eq!(items_of(&compile(&fixture))["a"], json!({ "price": 2, "heal": 3 }));
}

#[test]
fn lenience_does_not_reach_what_would_make_a_table_unsound() {
    let cases = [
        ("price: 1\nprice: 2", "duplicate-key @ price: 2"),
        ("recipe: [{ item: ore }]", "dangling-ref @ ore"),
        ("recipe: [{ amount: 1 }]", "missing-field @ { amount: 1"),
        ("recipe: [{ item: [log] }]", "type @ [log"),
        ("name: @", "syntax @ @"),
    ];
    for (frontmatter, mark) in cases {
        assert_eq!(marks(&table("lenient = true", frontmatter)), [mark]);
    }
}

#[test]
fn a_pages_text_is_packed_only_if_its_table_asks_for_it() {
    let fingerprint =
        |config: &str, body: &str| compile(&format!("{}{body}", table(config, ""))).model().unwrap().fingerprint();
    assert_eq!(fingerprint("", "One"), fingerprint("", "Two"));
    assert_ne!(fingerprint("body = true", "One"), fingerprint("body = true", "Two"));
}
