//! How content writes the foreign and standard types of components, and what it may not write.

use crate::support::{export, problems};
use serde_json::{Value, json};

fn fixture(field: &str, written: &str) -> String {
    format!(
        "@@ +src/components.rs
use std::{{collections::*, num::*, ops::*, time::Duration}};
#[derive(PrefabValue)] pub enum Element {{ Fire, Ice }}
#[derive(PrefabComponent)] pub struct Probe {{ {field} }}
@@ content/prefabs/probe.yaml
components: {{ Probe: {{ {written} }} }}"
    )
}

#[test]
fn exports_spell_a_value_as_an_author_would() {
    let cases: [(&str, &str, Value); 14] = [
        ("#[oracle(from = [f32; 3])] a: Vec3", "a: { z: 2 }", json!([0, 0, 2])),
        ("#[oracle(from = [f32; 2], default = [1, 1])] a: Vec2", "a: { y: 2 }", json!([1, 2])),
        ("#[oracle(from = [u8; 2])] a: Vec<U8Vec2>", "a: [{ x: 1 }, [2, 3]]", json!([[1, 0], [2, 3]])),
        ("a: Duration", "a: 1h 30m", json!("5400s")),
        ("a: Duration", "", json!("0s")),
        ("a: Range<f32>", "a: { min: 0.5, max: 2 }", json!([0.5, 2])),
        ("a: RangeInclusive<Duration>", "a: [500ms, 2m]", json!(["0.500s", "120s"])),
        ("a: (u8, String)", "a: [1, one]", json!([1, "one"])),
        ("#[oracle(flags = Element)] a: u8", "a: [ice, fire]", json!(["Ice", "Fire"])),
        ("a: HashMap<Element, NonZeroU8>", "a: { ice: 1 }", json!({ "Ice": 1 })),
        ("a: Box<[Box<str>]>", "a: one", json!(["one"])),
        ("#[oracle(default = 2)] a: NonZero<u16>", "", json!(2)),
        ("#[oracle(ref = \"items\", weak)] a: String", "", json!("")),
        ("a: Option<crate::content::types::game::Bonus>", "a: { attack: 1 }", json!({ "attack": 1 })),
    ];
    for (field, written, expected) in cases {
        assert_eq!(
            export(&fixture(field, written))["prefabs"]["probe"]["components"]["Probe"]["a"],
            expected,
            "{field}"
        );
    }
}

#[test]
fn a_value_that_the_rust_type_cannot_hold_is_an_error() {
    let cases = [
        ("a: Range<u8>", "a: [6, 2]", "range"),
        ("a: Range<i8>", "a: { start: 1 }", "range"),
        ("#[oracle(max = 9)] a: RangeInclusive<u8>", "a: [1, 10]", "range"),
        ("a: Range<Duration>", "a: [1m, 59s]", "range"),
        ("a: NonZeroU32", "a: 0", "range"),
        ("a: Vec<NonZeroU32>", "a: [1, 0]", "range"),
        ("a: BTreeMap<u8, NonZeroU32>", "a: { 0: 0 }", "range"),
        ("a: NonZeroU32", "", "missing-field"),
        ("a: [NonZeroU32; 2]", "", "missing-field"),
        ("a: (NonZeroU32, u8)", "", "missing-field"),
        ("#[oracle(flags = Element)] a: Option<Option<u8>>", "", "schema"),
        ("a: Duration", "a: -1s", "range"),
        ("a: Duration", "a: 5", "type"),
        ("a: [f32; 2]", "a: { z: 1 }", "unknown-field"),
        ("#[oracle(flags = Element)] a: u8", "a: [fier]", "enum"),
        ("#[oracle(ref = \"items\")] a: BTreeMap<String, u8>", "a: { lgo: 1 }", "dangling-ref"),
    ];
    for (field, written, code) in cases {
        let found = problems(&fixture(field, written));
        assert!(matches!(&found[..], [only] if only.starts_with("error") && only.contains(code)), "{field}: {found:?}");
    }
}

#[test]
fn a_reference_that_cannot_be_zero_has_no_group() {
    let fixture = fixture("#[oracle(group = \"server\", ref = \"items\")] a: NonZeroU32", "a: 1");
    let compilation = crate::support::compile(&fixture);
    assert!(compilation.diagnostics().iter().any(|one| one.to_string().contains("has no zero")));
}

#[test]
fn a_range_may_not_fall_through_inheritance() {
    let child = "@@ content/prefabs/child.yaml\ninherits: probe\npatch: { Probe: { a: { end: 1 } } }";
    let found = problems(&format!("{}\n{child}", fixture("a: Range<u8>", "a: [2, 6]")));
    assert_eq!(found, ["error range content/prefabs/child.yaml:2"]);
}

#[test]
fn a_part_that_a_child_leaves_out_or_computes_starts_from_the_fields_default() {
    let cases = [
        ("RangeInclusive<u32>", "{ end: { $add: 10 } }", [2, 16]),
        ("Range<u32>", "{ start: { $mul: 2 } }", [4, 6]),
        ("(u8, u8)", "{ 0: 5 }", [5, 6]),
        ("(u8, u8)", "{ 1: { $add: 1 } }", [2, 7]),
        ("[u8; 2]", "{ x: 5 }", [5, 6]),
    ];
    for (ty, patch, expected) in cases {
        let parent = fixture(&format!("#[oracle(default = [2, 6])] a: {ty}"), "");
        let child = format!("@@ content/prefabs/child.yaml\ninherits: probe\npatch: {{ Probe: {{ a: {patch} }} }}");
        let prefabs = &export(&format!("{parent}\n{child}"))["prefabs"];
        assert_eq!(prefabs["child"]["components"]["Probe"]["a"], json!(expected), "{ty} {patch}");
    }
}

#[test]
fn a_hand_written_default_is_noted_only_where_a_field_becomes_zero() {
    let notes = |written| problems(&fixture("a: u8, #[oracle(default = 1)] b: u8 } impl Default for Probe {", written));
    assert_eq!(notes("b: 2"), ["info default-ignored content/prefabs/probe.yaml:1"]);
    assert_eq!(notes("a: 0"), [""; 0]);
}

#[test]
fn a_build_can_choose_its_group() {
    let files = crate::support::files(&fixture("#[oracle(group = \"server\")] a: String", "a: sesame"));
    let holds_it = |group| {
        let compilation = oracle_build::Project::in_memory(files.clone()).group(group).compile();
        let generated = compilation.model().unwrap().generate();
        generated.files().any(|(_, bytes)| bytes.windows(6).any(|window| window == b"sesame"))
    };
    assert_eq!((holds_it("server"), holds_it("client")), (true, false));
}
