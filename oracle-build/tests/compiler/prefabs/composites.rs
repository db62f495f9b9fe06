//! Attachments, and linked rows with their overrides.

use super::{findings, fires, listing, resolved};
use crate::support::export;
use serde_json::json;

#[test]
fn an_attachments_defaults_and_vectors() {
    let prefabs = resolved(
        "- { id: moss }
- { id: rock, attachments: [{ attachmentPrefabId: moss, localPosition: [1, 2, 3], localScale: { y: 2 } }] }",
    );
    let expected = json!([{
        "attachmentPrefabId": "moss", "attachPointName": "", "localPosition": { "x": 1, "y": 2, "z": 3 },
        "localRotation": { "x": 0, "y": 0, "z": 0 }, "localScale": { "x": 1, "y": 2, "z": 1 },
        "randomRotationY": true, "scaleVariance": 0.1, "requiredConditions": [], "spawnChance": 1, "attachments": [],
    }]);
    assert_eq!(prefabs["rock"]["attachments"], expected);
}

#[test]
fn a_wrong_attachment_is_one_error() {
    for (keys, code) in [
        ("attachmentPrefabId: mos", "dangling-ref"),
        ("spawnChance: 1", "missing-field"),
        ("attachmentPrefabId: moss, spawnChance: 50", "range"),
        ("attachmentPrefabId: moss, localPosition: [1, 2]", "type"),
        ("attachmentPrefabId: rock", "cycle"),
        ("attachmentPrefabId: moss, attachments: [{ attachmentPrefabId: rock, spawnChance: 0 }]", "cycle"),
    ] {
        let fixture = listing(&format!("- {{ id: moss }}\n- {{ id: rock, attachments: [{{ {keys} }}] }}"));
        assert_eq!(findings(&fixture), [format!("error {code} p.yaml:2")], "{keys}");
    }
}

#[test]
fn a_composite_may_have_ten_thousand_parts() {
    let of = |part: &str, count| vec![format!("{{ attachmentPrefabId: {part} }}"); count].join(", ");
    let prefabs = format!(
        "- {{ id: leaf }}\n- {{ id: twig, attachments: [{}] }}\n- {{ id: tree, attachments: [{}, {}] }}\n- {{ id: heir, inherits: tree }}",
        of("leaf", 99),
        of("twig", 100),
        of("leaf", 1),
    );
    fires(&listing(&prefabs), "error limit p.yaml:3", "map", &[("twig }, { attachmentPrefabId: leaf }", "twig }")]);
}

#[test]
fn parts_that_add_up_through_inheritance_are_refused_where_they_pass_the_limit() {
    let parts = format!("attachments: [{}]", "{ attachmentPrefabId: leaf }, ".repeat(5000));
    let prefabs = format!(
        "- {{ id: leaf }}
- {{ id: left, {parts} }}
- {{ id: full, inherits: left, {parts} }}
- {{ id: right, attachments: [{{ attachmentPrefabId: leaf, {parts} }}] }}
- {{ id: both, inherits: [left, right] }}
- {{ id: heir, inherits: both, {parts} }}
- {{ id: cleared, inherits: full, attachments: null }}
- {{ id: refilled, inherits: cleared, {parts} }}"
    );
    assert_eq!(findings(&listing(&prefabs)), ["error limit p.yaml:5"]);
}

#[test]
fn parts_that_double_sixty_times_are_refused_without_being_counted() {
    let level =
        |n: usize| format!("- {{ id: n{n}, attachments: [&a{n} {{ attachmentPrefabId: n{} }}, *a{n}] }}\n", n - 1);
    let prefabs: String = (1..=60).map(level).collect();
    assert_eq!(findings(&listing(&format!("{prefabs}- {{ id: n0 }}"))), ["error limit p.yaml:13"]);
}

