//! What a CMS or a form saves: empty text for a field that was left empty, and times with no seconds.

use super::{assert_says, item, items, marks, page};
use crate::support::export;
use serde_json::json;

const EVENTS: &str = r#"@@ +oracle.toml
[tables.events]
message = "more.Event"
@@ proto/more.proto
syntax = "proto3";
package more;
import "google/protobuf/timestamp.proto";
import "google/protobuf/duration.proto";
message Event { google.protobuf.Timestamp starts = 1; google.protobuf.Duration lasts = 2; repeated int32 days = 3; }
@@ content/events/a.yaml
"#;

#[test]
fn a_blank_is_not_written() {
    let blanks = "price: ''\nweight: ' '\nrarity: ''\nstackable: ''\nlevels: { a: '' }\ndraft: ''\nabstract: ''";
    assert_eq!(item(&format!("{blanks}\nheal: ''\nspell: fire")), json!({ "spell": "fire" }));
    for days in ["''", "['']"] {
        assert_eq!(export(&format!("{EVENTS}starts: ''\nlasts: ''\ndays: {days}"))["tables"]["events"]["a"], json!({}));
    }
    let renamed =
        format!("@@ +oracle.toml\nrename = {{ cost = \"price\" }}\n{}", page("price: ''\ncost: 4\ninherits: ''"));
    assert_eq!(items(&renamed)["a"], json!({ "price": 4 }));
    let heir = "@@ content/items/all.yaml\n[{ id: b, price: 3, name: B }, { id: a, inherits: b, price: '', name: '' }]";
    assert_eq!(items(heir)["a"], json!({ "price": 3 }));
}

#[test]
fn a_blank_in_a_component_gives_the_default() {
    let all = export(
        "@@ +src/components.rs
#[derive(oracle_runtime::PrefabValue)]
pub enum Shape { Dot, Ring(u8) }
#[derive(PrefabComponent)]
pub struct Speed(#[oracle(default = 2)] pub u8);
#[derive(PrefabComponent)]
pub struct Mark { pub a: Shape, pub b: Shape, pub speed: Option<Speed> }
@@ content/prefabs/a.yaml
components: { Health: { max: '' }, Speed: '', Mark: { a: '', b: { Ring: '' }, speed: '' } }",
    );
    let mark = json!({ "a": "Dot", "b": { "Ring": 0 }, "speed": null });
    assert_eq!(
        all["prefabs"]["a"]["components"],
        json!({ "Health": { "current": 1, "max": 1 }, "Speed": 2, "Mark": mark })
    );
}

#[test]
fn a_blank_is_no_value_where_one_is_needed() {
    let rule = |rule: &str| format!("@@ +oracle.toml\n[fields.\"game.Item.price\"]\n{rule}\n");
    let required =
        format!("{}{}@@ content/items/log.mdx\n---\nprice: 1\n---", rule("required = true"), page("price: ''"));
    assert_says(&required, "missing-field @ price: ''", "has no `price`");
    assert_says(&rule("default = ''"), "config @ ''", "expected a whole number");
    assert_eq!(marks(&page("bonus: ''")), ["type @ ''"]);
}

#[test]
fn a_time_may_lack_its_seconds_and_leading_zeros() {
    for (written, read) in [
        ("2031-03-04T17:05", "17:05:00"),
        ("2031-03-04 7:05", "07:05:00"),
        ("2031-03-04T17:05Z", "17:05:00"),
        ("2031-03-04T17:05+01:00", "16:05:00"),
        ("2031-03-04 17:05:09.5 -5", "22:05:09.500"),
        ("2031-03-04T17:05-5:30", "22:35:00"),
        ("2031-03-04T17:05:00+0130", "15:35:00"),
    ] {
        let event = export(&format!("{EVENTS}starts: {written}"))["tables"]["events"]["a"].take();
        assert_eq!(event["starts"], format!("2031-03-04T{read}Z"), "{written}");
    }
    for wrong in ["2031-03-04T17", "2031-03-04T17:5", "2031-03-04 5:05 pm", "2031-03-04T25:00", "2031-03-04T17:05.5"] {
        assert_eq!(marks(&format!("{EVENTS}starts: {wrong}")), [format!("type @ {wrong}")]);
    }
}
