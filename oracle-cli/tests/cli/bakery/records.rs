//! New, duplicate, rename and delete.

use super::{Bakery, moves_in_sheet, read, world_copy};
use crate::support::{files_in, project, write};
use serde_json::{Value, json};

fn duplicate(table: &str, from: &str, id: &str, cells: Value) -> Value {
    json!({ "op": "duplicate", "table": table, "from": from, "id": id, "cells": cells })
}

fn delete(table: &str, id: &str) -> Value {
    json!({ "op": "delete", "table": table, "id": id })
}

#[test]
fn a_new_item_gets_a_page_and_its_price_a_row() {
    let folder = world_copy();
    let bakery = Bakery::start(&folder);
    let columns = bakery.get("columns?table=items");
    assert_eq!(columns["columns"].as_array().unwrap().iter().find(|one| one["key"] == "number").unwrap()["next"], "24");
    let new = |id, cells| json!({ "op": "new", "table": "items", "id": id, "cells": cells });
    bakery.refuses(new("acorn", json!([])), "is taken");
    bakery.refuses(new("flint", json!([["number", "x"]])), "`number`: expected a whole number");
    bakery.refuses(new("flint", json!([["number", "5"]])), "does not pass the check");
    bakery.saves(new("flint", json!([["name", "Flint"], ["number", "24"], ["price", "4"], ["tool.kind", "axe"]])));
    assert_eq!(
        read(&folder, "content/items/flint.mdx"),
        "---\ntitle: Flint\nid: flint\nname: Flint\nnumber: 24\ntool: { kind: axe }\n---\n"
    );
    assert!(read(&folder, "content/prices.csv").ends_with("stone-pickaxe,10\nflint,4\n"));
}

#[test]
fn a_copy_has_the_prose_and_the_row_and_a_delete_takes_both() {
    let folder = world_copy();
    let (bakery, before) = (Bakery::start(&folder), files_in(&folder));
    bakery.saves(duplicate("items", "iron-sword", "steel-sword", json!([["name", "Steel Sword"], ["number", "24"]])));
    let original = read(&folder, "content/items/tools/iron-sword.mdx");
    let expected = original.replace("Iron Sword", "Steel Sword").replace("number: 5", "number: 24");
    assert_eq!(read(&folder, "content/items/tools/steel-sword.mdx"), expected);
    assert_eq!(bakery.cell("items/steel-sword", "price")["text"], "120");
    let with_copy = files_in(&folder);
    bakery.saves(delete("items", "steel-sword"));
    assert_eq!(files_in(&folder), before);
    bakery.undoes();
    assert_eq!(files_in(&folder), with_copy);
}

#[test]
fn every_record_of_the_world_can_be_copied_and_its_copy_deleted() {
    let folder = world_copy();
    let (bakery, before) = (Bakery::start(&folder), files_in(&folder));
    for table in ["items", "harvestables", "people", "quests", "prefabs", "spawn_tables", "tags"] {
        for id in bakery.ids(table) {
            let cells = if table == "items" { json!([["number", "900"]]) } else { json!([]) };
            let (status, answer) = bakery.save(&[duplicate(table, &id, "copy", cells)]);
            assert_eq!(status, 200, "{table}/{id}: {answer}");
            let [mut original, mut copy] = [&*id, "copy"].map(|id| bakery.values(&format!("{table}/{id}")));
            for key in ["components", "tags", "recipe", "price", "entries", "steps", "harvest", "dialogue", "poolSize"]
            {
                assert_eq!(copy[key].take(), original[key].take(), "{key} of {table}/{id}");
            }
            bakery.saves(delete(table, "copy"));
        }
    }
    assert_eq!(files_in(&folder), before);
}

#[test]
fn a_record_in_use_is_deleted_only_with_its_referrers() {
    let folder = world_copy();
    let bakery = Bakery::start(&folder);
    let refusal = bakery.refuses(delete("quests", "caulking"), "does not pass the check");
    assert_eq!(refusal["diagnostics"][0]["file"], "content/quests/the-channel.mdx");
    bakery.refuses(delete("settings", "game"), "does not pass the check");
    let (status, answer) = bakery.save(&[delete("quests", "caulking"), delete("quests", "the-channel")]);
    assert_eq!((status, bakery.ids("quests")), (200, vec!["timber".to_owned()]), "{answer}");
    bakery.saves(delete("prefabs", "char_knight_v4"));
    assert!(!read(&folder, "content/prefabs/characters/char_knight_v0.mdx").contains("variantId: 4"));
}

