//! From a map's objects to placements. The Tiled reader has tests of its own.

mod types;

use super::{export_despite_warnings, findings, fires};
use crate::support::{compile, export};
use serde_json::{Value, json};

const WORLD: &str = "@@ content/registry.yaml
mapProperties:
  health: { Health.current: 1, Health.max: 1 }
  range: { Patrol.leftBound: -0.5, Patrol.rightBound: 0.5 }
  tenths: { Health.max: 0.1 }
  skin: { Sprite.texture: 1 }
@@ content/spawn_tables/coins.yaml
entries: [{ blueprintId: slime }]
@@ content/prefabs/p.yaml
- { id: slime, components: { Health: { current: 3, max: 3 }, Collider: {} } }
- { id: crate }
- { id: monster, abstract: true }
";

/// One object in both formats. In each, its class is on line 2 and its properties on line 3.
fn maps(class: &str, properties: &[(&str, &str)]) -> [String; 2] {
    let xml = properties.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    let json = properties.iter().map(|(name, value)| json!({ "name": name, "value": value }));
    let (xml, json): (String, Value) = (xml.collect(), json.collect());
    [
        format!(
            r#"{WORLD}@@ content/maps/m.tmx
<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup>
<object id="7" name="Al" type="{class}" x="0.1" y="-2" width="3" height="4" rotation="45">
<properties>{xml}</properties></object></objectgroup></map>"#
        ),
        format!(
            r#"{WORLD}@@ content/maps/m.tmj
{{ "orientation": "orthogonal", "layers": [{{ "type": "objectgroup", "objects": [{{
"id": 7, "name": "Al", "class": "{class}", "x": 0.1, "y": -2, "width": 3, "height": 4, "rotation": 45,
"properties": {json} }}] }}] }}"#
        ),
    ]
}

/// The findings, with `m` for the file, and the placement, which must be the same in both formats.
#[track_caller]
fn place(class: &str, properties: &[(&str, &str)]) -> (Vec<String>, Value) {
    let [xml, json] = maps(class, properties).map(|fixture| {
        let found: Vec<_> = findings(&fixture).iter().map(|one| one.replace(".tmx", "").replace(".tmj", "")).collect();
        let is_sound = !found.iter().any(|one| one.starts_with("error"));
        let placement = is_sound.then(|| export_despite_warnings(&fixture)["maps"]["m"]["placements"][0].clone());
        (found, placement.unwrap_or_default())
    });
    assert_eq!(xml, json);
    xml
}

#[track_caller]
fn components(properties: &[(&str, &str)]) -> Value {
    let (found, mut placement) = place("slime", properties);
    assert_eq!(found, [""; 0]);
    placement["components"].take()
}

#[test]
fn a_class_that_names_a_prefab_is_a_placement() {
    let expected = json!({
        "prefab": "slime", "name": "Al", "objectId": 7, "x": 0.1, "y": -2, "width": 3, "height": 4, "rotation": 45,
        "components": {},
    });
    assert_eq!(place("slime", &[("mood", "grim"), ("note.author", "me")]), (vec![], expected));
    assert_eq!(place("camera", &[("health", "1")]), (vec![], Value::Null));
}

#[test]
fn a_blueprint_stands_before_the_class_and_must_exist() {
    assert_eq!(place("slime", &[("blueprint", "crate")]).1["prefab"], "crate");
    assert_eq!(place("slime", &[("blueprint", "")]).1["prefab"], "slime");
    assert_eq!(place("slime", &[("blueprint", "dragon")]).0, ["error dangling-ref m:3"]);
    assert_eq!(place("monster", &[]).0, ["error dangling-ref m:2"]);
}

#[test]
fn near_misses_warn_and_do_nothing() {
    let [fixture, _] = maps("slme", &[]);
    fires(&fixture, "warning near-miss m.tmx:2", "did you mean `slime`?", &[("slme", "slime"), ("slme", "sle")]);
    assert_eq!(place("Slime", &[]), (vec!["warning near-miss m:2".to_owned()], Value::Null));
    assert_eq!(place("", &[("blueprnt", "slime")]), (vec!["warning near-miss m:3".to_owned()], Value::Null));
    for name in ["helth", "Helth.max", "Health.mx", "Patrol", "EnemyTag"] {
        let (found, placement) = place("slime", &[(name, "5")]);
        assert_eq!((found, &placement["components"]), (vec!["warning near-miss m:3".to_owned()], &json!({})), "{name}");
    }
}

