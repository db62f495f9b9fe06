//! The calls that scripts made of version 0.1, on what it wrote. Add to these, and never change one.

use crate::support::{exported, files_in, project, succeed, world};
use serde_json::{Value, json};
use std::path::PathBuf;

fn game() -> PathBuf {
    world().join("consumers/frozen")
}

fn printed(call: &str) -> Value {
    serde_json::from_str(&succeed(game(), &call.split(' ').collect::<Vec<_>>()).out).unwrap()
}

#[test]
fn output_for_programs() {
    assert_eq!(printed("check --deny warnings --format json")["diagnostics"], json!([]));
    assert_eq!(printed("show items/poleaxe --format json")["value"]["price"], 16);
    assert_eq!(printed("show routes --format json")["registered"], json!(["Prefabs/Foes/Guard.prefab"]));
    let query = "query --tag hostile --any-tag hostile,friendly --without-tag heavy --category character \
                 --label Pool/Combat --component Skin --format json";
    assert_eq!(printed(query)["ids"], json!(["guard"]));
    assert_eq!(printed("query --count --format json")["count"], 4);
    assert_eq!(printed("export json --group client")["format"], 1);
}

#[test]
fn a_stored_export_breaks_no_save() {
    succeed(game(), &["diff", "stored/content-data.json"]);
}

#[test]
fn stored_registries_import() {
    for files in [["prefab-registry.json", "tag-registry.json"], ["registry.binpb", "tags.binpb"]] {
        let folder = project(&[("oracle.toml", "")]);
        let [prefabs, tags] = files.map(|name| game().join("stored").join(name).to_str().unwrap().to_owned());
        succeed(&folder, &["import", &prefabs, &tags]);
        let guard = exported(&folder)["prefabs"]["guard"].take();
        assert_eq!((&guard["poolSize"], &guard["tags"]), (&json!(2), &json!(["hostile"])), "{files:?}");
    }
}

#[test]
fn a_tables_protobuf_and_the_constants_stay() {
    let out = project(&[]);
    succeed(
        game(),
        &["export", "unity", "--group", "client", "--namespace", "Keep", "--out", out.path().to_str().unwrap()],
    );
    let (now, stored) = (files_in(&out), files_in(game().join("stored")));
    assert_eq!(now["items.binpb"], stored["items.binpb"]);
    let constants = |code: &[u8]| {
        let lines = str::from_utf8(code).unwrap().lines().map(str::trim);
        // The fingerprint's value is of one version.
        let declared = lines.filter(|line| line.starts_with("public"));
        declared.map(|line| line.split_inclusive("FINGERPRINT").next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let (now, stored) = (constants(&now["OracleContent.cs"]), constants(&stored["OracleContent.cs"]));
    assert!(!stored.is_empty() && stored.iter().all(|line| now.contains(line)), "{now:#?}");
}
