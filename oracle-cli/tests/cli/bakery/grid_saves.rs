//! Saving the cells of a grid.

use super::{Bakery, moves_in_sheet, read, world_copy};
use crate::support::{files_in, write};
use serde_json::{Value, json};

/// What each cell is told, or an empty text.
fn problems(answer: &Value) -> Vec<&str> {
    answer["cells"].as_array().unwrap().iter().map(|cell| cell["problem"].as_str().unwrap_or_default()).collect()
}

#[test]
fn cells_in_pages_and_in_a_sheet_are_one_save_and_one_undo() {
    let folder = world_copy();
    let (bakery, before) = (Bakery::start(&folder), files_in(&folder));
    // Neither number could be saved alone.
    let cells = [
        ["iron-axe", "number", "5"],
        ["iron-sword", "number", "2"],
        ["iron-sword", "price", " 150 "],
        ["iron-sword", "weight", "1,5"],
        ["iron-sword", "inDemand", "spring, winter"],
        ["stone-axe", "maxStack", "1"],
        ["iron-axe", "tool.durability", ""],
    ];
    bakery.saves_cells("items", &cells);
    let sword = read(&folder, "content/items/tools/iron-sword.mdx");
    assert!(sword.contains("number: 2\nrarity: rare\nweight: 1.5\n") && sword.contains("[spring, winter]"), "{sword}");
    assert!(read(&folder, "content/prices.csv").contains("\niron-sword,150\n"));
    assert_eq!(bakery.cell("items/stone-axe", "maxStack")["origin"], "inherited");
    assert_eq!(bakery.cell("items/iron-axe", "tool.durability")["text"], "60");
    bakery.undoes();
    assert_eq!(files_in(&folder), before);
}

#[test]
fn pasting_what_a_grid_shows_changes_nothing() {
    let folder = world_copy();
    let (bakery, before) = (Bakery::start(&folder), files_in(&folder));
    for table in ["items", "harvestables", "people", "quests", "settings", "prefabs", "spawn_tables", "tags"] {
        let columns = bakery.get(&format!("columns?table={table}"))["columns"].take();
        let keys: Vec<_> = columns.as_array().unwrap().iter().map(|column| column["key"].as_str().unwrap()).collect();
        let grid = bakery.get(&format!("grid?limit=1000&table={table}&columns={}", keys.join(",")));
        let mut cells = Vec::new();
        for row in grid["rows"].as_array().unwrap() {
            for (key, cell) in keys.iter().zip(row["cells"].as_array().unwrap()) {
                cells.push([row["id"].as_str().unwrap(), key, cell["text"].as_str().unwrap()]);
            }
        }
        let (status, answer) = bakery.save_cells(table, &cells);
        if status != 200 {
            let wrong: Vec<_> = cells.iter().zip(problems(&answer)).filter(|(_, why)| !why.is_empty()).collect();
            panic!("{wrong:?}");
        }
    }
    assert_eq!(files_in(&folder), before);
}

#[test]
fn each_wrong_cell_is_told_why_and_nothing_is_written() {
    let folder = world_copy();
    let (bakery, before) = (Bakery::start(&folder), files_in(&folder));
    let refused = |cells: &[([&str; 3], &str)]| {
        let (status, answer) = bakery.save_cells("items", &cells.iter().map(|(cell, _)| *cell).collect::<Vec<_>>());
        assert_eq!(status, 422, "{answer}");
        for ((cell, expected), problem) in cells.iter().zip(problems(&answer)) {
            assert!(problem.contains(expected) && problem.is_empty() == expected.is_empty(), "{cell:?}: {problem}");
        }
    };
    refused(&[
        (["acorn", "price", "3"], ""),
        (["oak-log", "price", "cheap"], "expected a whole number"),
        (["pine-log", "price", "1,000"], "could be 1000 or 1; write the one that you mean"),
        (["iron-ore", "price", "#REF!"], "has the error"),
        (["acorn", "maxStack", "0"], "1"),
        (["acorn", "rarity", "rar"], "did you mean"),
        (["acorn", "recipe", "[{ item: }"], " "),
        (["oak-log", "recipe", "{ $add: [{ item: acorn }] }"], "operators"),
        (["nothing", "price", "1"], "has no record"),
        (["acorn", "cost", "1"], "there is no column"),
    ]);
    // These are found only when the project is compiled.
    refused(&[
        (["acorn", "weight", "2"], ""),
        (["acorn", "recipe", "[{ item: oak-lag }]"], "oak-lag"),
        (["bog-moss", "number", "5"], "5"),
        (["oak-log", "inherits", "nobody"], "nobody"),
    ]);
    refused(&[(["acorn", "weight", "NaN"], "NaN")]);
    assert_eq!(files_in(&folder), before);
}

