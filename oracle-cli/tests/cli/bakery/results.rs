//! After a save, the record has the value that was asked for. Otherwise the save is refused with the reason.

use super::{Bakery, change, read, set, world_copy};
use crate::support::{files_in, project};
use serde_json::json;

const WOLF: &str = "content/prefabs/enemies/wolf.mdx";

#[test]
fn a_component_that_is_added_again_has_the_given_values() {
    let folder = world_copy();
    let bakery = Bakery::start(&folder);
    bakery.saves(change("prefabs/boss_slime", "components.Loot", json!("remove")));
    bakery.saves(set("prefabs/boss_slime", "components.Loot", json!({ "tableId": "loot_wolf" })));
    assert_eq!(bakery.values("prefabs/boss_slime")["components"]["Loot"]["tableId"], "loot_wolf");
}

#[test]
fn a_value_that_would_not_take_effect_is_refused() {
    let folder = world_copy();
    let (before, bakery) = (files_in(&folder), Bakery::start(&folder));
    let refusal = bakery.refuses(set("prefabs/char_knight_v2", "components.Collider.width", 20), "would stay 12");
    assert_eq!(refusal["diagnostics"][0]["code"], "variant-preservation");
    bakery.refuses(set("prefabs/wolf", "poolSize", ""), "needs a value");
    for odd in ["NaN", "inf", ".nan"] {
        bakery.refuses(set("prefabs/ship", "attachments.0.localPosition.x", odd), "");
    }
    bakery.refuses(set("prefabs/wolf", "components.Patrol.speed", "NaN"), "finite");
    assert_eq!(files_in(&folder), before);
}

#[test]
fn a_reverted_field_is_inherited_and_its_neighbours_stay() {
    let folder = world_copy();
    let bakery = Bakery::start(&folder);
    bakery.saves(change("prefabs/skeleton", "components.Health.max", json!("revert")));
    assert_eq!(bakery.values("prefabs/skeleton")["components"]["Health"], json!({ "current": 8, "max": 5 }));
    bakery.saves(set("prefabs/enemy_base", "components.Health.max", 6));
    assert_eq!(bakery.values("prefabs/skeleton")["components"]["Health"]["max"], 6);

    // The boss's sprite leaves `layer` at its default, which a bare patch would take from the slime.
    bakery.saves(set("prefabs/slime", "components.Sprite.layer", 3));
    bakery.saves(change("prefabs/boss_slime", "components.Sprite.texture", json!("revert")));
    let sprite = json!({ "texture": "enemies/slime", "frameWidth": 32, "frameHeight": 32, "layer": 0 });
    assert_eq!(bakery.values("prefabs/boss_slime")["components"]["Sprite"], sprite);
}

#[test]
fn a_reverted_lod_value_is_the_routes_and_the_copy_goes_with_the_last() {
    let folder = world_copy();
    let (page, bakery) = (read(&folder, WOLF), Bakery::start(&folder));
    bakery.saves(set("prefabs/wolf", "lod.cull", 90));
    bakery.saves(set("prefabs/wolf", "lod.hysteresis", 0.25));
    bakery.saves(change("prefabs/wolf", "lod.cull", json!("revert")));
    assert_eq!(bakery.values("prefabs/wolf")["lod"]["cull"], 70.0);
    bakery.saves(change("prefabs/wolf", "lod.hysteresis", json!("revert")));
    assert_eq!(read(&folder, WOLF), page);
}

#[test]
fn an_inherited_arm_is_changed_reverted_and_cleared() {
    let proto = "syntax = 'proto3'; message Light { int32 radius = 1; int32 time = 2; }
                 message Item { oneof effect { int32 heal = 1; Light light = 2; } repeated int32 ns = 3; }";
    let folder = project(&[
        ("oracle.toml", "tables.items.message = 'Item'"),
        ("proto/item.proto", proto),
        ("content/items/base.yaml", "light: { radius: 1, time: 2 }\nns: [1, 2]"),
        ("content/items/kid.yaml", "inherits: base\nns: { $add: [3, 4] }\n"),
    ]);
    let (bakery, kid) = (Bakery::start(&folder), || read(&folder, "content/items/kid.yaml"));
    let page = kid();
    bakery.saves(set("items/kid", "light.radius", 5));
    assert_eq!(bakery.values("items/kid")["light"], json!({ "radius": 5, "time": 2 }));
    bakery.saves(change("items/kid", "light.radius", json!("revert")));
    assert_eq!(kid(), page);
    bakery.saves(change("items/kid", "light", json!("remove")));
    bakery.saves(set("items/kid", "ns.2", 9));
    assert_eq!(kid(), "inherits: base\nns: { $add: [9, 4] }\nlight: null\n");
    bakery.saves(change("items/kid", "ns.0", json!("remove")));
    assert_eq!(bakery.values("items/kid")["ns"], json!([2, 9, 4]));
}