#[test]
fn overrides_make_a_row_that_heirs_share_until_they_change_it() {
    let export = export(
        "@@ content/items/stone.yaml
{ name: Stone, price: 1, bonus: { attack: 1, defence: 2 } }
@@ content/prefabs/p.yaml
- { id: rock, data: { items: stone } }
- { compositeId: mossy, basePrefabId: rock, dataOverrides: { items: { bonus: { attack: 5 } } }, variants: [{ variantId: 1 }] }
- { id: dear, inherits: mossy, dataOverrides: { items: { price: 9 } } }
- { id: cut, inherits: mossy, inheritBaseData: false }
- { id: cleared, inherits: mossy, data: { items: null } }
- { id: relinked, inherits: mossy, inheritBaseData: false, data: { items: log } }",
    );
    let links = ["rock", "mossy", "mossy_v1", "dear", "cut", "cleared", "relinked"]
        .map(|id| &export["prefabs"][id]["data"]["items"]);
    assert_eq!(json!(links), json!(["stone", "stone@mossy", "stone@mossy", "stone@dear", null, null, "log"]));
    let expected = json!({
        "log": { "name": "Log" },
        "stone": { "name": "Stone", "price": 1, "bonus": { "attack": 1, "defence": 2 } },
        "stone@mossy": { "name": "Stone", "price": 1, "bonus": { "attack": 5, "defence": 2 } },
        "stone@dear": { "name": "Stone", "price": 9, "bonus": { "attack": 5, "defence": 2 } },
    });
    assert_eq!(export["tables"]["items"], expected);
}

#[test]
fn an_overridden_row_has_no_key() {
    let fixture = "@@ +oracle.toml
key = \"serial\"
@@ content/items/log.mdx
---
serial: 7
---
@@ content/prefabs/p.yaml
{ data: { items: log }, dataOverrides: { items: { price: 2 } } }";
    assert_eq!(export(fixture)["tables"]["items"]["log@p"], json!({ "price": 2 }));
    assert_eq!(findings(&fixture.replace("price", "serial")), ["error unknown-field p.yaml:1"]);
}

#[test]
fn overrides_are_checked_as_rows_are() {
    for (keys, code) in [
        ("dataOverrides: { items: { price: 3 } }", "missing-field"),
        ("data: { items: lg }, dataOverrides: { items: { price: 3 } }", "dangling-ref"),
        ("data: { items: log }, dataOverrides: { items: { prise: 3 } }", "unknown-field"),
        ("data: { items: log }, dataOverrides: { items: { recipe: [{ item: gone }] } }", "dangling-ref"),
        ("data: { items: log }, dataOverrides: { items: { recipe: [{ amount: 1 }] } }", "missing-field"),
        ("data: { items: log@old }, dataOverrides: { items: { price: 3 } }", "dangling-ref"),
    ] {
        let old = "- { id: old, data: { items: log }, dataOverrides: { items: { price: 1 } } }";
        let fixture = listing(&format!("- {{ id: a, {keys} }}\n- {{ id: heir, inherits: a }}\n{old}"));
        assert_eq!(findings(&fixture), [format!("error {code} p.yaml:1")], "{keys}");
    }
}

#[test]
fn an_heirs_null_clears_a_value_of_the_linked_row() {
    let export = export(&listing(
        "- { id: a, data: { items: log }, dataOverrides: { items: { price: 3 } } }
- { id: b, inherits: a, dataOverrides: { items: { name: null } } }",
    ));
    assert_eq!(export["tables"]["items"]["log@b"], json!({ "price": 3 }));
}

#[test]
fn an_overridden_row_outlives_a_rename_of_its_row_or_its_prefab() {
    let prefab = listing("{ aliases: [o], data: { items: oak }, dataOverrides: { items: { price: 3 } } }");
    assert_eq!(
        export(&format!("{prefab}\n@@ content/items/oak.yaml\naliases: [elm]"))["aliases"]["items"],
        json!({ "elm": "oak", "elm@o": "oak@p", "elm@p": "oak@p", "oak@o": "oak@p" })
    );
}
