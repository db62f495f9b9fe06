//! Where a prefab's levels of detail come from.

use super::{findings, listing, resolved};
use crate::support::export;
use serde_json::json;

const ROUTES: &str = "@@ content/registry.yaml
categories: game.Category
routes:
  - category: character
    types: game.Hero
    lod: { distances: [15, 30], cull: 80, impostor: false }
    lodByType: { mage: { cull: 60 } }
@@ content/prefabs/heroes.yaml
- { id: knight, category: character, type: knight }
- { id: mage, category: character, type: mage, variants: [{ variantId: 1 }] }
";

#[test]
fn defaults() {
    let expected = json!({
        "distances": [15, 40, 80], "cull": 100, "impostor": true, "hysteresis": 0.1, "qualityPreset": "Balanced",
        "shadowMode": "all", "useCrossFade": true, "crossFadeDuration": 0.5, "enableAggressiveCulling": true,
        "reduceBoneCountAtDistance": true, "maxBonesLOD1": 32, "maxBonesLOD2": 16,
        "streamLODsOnDemand": false, "unloadHighLODWhenFar": true,
    });
    assert_eq!(resolved("lod: {}")["p"]["lod"], expected);
}

#[test]
fn a_prefabs_own_stands_before_its_types_which_lies_over_its_routes() {
    let prefabs = listing(
        "- { id: own, category: character, lod: { cull: 90 } }
- { id: heir, inherits: own, lod: { distances: [5] } }
- { id: cleared, inherits: own, lod: null }
- { id: apprentice, inherits: mage }",
    );
    let export = export(&format!("{ROUTES}{prefabs}"));
    for (id, expected) in [
        ("knight", json!([[15, 30], 80, false])),
        ("mage", json!([[15, 30], 60, false])),
        ("mage_v1", json!([[15, 30], 60, false])),
        ("apprentice", json!([[15, 30], 80, false])),
        ("own", json!([[15, 40, 80], 90, true])),
        ("heir", json!([[5], 90, true])),
        ("cleared", json!([[15, 30], 80, false])),
    ] {
        let lod = &export["prefabs"][id]["lod"];
        assert_eq!(json!([lod["distances"], lod["cull"], lod["impostor"]]), expected, "{id}");
    }
}

#[test]
fn a_routes_mistake_is_reported_once_in_the_registry() {
    assert_eq!(findings(&ROUTES.replace("[15, 30]", "[30, 15]")), ["error lod-order registry.yaml:5"]);
    assert_eq!(findings(&ROUTES.replace("60", "20")), ["error lod-order registry.yaml:6"]);
    assert_eq!(findings(&ROUTES.replace("{ mage:", "{ witch:")), ["error unknown-enum registry.yaml:6"]);
}

#[test]
fn numbers_must_make_sense() {
    for lod in ["distances: [-1]", "distances: [.nan]", "hysteresis: 10", "crossFadeDuration: -1"] {
        assert_eq!(findings(&listing(&format!("lod: {{ {lod} }}"))), ["error range p.yaml:1"], "{lod}");
    }
    assert_eq!(findings(&listing("lod: { distances: [150] }")), ["error lod-order p.yaml:1"]);
}

#[test]
fn the_heir_that_outruns_its_parents_cull_is_at_fault() {
    let prefabs = "- { id: far, inherits: base, lod: { distances: [30] } }
- { id: base, abstract: true, lod: { distances: [10], cull: 20 } }
- { id: farther, inherits: base, lod: { distances: [40] } }
- { id: heir, inherits: far, lod: { impostor: true } }
- { id: near, inherits: base, lod: { cull: 5 } }";
    assert_eq!(findings(&listing(prefabs)), [1, 3, 5].map(|line| format!("error lod-order p.yaml:{line}")));
}

#[test]
fn a_missing_parent_hides_no_fault_that_it_could_not_mend() {
    let prefab = "inherits: nope\ntags: [hostile, friendly]\nlod: { distances: [5, 4] }";
    let expected = ["error dangling-ref p.yaml:1", "error incompatible-tags p.yaml:2", "error lod-order p.yaml:3"];
    assert_eq!(findings(&listing(prefab)), expected);
}