#[test]
fn a_placement_lists_whole_the_components_that_it_changes() {
    assert_eq!(components(&[("Health.max", "8")]), json!({ "Health": { "current": 3, "max": 8 } }));
    assert_eq!(components(&[("sprite.frame_width", "4")]), json!({ "Sprite": { "texture": "", "frameWidth": 4 } }));
    assert_eq!(components(&[("EnemyTag", "true")]), json!({ "EnemyTag": {} }));
    let expected = json!({ "Loot": { "tableId": "coins" }, "Health": { "current": 1, "max": 1 } });
    assert_eq!(place("crate", &[("Loot.tableId", "coins")]).1["components"], expected);
}

#[test]
fn short_names_scale_and_give_way_to_paths() {
    assert_eq!(components(&[("range", "5")]), json!({ "Patrol": { "leftBound": -2.5, "rightBound": 2.5 } }));
    assert_eq!(components(&[("tenths", "30")])["Health"]["max"], 3);
    assert_eq!(components(&[("skin", "007")])["Sprite"]["texture"], "007");
    assert_eq!(
        components(&[("Health.max", "20"), ("health", "10")]),
        json!({ "Health": { "current": 10, "max": 20 } })
    );
}

#[test]
fn properties_are_checked_as_fields_are() {
    for (property, code) in [
        (("Health.max", "0"), "range"),
        (("health", "lots"), "type"),
        (("tenths", "15"), "type"),
        (("Health.armour", "1"), "unknown-field"),
        (("Loot.tableId", "gems"), "dangling-ref"),
    ] {
        assert_eq!(place("slime", &[property]).0, [format!("error {code} m:3")], "{property:?}");
    }
    assert_eq!(findings(&WORLD.replace("Sprite.texture", "Sprite.textur")), ["error unknown-field registry.yaml:5"]);
}

#[test]
fn a_number_that_no_placement_can_hold_is_refused() {
    let [fixture, _] = maps("slime", &[]);
    assert_eq!(findings(&fixture.replace("x=\"0.1\"", "x=\"1e39\"")), ["error syntax m.tmx:2"]);
}

#[test]
fn templates_and_tilesets_are_inputs_and_hold_their_own_errors() {
    let fixture = format!(
        r#"{WORLD}@@ content/maps/m.tmx
<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup>
<object id="1" template="../../art/big.tx" x="10" y="20"/><object id="2" template="../../art/big.tx"/></objectgroup></map>
@@ art/big.tx
<template><tileset firstgid="1" source="../content/maps/set.json"/>
<object gid="1"><properties><property name="health" type="int" value="9"/></properties></object></template>
@@ content/maps/set.json
{{ "type": "tileset", "tilewidth": 8, "tileheight": 6, "tiles": [{{ "id": 0, "type": "slime" }}] }}"#
    );
    let placement = &export(&fixture)["maps"]["m"]["placements"][0];
    assert_eq!([&placement["x"], &placement["y"], &placement["components"]["Health"]["max"]], [10, 14, 9]);
    let compilation = compile(&fixture);
    let inputs: Vec<_> = compilation.inputs().collect();
    assert!(inputs.contains(&"art/big.tx") && inputs.contains(&"content/maps/set.json"), "{inputs:?}");

    assert_eq!(findings(&fixture.replace("\"9\"", "\"0\"")), ["error range big.tx:2"]);
    let lost = fixture.replace("@@ art/big.tx", "@@ art/large.tx");
    assert_eq!(findings(&lost), ["error unreadable m.tmx:2"]);
    assert!(compile(&lost).inputs().any(|input| input == "art/big.tx"));
}

#[test]
fn a_map_that_is_named_json_is_not_lost_among_tilesets() {
    let fixture = "@@ content/maps/level.json\n{ \"type\": \"map\", \"layers\": [] }";
    fires(fixture, "warning unclaimed-file level.json:1", ".tmj", &[("\"map\", \"layers\"", "\"tileset\", \"tiles\"")]);
}

#[test]
fn a_map_is_named_by_its_path_only_if_its_own_table_says_so() {
    let fixture = |table: &str, paths: &[&str]| {
        let mut fixture = format!("{WORLD}@@ +oracle.toml\n[tables.{table}]\nid_from = \"path\"\n");
        for path in paths {
            fixture += &format!("@@ content/maps/{path}\n<map orientation='orthogonal'>");
            fixture += "<objectgroup><object type='slime'/></objectgroup></map>\n";
        }
        fixture
    };
    let maps = &export(&fixture("maps", &["caves/1.tmx", "towns/1.tmx", "keep/index.tmx"]))["maps"];
    for id in ["caves/1", "towns/1", "keep"] {
        assert_eq!(maps[id]["placements"][0]["prefab"], "slime", "{id}");
    }
    let maps = &export(&fixture("tags", &["caves/deep.tmx"]))["maps"];
    assert_eq!(maps["deep"]["placements"][0]["prefab"], "slime");
}
