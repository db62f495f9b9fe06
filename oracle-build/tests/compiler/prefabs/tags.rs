//! Tags from records and from derives.

use super::{findings, fires};
use crate::support::export;
use serde_json::json;

#[test]
fn a_record_and_a_derive_make_the_same_tag() {
    let tags = &export(
        r##"@@ content/tags/all.yaml
- { tagName: written, displayName: Hot, description: Burns., category: physics, editorColor: "#F80", isSystemTag: true,
    requiredComponents: [collider], incompatibleTags: [friendly] }
@@ +src/components.rs
/// Burns.
#[derive(PrefabTag)]
#[oracle(display_name = "Hot", category = "physics", color = "#FF8800", system, requires(Collider), incompatible(friendly))]
pub struct FromRust;"##,
    )["tags"];
    let expected = json!({
        "displayName": "Hot", "description": "Burns.", "category": "Physics", "editorColor": "#FF8800",
        "isSystemTag": true, "requiredComponents": ["Collider"], "incompatibleTags": ["friendly"],
    });
    assert_eq!([&tags["written"], &tags["from-rust"]], [&expected; 2]);
    assert_eq!(tags["friendly"]["incompatibleTags"], json!(["from-rust", "hostile", "written"]));
    assert_eq!(tags["quest-related"]["category"], "Custom");
}

#[test]
fn wrong_declarations_are_placed() {
    let found = findings(
        "@@ content/tags/t.yaml
- { id: hostile }
- { id: a, incompatibleTags: [nothing] }
- { id: b, requiredComponents: [Helth] }
- { id: c, editorColor: red }
- { id: d, category: fun }",
    );
    let codes = ["duplicate-id", "unknown-tag", "unknown-component", "type", "unknown-enum"];
    assert_eq!(
        found,
        codes.iter().zip(1..).map(|(code, line)| format!("error {code} t.yaml:{line}")).collect::<Vec<_>>()
    );
}

#[test]
fn a_colour_that_yaml_takes_for_a_comment_is_not_lost() {
    let fixture = "@@ content/tags/t.yaml\neditorColor: #4CAF50";
    fires(fixture, "error type t.yaml:1", "quotes", &[("#4CAF50", "'#4CAF50'")]);
}

#[test]
fn tags_that_meet_through_two_parents_clash_in_the_child() {
    let found = findings(
        "@@ content/prefabs/p.yaml
- { id: pet, tags: [friendly] }
- { id: foe, tags: [hostile], components: { Health: {} } }
- { id: both, inherits: [pet, foe] }
- { id: heir, inherits: both }",
    );
    assert_eq!(found, ["error incompatible-tags p.yaml:3"]);
}
