//! `$add`, `$remove` and `$mul`.

use super::{assert_says, items, items_of, marks};
use crate::support::{compile, export};
use serde_json::{Value, json};

const BASE: &str = "price: 15, weight: 0.1, serial: 9007199254740993, notes: [old, worn, old], levels: { a: 2 }, \
                    bonus: { attack: -3 }, recipe: [{ item: log }, { item: log, amount: 2 }], heal: 4";

fn family(child: &str) -> String {
    format!("@@ content/items/all.yaml\n- {{ id: base, {BASE} }}\n- {{ id: a, inherits: base, {child} }}\n")
}

#[track_caller]
fn child(keys: &str) -> Value {
    items(&family(keys))["a"].take()
}

#[test]
fn a_number_is_scaled_then_added_to_then_rounded_once() {
    assert_eq!(child("price: { $add: 10, $mul: 1.5 }")["price"], 33);
    assert_eq!(child("bonus: { attack: { $mul: 0.5 } }")["bonus"], json!({ "attack": -2 }));
    assert_eq!(child("bonus: { attack: { $mul: 0.5, $add: 10 } }")["bonus"]["attack"], 9);
    assert_eq!(child("serial: { $add: 2 }")["serial"], "9007199254740995");
    assert_eq!(child("weight: { $mul: 3 }")["weight"], 0.3);
    assert_eq!(child("heal: { $add: -1 }")["heal"], 3);
    assert_eq!(child("levels: { a: { $mul: 2 }, b: { $add: 1 } }")["levels"], json!({ "a": 4, "b": 1 }));
}

#[test]
fn a_list_loses_elements_and_then_gains_them() {
    assert_eq!(child("notes: { $add: [old, new], $remove: old }")["notes"], json!(["worn", "old", "new"]));
    let recipe = child("recipe: { $remove: [{ item: log, amount: 0 }], $add: { item: base } }")["recipe"].take();
    assert_eq!(recipe, json!([{ "item": "log", "amount": 2 }, { "item": "base" }]));
    assert_eq!(marks(&family("recipe: { $add: [{ item: gone }] }")), ["dangling-ref @ gone"]);
}

#[test]
fn operators_apply_once_in_the_order_of_ancestors() {
    let all = items(
        "@@ content/items/all.yaml
- { id: base, price: 10 }
- { id: double, abstract: true, price: { $mul: 2 }, notes: { $add: twice } }
- { id: left, inherits: [base, double] }
- { id: right, inherits: [base, double], price: { $add: 1 } }
- { id: both, inherits: [left, right], price: { $mul: 10 } }
- { id: plain, inherits: both }",
    );
    assert_eq!(["left", "right", "both", "plain"].map(|id| &all[id]["price"]), [20, 21, 210, 210]);
    assert_eq!(all["plain"]["notes"], json!(["twice"]));
}

#[test]
fn with_nothing_inherited_an_operator_works_on_the_default() {
    let config = "@@ +oracle.toml\n[fields.\"game.Item.price\"]\ndefault = 8\nmax = 20\n\
                  [fields.\"game.Item.notes\"]\ndefault = [\"plain\"]\n@@ content/items/a.yaml\n";
    let item = items(&format!("{config}price: {{ $mul: 2 }}\nnotes: {{ $add: x }}"))["a"].take();
    assert_eq!(item, json!({ "price": 16, "notes": ["plain", "x"] }));
    assert_says(&format!("{config}price: {{ $mul: 3 }}"), "range @ { $mul: 3", "the result `24` is out of range");
}

#[test]
fn what_an_operator_cannot_do_is_an_error() {
    for (keys, mark, words) in [
        ("notes: { $remove: [odl] }", "operator @ odl", "did you mean `old`?"),
        ("recipe: { $remove: [{ item: log, amount: 3 }] }", "operator @ { item: log", "is not in the list"),
        ("max_stack: { $add: 1 }", "operator @ { $add: 1", "no value to add to"),
        ("bonus: { defence: { $mul: 2 } }", "operator @ { $mul: 2", "no value to scale"),
        ("price: { $add: -16 }", "range @ { $add: -16", "the result `-1` does not fit"),
        ("weight: { $mul: 1e300 }", "range @ { $mul: 1e300", "does not fit the type `f32`"),
        ("price: { $mul: lots }", "type @ lots", "expected a number"),
        ("price: { $mul: .inf }", "type @ .inf", "expected a number"),
        ("price: { $mul: ~ }", "operator @ $mul: ~", "has no value"),
        ("price: { $mull: 2 }", "type @ { $mull: 2", "did you mean `$mul`?"),
        ("price: { $remove: 2 }", "operator @ $remove: 2", "no operator for a number"),
        ("notes: { $add: a, $mul: 2 }", "operator @ $mul: 2", "no operator for a list"),
        ("recipe: { $patch: [] }", "operator @ $patch: [", "by their ids"),
        ("recipe: [{ item: log, amount: { $add: 1 } }]", "operator @ { $add: 1", "inside a list"),
    ] {
        assert_says(&family(keys), mark, words);
    }
    let keyed = format!(
        "@@ +oracle.toml\nkey = \"price\"\n@@ content/items/log.mdx\n---\nprice: 0\n---\n{}",
        family("price: { $add: 1 }")
    );
    assert_says(&keyed, "operator @ { $add: 1", "never inherited");
}

