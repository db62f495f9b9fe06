//! Hover, hints, definitions, references and symbols.

use super::Editor;
use crate::game::game;
use serde_json::json;

const SWORD: &str = "content/items/sword.mdx";
const SMITH: &str = "content/shops/smith.yaml";
const CHEST: &str = "content/prefabs/chest.mdx";
const CLUB: (&str, &str) = (
    "content/items/club.mdx",
    "---\ninherits: base\nname: <b>Club</b>\nmaxStack: { $mul: 2, $add: 1 }\nrarity: common\n---\n",
);

impl Editor {
    fn hover(&mut self, path: &str, word: &str) -> String {
        let cursor = self.open_at(path, word);
        self.ask("hover", cursor)["contents"]["value"].as_str().unwrap().to_owned()
    }
}

#[test]
fn hover_gives_the_schema_the_record_and_each_origin() {
    let folder = game(&[CLUB]);
    let mut editor = Editor::start(&folder);
    let stack = "**maxStack**: u32, from 1 to 99, default `20`

How many fit in a \\<slot\\>.

---

This comes to `11`:

- `5`, from content/items/base.mdx:3
- `$mul 2, $add 1` gives `11`, from content/items/club.mdx:4";
    assert_eq!(editor.hover(CLUB.0, "maxStack"), stack);
    let cases = [
        (CLUB.0, "rarity", "Its parent has `RARITY_RARE`, from content/items/base.mdx:4"),
        (CLUB.0, "$add", "Adds to the inherited number."),
        (SWORD, "base", "- `maxStack: 5`, from content/items/base.mdx:3"),
        (SWORD, "inherits", "- `price: 120`, from prices.csv:3"),
        (
            SMITH,
            "ingot'",
            "**Iron Bar** `items/ingot`\n\ncontent/items/ingot.mdx:2\n\n- `name: Iron Bar`\n- `price: 10`",
        ),
        (SMITH, "bye", "Mind the anvil."),
        (SMITH, "stock", "list of id in items"),
        ("content/items/base.mdx", "rare\n", "Takes a season to find."),
        ("prices.csv", "ingot, nail", "**Iron Bar**"),
    ];
    for (path, word, expected) in cases {
        let found = editor.hover(path, word);
        assert!(found.contains(expected), "{word}: {found}");
    }
    let cursor = editor.open("content/shops/new.yaml", "stock: [cl‸ub]");
    assert!(editor.ask("hover", cursor)["contents"]["value"].as_str().unwrap().starts_with("**\\<b\\>Club\\</b\\>**"));
}

#[test]
fn hints_show_what_is_inherited_and_what_operators_give() {
    let folder = game(&[CLUB]);
    let mut editor = Editor::start(&folder);
    let mut hints = |path, word| {
        let mut params = editor.open_at(path, word);
        params["range"] = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 99, "character": 0 } });
        let hints = editor.ask("inlayHint", params);
        let hint = |one: &serde_json::Value| {
            format!("{}:{} {}", one["position"]["line"], one["position"]["character"], one["label"])
        };
        hints.as_array().unwrap().iter().map(hint).collect::<Vec<_>>()
    };
    assert_eq!(hints(CLUB.0, "base"), ["3:30 \"= 11\""]);
    assert_eq!(hints(SWORD, "base"), ["1:14 \"maxStack: 5, rarity: RARITY_RARE, price: 120, 2 more\""]);
    assert_eq!(hints("dlc/winter/items/ingot.mdx", "maxStack"), ["1:21 \"= 40\""]);
}

#[test]
fn a_name_leads_to_its_record_and_a_key_to_its_field() {
    let folder = game(&[]);
    let mut editor = Editor::start(&folder);
    let cases = [
        (SWORD, "ingot,", "content/items/ingot.mdx:1:0"),
        (SWORD, "base", "content/items/base.mdx:1:0"),
        (SWORD, "note", "proto/game.proto:11:"),
        (SMITH, "ingot:", "content/items/ingot.mdx:1:0"),
        (SMITH, "bye", "content/shops/smith.yaml:4:10"),
        (CHEST, "Pickup", "src/components.rs:10:11"),
        (CHEST, "item", "src/components.rs:12:8"),
        ("content/items/base.mdx", "rare\n", "proto/game.proto:4:"),
        ("content/items/ingot.mdx", "icons", "assets/icons/ingot.png:0:0"),
        ("content/spawn_tables/loot.yaml", "chest_v1", "content/prefabs/chest.mdx:4:15"),
        ("prices.csv", "sword", "content/items/sword.mdx:1:0"),
    ];
    for (path, word, expected) in cases {
        let cursor = editor.open_at(path, word);
        let found = editor.ask("definition", cursor);
        assert!(!found.is_null() && editor.places(&found)[0].starts_with(expected), "{word}: {found}");
    }
}

#[test]
fn references_are_found_in_every_kind_of_file() {
    let folder = game(&[("content/shops/tent.yaml", "inherits: smith\nlines: { $patch: [{ id: bye, text: Go. }] }\n")]);
    let mut editor = Editor::start(&folder);
    let mut references = |path, word, with_declaration| {
        let mut cursor = editor.open_at(path, word);
        cursor["context"] = json!({ "includeDeclaration": with_declaration });
        let found = editor.ask("references", cursor);
        editor.places(&found)
    };
    let expected = [
        "content/items/sword.mdx:4:12",
        "content/items/sword.mdx:6:18",
        "content/maps/cave.tmx:6:40",
        "content/prefabs/chest.mdx:2:18",
        "content/shops/later.yaml:1:8",
        "content/shops/smith.yaml:0:16",
        "content/shops/smith.yaml:1:10",
        "content/shops/stall.json:0:47",
        "dlc/winter/items/ingot.mdx:1:0",
        "dlc/winter/shops/sled.yaml:1:4",
        "prices.csv:1:0",
        "prices.csv:2:11",
    ];
    assert_eq!(references("content/items/ingot.mdx", "name", false), expected);
    assert_eq!(references(SMITH, "ingot'", true)[0], "content/items/ingot.mdx:1:0");
    assert_eq!(
        references(SMITH, "bye, text", false),
        ["content/shops/smith.yaml:3:40", "content/shops/tent.yaml:1:24"]
    );
}

#[test]
fn records_are_searched_by_id_name_and_table() {
    let folder = game(&[]);
    let mut editor = Editor::start(&folder);
    let mut names = |query: &str| {
        let found = editor.request("workspace/symbol", json!({ "query": query })).unwrap();
        found.as_array().unwrap().iter().map(|one| one["name"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(names("iron b"), ["items/ingot (Iron Bar)"]);
    assert_eq!(names("shops/s"), ["shops/smith", "shops/stall"]);
}
