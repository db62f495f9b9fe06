//! `inherits` in a game's own tables.

use crate::support::{export, problems};
use serde_json::json;

#[test]
fn messages_and_maps_merge_while_lists_and_arms_are_replaced() {
    let export = export(
        "@@ content/items/all.yaml
- { id: base, abstract: true, bonus: { attack: 1, defence: 2 }, levels: { a: 1, b: 2 }, notes: [x, y], heal: 5, price: 9 }
- { id: child, inherits: base, bonus: { attack: 7 }, levels: { b: null, c: 3 }, notes: [z], spell: spark, price: null }",
    );
    let expected = json!({ "bonus": { "attack": 7, "defence": 2 }, "levels": { "a": 1, "c": 3 }, "notes": ["z"], "spell": "spark" });
    assert_eq!(export["tables"]["items"]["child"], expected);
    assert_eq!(export["tables"]["items"].get("base"), None);
}

#[test]
fn a_shared_base_does_not_undo_one_side_of_a_diamond() {
    let export = export(
        "@@ content/items/all.yaml
- { id: base, price: 1, name: Base }
- { id: left, inherits: base, price: 2 }
- { id: right, inherits: base, name: Right }
- { id: both, inherits: [left, right] }",
    );
    assert_eq!(export["tables"]["items"]["both"], json!({ "name": "Right", "price": 2 }));
}

#[test]
fn a_parents_bad_value_is_reported_once() {
    let found = problems(
        "@@ content/items/all.yaml
- { id: base, price: lots, recipe: [{ item: nothing }] }
- { id: first, inherits: base }
- { id: second, inherits: first }",
    );
    assert_eq!(found, ["error type content/items/all.yaml:1", "error dangling-ref content/items/all.yaml:1"]);
}

#[test]
fn an_abstract_record_may_be_incomplete_and_cannot_be_referred_to() {
    let found = problems(
        "@@ content/items/all.yaml
- { id: base, abstract: true, recipe: [{ amount: 1 }] }
- { id: user, recipe: [{ item: base }] }",
    );
    assert_eq!(found, ["error dangling-ref content/items/all.yaml:2"]);
}

#[test]
fn a_loop_is_one_error() {
    let found = problems(
        "@@ content/items/all.yaml
- { id: a, inherits: b }
- { id: b, inherits: a }
- { id: c, inherits: a }",
    );
    assert_eq!(found, ["error cycle content/items/all.yaml:1"]);
}
