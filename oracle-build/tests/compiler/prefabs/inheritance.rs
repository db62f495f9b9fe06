//! A prefab's defaults, and what it takes from its parents.

use super::{findings, fires, listing, resolved};
use crate::support::export;
use serde_json::json;

const LOOT: &str = "@@ content/spawn_tables/coins.yaml\nentries: [{ blueprintId: coin }]
@@ content/prefabs/coin.yaml\ndisplayName: Coin\n";

#[test]
fn an_id_is_enough() {
    let expected = json!({
        "displayName": "", "description": "", "thumbnail": "", "assetPath": "", "addressableKey": "rock",
        "typeId": -1, "variantId": 0, "isDefaultVariant": false, "fallbackVariantId": -1, "variantName": "",
        "poolSize": 10, "maxPoolSize": 50, "prewarmOnLoad": true, "pooled": true,
        "layerSettings": { "physicsLayer": 0, "renderingLayerMask": 1, "applyToChildren": true, "childOverrides": [] },
        "tags": [], "labels": [], "components": {}, "attachments": [], "data": {},
    });
    assert_eq!(resolved("id: rock")["rock"], expected);
}

#[test]
fn components_replace_patch_merges_and_remove_comes_first() {
    let prefabs = resolved(
        "- { id: base, components: { Health: { current: 5, max: 5 }, Sprite: { texture: a, frameWidth: 8 }, Patrol: { leftBound: 3 } } }
- id: child
  inherits: base
  patch: { Sprite: { texture: b }, Collider: {}, Patrol: { rightBound: 9 }, Health: { current: 2 } }
  components: { Health: { max: 25 }, enemy_tag: }
  remove: [patrol]",
    );
    let expected = json!({
        "Health": { "current": 2, "max": 25 }, "Sprite": { "texture": "b", "frameWidth": 8 },
        "Collider": { "width": 16 }, "Patrol": { "leftBound": 0, "rightBound": 9 }, "EnemyTag": {},
    });
    assert_eq!(prefabs["child"]["components"], expected);
}

#[test]
fn later_parents_win_and_a_shared_base_is_applied_once() {
    let prefabs = resolved(
        "- { id: base, poolSize: 1, components: { Health: { max: 2 }, Patrol: {} }, attachments: [{ attachmentPrefabId: hat }] }
- { id: left, inherits: base, poolSize: 2, maxPoolSize: 7, patch: { Health: { max: 9 } }, remove: [Patrol] }
- { id: right, inherits: base, maxPoolSize: 8, patch: { Health: { current: 4 } } }
- { id: both, inherits: [left, right] }
- { id: hat }",
    );
    let both = &prefabs["both"];
    assert_eq!(both["components"], json!({ "Health": { "current": 4, "max": 9 } }));
    assert_eq!([&both["poolSize"], &both["maxPoolSize"]], [2, 8]);
    assert_eq!(both["attachments"].as_array().unwrap().len(), 1);
}

#[test]
fn identity_is_not_inherited() {
    let mut export = export(
        "@@ content/registry.yaml
routes: [{ category: entity }]
@@ content/prefabs/p.yaml
- { id: base, displayName: B, description: D, addressableKey: key, category: entity, typeId: 4, variantId: 2,
    isDefaultVariant: true, fallbackVariantId: 3, variants: [{ variantId: 3 }], assetPath: a.prefab, prewarmOnLoad: false }
- { id: child, inherits: base }
- { id: plain, addressableKey: child, category: entity, assetPath: a.prefab, prewarmOnLoad: false }",
    );
    let prefabs = export["prefabs"].take();
    assert_eq!(prefabs["child"], prefabs["plain"]);
    assert_eq!(prefabs.as_object().unwrap().keys().collect::<Vec<_>>(), ["base", "base_v3", "child", "plain"]);
}

