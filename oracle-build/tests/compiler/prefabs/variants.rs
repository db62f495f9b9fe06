//! Variants: their ids, modes and preservation.

use super::{export_despite_warnings, findings, fires, listing, resolved};
use serde_json::{Value, json};

/// A prefab whose variant 1, on line 4, has these keys.
fn with_variant(keys: &str) -> String {
    listing(&format!(
        "components: {{ Health: {{ max: 9 }}, Sprite: {{ texture: a }}, Collider: {{ width: 12 }} }}
layerSettings: {{ physicsLayer: 8, childOverrides: [{{ childPath: Arm/Hand, physicsLayer: 11 }}] }}
variants:
  - {{ variantId: 1, {keys} }}
@@ content/prefabs/mixins.yaml
- {{ id: wide, patch: {{ Collider: {{ width: 99 }} }} }}
- {{ id: tough, patch: {{ Health: {{ max: 50 }} }} }}
- {{ id: ghostly, layerSettings: {{ physicsLayer: 2 }} }}"
    ))
}

/// The value at `pointer` in variant 1, and whether a warning said that the base's stays.
#[track_caller]
fn outcome(keys: &str, pointer: &str) -> (Value, bool) {
    let fixture = with_variant(keys);
    let found = findings(&fixture);
    assert!(found.len() <= 1 && found.iter().all(|one| one.starts_with("warning variant-preservation")), "{found:?}");
    let export = export_despite_warnings(&fixture);
    (export["prefabs"]["p_v1"].pointer(pointer).cloned().unwrap_or_default(), !found.is_empty())
}

#[test]
fn ids_and_bases() {
    let prefabs = resolved(
        "- id: oak_v0
  poolSize: 3
  variants:
    - { variantId: 2, baseVariantId: 1, maxPoolSize: 5 }
    - { variantId: 1, poolSize: 4 }
    - { variantId: 3, id: stump }
    - { variantId: 4, draft: true }
- { id: elm_vast, variants: [{ variantId: 12 }] }
- { id: ash_v7, variantId: 7, variants: [{ variantId: 0 }] }",
    );
    let ids: Vec<_> = prefabs.as_object().unwrap().keys().collect();
    assert_eq!(ids, ["ash_v0", "ash_v7", "elm_vast", "elm_vast_v12", "oak_v0", "oak_v1", "oak_v2", "stump"]);
    assert_eq!(["oak_v1", "oak_v2", "stump"].map(|id| &prefabs[id]["poolSize"]), [4, 4, 3]);
    assert_eq!(
        [&prefabs["oak_v2"]["variantOf"], &prefabs["oak_v2"]["inheritanceMode"]],
        ["oak_v0", "PropertyOverride"]
    );
}

#[test]
fn a_wrong_entry_is_one_error() {
    for (entries, code) in [
        ("{ variantId: 0 }", "duplicate-id"),
        ("{ variantId: 1 }, { variantId: 1 }", "duplicate-id"),
        ("{ variantName: Old }", "missing-field"),
        ("{ variantId: 1, baseVariantId: 2 }", "dangling-ref"),
        ("{ variantId: 1, baseVariantId: 1 }", "cycle"),
        ("{ variantId: one }, { variantId: 2, baseVariantId: 1 }", "type"),
        ("{ variantId: 1, typeId: 2 }", "unknown-field"),
        ("7", "type"),
    ] {
        let found = findings(&listing(&format!("variants: [{entries}]")));
        assert_eq!(found, [format!("error {code} p.yaml:1")], "{entries}");
    }
    for preservation in ["{ preserveColider: false }", "{ preserveCollider: nope }", "none"] {
        let keys = format!("preservation: {preservation}, patch: {{ Collider: {{ width: 1 }} }}");
        assert_eq!(findings(&with_variant(&keys)).len(), 1, "{preservation}");
    }
}

#[test]
fn references_to_the_variants_of_a_draft_or_a_broken_file_say_so() {
    let user = "@@ content/spawn_tables/t.yaml\nentries: [{ blueprintId: p_v1 }]\n";
    let found = |owner| findings(&format!("{user}{}", listing(owner)));
    assert_eq!(found("draft: true\nvariants: [{ variantId: 1 }]"), ["error draft-ref t.yaml:1"]);
    assert_eq!(found("variants: [{ variantId: 1 }}"), ["error syntax p.yaml:1"]);
}

#[test]
fn material_only_touches_visual_components() {
    let mode = "inheritanceMode: MaterialOnly, poolSize: 2";
    for keys in ["patch: { Health: {} }", "components: { Patrol: {} }", "remove: [Collider]", "inherits: tough"] {
        let fixes = [(keys, "patch: { Sprite: { texture: b } }")];
        fires(&with_variant(&format!("{mode}, {keys}")), "error variant-mode p.yaml:4", "PropertyOverride", &fixes);
    }
    let keys = format!("{mode}, patch: {{ Sprite: {{ texture: b }} }}");
    assert_eq!(outcome(&keys, "/components/Sprite/texture"), (json!("b"), false));
}

#[test]
fn additive_only_adds() {
    for keys in ["patch: { Sprite: {} }", "components: { Collider: { width: 1 } }", "remove: [Health]"] {
        let fixture = with_variant(&format!("inheritanceMode: Additive, {keys}"));
        fires(&fixture, "error variant-mode p.yaml:4", "PropertyOverride", &[(keys, "patch: { Patrol: {} }")]);
    }
    let (components, _) = outcome("inheritanceMode: Additive, components: { EnemyTag: {} }", "/components");
    assert_eq!(components.as_object().unwrap().len(), 4);
}

