//! The calls that scripts made of version 0.2, on what it wrote. Add to these, and never change one.

use crate::support::{Run, exported, files_in, oracle, project, succeed, world, write};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

fn game() -> PathBuf {
    world().join("consumers/frozen-0.2")
}

/// For the calls that write.
fn copy() -> TempDir {
    let folder = project(&[]);
    for (path, bytes) in files_in(game()) {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

#[track_caller]
fn call(folder: impl AsRef<Path>, line: &str) -> Run {
    succeed(folder, &line.split(' ').collect::<Vec<_>>())
}

fn status(folder: impl AsRef<Path>, line: &str) -> i32 {
    oracle(folder, &line.split(' ').collect::<Vec<_>>()).status
}

#[track_caller]
fn printed(folder: impl AsRef<Path>, line: &str) -> Value {
    serde_json::from_str(&call(folder, line).out).unwrap()
}

/// The entry of a list that has this value under `key`.
#[track_caller]
fn entry<'a>(list: &'a Value, key: &str, value: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|entry| entry[key] == value).unwrap()
}

#[test]
fn overlays_and_locales_change_what_is_printed() {
    assert_eq!(printed(game(), "check --overlay fair --deny warnings --format json")["diagnostics"], json!([]));
    assert_eq!(status(game(), "check --overlay mods/wrong"), 1);
    let ale = printed(game(), "show goods/ale --overlay mods/cheap --overlay fair --locale de --format json");
    assert_eq!((&ale["value"]["name"], &ale["value"]["price"]), (&json!("Bier"), &json!(18)));
    assert_eq!(entry(&ale["computed"], "path", "price")["steps"][0]["value"], 9);
    assert_eq!(entry(&ale["referrers"], "id", "bread-ale")["table"], "pairings");
    assert_eq!(printed(game(), "query --overlay fair --component Door --format json")["ids"], json!(["stove"]));
    let export = printed(game(), "export json --overlay fair --locale de");
    assert_eq!(export["tables"]["goods"]["cider"]["name"], "Most");
}

#[test]
fn a_stored_export_breaks_no_save() {
    assert_eq!(status(game(), "diff stored/content.json"), 0);
    assert_eq!(status(game(), "diff stored/content.json --overlay fair"), 0);
}

#[test]
fn a_stored_pack_and_a_new_one_show_the_same_changes() {
    let folder = copy();
    call(&folder, "pack --overlay fair --group client --out new.pack");
    for file in ["stored/fair.pack", "new.pack"] {
        let pack = printed(&folder, &format!("show {file} --format json"));
        let [ale, cider, stove] = ["ale", "cider", "stove"].map(|id| entry(&pack["records"], "id", id));
        assert_eq!((&pack["group"], &ale["table"]), (&json!("client"), &json!("goods")));
        assert_eq!((&ale["added"], &ale["values"]), (&json!(false), &json!({ "price": 12 })));
        assert_eq!(cider["added"], true);
        assert!(cider["values"].get("name").is_some(), "{cider}");
        assert!(stove["values"].get("components.Door").is_some(), "{stove}");
    }
}

#[test]
fn a_patch_holds_what_changed_since_a_checkout() {
    let folder = copy();
    write(folder.path(), "content/pairings/all.yaml", "- { food: bread, drink: ale, cheer: 5 }");
    succeed(&folder, &["pack", "--since", game().to_str().unwrap(), "--out", "new.pack"]);
    let pack = printed(&folder, "show new.pack --format json");
    assert_eq!(pack["records"].as_array().unwrap().len(), 1);
    assert_eq!(entry(&pack["records"], "id", "bread-ale")["values"], json!({ "cheer": 5 }));
}

#[test]
fn translations_are_counted_and_survive_an_export() {
    let folder = copy();
    std::fs::remove_file(folder.path().join("po/pt-BR.po")).unwrap();
    assert_eq!(status(&folder, "export po --check"), 1);
    call(&folder, "export po --locale pt-BR");
    assert!(str::from_utf8(&files_in(&folder)["po/pt-BR.po"]).unwrap().contains("msgctxt \"goods/ale/name\""));
    call(&folder, "export po");
    call(&folder, "export po --check");
    let coverage = printed(&folder, "locales --format json");
    let german = entry(&coverage["locales"], "locale", "de");
    assert_eq!(coverage["source"], "en");
    assert_eq!(["texts", "translated", "inherited", "missing", "words"].map(|key| &german[key]), [14, 10, 0, 4, 7]);
}

#[test]
fn stored_sheets_import_only_their_edited_cell() {
    let folder = copy();
    call(&folder, "import stored/guests.csv");
    call(&folder, "import stored/house.csv --dry-run");
    assert!(files_in(&folder) == files_in(game()));

    // The column `#exported` tells that the page changed this value, and the sheet did not.
    let page = std::fs::read_to_string(game().join("content/house/inn.yaml")).unwrap().replace("2d", "3d");
    write(folder.path(), "content/house/inn.yaml", &page);
    call(&folder, "import stored/house.csv");
    assert_eq!(files_in(&folder)["content/house/inn.yaml"], page.replace("rent: 10", "rent: 11").as_bytes());
}

#[test]
fn sheets_are_exported_and_imported() {
    let folder = copy();
    call(&folder, "export csv --out csv");
    assert!(str::from_utf8(&files_in(&folder)["csv/pairings.csv"]).unwrap().contains("bread,ale,4,"));
    call(&folder, "export xlsx --out xlsx");
    call(&folder, "import xlsx/skills.xlsx --sheet skills");
    assert_eq!(exported(&folder), exported(game()));

    write(folder.path(), "edits.csv", "id;purse\npilgrim;1.000\n");
    call(&folder, "import edits.csv --table guests --decimal , --encoding windows-1252 --overwrite");
    assert_eq!(exported(&folder)["tables"]["guests"]["pilgrim"]["purse"], 1000);
}

#[test]
fn a_rename_keeps_an_alias_and_a_fix_replaces_it() {
    let folder = copy();
    call(&folder, "rename goods/barley malt --dry-run");
    assert!(files_in(&folder) == files_in(game()));
    call(&folder, "rename goods/barley malt");
    assert_eq!(exported(&folder)["aliases"]["goods"]["barley"], "malt");

    write(folder.path(), "content/guests/late.yaml", "orders: [barley]\n");
    assert_eq!(status(&folder, "check"), 1);
    call(&folder, "check --fix");
    assert_eq!(files_in(&folder)["content/guests/late.yaml"], b"orders: [malt]\n");
}
