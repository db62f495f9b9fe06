//! `id`, references to elements, `$patch`, and the rules on lists and loops.

use super::{CLEAN, assert_says, items, marks};
use crate::support::export;
use serde_json::json;

const STORY: &str = r#"@@ proto/story.proto
syntax = "proto3";
package story;
message Choice { optional string next = 1; }
message Node { string id = 1; uint32 mood = 2; repeated Choice choices = 3; repeated string notes = 4; float odds = 5; }
message Dialogue { optional string entry = 1; repeated Node nodes = 2; }
message Npc { Dialogue dialogue = 1; Choice stray = 2; repeated double curve = 3; }
@@ +oracle.toml
[tables.npcs]
message = "story.Npc"
[fields]
"story.Dialogue.entry" = { ref = "story.Dialogue.nodes" }
"#;
const IDS: &str = "'story.Dialogue.nodes' = { id = 'id' }\n'story.Choice.next' = { ref = 'story.Dialogue.nodes' }";

fn story(rules: &str, npcs: &str) -> String {
    format!("{STORY}{rules}\n@@ content/npcs/all.yaml\n{npcs}")
}

fn child(nodes: &str) -> String {
    let parent =
        "{ id: p, abstract: true, dialogue: { nodes: [{ id: a, mood: 4, notes: [x] }, { id: b }, { id: c }] } }";
    story(IDS, &format!("- {parent}\n- {{ id: kid, inherits: p, dialogue: {{ nodes: {nodes} }} }}"))
}

fn with_rule(field: &str, rule: &str, items: &str) -> String {
    format!("@@ +oracle.toml\n[fields.'game.Item.{field}']\n{rule}\n@@ content/items/all.yaml\n{items}")
}

#[test]
fn a_list_with_ids_is_removed_from_then_patched_then_added_to() {
    let nodes = |operators| export(&child(operators))["tables"]["npcs"]["kid"]["dialogue"]["nodes"].take();
    assert_eq!(
        nodes(
            "{ $add: { id: b, mood: 1 }, $patch: { id: a, mood: { $mul: 2 }, notes: { $add: y } }, $remove: [b, { id: c }] }"
        ),
        json!([{ "id": "a", "mood": 8, "notes": ["x", "y"] }, { "id": "b", "mood": 1 }])
    );
    assert_eq!(
        nodes("{ $patch: [{ id: a, mood: null }, { id: a, notes: [z] }] }")[0],
        json!({ "id": "a", "notes": ["z"] })
    );
}

#[test]
fn an_operator_must_name_an_element_that_is_there() {
    assert_says(&child("{ $patch: [{ id: aa, mood: 1 }] }"), "operator @ aa", "not in the list to be patched");
    assert_says(&child("{ $remove: [d] }"), "operator @ d", "not in the list to be removed");
    assert_says(&child("{ $remove: a, $patch: { id: a } }"), "operator @ a", "to be patched");
    assert_says(&child("{ $patch: [{ mood: 1 }] }"), "operator @ { mood: 1", "`id`");
    assert_says(&child("{ $patch: [a] }"), "type @ a", "a mapping");
    assert_says(&child("{ $patch: { id: b, mood: { $mul: 2 } } }"), "operator @ { $mul: 2", "no value to scale");
    assert_says(&child("{ $add: { id: a } }"), "duplicate-id @ a", "twice");
    assert_says(&child("{ $add: { mood: 1 } }"), "missing-field @ { mood: 1", "`id`");
}

#[test]
fn a_reference_is_checked_against_the_list_that_the_record_ends_up_with() {
    let npcs = "- { id: p, dialogue: { entry: a, nodes: [{ id: a }, { id: b }] } }\n\
                - { id: kid, inherits: p, dialogue: { nodes: { $remove: a } } }\n\
                - { id: grandchild, inherits: kid }";
    assert_says(&story(IDS, npcs), "dangling-ref @ a", "no `a` in `nodes`");
    assert_eq!(marks(&story(IDS, "- { id: p, abstract: true, dialogue: { entry: a } }")), CLEAN);
    assert_says(&story(IDS, "- { id: p, stray: { next: a } }"), "dangling-ref @ a", "in no `story.Dialogue`");
    assert_eq!(marks(&story(IDS, "- { id: p, dialogue: { entry: a, nodes: [{ id: [a] }] } }")), ["type @ [a"]);
}

#[test]
fn heirs_that_share_a_long_list_are_each_checked_against_their_own_targets() {
    let nodes: Vec<_> = (0..40).map(|number| format!("{{ id: n{number}, choices: [{{ next: n39 }}] }}")).collect();
    let npcs = format!(
        "- {{ id: a, dialogue: {{ nodes: [{}] }} }}\n- {{ id: b, inherits: a }}\n\
         - {{ id: c, inherits: a, dialogue: {{ entry: n40 }} }}",
        nodes.join(", ")
    );
    assert_eq!(marks(&story(IDS, &npcs)), ["dangling-ref @ n40"]);
}

#[test]
fn an_acyclic_reference_to_an_element_has_one_report_for_each_loop() {
    let rules = IDS.replace("nodes' }", "nodes', acyclic = true }");
    let nodes = "{ id: a, choices: [{ next: b }] }, { id: b, choices: [{ next: c }, { next: a }] }, { id: c }, \
                 { id: d, choices: [{ next: d }] }";
    let fixture =
        story(&rules, &format!("- {{ id: p, dialogue: {{ nodes: [{nodes}] }} }}\n- {{ id: q, inherits: p }}"));
    assert_eq!(marks(&fixture), ["cycle @ b", "cycle @ d"]);
}

