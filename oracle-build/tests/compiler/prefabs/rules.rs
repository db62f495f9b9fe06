//! Each rule: a case that fires it, the fix that it offers, and near cases that pass.

use super::{findings, fires, listing};

const TAGS: &str = "@@ content/tags/all.yaml\n[{ id: animated }, { id: complex }, { id: heavy }]\n";
const HEROES: &str = "@@ content/registry.yaml
categories: game.Category
routes: [{ category: character, types: game.Hero, relativePath: Characters }]
";
const ASSETS: &str = "@@ oracle.toml
assets = \"art\"
[tables.items]
message = \"game.Item\"
@@ content/registry.yaml
routes: [{ category: character, relativePath: Characters }]
@@ art/Assets/Prefabs/Characters/Knight_v0.prefab
";

#[test]
fn default_variant() {
    let prefabs = "- { id: a, category: character, type: knight }
- { id: b, category: character, type: mage, variantId: 1 }";
    fires(
        &format!("{HEROES}{}", listing(prefabs)),
        "error default-variant registry.yaml:2",
        "`category: character` and `type: mage`",
        &[("variantId: 1", "variantId: 0")],
    );
}

#[test]
fn default_variant_is_hidden_only_by_an_error_that_may_explain_it() {
    let beside_knight =
        |other| findings(&format!("{HEROES}{}\n{other}", listing("- { id: a, category: character, type: knight }")));
    assert_eq!(beside_knight("- { id: b, category: character, type: mgae }"), ["error unknown-enum p.yaml:2"]);
    assert_eq!(beside_knight("- { id: b, inherits: gone, type: mage }"), ["error dangling-ref p.yaml:2"]);
    assert_eq!(
        beside_knight("- { id: b, inherits: gone }"),
        ["error dangling-ref p.yaml:2", "error default-variant registry.yaml:2"]
    );
}

#[test]
fn missing_asset() {
    let prefabs = "- { id: a, assetPath: Assets/Prefabs/Characters/Knight_v0.prefab }
- { id: b, thumbnail: Assets/Prefabs/Characters/Knight.png }
- { id: heir, inherits: b }";
    fires(
        &format!("{ASSETS}{}", listing(prefabs)),
        "error missing-asset p.yaml:2",
        "relative to",
        &[("Knight.png", "Knight_v0.prefab"), ("assets = \"art\"", "")],
    );
}

#[test]
fn duplicate_id() {
    let fixture = listing("- { id: rock }\n- { prefabId: rock }");
    fires(&fixture, "error duplicate-id p.yaml:2", "unique", &[("prefabId: rock", "prefabId: rock2")]);
    let fixture = listing("- { id: rock_v1 }\n- { id: rock, variants: [{ variantId: 1 }] }");
    fires(&fixture, "error duplicate-id p.yaml:2", "unique", &[("variantId: 1", "variantId: 1, id: wet_rock")]);
}

#[test]
fn fallback_chain() {
    fires(
        &listing("variants:\n  - { variantId: 1, fallbackVariantId: 2 }"),
        "warning fallback-chain p.yaml:2",
        "name a variant that exists",
        &[("fallbackVariantId: 2", "fallbackVariantId: 0"), ("fallbackVariantId: 2", "fallbackVariantId: -1")],
    );
    fires(
        &listing("fallbackVariantId: 1\nvariants: [{ variantId: 1, fallbackVariantId: 0 }]"),
        "error cycle p.yaml:1",
        "remove one",
        &[("fallbackVariantId: 1", "")],
    );
}

#[test]
fn orphaned_prefab() {
    fires(
        &format!("{ASSETS}{}", listing("id: a")),
        "info orphaned-prefab Knight_v0.prefab:1",
        "`assetPath`",
        &[
            ("id: a", "assetPath: Assets/Prefabs/Characters/Knight_v0.prefab"),
            ("Characters/Knight_v0", "Props/Knight_v0"),
            ("Knight_v0.prefab", "Knight_v0.prefab.meta"),
        ],
    );
}

#[test]
fn missing_route() {
    let prefabs = "- { id: a, category: resource }\n- { id: b, category: resource }";
    fires(
        &format!("@@ content/registry.yaml\nroutes: [{{ category: entity }}]\n{}", listing(prefabs)),
        "warning missing-route p.yaml:1",
        "category: Resource",
        &[("category: entity", "category: resource")],
    );
}

#[test]
fn unknown_tag() {
    let fixture = listing("tags: [freindly]");
    fires(&fixture, "error unknown-tag p.yaml:1", "did you mean `friendly`?", &[("freindly", "friendly")]);
}

#[test]
fn incompatible_tags() {
    let prefabs = "- { id: pet, tags: [friendly], components: { Health: {} } }
- { id: stray, inherits: pet, tags: [hostile] }
- { id: heir, inherits: stray }";
    fires(
        &listing(prefabs),
        "error incompatible-tags p.yaml:2",
        "removeTags",
        &[("[hostile]", "[hostile], tagOverrides: { removeTags: [friendly] }"), ("[hostile]", "[quest-related]")],
    );
}

#[test]
fn required_component() {
    fires(
        &listing("- { id: a, tags: [hostile], components: { Sprite: {} } }\n- { id: heir, inherits: a }"),
        "error required-component p.yaml:1",
        "add `Health: {}`",
        &[("Sprite", "Health")],
    );
}

