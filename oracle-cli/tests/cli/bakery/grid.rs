//! What a grid shows: its columns, its cells with their origins, and its rows in order.

use super::{Bakery, moves_in_sheet};
use crate::support::world;
use serde_json::{Value, json};

fn keys(columns: &Value) -> Vec<&str> {
    columns["columns"].as_array().unwrap().iter().map(|column| column["key"].as_str().unwrap()).collect()
}

#[test]
fn each_cell_says_where_its_value_comes_from() {
    let bakery = Bakery::start(world());
    for (record, column, text, origin, from) in [
        ("items/iron-sword", "tool.durability", "300", "own", None),
        ("items/stone-axe", "tool.durability", "60", "inherited", Some("base-tool")),
        ("items/oak-log", "maxStack", "20", "default", None),
        ("items/oak-log", "tool.tier", "", "default", None),
        ("items/iron-sword", "inherits", "base-tool", "own", None),
        ("prefabs/wolf", "type", "enemy", "own", None),
        ("prefabs/wolf", "components.Health.max", "5", "inherited", Some("enemy_base")),
        ("prefabs/wolf", "components.Sprite.frameHeight", "16", "default", None),
        ("prefabs/wolf", "components.ContactDamage.knockback.y", "-7", "own", None),
        ("prefabs/char_knight_v2", "components.Health.max", "28", "own", None),
        ("prefabs/char_knight_v1", "components.Health.max", "20", "inherited", Some("char_knight_v0")),
        ("prefabs/grey_wolf", "components.Health.max", "13", "computed", Some("enemy_base")),
        // Its steps have operators, which makes no other value its own.
        ("quests/caulking", "rewards", "", "inherited", Some("timber")),
    ] {
        let cell = bakery.cell(record, column);
        assert_eq!((&cell["origin"], cell["from"].as_str()), (&json!(origin), from), "{record} {column}");
        assert!(column == "rewards" || cell["text"] == text, "{record} {column}: {cell}");
    }
    let price = bakery.cell("items/iron-sword", "price");
    assert_eq!((&price["file"], &price["cell"]), (&json!("content/prices.csv"), &json!("prices!B12")));
}

#[test]
fn search_finds_what_the_chosen_columns_show() {
    let bakery = Bakery::start(world());
    let found = |words| bakery.ids(&format!("items&columns=name,rarity,price,recipe&q={words}"));
    assert_eq!(found("rare"), ["iron-sword"]);
    assert_eq!(found("120"), ["iron-sword"]);
    assert_eq!(found("iron-ingot"), ["iron-axe", "iron-ingot", "iron-pickaxe", "iron-sword"]);
    assert_eq!(found("IRON-INGOT+80"), ["iron-pickaxe"]);
    assert_eq!(bakery.ids("items&columns=name&q=120"), [""; 0]);
}

#[test]
fn search_follows_a_save() {
    let folder = moves_in_sheet("id,power\nbite,60\npeck,35\n");
    let bakery = Bakery::start(&folder);
    assert_eq!(bakery.ids("moves&columns=power&q=35"), ["peck"]);
    bakery.saves_cells("moves", &[["bite", "power", "35"], ["peck", "power", "36"]]);
    assert_eq!(bakery.ids("moves&columns=power&q=35"), ["bite"]);
}

#[test]
fn every_column_sorts_with_its_empty_cells_last() {
    let bakery = Bakery::start(world());
    assert_eq!(bakery.ids("items&sort=tool.durability&descending=true")[..2], ["iron-sword", "iron-axe"]);
    assert_eq!(bakery.ids("items&sort=light.radius")[0], "resin-torch");
    for table in ["items", "harvestables", "quests", "prefabs"] {
        let columns = bakery.get(&format!("columns?table={table}"));
        for (key, column) in keys(&columns).into_iter().zip(columns["columns"].as_array().unwrap()) {
            let grid = bakery.get(&format!("grid?limit=1000&table={table}&columns={key}&sort={key}"));
            let rows = grid["rows"].as_array().unwrap().iter();
            let texts: Vec<_> = rows.map(|row| row["cells"][0]["text"].as_str().unwrap()).collect();
            assert!(texts.is_sorted_by_key(|text| text.is_empty()), "{key}: {texts:?}");
            if column["type"]["kind"] == "number" {
                assert!(texts.iter().filter_map(|text| text.parse::<f64>().ok()).is_sorted(), "{key}: {texts:?}");
            }
        }
    }
}

#[test]
fn each_number_in_a_map_is_a_column() {
    let folder = moves_in_sheet("id,costs\nbite,{ mana: 3 }\npeck,\"{ mana: 1, rage: 2 }\"\n");
    let bakery = Bakery::start(&folder);
    assert!(keys(&bakery.get("columns?table=moves")).ends_with(&["costs", "costs.mana", "costs.rage"]));
    assert_eq!(bakery.ids("moves&sort=costs.mana"), ["peck", "bite"]);
    bakery
        .saves_cells("moves", &[["peck", "costs.rage", "5"], ["peck", "costs.mana", "4"], ["bite", "costs.rage", "6"]]);
    assert_eq!(bakery.cell("moves/peck", "costs")["text"], "{ mana: 4, rage: 5 }");
    assert_eq!(bakery.cell("moves/bite", "costs")["text"], "{ mana: 3, rage: 6 }");
}

#[test]
fn a_wrong_query_is_refused_with_its_reason() {
    let bakery = Bakery::start(world());
    for (route, reason) in [
        ("grid?table=itmes", "there is no table"),
        ("grid?table=items&columns=cost", "there is no column"),
        ("grid?table=items&sort=cost", "there is no column"),
        ("plot?table=items&x=name&y=price", "holds no numbers"),
        ("grid?table=items&overlay=summer", "is no overlay"),
    ] {
        let (status, answer) = bakery.call(&format!("GET /api/{route}"), "");
        assert!(status >= 400 && answer.contains(reason), "{route}: {answer}");
    }
    assert_eq!(
        bakery.get("grid?table=items&offset=18446744073709551615&limit=18446744073709551615")["rows"],
        json!([])
    );
}