#[test]
fn tags_labels_and_attachments_add_up() {
    let prefabs = resolved(
        "- { id: base, tags: [quest-related], labels: [Z], attachments: [{ attachmentPrefabId: hat }] }
- { id: child, inherits: base, tags: [friendly, quest-related], labels: A, attachments: [{ attachmentPrefabId: boot }] }
- { id: fewer, inherits: child, tagOverrides: { removeTags: [quest-related] } }
- { id: cut, inherits: base, inheritBaseTags: false, additionalTags: [friendly] }
- { id: cleared, inherits: child, tags: null, attachments: null }
- { id: hat }
- { id: boot }",
    );
    assert_eq!(prefabs["child"]["tags"], json!(["friendly", "quest-related"]));
    assert_eq!(prefabs["child"]["labels"], json!(["A", "Z"]));
    assert_eq!([0, 1].map(|at| &prefabs["child"]["attachments"][at]["attachmentPrefabId"]), ["hat", "boot"]);
    assert_eq!([&prefabs["fewer"]["tags"], &prefabs["cut"]["tags"]], [&json!(["friendly"]); 2]);
    assert_eq!([&prefabs["cleared"]["tags"], &prefabs["cleared"]["attachments"]], [&json!([]); 2]);
}

#[test]
fn requires_runs_last() {
    let prefabs = listing(
        "- { id: chest, tags: [hostile], components: { Loot: { tableId: coins } } }
- { id: empty, inherits: chest, inheritBaseTags: false, remove: [Loot] }",
    );
    let prefabs = &export(&format!("{LOOT}{prefabs}"))["prefabs"];
    assert_eq!(prefabs["chest"]["components"]["Health"], json!({ "current": 1, "max": 1 }));
    assert_eq!(prefabs["empty"]["components"], json!({}));
}

#[test]
fn a_required_component_cannot_be_removed() {
    let prefabs = listing(
        "- { id: chest, components: { Loot: { tableId: coins }, Health: {} } }
- { id: ghost, inherits: chest, remove: [Health] }
- { id: heir, inherits: ghost }",
    );
    let fixes = [("[Health]", "[Health, Loot]")];
    fires(&format!("{LOOT}{prefabs}"), "error required-component p.yaml:2", "remove `Loot` too", &fixes);
}

#[test]
fn an_abstract_prefab_may_leave_an_id_to_its_heirs() {
    let prefabs = listing(
        "- { id: base, abstract: true, tags: [hostile], components: { Loot: {} } }
- { id: chest, inherits: base, patch: { Loot: { tableId: coins } } }",
    );
    let fixture = format!("{LOOT}{prefabs}");
    assert_eq!(export(&fixture)["prefabs"].get("base"), None);
    assert_eq!(findings(&fixture.replace("tableId: coins", "")), ["error missing-field p.yaml:2"]);
}

#[test]
fn one_mistake_about_components_is_one_error() {
    for (keys, code) in [
        ("components: { Helth: {} }", "unknown-component"),
        ("components: [Health]", "type"),
        ("componnets: { Health: {} }", "unknown-field"),
        ("components: { Health: {} }, remove: [Sprit]", "unknown-component"),
    ] {
        let fixture = listing(&format!("- {{ id: a, {keys} }}\n- {{ id: b, inherits: a, tags: [hostile] }}"));
        assert_eq!(findings(&fixture), [format!("error {code} p.yaml:1")], "{keys}");
    }
}

#[test]
fn a_cut_spares_a_tag_that_another_branch_wrote_too() {
    let prefabs = resolved(
        "- { id: slime, tags: [friendly] }
- { id: ghost, inherits: slime, inheritBaseTags: false }
- { id: tame, abstract: true, tags: [friendly] }
- { id: pet, inherits: slime, tags: [friendly] }
- { id: a, inherits: [tame, ghost] }
- { id: b, inherits: [slime, tame, ghost] }
- { id: c, inherits: [pet, ghost] }
- { id: d, inherits: [slime, ghost] }
- { id: e, inherits: pet, inheritBaseTags: false }",
    );
    let counts = ["pet", "a", "b", "c", "d", "e"].map(|id| prefabs[id]["tags"].as_array().unwrap().len());
    assert_eq!(counts, [1, 1, 1, 1, 0, 0]);
}
