//! `ref`, `by` and `weak`.

use super::{CLEAN, assert_says, items_of, marks, page};
use crate::support::{compile, export};
use serde_json::{Value, json};

/// The quest `a`, whose field `v` has this type and these rules, with ores and foods to refer to.
fn quest(ty: &str, rules: &str, written: &str) -> String {
    format!(
        "@@ +oracle.toml
[tables.ores]\nmessage = \"Good\"\nkey = \"number\"
[tables.foods]\nmessage = \"Good\"\nkey = \"number\"
[tables.quests]\nmessage = \"Quest\"
[fields.\"Quest.v\"]\n{rules}
@@ proto/quest.proto
syntax = \"proto3\";
message Good {{ uint32 number = 1; string ulid = 2; string name = 3; }}
message Quest {{ {ty} v = 1; }}
@@ content/ores/all.yaml
- {{ id: salt, number: 1, ulid: U1, name: Rock }}
- {{ id: iron, number: 2, ulid: U2, name: Rock, aliases: [old-iron] }}
- {{ id: mithril, number: 3, ulid: U3, draft: true }}
@@ content/foods/all.yaml
- {{ id: salt, number: 8, ulid: U8 }}
- {{ id: bread, number: 9, ulid: U9 }}
@@ content/quests/a.yaml\nv: {written}"
    )
}

#[track_caller]
fn resolved(ty: &str, rules: &str, written: &str) -> Value {
    export(&quest(ty, rules, written))["tables"]["quests"]["a"]["v"].take()
}

const ORES: &str = "ref = [\"ores\"]";

#[test]
fn a_reference_matches_exactly() {
    for written in ["Iron", "IRON", "i-ron", "iorn", "'iron '"] {
        assert_says(&quest("string", ORES, written), &format!("dangling-ref @ {written}"), "did you mean `iron`?");
    }
    assert_says(&quest("string", ORES, "bread"), "dangling-ref @ bread", "in `ores`");
}

#[test]
fn an_alias_is_no_target() {
    assert_says(&quest("string", ORES, "old-iron"), "dangling-ref @ old-iron", "write `iron`");
}

#[test]
fn a_reference_is_required_unless_something_says_otherwise() {
    for written in ["", "''"] {
        assert_says(&quest("string", ORES, written), format!("missing-field @ v: {written}").trim_end(), "`ores`");
    }
    let optional =
        [("optional string", ""), ("repeated string", ""), ("string", "weak = true"), ("string", "required = false")];
    for (ty, rule) in optional {
        assert_eq!(resolved(ty, &format!("{ORES}\n{rule}"), ""), Value::Null, "{ty} {rule}");
    }
    assert_eq!(resolved("string", &format!("{ORES}\ndefault = \"iron\""), ""), "iron");
}

#[test]
fn several_tables_are_tried_in_order() {
    let rules = |tables| format!("ref = {tables}\nby = [\"id\", \"ulid\"]");
    assert_eq!(
        resolved("repeated string", &rules("[\"ores\", \"foods\"]"), "[iron, bread, U9]"),
        json!(["iron", "bread", "bread"])
    );
    let by_id = |tables| format!("ref = {tables}\nby = [\"number\"]");
    assert_eq!(resolved("string", &by_id("[\"foods\", \"ores\"]"), "2"), "iron");
    assert_says(&quest("string", "ref = [\"ores\", \"foods\"]", "braed"), "dangling-ref @ braed", "`ores` or `foods`");
    let first = |tables| {
        let compilation = compile(&quest("string", &format!("ref = {tables}\nby = [\"id\", \"name\"]"), "salt"));
        compilation.model().unwrap().fingerprint()
    };
    assert_ne!(first("[\"ores\", \"foods\"]"), first("[\"foods\", \"ores\"]"));
}

#[test]
fn by_looks_up_other_fields_and_the_export_has_the_id() {
    let by_ulid = format!("{ORES}\nby = [\"ulid\"]");
    assert_eq!(resolved("string", &by_ulid, "U2"), "iron");
    assert_eq!(marks(&quest("string", &by_ulid, "iron")), ["dangling-ref @ iron"]);
    assert_eq!(marks(&quest("string", &by_ulid, "U3")), ["draft-ref @ U3"]);
    assert_says(&quest("string", &format!("{ORES}\nby = \"name\""), "Rock"), "duplicate-id @ Rock", "fits both");
    assert_says(&quest("optional string", &format!("{ORES}\nby = \"uuid\""), ""), "config @ \"Quest.v\"", "`uuid`");
}

#[test]
fn a_dangling_lookup_is_never_told_to_write_what_it_wrote() {
    let compilation = compile(&quest("string", &format!("{ORES}\nby = [\"ulid\"]"), "iron"));
    assert_eq!(compilation.diagnostics()[0].help(), Some("this field names a record by its `ulid`"));
}

#[test]
fn a_number_refers_to_the_key() {
    assert_eq!(resolved("repeated int64", ORES, "[2, 0x1]"), json!(["2", "1"]));
    assert_eq!(
        marks(&quest("repeated uint32", ORES, "[7, 3, iron]")),
        ["dangling-ref @ 7", "draft-ref @ 3", "type @ iron"]
    );
    assert_eq!(marks(&quest("optional uint32", ORES, "0")), CLEAN);
    assert_says(&quest("optional uint32", "ref = \"items\"", ""), "config @ \"Quest.v\"", "has no `key`");
}

#[test]
fn a_weak_reference_warns_and_keeps_what_was_written() {
    let fixture = format!(
        "@@ +oracle.toml\n[fields.\"game.Item.notes\"]\nref = \"items\"\nweak = true\n{}@@ content/items/b.yaml\ndraft: true",
        page("notes: [log, gone, b]")
    );
    assert_eq!(marks(&fixture), ["warning dangling-ref @ gone", "warning draft-ref @ b"]);
    assert_eq!(items_of(&compile(&fixture))["a"], json!({ "notes": ["log", "gone", "b"] }));
}

#[test]
fn in_a_map_the_values_refer_unless_only_the_keys_are_text() {
    assert_eq!(marks(&quest("map<string, string>", ORES, "{ any: iron, iron: tin }")), ["dangling-ref @ tin"]);
    assert_eq!(marks(&quest("map<string, int32>", ORES, "{ iron: 70, tin: 1 }")), ["dangling-ref @ tin: 1"]);
    assert_eq!(marks(&quest("map<int32, int32>", ORES, "{ 70: 1, 1: 71 }")), ["dangling-ref @ 71"]);
}

#[test]
fn records_may_refer_to_each_other_and_to_themselves() {
    assert_eq!(
        marks(
            "@@ content/items/all.yaml\n- { id: a, recipe: [{ item: a }, { item: b }] }\n- { id: b, recipe: { item: a } }"
        ),
        CLEAN
    );
}

#[test]
fn a_typo_finds_its_suggestion_among_thousands_of_ids() {
    let records: String = (0..3000).map(|number| format!("- id: ore-{:x}\n", number * 7919 + 0x100_0000)).collect();
    let fixture =
        format!("@@ content/items/all.yaml\n{records}- id: iron-sword\n{}", page("recipe: { item: iron-swrod }"));
    assert_says(&fixture, "dangling-ref @ iron-swrod", "did you mean `iron-sword`?");
}

#[test]
fn a_number_must_be_able_to_hold_its_targets_key() {
    let fixture = |key: u64| {
        let config =
            "key = 'serial'\nexclude = '**/log.mdx'\n[fields.'game.Item.max_stack']\nref = 'items'\nby = 'price'";
        format!("@@ +oracle.toml\n{config}\n@@ content/items/a.yaml\nserial: {key}\nprice: 6\nmaxStack: 6")
    };
    assert_eq!(export(&fixture(70))["tables"]["items"]["a"]["maxStack"], 70);
    assert_eq!(crate::support::problems(&fixture(5_000_000_000)), ["error range content/items/a.yaml:3"]);
}
