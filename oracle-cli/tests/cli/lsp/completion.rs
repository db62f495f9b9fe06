//! Completion, on text that parses and on text that does not yet.

use super::{CURSOR, Editor, edited};
use crate::game::{CONFIG, game};
use serde_json::{Value, json};

const ITEM: &str = "content/items/new.mdx";
const SHOP: &str = "content/shops/new.yaml";
const JSON: &str = "content/shops/new.json";
const PREFAB: &str = "content/prefabs/new.yaml";

impl Editor {
    /// A page's text is its frontmatter.
    fn completions(&mut self, path: &str, text: &str) -> (String, Vec<Value>) {
        let text = if path == ITEM { format!("---\n{text}\n---\n\nBody.\n") } else { text.to_owned() };
        let cursor = self.open(path, &text);
        let items = self.ask("completion", cursor)["items"].as_array().cloned().unwrap_or_default();
        self.close(path);
        (text.replace(CURSOR, ""), items)
    }

    fn labels(&mut self, path: &str, text: &str) -> String {
        let (_, items) = self.completions(path, text);
        items.iter().map(|item| item["label"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn each_kind_of_place_offers_what_it_takes() {
    let folder = game(&[]);
    let mut editor = Editor::start(&folder);
    let items = "ingot nail sword";
    let cases = [
        (
            ITEM,
            "name: A\nprice: 1\n‸",
            "maxStack rarity recipe scraps icon stackable inherits id aliases abstract draft i18n",
        ),
        (ITEM, "rarity: ‸", "common rare"),
        (ITEM, "rarity: r‸are", "common rare"),
        (ITEM, "stackable: ‸", "true false"),
        (ITEM, "inherits: ‸", "base ingot nail sword"),
        (ITEM, "inherits: [base, sw‸]", "sword"),
        (ITEM, "icon: ‸", "icons/ingot.png icons/sword.png"),
        (ITEM, "icon: icons/sw‸", "icons/ingot.png icons/sword.png"),
        (ITEM, "recipe:\n  - ‸", "item note"),
        (ITEM, "recipe:\n  - item: nail\n    ‸", "note"),
        (ITEM, "recipe:\n  - item: bar‸", "ingot"),
        (ITEM, "recipe: [{ note: a, ‸ }]", "item"),
        (ITEM, "recipe:\n  ‸", "$remove $patch $add item note"),
        (ITEM, "inherits: sword\nrecipe: { $remove: [‸] }", "ingot"),
        (ITEM, "inherits: sword\nrecipe:\n  $patch:\n    - item: ‸", "ingot"),
        (ITEM, "maxStack: { ‸ }", "$mul $add"),
        (ITEM, "maxStack: { $mul: 2, $‸ }", "$add"),
        (ITEM, "scraps: { $add: [n‸] }", "nail new ingot sword"),
        (ITEM, "i18n:\n  ‸", "de"),
        (ITEM, "i18n: { de: { ‸ } }", "name recipe"),
        (ITEM, "name: ‸", ""),
        (ITEM, "# rarity: ‸", ""),
        (ITEM, "name: A\n---\nrarity: ‸", ""),
        (SHOP, "stock:\n  - ‸", items),
        (SHOP, "stock: [‸]", items),
        (SHOP, "stock: [\n  nail,\n  sw‸\n]", "sword"),
        (SHOP, "limits: { nail: 1, ‸ }", "ingot sword"),
        (SHOP, "lines:\n  - { id: a, next: ‸ }\n  - { id: b }", "a b"),
        (SHOP, "inherits: smith\nlines: { $add: [{ id: a, next: ‸ }] }", "a greet bye"),
        (SHOP, "inherits: smith\nlines:\n  $remove:\n    - ‸", "greet bye"),
        (SHOP, "- id: a\n- id: b\n  stock: [sw‸]", "sword"),
        (JSON, "{ \"stock\": [\"‸\"] }", items),
        (JSON, "{\n  \"stock\": [\n    ‸\n  ]\n}", items),
        (JSON, "{\n  \"lines\": [{\n    \"‸\"\n    \"id\": \"a\"\n  }]\n}", "text next"),
        (PREFAB, "components:\n  ‸", "Health Pickup"),
        (PREFAB, "patch: { Health: { ‸ } }", "max"),
        (PREFAB, "remove: [‸]", "Health Pickup"),
        (PREFAB, "tags: [‸]", "heavy"),
        (PREFAB, "variants:\n  - components: { Pickup: { item: ‸ } }", items),
        // These do not parse.
        (ITEM, "recipe:\n  - item: nail\n    no‸\nprice: 1", "note"),
        (ITEM, "recipe:\n  - { item: sw‸\nprice: 1", "sword"),
        (ITEM, "recipe: [{ note: 'a, {b', ‸", "item"),
        (ITEM, "rarity: \"r‸", "common rare"),
        (ITEM, "name: 🔥\npri\nrarity: ‸", "common rare"),
        (ITEM, "recipe: [\n  { item: sw‸", "sword"),
        (SHOP, "lines:\n  - { id: a, next: ‸\n  - { id: b }", "a b"),
        (JSON, "{ \"stock\": [\"sw‸", "sword"),
        (JSON, "{ \"lines\": [{\n \"id\": \"a\"\n \"t‸\n}] }", "text next"),
        ("content/items/open.mdx", "---\nrarity: ‸", "common rare"),
    ];
    let mut wrong = Vec::new();
    for (path, text, expected) in cases {
        let found = editor.labels(path, text);
        wrong.extend((found != expected).then(|| format!("{text:?} gave {found:?}")));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_choice_brings_the_quotes_and_the_colon_that_it_needs() {
    let folder = game(&[("content/items/odd.yaml", "id: 'a: b'\nname: Odd One\n")]);
    let mut editor = Editor::start(&folder);
    let cases = [
        (SHOP, "sign: 🔥\r\nsto‸", "stock", "sign: 🔥\r\nstock: "),
        (SHOP, "s‸ing: a", "sign", "sign: a"),
        (SHOP, "{ sign: 🔥, stock: [od‸] }", "a: b", "{ sign: 🔥, stock: [\"a: b\"] }"),
        (SHOP, "stock: ['s‸x']", "sword", "stock: ['sword']"),
        (JSON, "{ ‸ }", "stock", "{ \"stock\":  }"),
        (JSON, "{ \"st‸", "stock", "{ \"stock\": "),
        (JSON, "{ \"draft\": ‸ }", "true", "{ \"draft\": true }"),
        (PREFAB, "pool_size: 1\n‸", "max_pool_size", "pool_size: 1\nmax_pool_size: "),
    ];
    for (path, text, label, expected) in cases {
        let (text, items) = editor.completions(path, text);
        let item = items.iter().find(|item| item["label"] == label).unwrap_or_else(|| panic!("{text}: {items:?}"));
        assert_eq!(edited(&text, &json!([item["textEdit"]])), expected);
    }
    assert_eq!(editor.completions(SHOP, "stock: [ing‸]").1[0]["detail"], "Iron Bar");
}

#[test]
fn a_table_that_lies_under_a_key_of_a_site_s_pages_is_completed() {
    let config = CONFIG.replace("game.Item\"", "game.Item\"\nunder = 'item'\nonly = { kind = ['tool', 'food'] }");
    let folder = game(&[("oracle.toml", &config)]);
    let mut editor = Editor::start(&folder);
    assert_eq!(editor.labels(ITEM, "title: A\n‸"), "kind item");
    assert_eq!(editor.labels(ITEM, "kind: ‸"), "tool food");
    assert_eq!(editor.labels(ITEM, "item:\n  rarity: ‸\nkind: tool"), "common rare");
}

#[test]
fn a_large_table_is_offered_in_part_and_searched_by_what_is_typed() {
    let many: String =
        (0..6000).map(|number| format!("- {{ id: item-{number:04}, name: Thing {number} }}\n")).collect();
    let folder = game(&[("content/items/many.yaml", &many)]);
    let mut editor = Editor::start(&folder);
    let cursor = editor.open(SHOP, "stock: [‸]");
    let list = editor.ask("completion", cursor);
    assert_eq!((list["items"].as_array().unwrap().len(), &list["isIncomplete"]), (100, &json!(true)));
    assert_eq!(editor.labels(SHOP, "stock: [item-5999‸]"), "item-5999");
    assert_eq!(editor.labels(SHOP, "stock: [thing 5998‸]"), "item-5998");
}
