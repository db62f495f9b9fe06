//! The schema decides what a scalar means.

use super::{assert_says, item, marks, page};
use crate::support::export;
use serde_json::{Value, json};

/// The record `a` of a table whose message has these fields.
fn thing(fields: &str, yaml: &str) -> String {
    format!(
        "@@ +oracle.toml\n[tables.things]\nmessage = \"Thing\"
@@ proto/thing.proto
syntax = \"proto3\";
import \"google/protobuf/any.proto\";
import \"google/protobuf/duration.proto\";
import \"google/protobuf/field_mask.proto\";
import \"google/protobuf/timestamp.proto\";
import \"google/protobuf/wrappers.proto\";
message Thing {{ {fields} }}
@@ content/things/a.yaml\n{yaml}"
    )
}

#[track_caller]
fn typed(ty: &str, text: &str) -> Value {
    export(&thing(&format!("{ty} v = 1;"), &format!("v: {text}")))["tables"]["things"]["a"]["v"].take()
}

fn refused(ty: &str, text: &str) -> Vec<String> {
    marks(&thing(&format!("{ty} v = 1;"), &format!("v: {text}")))
}

#[test]
fn text_is_kept_as_written_whatever_it_looks_like() {
    let texts = [
        "no",
        "NO",
        "On",
        "y",
        "true",
        "016",
        "007",
        "0x10",
        "1.10",
        "1e3",
        "+1",
        "1_000",
        ".inf",
        "12:30",
        "1/512",
        "2024-01-02",
        "2024-01-02T03:04:05+01:00",
        "C#",
        "https://a.example/b#c",
        "none",
    ];
    let lines: String = texts.iter().map(|text| format!("\n  - {text}")).collect();
    assert_eq!(item(&format!("notes:{lines}"))["notes"], json!(texts));
}

#[test]
fn whole_numbers_take_every_exact_spelling() {
    let item = item("levels: { a: 016, b: '12', c: 0x10, d: 0o17, e: 5.0, f: 1e3, g: +7, h: -0 }");
    assert_eq!(item["levels"], json!({ "a": 16, "b": 12, "c": 16, "d": 15, "e": 5, "f": 1000, "g": 7, "h": 0 }));
}

#[test]
fn each_integer_type_takes_its_ends_and_nothing_past_them() {
    let ends = [
        ("int32", i128::from(i32::MIN), i128::from(i32::MAX)),
        ("uint32", 0, u32::MAX.into()),
        ("sint64", i64::MIN.into(), i64::MAX.into()),
        ("fixed64", 0, u64::MAX.into()),
    ];
    for (ty, min, max) in ends {
        let list = typed(&format!("repeated {ty}"), &format!("[{min}, {max}]"));
        assert_eq!(list.to_string().replace('"', ""), format!("[{min},{max}]"));
        let past = refused(&format!("repeated {ty}"), &format!("[{}, {}]", min - 1, max + 1));
        assert_eq!(past, [format!("range @ {}", min - 1), format!("range @ {}", max + 1)]);
    }
}

#[test]
fn a_number_is_never_rounded_or_guessed() {
    assert_says(&page("price: 2.5"), "type @ 2.5", "never rounded");
    for text in ["1_000", "1 000", "1'000", "1.000.000"] {
        assert_says(&page(&format!("price: {text}")), &format!("type @ {text}"), "no separators");
    }
    assert_says(&page("weight: 1,5"), "type @ 1", "`.` before a fraction");
    for text in ["5%", "$5", "12:30", "true", "５"] {
        assert_eq!(marks(&page(&format!("price: {text}"))), [format!("type @ {text}")]);
    }
}

#[test]
fn floats_must_fit_their_type() {
    assert_eq!(typed("repeated float", "[0.1, '2', .5, -1e3, 016]"), json!([0.1, 2, 0.5, -1000, 16]));
    assert_eq!(typed("repeated double", "[1e39, -.inf, .nan]"), json!([1e39, "-Infinity", "NaN"]));
    assert_eq!(refused("repeated float", "[1e39, 1e-50]"), ["range @ 1e39", "range @ 1e-50"]);
}