#[test]
fn full_replace_inherits_all_but_components_and_preserves_nothing() {
    let keys =
        "inheritanceMode: FullReplace, components: { Collider: { width: 12 } }, layerSettings: { physicsLayer: 3 }";
    assert_eq!(outcome(keys, "/components"), (json!({ "Collider": { "width": 12 } }), false));
    assert_eq!(outcome(keys, "/layerSettings/physicsLayer"), (json!(3), false));
    assert_eq!(outcome(keys, "/layerSettings/childOverrides/0/physicsLayer"), (json!(11), false));
}

#[test]
fn physics_components_stay_however_the_change_is_written() {
    for keys in
        ["patch: { Collider: { width: 99 } }", "components: { Collider: {} }", "remove: [Collider]", "inherits: wide"]
    {
        assert_eq!(outcome(keys, "/components/Collider/width"), (json!(12), true), "{keys}");
    }
    assert_eq!(outcome("components: null", "/components/Collider/width"), (json!(12), true));
    assert_eq!(outcome("components: null", "/components/Health"), (Value::Null, true));
    assert_eq!(findings(&with_variant("inherits: wide")), ["warning variant-preservation p.yaml:4"]);
    let freed = "inherits: wide, preservation: { preserveCollider: false }";
    assert_eq!(outcome(freed, "/components/Collider/width"), (json!(99), false));
}

#[test]
fn other_components_stay_when_they_are_named() {
    let max = |rules| {
        outcome(&format!("patch: {{ Health: {{ max: 2 }} }}, preservation: {{ {rules} }}"), "/components/Health/max")
    };
    assert_eq!(max(""), (json!(2), false));
    assert_eq!(max("preservedComponentTypes: [Health]"), (json!(9), true));
    assert_eq!(max("preserveHealth: true"), (json!(9), true));
}

#[test]
fn an_heir_of_a_variant_gets_the_preserved_value() {
    let heirs = "- { id: heir, inherits: p_v1 }\n- { id: mixed, inherits: [tough, p_v1] }";
    let export = export_despite_warnings(&format!("{}\n{heirs}", with_variant("patch: { Collider: { width: 99 } }")));
    assert_eq!(["heir", "mixed"].map(|id| &export["prefabs"][id]["components"]["Collider"]["width"]), [12, 12]);
}

#[test]
fn each_layer_flag_guards_its_own_kind() {
    let both = "layerSettings: { physicsLayer: 2, renderingLayerMask: 6 }";
    for (flag, physics, rendering) in [("preservePhysicsLayers", 2, 1), ("preserveRenderingLayers", 8, 6)] {
        let (settings, warned) = outcome(&format!("{both}, preservation: {{ {flag}: false }}"), "/layerSettings");
        assert_eq!([&settings["physicsLayer"], &settings["renderingLayerMask"]], [physics, rendering]);
        assert!(warned);
    }
    assert_eq!(outcome("inherits: ghostly", "/layerSettings/physicsLayer"), (json!(8), true));
    assert_eq!(outcome("layerSettings: { physicsLayer: 8 }", "/layerSettings/physicsLayer"), (json!(8), false));
}

#[test]
fn a_childs_layers_stay_under_the_flags_or_under_a_preserved_path() {
    let layer = |children: &str, rules: &str| {
        let keys = format!("layerSettings: {{ childOverrides: [{children}] }}, preservation: {{ {rules} }}");
        outcome(&keys, "/layerSettings/childOverrides/0/physicsLayer")
    };
    let changed = "{ childPath: Arm/Hand, physicsLayer: 4 }";
    assert_eq!(layer(changed, ""), (json!(11), true));
    assert_eq!(layer("", ""), (json!(11), true));
    assert_eq!(layer(changed, "preservePhysicsLayers: false"), (json!(4), false));
    assert_eq!(layer(changed, "preservePhysicsLayers: false, preservedChildPaths: [Arm]"), (json!(11), true));
    assert_eq!(layer(changed, "preservePhysicsLayers: false, preservedChildPaths: [Ar]"), (json!(4), false));
}

#[test]
fn a_typed_variant_stays_in_its_category() {
    let knight = |keys: &str| {
        listing(&format!(
            "- {{ id: rock, category: environment }}
- {{ id: knight, category: character, typeId: 1, variants: [{{ variantId: 1, {keys} }}] }}
@@ content/registry.yaml
routes: [{{ category: character }}, {{ category: environment }}]"
        ))
    };
    assert_eq!(export_despite_warnings(&knight("inherits: rock"))["prefabs"]["knight_v1"]["category"], "Character");
    fires(&knight("category: entity"), "error type p.yaml:2", "a prefab of its own", &[("entity", "character")]);
}

#[test]
fn the_variants_of_an_abstract_prefab_are_prefabs() {
    let prefabs = resolved(
        "id: knight\nabstract: true\npoolSize: 3
variants: [{ variantId: 10, fallbackVariantId: 2 }, { variantId: 2 }, { variantId: 1, abstract: true }]",
    );
    assert_eq!(prefabs.as_object().unwrap().len(), 2);
    assert_eq!(
        (&prefabs["knight_v2"]["poolSize"], &prefabs["knight_v10"]["variantOf"]),
        (&json!(3), &json!("knight_v2"))
    );
}
