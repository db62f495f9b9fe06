//! How keys and enum values are matched, and what a wrong one is told.

use super::{assert_says, item, items, marks, page};
use crate::support::export;
use serde_json::json;

fn slots(values: &str, config: &str, written: &str) -> String {
    format!(
        "@@ +oracle.toml\n[tables.things]\nmessage = \"Thing\"\n{config}
@@ proto/thing.proto
syntax = \"proto3\";\nenum GearSlot {{ {values} }}\nmessage Thing {{ repeated GearSlot v = 1; }}
@@ content/things/a.yaml\nv: [{written}]"
    )
}

#[track_caller]
fn read(values: &str, config: &str, written: &str) -> serde_json::Value {
    export(&slots(values, config, written))["tables"]["things"]["a"]["v"].take()
}

#[test]
fn fields_match_with_case_and_separators_folded() {
    for key in ["max_stack", "maxStack", "MaxStack", "max-stack", "MAX_STACK", "maxstack"] {
        assert_eq!(item(&format!("{key}: 2")), json!({ "maxStack": 2 }), "{key}");
    }
    assert_says(&page("max stack: 2"), "unknown-field @ max stack: 2", "`max_stack`");
}

#[test]
fn an_unknown_key_is_an_error_at_any_depth_with_the_nearest_name() {
    assert_says(&page("pirce: 1"), "unknown-field @ pirce: 1", "did you mean `price`?");
    assert_says(&page("maxStak: 1"), "unknown-field @ maxStak: 1", "did you mean `maxStack`?");
    assert_says(&page("bonus: { defense: 1 }"), "unknown-field @ defense: 1", "did you mean `defence`?");
    assert_says(&page("bonus: { luck: }"), "unknown-field @ luck:", "expected one of `attack`, `defence`");
    assert_says(&page("titel: A"), "unknown-field @ titel: A", "did you mean `title`?");
    assert_says(&page("colour: red"), "unknown-field @ colour: red", "`ignore`");
    assert_says(&page("price\u{200B}: 1"), "unknown-field @ price\u{200B}: 1", "`price\\u{200b}`");
}

#[test]
fn a_misspelt_key_is_not_also_missing() {
    assert_says(&page("recipe: [{ itme: log }]"), "unknown-field @ itme: log", "did you mean `item`?");
}

#[test]
fn the_sites_keys_pass_only_at_the_top_of_a_page() {
    let keys = "$schema: x\ntitle: A\ndescription: B\nsidebar: { order: 1 }\ntemplate: splash\nhead: []\nslug: b\n\
                hero: {}\nbanner: {}\neditUrl: false\ntableOfContents: false\nlastUpdated: 2024-01-02\nprev: false\n\
                next: false\npagefind: false\nlayout: ../a.astro\ndraft: false";
    assert_eq!(item(keys), json!({}));
    assert_eq!(
        marks(&page("bonus: { title: A, $schema: x }")),
        ["unknown-field @ title: A", "unknown-field @ $schema: x"]
    );
    assert_eq!(marks("@@ content/items/a.yaml\n$schema: x\ntitle: A"), ["unknown-field @ title: A"]);
}

#[test]
fn a_message_that_declares_a_reserved_key_gets_it() {
    let items = items(
        "@@ oracle.toml\n[tables.items]\nmessage = \"Ship\"
@@ proto/ship.proto
syntax = \"proto3\";
message Ship { string name = 1; string title = 2; float draft = 3; string abstract = 4; string inherits = 5;
  repeated string aliases = 6; }
@@ content/items/a.mdx\n---\ntitle: A\ndraft: 2.5\nabstract: true\ninherits: gold\naliases: [log]\n---",
    );
    let expected = json!({ "title": "A", "draft": 2.5, "abstract": "true", "inherits": "gold", "aliases": ["log"] });
    assert_eq!(items["a"], expected);
}

#[test]
fn enum_values_match_by_number_or_folded_name_with_or_without_a_prefix() {
    let written = "GEAR_SLOT_OFF_HAND, gearSlotOffHand, off_hand, Off Hand, off-hand, OffHand, 7, '7'";
    assert_eq!(read("GEAR_SLOT_NONE = 0; GEAR_SLOT_OFF_HAND = 7;", "", written), json!(vec!["GEAR_SLOT_OFF_HAND"; 8]));
    assert_eq!(read("GS_NONE = 0; GS_HEAD = -1;", "", "head, gs head, -1"), json!(vec!["GS_HEAD"; 3]));
}

#[test]
fn the_full_name_of_an_enum_value_wins() {
    assert_eq!(read("GEAR_SLOT_HEAD = 0; HEAD = 1;", "", "head, gear_slot_head"), json!(["HEAD", "GEAR_SLOT_HEAD"]));
}

#[test]
fn an_enum_value_never_matches_by_suffix_or_by_guess() {
    let values = "GEAR_SLOT_NONE = 0; GEAR_SLOT_OFF_HAND = 1; GEAR_SLOT_1 = 2;";
    assert_says(&slots(values, "", "hand"), "unknown-enum @ hand", "`off_hand`");
    assert_says(&slots(values, "", "of hand"), "unknown-enum @ of hand", "did you mean `off_hand`?");
    assert_says(&slots(values, "", "9"), "unknown-enum @ 9", "no value");
    assert_says(&slots(values, "", "1"), "unknown-enum @ 1", "more than one");
}

#[test]
fn enum_values_that_look_like_bools_are_names() {
    assert_eq!(read("GEAR_SLOT_NO = 0; GEAR_SLOT_ON = 1;", "", "no, on"), json!(["GEAR_SLOT_NO", "GEAR_SLOT_ON"]));
}

#[test]
fn oracle_toml_adds_spellings() {
    let values = "GEAR_SLOT_NONE = 0; GEAR_SLOT_TWO_HANDED = 1;";
    let config = "[enums.GearSlot]\n2h = \"GEAR_SLOT_TWO_HANDED\"\n\"both hands\" = \"two_handed\"";
    assert_eq!(read(values, config, "2h, 2H, Both-Hands, two handed"), json!(vec!["GEAR_SLOT_TWO_HANDED"; 4]));
    let wrong = "[enums.GearSlot]\n2h = \"GEAR_SLOT_TWO_HANDS\"";
    assert_says(&slots(values, wrong, ""), "config @ \"GEAR_SLOT_TWO_HANDS\"", "`GEAR_SLOT_TWO_HANDED`");
    assert_says("@@ +oracle.toml\n[enums.Rarity]\nepic = \"rare\"", "config @ Rarity", "`game.Rarity`");
}
