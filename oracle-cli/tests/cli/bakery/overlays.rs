//! With an overlay, every edit goes into it.

use super::{Bakery, read, world_copy};
use crate::support::{files_in, project};
use serde_json::json;

#[test]
fn an_edit_changes_or_adds_the_overlays_page_and_no_other() {
    let prefabs = "[{ id: bat, poolSize: 2, tags: [a] }, { id: rat, poolSize: 3 }]";
    let folder = project(&[
        ("content/prefabs/all.yaml", prefabs),
        ("content/tags/a.yaml", "{}"),
        ("mod/prefabs/rat.yaml", "poolSize: 4\n"),
    ]);
    let bakery = Bakery::start_with(&folder, &["--overlay", "mod"]);
    let change = |id, path, action| json!({ "op": "value", "record": ["prefabs", id], "path": path, "action": action });
    for change in [
        change("rat", json!(["maxPoolSize"]), json!({ "set": 9 })),
        change("rat", json!(["poolSize"]), json!("revert")),
        change("bat", json!(["poolSize"]), json!({ "set": 5 })),
        change("bat", json!(["tags", "a"]), json!("remove")),
    ] {
        let (status, answer) = bakery.save(&[change]);
        assert_eq!(status, 200, "{answer}");
    }
    let files = files_in(&folder);
    let text = |path: &str| str::from_utf8(&files[path]).unwrap();
    assert_eq!((text("content/prefabs/all.yaml"), text("mod/prefabs/rat.yaml")), (prefabs, "maxPoolSize: 9\n"));
    assert_eq!(
        text("mod/prefabs/bat.mdx"),
        "---\ntitle: bat\nid: bat\npoolSize: 5\ntagOverrides: { removeTags: [a] }\n---\n"
    );
}

#[test]
fn each_request_chooses_its_overlay_and_sees_what_that_changes() {
    let folder = world_copy();
    let bakery = Bakery::start_with(&folder, &["--overlay", "winter"]);
    assert_eq!(bakery.get("overlays"), json!({ "declared": ["winter"], "started": ["winter"] }));
    let price = bakery.cell("items/iron-sword", "price");
    assert_eq!([&price["text"], &price["below"], &price["origin"]], ["240", "120", "computed"]);
    assert_eq!(bakery.cell("items/iron-sword", "price&overlay=")["text"], "120");
    assert_eq!(bakery.ids("prefabs&changed=true"), ["frost_slime", "grey_wolf", "wolf"]);
    let changes = bakery.get("changes");
    let kinds: Vec<_> = changes[0]["records"].as_array().unwrap().iter().map(|one| &one["change"]).collect();
    assert_eq!(kinds, ["added", "follows", "changed"]);
    assert_eq!(changes[1]["records"][0]["cells"][0], json!({ "column": "price", "below": "120", "text": "240" }));
    assert_eq!(bakery.get("changes?overlay="), json!([]));
}

#[test]
fn cells_and_records_go_into_the_chosen_overlay() {
    let folder = world_copy();
    let (bakery, before) = (Bakery::start(&folder), files_in(folder.path().join("content")));
    let cells =
        [["acorn", "price", "9"], ["iron-sword", "price", ""], ["oak-log", "weight", ""], ["wolf-pelt", "price", "12"]];
    bakery.saves_cells("items?overlay=winter", &cells);
    assert_eq!(read(&folder, "dlc/winter/items/acorn.mdx"), "---\ntitle: Acorn\nid: acorn\nprice: 9\n---\n");
    assert_eq!(bakery.cell("items/iron-sword", "price&overlay=winter")["text"], "120");

    let save = |change| {
        let body = json!({ "name": "test", "seen": bakery.get("news?overlay=winter"), "changes": [change] });
        bakery.call("POST /api/save?overlay=winter", &body.to_string()).1
    };
    let cells = json!([["number", "102"]]);
    let answer =
        save(json!({ "op": "duplicate", "table": "items", "from": "iron-sword", "id": "ice-sword", "cells": cells }));
    assert!(read(&folder, "dlc/winter/items/ice-sword.mdx").contains("wolf-pelt"), "{answer}");
    assert!(save(json!({ "op": "delete", "table": "items", "id": "acorn" })).contains("an overlay cannot delete"));
    save(json!({ "op": "delete", "table": "items", "id": "ice-sword" }));
    assert_eq!(bakery.ids("items&changed=true&overlay=winter"), ["acorn", "iron-sword", "wolf-pelt"]);
    assert_eq!(files_in(folder.path().join("content")), before);
}
