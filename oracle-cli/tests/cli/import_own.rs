//! Importing what the project itself exported, and what Unity saved from that.

use crate::support::{exported, files_in, project, succeed, world};
use serde_json::json;
use std::path::Path;

#[track_caller]
fn assert_import_changes_nothing(folder: &Path) {
    succeed(folder, &["export", "unity", "--out", "out"]);
    let before = files_in(folder);
    for files in [["out/prefab-registry.json", "out/tag-registry.json"], ["out/registry.binpb", "out/tags.binpb"]] {
        let run = succeed(folder, &["import", "--overwrite", files[0], files[1]]);
        assert_eq!(run.out, "nothing to write\n");
        assert_eq!(files_in(folder), before);
    }
}

#[test]
fn a_project_with_no_tags_keeps_its_registry() {
    let registry = "registryId: harbour\ndisplayName: Harbour\nbasePath: Art\n";
    assert_import_changes_nothing(
        project(&[("content/registry.yaml", registry), ("content/prefabs/a.yaml", "{}")]).path(),
    );
}

#[test]
fn variants_that_an_export_cannot_describe_stay_as_they_are() {
    let prefabs = "
- { id: a, lod: { cull: 120 }, labels: [x], variants: [{ variantId: 1, lod: null, labels: null }] }
- { id: b, abstract: true, poolSize: 3, tags: [t], variants: [{ variantId: 1 }, { variantId: 2, baseVariantId: 1 }] }
- { id: c, tags: [t], variants: [{ variantId: 1, abstract: true, tagOverrides: { removeTags: [t] } }, { variantId: 2, baseVariantId: 1 }] }
- { id: d, inherits: a, poolSize: { $mul: 2 } }";
    assert_import_changes_nothing(
        project(&[("content/prefabs/all.yaml", prefabs), ("content/tags/t.yaml", "{}")]).path(),
    );
}

#[test]
fn the_reference_world_imports_into_a_new_project() {
    let folder = project(&[]);
    let (out, game) = (folder.path().join("out"), folder.path().join("game"));
    succeed(world(), &["export", "unity", "--out", out.to_str().unwrap()]);
    succeed(&folder, &["init", "game"]);
    succeed(&game, &["import", "../out/prefab-registry.json", "../out/tag-registry.json"]);
    succeed(&game, &["check"]);
}

#[test]
fn unity_saves_bools_and_enums_as_numbers() {
    let asset = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nMonoBehaviour:
  m_Name: Registry
  prefabs:
  - prefabId: imp
    prewarmOnLoad: 0
    thumbnail: {fileID: 0}
    layerSettings:
      applyToChildren: 1
    variants:
    - variantId: 1
      inheritanceMode: 2
";
    let tags =
        r#"{ "tags": [{ "tagName": "hot", "category": 2, "editorColor": { "r": 1, "g": 0.5, "b": 0, "a": 1 } }] }"#;
    let folder = project(&[("r.asset", asset), ("t.json", tags)]);
    succeed(&folder, &["import", "r.asset", "t.json"]);
    let all = exported(&folder);
    assert_eq!(all["prefabs"]["imp"]["prewarmOnLoad"], false);
    assert_eq!(all["prefabs"]["imp_v1"]["inheritanceMode"], "MaterialOnly");
    assert_eq!(
        json!([all["tags"]["hot"]["category"], all["tags"]["hot"]["editorColor"]]),
        json!(["Physics", "#FF8000"])
    );
}

#[test]
fn a_keyed_record_and_a_list_of_operators_are_edited_in_their_own_form() {
    let prefabs = "b: { labels: [x], tags: [t] }\nk: { inherits: b, labels: { $add: [w] }, tags: { $remove: [t] } }\n";
    let wanted = r#"{ "prefabs": [{ "prefabId": "b", "poolSize": 5 }, { "prefabId": "k", "labels": ["x", "w", "z"], "tags": ["u"] }] }"#;
    let folder = project(&[
        ("oracle.toml", "tables.prefabs.keyed = true"),
        ("content/tags/all.yaml", "[{ id: t }, { id: u }]"),
        ("content/prefabs/all.yaml", prefabs),
        ("new.json", wanted),
    ]);
    succeed(&folder, &["import", "--overwrite", "new.json"]);
    let expected = prefabs
        .replace("[t] }\nk", "[t], poolSize: 5 }\nk")
        .replace("[w]", "[w, z]")
        .replace("[t] } }", "[t], $add: [u] } }");
    assert_eq!(String::from_utf8_lossy(&files_in(&folder)["content/prefabs/all.yaml"]), expected);
}
