//! `oracle import`: the files that it reads.

use crate::support::{delimited, exported, files_in, oracle, project, succeed, whole};
use serde_json::json;

const ASSET: &str = "%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!114 &11400000
MonoBehaviour:
  m_ObjectHideFlags: 0
  m_Script: {fileID: 11500000, guid: 0123456789abcdef0123456789abcdef, type: 3}
  m_Name: PoolPrefabConfig
  m_EditorClassIdentifier: 
  characterPrefabs:
  - type: 4
    variantId: 1
    prefab: {fileID: 919132149155446097, guid: 00000000000000001e00000000000000,
      type: 3}
    poolSize: 6
  entityPrefabs: []
  environmentPrefabs:
  - type: 9
    variantId: 0
    prefab: {fileID: 0}
  resourcePrefabs:
  - type: 0
    variantId: 0
    prefab: {fileID: 1, guid: ffffffffffffffffffffffffffffffff, type: 3}
";

#[test]
fn a_unity_asset_gives_ids_routes_and_the_paths_of_its_guids() {
    let folder = project(&[
        ("unity/Assets/Settings/Pool.asset", &format!("\u{FEFF}{}", ASSET.replace('\n', "\r\n"))),
        ("unity/Assets/Cast/Hood.prefab.meta", "fileFormatVersion: 2\r\nguid: 00000000000000001e00000000000000\r\n"),
    ]);
    let run = succeed(&folder, &["import", "unity/Assets/Settings/Pool.asset"]);
    assert!(
        run.err.contains("Pool.asset:19:5") && run.err.contains("no .prefab.meta file has the GUID"),
        "{}",
        run.err
    );
    succeed(&folder, &["check", "--deny", "warnings"]);

    let prefabs = &exported(&folder)["prefabs"];
    let facts = |id: &str| {
        json!(
            ["category", "typeId", "variantId", "isDefaultVariant", "assetPath", "poolSize"]
                .map(|key| &prefabs[id][key])
        )
    };
    assert_eq!(facts("char_roguehooded_v1"), json!(["Character", 4, 1, false, "Assets/Cast/Hood.prefab", 6]));
    assert_eq!(facts("env_9_v0"), json!(["Environment", 9, 0, true, "", 10]));
    assert_eq!(prefabs["res_wood_v0"]["addressableKey"], "f".repeat(32));
}

#[test]
fn a_config_in_json_takes_its_type_names_from_the_routes_enum() {
    let folder = project(&[
        ("proto/a.proto", "syntax = 'proto3'; enum Beast { BEAST_NONE = 0; BEAST_CRAB = 5; }"),
        ("content/registry.yaml", "routes: [{ category: entity, types: Beast }]"),
        (
            "c.json",
            r#"{ "entityPrefabs": [{ "entityType": 5, "prefab": "Crab.prefab" }], "resourcePrefabs": [{ "type": "Herbs" }] }"#,
        ),
    ]);
    succeed(&folder, &["import", "c.json"]);
    let prefabs = &exported(&folder)["prefabs"];
    assert_eq!(
        [&prefabs["entity_crab_v0"]["type"], &prefabs["entity_crab_v0"]["assetPath"]],
        ["BEAST_CRAB", "Crab.prefab"]
    );
    assert_eq!(prefabs["res_herbs_v0"]["typeId"], 3);
}

#[test]
fn a_binary_registry_from_an_older_writer_keeps_its_zeros() {
    let lod = |mode, far: f32| delimited(16, [whole(1, mode), delimited(2, far.to_le_bytes())].concat());
    let prefab = |id, ty, lod| delimited(7, [delimited(1, id), whole(5, ty), lod].concat());
    let folder = project(&[]);
    let bytes = [whole(1, 1), prefab("far", 0, lod(1, 150.0)), prefab("sized", -1, lod(2, 0.5))].concat();
    std::fs::write(folder.path().join("old.binpb"), bytes).unwrap();
    assert!(succeed(&folder, &["import", "old.binpb"]).err.contains("lodByScreenSize"));

    let prefabs = &exported(&folder)["prefabs"];
    let far = ["category", "typeId", "poolSize", "prewarmOnLoad", "fallbackVariantId"].map(|key| &prefabs["far"][key]);
    assert_eq!(json!(far), json!(["Entity", 0, 0, false, -1]));
    assert_eq!([&prefabs["far"]["lod"]["cull"], &prefabs["sized"]["lod"]], [&json!(150), &json!(null)]);
}

#[test]
fn an_unknown_key_warns_at_its_place() {
    let folder = project(&[("p.json", "{ \"prefabs\": [\n{ \"prefabId\": \"imp\", \"poolSiez\": 3 }] }")]);
    let run = succeed(&folder, &["import", "p.json"]);
    assert!(run.err.contains("p.json:2:22") && run.err.contains("did you mean `poolSize`"), "{}", run.err);
}

#[test]
fn a_wrong_file_is_refused_with_its_reason_and_nothing_is_written() {
    let cases = [
        ("p.json", r#"{ "prefabs": [{ "prefabId": "a" }, { "prefabId": "b", "poolSize": "many" }] }"#, "p.json:1:67"),
        ("p.json", r#"{ "prefabs": [{ "prefabId": "a", "category": "Vehicle" }] }"#, "unknown-enum"),
        ("p.json", r#"{ "prefabs": [{ "prefabId": " " }] }"#, "has no `prefabId`"),
        ("p.json", r#"{ "prefabs": [{ "prefabId": "a", "variants": [{}] }] }"#, "has no `variantId`"),
        (
            "p.json",
            r#"{ "prefabs": [{ "prefabId": "a", "variants": [{ "variantId": 1 }] }, { "prefabId": "a_v1" }] }"#,
            "two entries",
        ),
        ("p.json", r#"{ "prefabs": [3] }"#, "expected a mapping"),
        ("p.json", r#"{ "prefabs": [], "prefabs": [] }"#, "given twice"),
        ("p.json", r#"{ "prefabs": [{ "#, "invalid JSON"),
        ("p.json", r#"{ "format": 1, "prefabs": {}, "tags": {} }"#, "no prefab registry"),
        ("c.json", r#"{ "entityPrefabs": [{ "type": "Dragon" }] }"#, "is named `Dragon`"),
        ("c.asset", "entityPrefabs:\n- variantId: 1\n", "has no `type`"),
        ("r.binpb", "", "holds no registry"),
        ("r.binpb", "\x08\x01\x3a\x09\x0a", "no registry or tag registry"),
        ("r.binpb", "\x08\x02", "format version 2"),
    ];
    for (name, text, reason) in cases {
        let folder = project(&[(name, text)]);
        let run = oracle(&folder, &["import", name]);
        assert!(run.status == 1 && run.err.contains(reason), "{text}: {}", run.err);
        assert_eq!(files_in(&folder).len(), 1, "{text}");
    }
    assert!(oracle(project(&[]), &["import", "absent.json"]).err.contains("cannot be read"));
}