#[test]
fn a_cell_that_changed_meanwhile_is_a_conflict_and_its_neighbours_are_not() {
    let folder = moves_in_sheet("id,power\nbite,60\npeck,35\n");
    let bakery = Bakery::start(&folder);
    let save = |id, was| {
        let cells = json!([{ "id": id, "column": "power", "text": "99", "was": was }]);
        let body = json!({ "name": "test", "edits": { "table": "moves", "cells": cells } });
        bakery.call("POST /api/save-cells", &body.to_string())
    };
    write(folder.path(), "moves.csv", "id,power\nhowl,0\nbite,65\npeck,35\n");
    let (status, answer) = save("bite", "60");
    assert!(status == 422 && answer.contains(r#""conflict":true,"now":"65""#), "{answer}");
    assert_eq!(save("peck", "35").0, 200);
    assert_eq!(read(&folder, "moves.csv"), "id,power\nhowl,0\nbite,65\npeck,99\n");
}

#[test]
fn a_sheet_gets_its_cells_in_its_own_spelling() {
    let folder = moves_in_sheet("id;name;power;chance;kinds;levels\r\nbite;Bite;60;0,5;dark;1|2\r\npeck\r\n");
    let bakery = Bakery::start(&folder);
    let cells = [
        ["bite", "chance", "12,5%"],
        ["bite", "kinds", "dark|fang"],
        ["bite", "levels", ""],
        ["peck", "levels", "3|9"],
        ["peck", "name", "=Peck; \"hard\""],
        ["peck", "chance", "1.125"],
    ];
    bakery.saves_cells("moves", &cells);
    assert_eq!(
        read(&folder, "moves.csv"),
        "id;name;power;chance;kinds;levels\r\nbite;Bite;60;0,1250;dark|fang;\r\npeck;\"'=Peck; \"\"hard\"\"\";;1,1250;;[3, 9]\r\n"
    );
}

#[test]
fn an_emptied_cell_of_a_sheet_is_filled_there_again() {
    let folder = world_copy();
    let (bakery, before) = (Bakery::start(&folder), files_in(&folder));
    bakery.saves_cells("items", &[["acorn", "price", ""]]);
    assert!(read(&folder, "content/prices.csv").contains("\nacorn,\n"));
    bakery.saves_cells("items", &[["acorn", "price", "1"]]);
    assert_eq!(files_in(&folder), before);
}

#[test]
fn a_prefab_gets_patches_and_tag_overrides() {
    let folder = world_copy();
    let bakery = Bakery::start(&folder);
    let cells = [
        ["wolf", "components.Health.max", "9"],
        ["wolf", "components.Health.current", "9"],
        ["wolf", "components.ContactDamage.knockback.x", "30"],
        ["wolf", "tags", "animated|hostile|heavy"],
        ["char_knight_v2", "components.Health.max", "30"],
        ["grey_wolf", "components.Health.max", "40"],
    ];
    bakery.saves_cells("prefabs", &cells);
    let wolf = read(&folder, "content/prefabs/enemies/wolf.mdx");
    for part in ["Health: { max: 9, current: 9 }", "{ x: 30, y: -7 }", "removeTags: [solid]", "tags: [heavy]"] {
        assert!(wolf.contains(part), "{part} in {wolf}");
    }
    assert_eq!(bakery.cell("prefabs/char_knight_v2", "components.Health.max")["text"], "30");
    bakery.saves_cells(
        "prefabs",
        &[["wolf", "tags", ""], ["wolf", "components.Health.max", ""], ["wolf", "components.Health.current", ""]],
    );
    assert_eq!(bakery.cell("prefabs/wolf", "tags")["origin"], "inherited");
    assert!(!read(&folder, "content/prefabs/enemies/wolf.mdx").contains("patch"));
}