#[test]
fn bools_take_three_pairs_of_words_in_any_case() {
    let words = "[true, YES, On, 'tRuE', false, No, OFF]";
    assert_eq!(typed("repeated bool", words), json!([true, true, true, true, false, false, false]));
    assert_eq!(refused("repeated bool", "[y, 1, ture]"), ["type @ y", "type @ 1", "type @ ture"]);
}

#[test]
fn null_is_absent_unless_it_is_quoted() {
    assert_eq!(item("name: null\nprice: ~\nweight:\nbonus: NULL\nnotes: Null\nlevels: { a: ~ }"), json!({}));
    assert_eq!(item("notes: ['null', ~, \"~\", !!str null, '']"), json!({ "notes": ["null", "~", "null", ""] }));
    assert_eq!(item("weight: 0\nbonus: {}"), json!({ "weight": 0, "bonus": {} }));
}

#[test]
fn one_value_where_a_list_belongs_is_a_list_of_one() {
    assert_eq!(item("notes: -5 speed -2 luck"), json!({ "notes": ["-5 speed -2 luck"] }));
    assert_eq!(item("notes: a, b\nrecipe: { item: log }"), json!({ "notes": ["a, b"], "recipe": [{ "item": "log" }] }));
}

#[test]
fn the_wrong_shape_is_a_type_error() {
    let found = marks(&page("price: [1]\nbonus: 3\nlevels: [a]\nextra: text\nnotes: [[a]]\nrecipe: [log]"));
    assert_eq!(found, ["type @ [1", "type @ 3", "type @ [a", "type @ text", "type @ [a", "type @ log"]);
}

#[test]
fn a_struct_is_typed_by_the_core_schema_and_keeps_its_keys() {
    let item = item("extra: { Max_HP: 016, no: no, t: True, n: ~, f: 1.10, q: '1', d: 2024-01-02, l: [0x10, 1_0, ~] }");
    let expected = json!({
        "Max_HP": 16, "no": "no", "t": true, "n": null, "f": 1.1, "q": "1", "d": "2024-01-02", "l": [16, "1_0", null],
    });
    assert_eq!(item["extra"], expected);
    assert_says(&page("extra: { id: 9007199254740993 }"), "range @ 9007199254740993", "in quotes");
}

#[test]
fn a_maps_keys_take_their_type() {
    assert_eq!(item("levels: { Max_HP: 1, maxHp: 2, 007: 3 }")["levels"], json!({ "Max_HP": 1, "maxHp": 2, "007": 3 }));
    assert_eq!(typed("map<int32, string>", "{ 016: a, -1: b }"), json!({ "16": "a", "-1": "b" }));
    assert_eq!(refused("map<int32, string>", "{ 16: a, 0x10: b, x: c }"), ["duplicate-key @ 0x10: b", "type @ x: c"]);
}

#[test]
fn a_oneof_takes_one_arm() {
    assert_eq!(item("heal: 0\nspell: null"), json!({ "heal": 0 }));
    assert_says(&page("heal: 1\nspell: spark"), "type @ spell: spark", "cannot both be set");
}

#[test]
fn well_known_types_are_written_as_scalars() {
    let times = typed("repeated google.protobuf.Timestamp", "[2024-01-02, '2024-01-02T03:04:05.5+01:00']");
    assert_eq!(times, json!(["2024-01-02T00:00:00Z", "2024-01-02T02:04:05.500Z"]));
    assert_eq!(typed("google.protobuf.Duration", "1.5s"), "1.500s");
    assert_eq!(typed("google.protobuf.Int32Value", "0"), 0);
    assert_eq!(typed("bytes", "-_8"), "+/8=");
    let days = refused("repeated google.protobuf.Timestamp", "[2023-02-30, 01/02/2024, 2024-01-02é]");
    assert_eq!(days, ["type @ 2023-02-30", "type @ 01/02/2024", "type @ 2024-01-02é"]);
    assert_eq!(refused("repeated google.protobuf.Duration", "[90, 5M, 1é]"), ["type @ 90", "type @ 5M", "type @ 1é"]);
}

#[test]
fn types_that_content_cannot_fill_are_schema_errors() {
    for ty in ["google.protobuf.Any", "google.protobuf.FieldMask"] {
        let found = refused(ty, "{}");
        assert!(matches!(found.as_slice(), [only] if only.starts_with("schema @")), "{found:?}");
    }
}
