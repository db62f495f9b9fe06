//! Arms with no value, and the variant that an absent Rust enum takes.

use super::{assert_says, marks};
use crate::support::export;
use serde_json::json;

const POTIONS: &str = r#"@@ +oracle.toml
[tables.potions]
message = "more.Potion"
@@ proto/more.proto
syntax = "proto3";
package more;
import "google/protobuf/empty.proto";
message Cleanse {}
message Buff { uint32 turns = 1; }
message Effect { oneof kind { uint32 heal = 1; Cleanse cleanse = 2; Buff buff = 3; google.protobuf.Empty die = 4; } uint32 delay = 5; }
message Step { Effect effect = 1; }
message Potion { repeated Effect on_use = 1; Effect first = 2; repeated Step steps = 3; }
@@ content/potions/base.yaml
first: { cleanse: {} }
@@ content/potions/a.yaml
"#;

#[test]
fn in_a_list_an_arm_with_no_fields_is_set_by_its_name() {
    let written = "on_use: [cleanse, { Die: ~, delay: 1 }, { cleanse: ~, heal: 2 }]\nsteps: [{ effect: cleanse }]";
    let expected = json!({
        "onUse": [{ "cleanse": {} }, { "die": {}, "delay": 1 }, { "heal": 2 }],
        "steps": [{ "effect": { "cleanse": {} } }],
    });
    assert_eq!(export(&format!("{POTIONS}{written}"))["tables"]["potions"]["a"], expected);
}

#[test]
fn another_null_arm_in_a_list_is_noted() {
    assert_says(&format!("{POTIONS}on_use:\n  - buff:"), "info null-arm @ buff:", "write `{}`");
    assert_says(
        &format!("{POTIONS}on_use: [{{ heal: ~, cleanse: ~ }}]"),
        "info null-arm @ heal: ~",
        "`kind` is not set",
    );
    assert_eq!(marks(&format!("{POTIONS}on_use: [buff]")), ["type @ buff"]);
}

#[test]
fn outside_a_list_null_clears_the_arm() {
    let fixture = format!("{POTIONS}inherits: base\nfirst: {{ cleanse: ~ }}");
    assert_eq!(marks(&fixture), [""; 0]);
    assert_eq!(export(&fixture)["tables"]["potions"]["a"], json!({ "first": {} }));
}

#[test]
fn an_absent_rust_enum_is_its_default_variant() {
    let all = export(
        "@@ +src/components.rs
#[derive(oracle_runtime::PrefabValue, Default)]
pub enum Stance { Passive, #[default] Aggressive }
#[derive(oracle_runtime::PrefabValue, Default)]
pub enum Shape { Ring(u8), #[default] Dot }
#[derive(oracle_runtime::PrefabValue)]
pub struct Inner(pub Stance);
#[derive(PrefabComponent)]
pub struct Attack {
    pub stance: Stance, pub shape: Shape, pub pair: [Stance; 2], pub inner: Inner, pub maybe: Option<Stance>,
    #[oracle(default = \"Passive\")] pub own: Stance, pub written: Stance,
}
@@ content/prefabs/a.yaml
components: { Attack: { written: passive } }",
    );
    let expected = json!({
        "stance": "Aggressive", "shape": "Dot", "pair": ["Aggressive", "Aggressive"], "inner": "Aggressive",
        "maybe": null, "own": "Passive", "written": "Passive",
    });
    assert_eq!(all["prefabs"]["a"]["components"]["Attack"], expected);
}