#[test]
fn a_table_of_rows_stays_one() {
    let folder = moves_in_sheet("# notes\nname,id,power,# why\n\"Bite, hard\",bite,60,\"two\nlines\"\nPeck,peck");
    let bakery = Bakery::start(&folder);
    bakery.saves(json!({ "op": "new", "table": "moves", "id": "howl", "cells": [["power", "5"]] }));
    bakery.saves(duplicate("moves", "bite", "crunch", json!([["name", "Crunch"]])));
    bakery.saves(duplicate("moves", "peck", "drill", json!([["power", "80"]])));
    bakery.saves(delete("moves", "bite"));
    assert_eq!(
        read(&folder, "moves.csv"),
        "# notes\nname,id,power,# why\nPeck,peck\n,howl,5\n\"Crunch\",crunch,60,\"two\nlines\"\nPeck,drill,80"
    );
    assert_eq!(files_in(&folder).len(), 3);
}

#[test]
fn records_in_lists_and_with_ids_of_several_keys_are_copied_too() {
    let proto =
        "syntax = 'proto3'; package dex; message Rate { string attack = 1; string defence = 2; float factor = 3; }";
    let config = "[tables.rates]\nmessage = 'dex.Rate'\nid = ['attack', 'defence']\n";
    let list = "- { attack: fire, defence: ice, factor: 2 }\n- { attack: ice, defence: fire, factor: 0.5 }\n";
    let folder = project(&[("proto/dex.proto", proto), ("oracle.toml", config), ("content/rates/all.yaml", list)]);
    let bakery = Bakery::start(&folder);
    assert_eq!(bakery.get("columns?table=rates")["idParts"], json!(["attack", "defence"]));
    bakery.saves(duplicate("rates", "fire-ice", "fire-wood", json!([["attack", "fire"], ["defence", "wood"]])));
    bakery.saves(delete("rates", "fire-ice"));
    assert_eq!(bakery.ids("rates"), ["fire-wood", "ice-fire"]);
    assert_eq!(bakery.cell("rates/fire-wood", "factor")["text"], "2");
}

#[test]
fn assets_of_one_name_are_all_registered_at_once() {
    let folder = world_copy();
    for file in ["Characters/Mage_v7.prefab", "Characters/Old/Mage_v7.prefab", "Entities/Crab.prefab"] {
        write(folder.path(), &format!("assets/Prefabs/{file}"), "");
    }
    let bakery = Bakery::start(&folder);
    let found = bakery.get("scan")["unregistered"].take();
    let create = |one: &Value| json!({ "op": "create", "table": "prefabs", "id": one["id"], "values": one["values"] });
    let (status, answer) = bakery.save(&found.as_array().unwrap().iter().map(create).collect::<Vec<_>>());
    assert_eq!(status, 200, "{answer}");
    assert_eq!((found.as_array().unwrap().len(), &bakery.get("scan")["unregistered"]), (3, &json!([])));
}

#[test]
fn a_rename_shows_what_it_cannot_change_and_is_then_one_undo() {
    let folder = world_copy();
    write(folder.path(), "src/shop.rs", "const FIRST: ItemId = items::IRON_SWORD;\n");
    let (bakery, before) = (Bakery::start(&folder), files_in(&folder));
    let rename = |query: &str, new: &str, confirmed: bool| {
        let body = json!({ "table": "items", "old": "iron-sword", "new": new, "confirmed": confirmed });
        bakery.call(&format!("POST /api/rename{query}"), &body.to_string()).1
    };
    assert!(rename("", "acorn", true).contains("already"));
    assert!(rename("?overlay=winter", "sabre", true).contains("is below the overlay"));
    let preview = rename("", "sabre", false);
    assert!(preview.contains(r#""done":false"#) && preview.contains("src/shop.rs:1"), "{preview}");
    assert_eq!(files_in(&folder), before);

    assert!(rename("", "sabre", true).contains(r#""done":true"#));
    assert_eq!(bakery.cell("items/sabre", "price")["text"], "120");
    assert!(read(&folder, "content/items/tools/sabre.mdx").contains("aliases: [iron-sword]"));
    assert!(read(&folder, "dlc/winter/items/sabre.mdx").contains("$mul"));
    bakery.call("POST /api/undo", "");
    assert_eq!(files_in(&folder), before);
}