#[test]
fn a_lenient_table_applies_operators_and_passes_over_those_that_fail() {
    let fixture = family("price: { $mul: 2 }, notes: { $remove: [gone, worn] }, heal: { $add: -5 }");
    let fixture = format!("@@ +oracle.toml\nlenient = true\n{fixture}");
    assert_eq!(marks(&fixture), ["warning operator @ gone", "warning range @ { $add: -5"]);
    let item = &items_of(&compile(&fixture))["a"];
    assert_eq!([&item["price"], &item["notes"], &item["heal"]], [&json!(30), &json!(["old", "old"]), &json!(4)]);
}

#[test]
fn dollar_keys_are_data_in_a_map_and_in_a_struct() {
    let item = child("levels: { $add: 1 }, extra: { $mul: { $add: [1] } }");
    assert_eq!([&item["levels"], &item["extra"]], [&json!({ "$add": 1, "a": 2 }), &json!({ "$mul": { "$add": [1] } })]);
}

#[test]
fn rename_and_ignore_reach_the_elements_of_an_operator() {
    let config = "@@ +oracle.toml\nrename = { recipe = \"recipe.item\" }\nignore = [\"recipe.note\"]\n";
    let fixture = family("recipe: { $remove: [log], $add: [{ item: base, note: x }] }");
    let recipe = items(&format!("{config}{fixture}"))["a"]["recipe"].take();
    assert_eq!(recipe, json!([{ "item": "log", "amount": 2 }, { "item": "base" }]));
}

#[test]
fn a_prefab_takes_operators_in_its_components_tags_and_linked_rows() {
    let all = export(
        "@@ +src/components.rs
#[derive(PrefabComponent)]
pub struct Speed(pub f32);
@@ content/items/axe.yaml
price: 10
@@ content/prefabs/all.yaml
- id: base
  tags: [friendly]
  labels: [b]
  components: { Health: { max: 10 }, Speed: 2, Sprite: {} }
  data: { items: axe }
  dataOverrides: { items: { price: { $mul: 2 } } }
- { id: tough, abstract: true, patch: { Sprite: { frameWidth: { $add: 1 } } } }
- id: a
  inherits: base
  tags: { $remove: friendly, $add: quest-related }
  labels: { $add: [a, b] }
  poolSize: { $add: 5 }
  components: { Speed: { $mul: 1.5 } }
  patch: { Health: { max: { $mul: 3 }, current: { $add: 1 } } }
  dataOverrides: { items: { price: { $add: 1 } } }
  variants: [{ variantId: 1, inherits: tough }]",
    );
    let prefab = &all["prefabs"]["a"];
    assert_eq!([&prefab["tags"], &prefab["labels"]], [&json!(["quest-related"]), &json!(["a", "b"])]);
    assert_eq!([&prefab["poolSize"], &prefab["components"]["Speed"]], [15, 3]);
    assert_eq!(prefab["components"]["Health"], json!({ "current": 2, "max": 30 }));
    assert_eq!(["axe@base", "axe@a"].map(|id| &all["tables"]["items"][id]["price"]), [20, 21]);
    assert_eq!(all["prefabs"]["a_v1"]["components"]["Sprite"]["frameWidth"], 17);
    assert_eq!(all["prefabs"]["a_v1"]["components"]["Health"]["max"], 30);

    let prefab = |keys: &str| format!("@@ content/prefabs/a.yaml\n{keys}");
    assert_says(&prefab("tags: { $remove: hostile }"), "operator @ hostile", "is not in the list");
    assert_says(&prefab("attachments: { $add: [] }"), "operator @ { $add: [", "cannot be used here");
    assert_says(&prefab("variantId: { $add: 1 }"), "operator @ { $add: 1", "cannot be used here");
}

#[test]
fn what_a_parents_overrides_clear_stays_cleared() {
    let fixture = |parent: &str, child: &str| {
        format!(
            "@@ content/items/axe.yaml\n{{ price: 20, notes: [a], levels: {{ a: 3 }}, heal: 20 }}\n@@ content/prefabs/all.yaml
- {{ id: r, data: {{ items: axe }}, dataOverrides: {{ items: {{ {parent} }} }} }}
- {{ id: s, inherits: r, dataOverrides: {{ items: {{ {child} }} }} }}"
        )
    };
    let child = "price: { $add: 5 }, notes: { $add: [b] }, levels: { a: { $add: 1 } }";
    let row = items(&fixture("price: ~, notes: ~, levels: { a: ~ }", child))["axe@s"].take();
    assert_eq!(row, json!({ "price": 5, "notes": ["b"], "levels": { "a": 1 }, "heal": 20 }));
    assert_eq!(marks(&fixture("spell: x", "heal: { $add: 5 }")), ["operator @ { $add: 5"]);
}
