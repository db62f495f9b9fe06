//! What a spawn table must be able to give.

use super::fires;
use crate::support::export;
use serde_json::json;

fn table(entries: &str) -> String {
    format!("@@ content/prefabs/coin.yaml\nid: coin\n@@ content/spawn_tables/t.yaml\nid: t\nentries: [{entries}]")
}

#[test]
fn an_entry_gives_one_with_a_weight_of_one() {
    let entries = &export(&table("{ prefab: coin }"))["spawnTables"]["t"]["entries"];
    assert_eq!(*entries, json!([{ "blueprintId": "coin", "weight": 1, "min": 1, "max": 1 }]));
}

#[test]
fn min_cannot_pass_max() {
    let fixes = [("min: 2", "min: 2, max: 2"), ("min: 2", "min: 0")];
    fires(&table("{ blueprintId: coin, min: 2 }"), "error range t.yaml:2", "raise `max`", &fixes);
}

#[test]
fn weights_are_not_negative_and_not_all_zero() {
    fires(&table("{ blueprintId: coin, weight: -1 }"), "error range t.yaml:2", "from 0", &[("-1", "1")]);
    let fixes = [("0 }", "0 }, { blueprintId: coin }")];
    fires(&table("{ blueprintId: coin, weight: 0 }"), "error range t.yaml:1", "above zero", &fixes);
    fires(&table(""), "error range t.yaml:1", "above zero", &[("id: t", "abstract: true")]);
}
