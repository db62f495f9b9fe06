//! Named layers, children's layers and collision presets.

use super::{findings, fires, listing};
use crate::support::export;
use serde_json::json;

const LAYERS: &str = "@@ content/registry.yaml
layers:
  physics: { player: 8, enemy: 9, top: 31 }
  rendering: { default: 1, outline: 2, shadowOnly: 4 }
";

#[test]
fn names_numbers_and_lists_give_masks() {
    for (written, mask) in
        [("outline", 2), ("[default, shadow_only]", 5), ("[8, outline]", 10), ("0x11", 17), ("-1", u32::MAX), ("[]", 0)]
    {
        let prefab = listing(&format!("layerSettings: {{ renderingLayerMask: {written} }}"));
        let export = export(&format!("{LAYERS}{prefab}"));
        assert_eq!(export["prefabs"]["p"]["layerSettings"]["renderingLayerMask"], mask, "{written}");
    }
}

#[test]
fn a_child_prefab_changes_only_the_settings_that_it_writes() {
    let prefabs = listing(
        "- { id: a, layerSettings: { physicsLayer: player, childOverrides: [{ childPath: Hitbox, physicsLayer: enemy }] } }
- { id: b, inherits: a, layerSettings: { applyToChildren: false } }",
    );
    let expected = json!({
        "physicsLayer": 8, "renderingLayerMask": 1, "applyToChildren": false,
        "childOverrides": [{ "childPath": "Hitbox", "physicsLayer": 9 }],
    });
    assert_eq!(export(&format!("{LAYERS}{prefabs}"))["prefabs"]["b"]["layerSettings"], expected);
}

#[test]
fn presets_are_symmetric() {
    let export = export(&format!("{LAYERS}  collisionPresets: {{ war: [[player, enemy], [top, top], [0, enemy]] }}"));
    let mut expected = [0u32; 32];
    (expected[0], expected[8], expected[9], expected[31]) = (1 << 9, 1 << 9, 1 << 8 | 1, 1 << 31);
    assert_eq!(export["registry"]["layers"]["collisionMasks"]["war"], json!(expected));
}

#[test]
fn a_wrong_layer_is_an_error_wherever_it_is_written() {
    for settings in ["renderingLayerMask: [default, glow]", "childOverrides: [{ childPath: A, physicsLayer: 32 }]"] {
        let prefab = listing(&format!("layerSettings: {{ {settings} }}"));
        assert_eq!(findings(&format!("{LAYERS}{prefab}")), ["error layer p.yaml:1"]);
    }
    assert_eq!(
        findings(&format!("{LAYERS}  collisionPresets: {{ a: [[top, side]] }}")),
        ["error layer registry.yaml:4"]
    );
    let uses_it = listing("layerSettings: { physicsLayer: top }");
    assert_eq!(findings(&format!("{}{uses_it}", LAYERS.replace("31", "32"))), ["error layer registry.yaml:2"]);
}

#[test]
fn a_child_has_one_override() {
    let prefab = "layerSettings:\n  childOverrides:\n  - { childPath: Arm }\n  - { childPath: Arm, physicsLayer: 2 }";
    fires(&listing(prefab), "error duplicate-key p.yaml:4", "make them one", &[("Arm", "Leg")]);
}

#[test]
fn two_names_cannot_share_a_constant() {
    let fixture = LAYERS.replace("top", "Player");
    fires(&fixture, "error name-collision registry.yaml:2", "rename", &[("Player", "second player")]);
}