#[test]
fn nothing_is_in_a_set_twice() {
    let folder = world_copy();
    let (before, bakery) = (files_in(&folder), Bakery::start(&folder));
    let add = |record, path, value| change(record, path, json!({ "add": value }));
    bakery.refuses(add("prefabs/wolf", "tags", json!("hostile")), "already");
    bakery.refuses(add("prefabs/wolf", "labels", json!("Pool/Combat")), "already");
    bakery.refuses(add("registry", "labelGroups.0.includedTags", json!("hostile")), "already");
    bakery.refuses(set("registry", "labelGroups.0.includedTags.1", "hostile"), "already");
    bakery.refuses(add("registry", "layers.collisionPresets.triggers", json!(["13", "Player"])), "already");
    bakery.refuses(add("tags/hostile", "incompatibleTags", json!("hostile")), "with itself");
    assert_eq!(files_in(&folder), before);
}

#[test]
fn an_incompatibility_is_removed_from_whichever_tag_writes_it() {
    let tags = "- { id: a, incompatibleTags: [c, b] }\n- { id: b }\n- { id: c }\n";
    let folder = project(&[("content/tags/all.yaml", tags)]);
    let bakery = Bakery::start(&folder);
    bakery.refuses(change("tags/b", "incompatibleTags", json!({ "add": "a" })), "already");
    bakery.saves(change("tags/b", "incompatibleTags", json!({ "add": "c" })));
    bakery.saves(change("tags/b", "incompatibleTags.a", json!("remove")));
    let expected = "- { id: a, incompatibleTags: [c] }\n- { id: b, incompatibleTags: [c] }\n- { id: c }\n";
    assert_eq!(read(&folder, "content/tags/all.yaml"), expected);
}

#[test]
fn a_map_entry_is_changed_under_the_key_that_the_file_spells() {
    let folder = world_copy();
    let (registry, bakery) = (read(&folder, "content/registry.yaml"), Bakery::start(&folder));
    bakery.saves(set("registry", "routes.0.lodByType.CHARACTER_TYPE_TRADER.cull", 61));
    assert_eq!(read(&folder, "content/registry.yaml"), registry.replace("cull: 60", "cull: 61"));
}

#[test]
fn every_mention_of_a_tag_is_listed_and_named_in_the_refusal() {
    let folder = project(&[
        ("content/tags/all.yaml", "[{ id: wet }, { id: damp, inherits: wet }, { id: dry, incompatibleTags: [wet] }]"),
        ("content/prefabs/base.yaml", "abstract: true\ntags: [wet]"),
        ("content/prefabs/all.yaml", "[{ id: kid, inherits: base }, { id: cut, tagOverrides: { removeTags: [wet] } }]"),
        ("content/prefabs/new.yaml", "[{ id: new, draft: true, tags: [wet] }, { id: other, draft: true }]"),
    ]);
    let bakery = Bakery::start(&folder);
    let named = "cut (`tagOverrides`), kid (`tags`), base (`tags`), a draft in content/prefabs/new.yaml (`tags`), \
                 damp (`inherits`), dry (`incompatibleTags`)";
    bakery.refuses(json!({ "op": "deleteTag", "id": "wet" }), named);
    assert_eq!(bakery.record("tags/wet")["referrerCount"], 6);
    assert_eq!(bakery.record("tags/dry")["referrerCount"], 0);
    assert_eq!(bakery.record("prefabs/cut")["removedTags"], json!(["wet"]));
    assert_eq!(bakery.get("overview")["content"]["tags"]["wet"], 1);
}

#[test]
fn a_repair_may_uncover_errors_and_nothing_else_may_bring_one() {
    let folder = world_copy();
    let page = read(&folder, WOLF);
    let broken = page.replace("enemy_base", "enemy_bse").replace("type: enemy", "type: enemey");
    crate::support::write(folder.path(), WOLF, &broken);
    let bakery = Bakery::start(&folder);
    bakery.refuses(set("prefabs/wolf", "components.Loot.tableId", "nothing"), "does not pass");
    bakery.refuses(json!({ "op": "source", "file": "content/registry.yaml", "text": "[" }), "does not pass");
    for _ in 0..2 {
        let problems = bakery.get("problems");
        let fixable = problems.as_array().unwrap().iter().position(|problem| problem["fix"].is_string());
        bakery.saves(json!({ "op": "fix", "diagnostic": fixable.unwrap() }));
    }
    assert_eq!(read(&folder, WOLF), page);
}

#[test]
fn a_value_in_a_copied_list_reverts_to_the_inherited_one() {
    let (folder, file) = (world_copy(), "content/prefabs/characters/char_knight_v0.mdx");
    let (page, bakery) = (read(&folder, file), Bakery::start(&folder));
    let entry = |key: &str| format!("layerSettings.childOverrides.0.{key}");
    bakery.saves(set("prefabs/char_knight_v0", &entry("physicsLayer"), "projectile"));
    bakery.saves(set("prefabs/char_knight_v0", &entry("renderingLayerMask"), 4));
    bakery.saves(change("prefabs/char_knight_v0", &entry("physicsLayer"), json!("revert")));
    assert_eq!(bakery.values("prefabs/char_knight_v0")["layerSettings"]["childOverrides"][0]["physicsLayer"], 11);
    bakery.saves(change("prefabs/char_knight_v0", &entry("renderingLayerMask"), json!("revert")));
    assert_eq!(read(&folder, file), page);
}
