//! Files in the shapes that other prefab systems write, read from where those keep them.

use crate::support::export;
use serde_json::json;

#[test]
fn json_blueprints_and_spawn_tables() {
    let export = export(
        r#"@@ +oracle.toml
[tables.prefabs]
files = ["Content/Blueprints/**"]
[tables.spawn_tables]
files = ["Content/Data/spawn_tables/**"]
@@ Content/Blueprints/critter.json
{ "id": "critter", "inherits": null, "components": { "EnemyTag": {}, "Health": { "current": 4, "max": 4 } } }
@@ Content/Blueprints/shore/crab.json
{ "id": "crab", "inherits": "critter", "components": { "health": { "max": 6 }, "Loot": { "tableId": "shells" } } }
@@ Content/Data/spawn_tables/shells.json
{ "id": "shells", "entries": [{ "blueprintId": "critter", "weight": 7, "min": 2, "max": 5 }] }"#,
    );
    let expected = json!({ "EnemyTag": {}, "Health": { "current": 1, "max": 6 }, "Loot": { "tableId": "shells" } });
    assert_eq!(export["prefabs"]["crab"]["components"], expected);
    assert_eq!(
        export["spawnTables"]["shells"]["entries"],
        json!([{ "blueprintId": "critter", "weight": 7, "min": 2, "max": 5 }])
    );
}

#[test]
fn a_unity_prefab_definition() {
    let export = export(
        r#"@@ content/registry.json
{ "routeMappings": [{ "category": "Resource", "relativePath": "Ore" }] }
@@ content/prefabs/ore.json
[{ "prefabId": "res_tin_v0", "category": "Resource", "typeId": 2, "variantId": 0, "fallbackVariantId": -1,
   "lod": { "lodDistances": [5, 9], "cullDistance": 12, "useImpostors": false, "shadowMode": "LOD1AndBelow", "maxBonesLOD1": 4 },
   "variants": [{ "variantId": 1, "variantName": "Rich", "inheritanceMode": "MaterialOnly",
                  "preservation": { "preserveMeshCollider": false, "preservedComponentTypes": ["Game.Stats.Health"] } }] }]"#,
    );
    let variant = &export["prefabs"]["res_tin_v1"];
    assert_eq!(
        [&variant["category"], &variant["variantName"], &variant["variantOf"]],
        ["Resource", "Rich", "res_tin_v0"]
    );
    assert_eq!([&variant["typeId"], &variant["lod"]["cull"], &variant["lod"]["maxBonesLOD1"]], [2, 12, 4]);
    assert_eq!(variant["lod"]["shadowMode"], "lod1_and_below");
    let kept = &variant["preservation"];
    assert_eq!([&kept["preserveMeshCollider"], &kept["preserveRigidbody"]], [false, true]);
    assert_eq!(kept["preservedComponentTypes"], json!(["Health"]));
}