#[test]
fn layer() {
    let fixture = listing("layerSettings: { physicsLayer: 32 }");
    fires(&fixture, "error layer p.yaml:1", "0 to 31", &[("32", "31"), ("32", "0")]);
    fires(&fixture.replace("32", "-1"), "error layer p.yaml:1", "0 to 31", &[]);
    let named = format!("@@ content/registry.yaml\nlayers: {{ physics: {{ enemy: 9 }} }}\n{fixture}");
    fires(&named.replace("32", "enemey"), "error layer p.yaml:1", "did you mean `enemy`?", &[("enemey", "Enemy")]);
}

#[test]
fn variant_preservation() {
    fires(
        &listing("components: { Collider: {} }\nvariants:\n  - { variantId: 1, patch: { Collider: { width: 17 } } }"),
        "warning variant-preservation p.yaml:3",
        "`preservation: { preserveCollider: false }`",
        &[("1,", "1, preservation: { preserveCollider: false },"), ("width: 17", "width: 16")],
    );
}

#[test]
fn collider_consistency() {
    let prefab = "components: { Collider: { width: 12 } }
variants:
  - { variantId: 1, inheritanceMode: FullReplace, components: { Collider: { width: 13 } } }";
    let fixture = listing(prefab);
    fires(&fixture, "info collider-consistency p.yaml:3", "copy the base's", &[("13", "12")]);
    fires(&fixture.replace("Collider: { width: 13 }", ""), "info collider-consistency p.yaml:3", "copy", &[]);
}

#[test]
fn lod_required() {
    for tag in ["animated", "complex"] {
        let routes = "@@ content/registry.yaml\nroutes: [{ category: entity }]\n";
        fires(
            &format!("{TAGS}{routes}{}", listing(&format!("id: a\ncategory: entity\ntags: [{tag}]"))),
            "warning lod-required p.yaml:1",
            "add `lod: { distances: [15, 40, 80], cull: 100 }`",
            &[
                ("id: a\n", "lod: { distances: [15, 40, 80], cull: 100 }\n"),
                ("entity }", "entity, lod: {} }"),
                (&format!("[{tag}]"), "[heavy]"),
            ],
        );
    }
}

#[test]
fn lod_order() {
    let fixture = listing("lod:\n  distances: [15, 15]\n  cull: 40");
    fires(&fixture, "error lod-order p.yaml:2", "near to far", &[("15]", "15.5]")]);
    fires(&fixture.replace("15]", "41]"), "error lod-order p.yaml:3", "set `cull` to 41", &[("40", "41")]);
}

#[test]
fn impostor() {
    fires(
        &format!("{TAGS}{}", listing("id: a\ntags: [heavy]\nlod: { impostor: false }")),
        "warning impostor p.yaml:1",
        "`impostor: true`",
        &[("false", "true"), ("[heavy]", "[complex]"), ("lod: { impostor: false }", "")],
    );
}

#[test]
fn shadow_lod() {
    let routes = "@@ content/registry.yaml\nroutes: [{ category: environment }, { category: entity }]\n";
    fires(
        &format!("{routes}{}", listing("category: environment\nlod: { shadowMode: lod1_and_below }")),
        "info shadow-lod p.yaml:2",
        "`shadowMode: lod0_only`",
        &[("lod1_and_below", "lod0_only"), ("lod1_and_below", "none"), ("environment\n", "entity\n")],
    );
}

#[test]
fn ambiguous_key() {
    let prefabs = "- { id: a, category: entity, typeId: 3 }\n- { id: b, category: entity, typeId: 3 }";
    let fixture = format!("@@ content/registry.yaml\nroutes: [{{ category: entity }}]\n{}", listing(prefabs));
    let fixes = [("id: b", "id: b, isDefaultVariant: true"), ("id: b", "id: b, variantId: 1"), ("3", "4")];
    fires(&fixture, "warning ambiguous-key p.yaml:2", "`isDefaultVariant: true`", &fixes);
    let both = fixture.replace("typeId", "isDefaultVariant: true, typeId");
    fires(&both, "warning ambiguous-key p.yaml:2", "exactly one", &[]);
}

#[test]
fn naming_is_off_until_it_is_asked_for() {
    let prefabs =
        "- { id: char_knight_v0, category: character, type: knight, assetPath: A/Char_Knight_Default_v0.prefab }
- { id: char_mage_old_v0, category: character, type: mage, variants: [{ variantId: 1 }] }
- { id: Anything-Untyped }";
    let fixture = format!("@@ +oracle.toml\n[lints]\nnaming = \"warn\"\n{HEROES}{}", listing(prefabs));
    assert_eq!(findings(&fixture), [""; 0]);
    let off = ("naming = \"warn\"", "");
    for id in ["knight", "env_knight_v0", "char_mage_v0", "char_Knight_v0", "char_knight_v2"] {
        let misnamed = fixture.replace("char_knight_v0", id);
        fires(&misnamed, "warning naming p.yaml:1", "`character_knight_v0`", &[off, (id, "character_knight_v0")]);
    }
    fires(&fixture.replace("Char_Knight_Default_v0", "knight"), "warning naming p.yaml:1", "name the file", &[off]);
}

#[test]
fn lints_set_a_rules_severity() {
    let with = |lint| {
        let prefab = listing("id: a\ntags: [heavy]\nlod: { impostor: false }");
        findings(&format!("@@ +oracle.toml\n[lints]\n{lint}\n{TAGS}{prefab}"))
    };
    assert_eq!(with("impostor = \"allow\""), [""; 0]);
    assert_eq!(with("impostor = \"error\""), ["error impostor p.yaml:1"]);
    assert!(with("unknown-tag = \"allow\"").iter().any(|finding| finding.starts_with("error config")));
}