#[test]
fn a_loop_of_records_may_be_inherited_or_lead_through_the_keys_of_a_map() {
    let rule = "ref = 'items'\nacyclic = true";
    let inherited =
        "- { id: base, abstract: true, levels: { b: 1 } }\n- { id: a, inherits: base }\n- { id: b, levels: { a: 1 } }";
    assert_says(&with_rule("levels", rule, inherited), "cycle @ b: 1", "`a` → `b` → `a`");
    assert_eq!(marks(&with_rule("notes", rule, "[{ id: a, notes: [b, log] }, { id: b, notes: [log] }]")), CLEAN);
}

#[test]
fn unique_on_a_list_compares_values_as_the_game_reads_them() {
    assert_says(
        &with_rule("notes", "unique = true", "[{ id: a, notes: [x, y, 'x'] }]"),
        "duplicate-id @ 'x'",
        "`x` twice",
    );
    let recipe = "[{ id: a, recipe: [{ item: log }, { item: log, amount: 1 }, { amount: 0, item: log }] }]";
    assert_eq!(marks(&with_rule("recipe", "unique = true", recipe)), ["duplicate-id @ { amount: 0"]);
}

#[test]
fn unique_on_a_record_counts_only_values_that_are_there() {
    let unique = |rule: &str, items| marks(&with_rule("price", &format!("unique = true\n{rule}"), items));
    assert_eq!(unique("", "[{ id: a, price: 3 }, { id: b, price: 03 }, { id: c, price: 4 }]"), ["duplicate-id @ 03"]);
    assert_eq!(unique("", "[{ id: z, price: 3 }, { id: kid, inherits: z }]"), ["duplicate-id @ kid"]);
    assert_eq!(
        unique("default = 5", "[{ id: a }, { id: b }, { id: c, abstract: true, price: 1 }, { id: d, inherits: c }]"),
        CLEAN
    );
    let made = "[{ id: a, price: 3 }]\n@@ content/prefabs/p.yaml\n{ data: { items: a }, dataOverrides: { items: { name: B } } }";
    assert_eq!(unique("", made), CLEAN);
}

#[test]
fn an_ascending_list_rises_at_each_step() {
    let curve = |numbers| {
        marks(&story(
            &format!("{IDS}\n'story.Npc.curve' = {{ ascending = true }}"),
            &format!("- {{ id: a, curve: {numbers} }}"),
        ))
    };
    assert_eq!(curve("[-1, 0.5, 2]"), CLEAN);
    assert_eq!(curve("[1, 1.0, 3, 2]"), ["order @ 1.0", "order @ 2"]);
    assert_eq!(curve("[1, .nan]"), ["order @ .nan"]);
    assert_eq!(curve("[3, x, 2]"), ["type @ x"]);
}

#[test]
fn weights_are_not_negative_and_not_all_zero() {
    let rules = IDS.replace("id = 'id'", "id = 'id', weight = 'odds'");
    let nodes = |nodes| marks(&story(&rules, &format!("- {{ id: a, dialogue: {{ nodes: {nodes} }} }}")));
    assert_eq!([nodes("[]"), nodes("[{ id: a }, { id: b, odds: 0.5 }]")], [CLEAN; 2]);
    assert_eq!(nodes("[{ id: a }, { id: b, odds: 0 }]"), ["range @ [{ id: a"]);
    assert_eq!(
        nodes("[{ id: a, odds: -1 }, { id: b, odds: 1 }, { id: c, odds: .inf }]"),
        ["range @ -1", "range @ .inf"]
    );
}

#[test]
fn a_required_oneof_needs_an_arm_after_inheritance() {
    let fixture = |items| {
        with_rule("effect", "required = true", &format!("{items}\n@@ content/items/log.mdx\n---\nheal: 0\n---"))
    };
    assert_eq!(items(&fixture("[{ id: a, abstract: true }, { id: b, inherits: log }]"))["b"]["heal"], 0);
    assert_says(&fixture("[{ id: a, inherits: log, heal: null }]"), "missing-field @ a", "`heal`, `spell`");
}

#[test]
fn a_rule_that_cannot_apply_to_its_field_is_a_mistake_in_the_configuration() {
    for (field, rule, words) in [
        ("notes", "id = 'id'", "list of messages"),
        ("recipe", "id = 'itme'", "did you mean `item`"),
        ("recipe", "weight = 'item'", "a number"),
        ("notes", "ascending = true", "list of numbers"),
        ("levels", "unique = true", "for a list"),
        ("name", "acyclic = true", "add `ref`"),
        ("name", "ref = 'game.Item.recipe'", "have no ids"),
        ("name", "ref = 'game.Itme.recipe'", "did you mean `game.Item`"),
        ("name", "ref = 'game.Bonus.attack'", "holds a `game.Item`"),
        ("name", "ref = ['game.Item.recipe', 'items']", "one list"),
        ("effect", "min = 1", "but `required`"),
    ] {
        let diagnostics = crate::support::compile(&with_rule(field, rule, "[]")).diagnostics().to_vec();
        let says = |one: &oracle_build::Diagnostic| format!("{} {:?}", one.message(), one.help()).contains(words);
        assert!(
            diagnostics.iter().all(|one| one.code() == "config") && diagnostics.iter().any(says),
            "{rule}: {diagnostics:?}"
        );
    }
}
