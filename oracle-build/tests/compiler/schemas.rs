//! What is wrong with protos and derived Rust types, and how names in Rust are followed.

use crate::support::{compile, export, problems};
use oracle_build::Report;
use serde_json::json;

#[track_caller]
fn assert_schema_error(fixture: &str, line: &str, says: &str) {
    let compilation = compile(fixture);
    let [only] = compilation.diagnostics() else { panic!("{:#?}", compilation.diagnostics()) };
    let shown = only.to_string();
    assert!(only.code() == "schema" && shown.contains(line) && shown.contains(says), "{shown}");
}

#[test]
fn a_rust_type_that_cannot_be_read_is_one_error_at_its_place() {
    let cases = [
        ("#[derive(PrefabComponent)] pub struct A<T>(T);", "generics"),
        ("#[derive(PrefabComponent)] pub struct A { #[cfg(unix)] pub b: u8 }", "cfg"),
        ("#[derive(PrefabValue)] pub struct A { pub more: Vec<A> }", "contains itself"),
        ("#[derive(PrefabComponent)] pub struct A { pub b: glam::Vec3 }", "`glam::Vec3`"),
        ("#[derive(PrefabComponent)] pub struct A { pub b: itemz::Id }", "`itemz::Id`"),
        ("#[derive(PrefabComponent)] pub struct A { pub b: [u8; size()] }", "length"),
        ("#[derive(PrefabComponent)] #[oracle(requires(Helth))] pub struct A;", "did you mean `Health`?"),
        ("#[derive(PrefabComponent)] pub struct A { #[oracle(default = 0, min = 1)] pub b: u8 }", "default"),
        ("#[derive(PrefabComponent)] pub struct A { pub b: glam::IVec2 }", "#[oracle(from = [i32; 2])]"),
        ("#[derive(PrefabComponent)] pub struct A { pub b: Option<hecs::Entity> }", "#[oracle(skip)]"),
        ("pub struct B; #[derive(PrefabComponent)] pub struct A { pub b: B }", "derive(PrefabValue)"),
        ("#[derive(PrefabValue)] pub struct A { pub more: Option<Box<A>> }", "contains itself"),
        ("type B = (B, B); #[derive(PrefabComponent)] pub struct A { pub b: B }", "parts"),
        ("#[derive(PrefabComponent)] pub struct A(pub std::collections::BTreeMap<f32, u8>);", "key"),
        ("#[derive(PrefabComponent)] pub struct A(pub std::ops::Range<String>);", "numbers or durations"),
        ("#[derive(PrefabComponent)] pub struct A(#[oracle(flags = u8)] pub u8);", "takes an enum"),
        (
            "#[derive(PrefabValue)] pub enum E { A, B, C, D, E, F, G, H, I } #[derive(PrefabValue)] pub struct A(#[oracle(flags = E)] u8);",
            "9 values",
        ),
        ("#[derive(PrefabComponent)] pub struct A(#[oracle(ref = \"itms\")] pub String);", "`items`"),
        ("#[derive(PrefabComponent)] pub struct A(#[oracle(group = \"server\")] pub std::num::NonZeroU8);", "no zero"),
        ("pub struct A { b: }", "expected"),
    ];
    for (line, says) in cases {
        assert_schema_error(&format!("@@ +src/components.rs\n{line}"), line, says);
    }
}

#[test]
fn a_wrong_proto_is_one_error_at_its_place() {
    let cases = [
        ("message A { strnig b = 1; }", "strnig"),
        ("message A { string b = 1 }", "';'"),
        ("import 'absent.proto';", "proto_include"),
    ];
    for (line, says) in cases {
        assert_schema_error(&format!("@@ proto/more.proto\nsyntax = 'proto3';\n{line}"), line, says);
    }
}

#[test]
fn a_broken_schema_does_not_blame_the_pages_that_use_it() {
    let page = "@@ content/prefabs/slime.yaml\ncomponents: { Health: { max: 3 } }\ntags: [hostile]";
    assert_eq!(problems(&format!("{page}\n@@ src/components.rs\npub struct")), ["error schema src/components.rs:1"]);
    assert_eq!(problems("@@ proto/game.proto\nmessage {"), ["error schema proto/game.proto:1"]);
}

#[test]
fn rules_can_stand_in_the_proto() {
    let compilation = compile(
        r#"@@ +oracle.toml
[tables.quests]
message = "Quest"
@@ proto/quest.proto
syntax = "proto3";
import "oracle/options.proto";
message Quest {
  string reward = 1 [(oracle.field) = { ref: "items" }];
  uint32 level = 2 [(oracle.field) = { min: 1, max: 60 }];
}
@@ content/quests/first.mdx
---
reward: lgo
level: 61
levle: 1
---"#,
    );
    insta::assert_snapshot!(Report::new(compilation.diagnostics()));
}

#[test]
fn uses_and_aliases_are_followed_across_files() {
    let export = export(
        r#"@@ oracle.toml
rust = ["src/components.rs", { file = "elsewhere/units.rs", module = "crate::units" }]
tables.items.message = "game.Item"
@@ elsewhere/units.rs
pub type Metres = f32;
pub mod inner { #[derive(oracle_runtime::PrefabValue)] pub struct Span { pub length: super::Metres } }
@@ src/components.rs
use crate::content::tags::Id as Tag;
use crate::units::{inner::*, Metres as Length};
#[derive(oracle_runtime::PrefabComponent)]
pub struct Reach { pub span: Span, pub least: std::option::Option<Length>, pub needs: Vec<Tag> }
#[derive(PrefabTag)] pub struct HTTPReady;
@@ content/prefabs/spear.yaml
components: { Reach: { span: { length: 2.5 }, needs: http-ready } }"#,
    );
    assert_eq!(
        export["prefabs"]["spear"]["components"]["Reach"],
        json!({ "span": { "length": 2.5 }, "least": null, "needs": ["http-ready"] })
    );
}
