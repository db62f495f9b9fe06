//! The corners of protobuf's language, and defaults that cannot be completed.

use super::{assert_says, marks};
use crate::support::export;
use serde_json::json;

fn project(syntax: &str, messages: &str, rules: &str) -> String {
    format!(
        "@@ +oracle.toml\n[tables.things]\nmessage = \"Thing\"\n{rules}\n@@ content/things/a.yaml\n{{}}\n\
         @@ proto/more.proto\nsyntax = \"{syntax}\";\nimport \"oracle/options.proto\";\n{messages}\n"
    )
}

#[test]
fn a_proto2_default_means_what_it_does_to_protoc() {
    let messages = r#"message Thing {
        optional bytes word = 1 [default = "SAVE"];
        optional bytes escaped = 2 [default = "\0\xff\n\"\\é"];
        optional string text = 3 [default = "a\tb\\n"];
        optional float least = 4 [default = -inf];
        oneof kind { int32 size = 5 [default = 3]; }
    }"#;
    let expected = json!({ "word": "U0FWRQ==", "escaped": "AP8KIlzDqQ==", "text": "a\tb\\n", "least": "-Infinity" });
    assert_eq!(export(&project("proto2", messages, ""))["tables"]["things"]["a"], expected);
}

#[test]
fn what_only_protoc_takes_is_refused_with_a_way_round() {
    assert_says("@@ proto/new.proto\nedition = \"2023\";", "schema @ edition = \"2023\";", "proto3");

    let option = |option: &str| project("proto3", &format!("message Thing {{ float x = 1 [{option}]; }}"), "");
    assert_says(&option("(oracle.field).min = -inf"), "schema @ -inf", "in braces");
    assert_says(&option("(oracle.field).max = inf"), "schema @ (oracle.field).max = inf", "in braces");
    for way in ["(oracle.field) = { min: -inf }", "(oracle.field).min = -1e999"] {
        assert_eq!(marks(&option(way)), [""; 0]);
    }

    let twins = |option: &str| {
        project(
            "proto2",
            &format!("message Thing {{ optional int32 foo_bar = 1; optional int32 fooBar = 2{option}; }}"),
            "",
        )
    };
    assert_says(&twins(""), "schema @ fooBar = 2;", "json_name");
    let written = format!("{}@@ content/things/a.yaml\nfoo_bar: 1\nfooBar: 2", twins(" [json_name = \"other\"]"));
    assert_eq!(export(&written)["tables"]["things"]["a"], json!({ "fooBar": 1, "other": 2 }));
}

#[test]
fn a_default_cannot_hold_itself() {
    let messages = "message Thing { Thing next = 1; repeated Thing parts = 2; map<string, Thing> named = 3; Box box = 4; }\n\
                    message Box { Thing thing = 1; }";
    let rule = |field: &str, value: &str| format!("[fields.\"{field}\"]\ndefault = {value}\n");
    for (field, rules) in [
        ("Thing.next", rule("Thing.next", "{}")),
        ("Thing.next", rule("Thing.next", "{ next = {} }")),
        ("Thing.parts", rule("Thing.parts", "[{}]")),
        ("Thing.named", rule("Thing.named", "{ a = {} }")),
        ("Thing.box", rule("Thing.box", "{}") + &rule("Box.thing", "{}")),
    ] {
        let compilation = crate::support::compile(&project("proto3", messages, &rules));
        let [only] = compilation.diagnostics() else { panic!("{:#?}", compilation.diagnostics()) };
        assert!(only.code() == "config" && only.message().contains(field), "{only:?}");
    }
    let finite = project("proto3", messages, &rule("Thing.parts", "[{ parts = [] }]"));
    assert_eq!(export(&finite)["tables"]["things"]["a"], json!({ "parts": [{}] }));
}
