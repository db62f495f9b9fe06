//! Saves to a file that has changed since the page showed it.

use super::{Bakery, change, read, set};
use crate::support::{project, write};
use serde_json::{Value, json};

const FILE: &str = "content/spawn_tables/loot.yaml";
const LOOT: &str = "spawn_tables/loot";

/// Saves `change` as decided on `seen`, once the file holds `theirs`. Gives the file, or else the refusal.
fn merged(seen: &str, theirs: &str, mut change: Value) -> Result<String, Value> {
    let folder = project(&[(FILE, seen), ("content/prefabs/all.yaml", "[{ id: a }, { id: b }, { id: c }]")]);
    let bakery = Bakery::start(&folder);
    let revision = bakery.revision();
    change["was"] = if change["op"] == "source" { seen.into() } else { bakery.values(LOOT) };
    write(folder.path(), FILE, theirs);
    let (status, answer) = bakery.save_at(revision, &[change]);
    if status == 200 {
        return Ok(read(&folder, FILE));
    }
    assert_eq!((status, read(&folder, FILE).as_str()), (409, theirs), "{answer}");
    Err(serde_json::from_str(&answer).unwrap())
}

fn entries(list: &str) -> String {
    let entries = list.split(' ').map(|one| format!("- {{ prefab: {}, weight: {} }}\n", &one[..1], &one[1..]));
    format!("entries:\n{}", entries.collect::<String>())
}

#[test]
fn a_change_follows_its_entry_to_where_it_is_now() {
    for (theirs, result) in
        [("c1 a1 b2", "c1 a1 b9"), ("b2", "b9"), ("b2 a5", "b9 a5"), ("a5 b2", "a5 b9"), ("a1 b9", "a1 b9")]
    {
        let saved = merged(&entries("a1 b2"), &entries(theirs), set(LOOT, "entries.1.weight", 9));
        assert_eq!(saved, Ok(entries(result)), "{theirs}");
    }
}

#[test]
fn a_change_to_the_same_value_is_a_conflict_that_shows_theirs() {
    let refusal = merged(&entries("a1 b2"), &entries("b3 a1"), set(LOOT, "entries.1.weight", 9)).unwrap_err();
    assert_eq!(
        [&refusal["conflict"]["theirs"], &refusal["conflict"]["path"]],
        [&json!(3), &json!(["entries", 0, "weight"])]
    );
    let refusal = merged(&entries("a1 b2"), &entries("a1 c2"), set(LOOT, "entries.1.weight", 9)).unwrap_err();
    assert_eq!(refusal["conflict"]["theirs"]["blueprintId"], "c");
}

#[test]
fn an_entry_that_is_gone_is_not_taken_for_the_one_in_its_place() {
    let remove = change(LOOT, "entries.0", json!("remove"));
    for (seen, theirs, change) in [
        ("a1 b2 c1", "b2 c1", set(LOOT, "entries.0.weight", 9)),
        ("a1 b2 c1", "b2 c1", remove.clone()),
        ("a1 a1 c1", "a1 c1", remove),
    ] {
        let refusal = merged(&entries(seen), &entries(theirs), change).unwrap_err();
        assert!(refusal["message"].as_str().unwrap().contains("was removed"), "{refusal}");
    }
}

#[test]
fn source_text_is_merged_by_lines() {
    let source = |list| json!({ "op": "source", "file": FILE, "text": entries(list) });
    assert_eq!(merged(&entries("a1 b2"), &entries("a1 b3"), source("a7 b2")), Ok(entries("a7 b3")));
    let refusal = merged(&entries("a1 b2 c1"), &entries("a2 b2 c3"), source("a7 b2 c1")).unwrap_err();
    let merged = &refusal["conflict"]["merged"];
    assert_eq!([&merged["mine"], &merged["theirs"]], [&entries("a7 b2 c3"), &entries("a2 b2 c3")]);
}
