//! Properties with Tiled's own types: classes, lists, enums, flags and files.

use crate::prefabs::{export_despite_warnings, findings};
use crate::support::compile;
use serde_json::{Value, json};

const WORLD: &str = r#"@@ oracle.toml
assets = "assets"
[tables.items]
message = "game.Item"
@@ +src/components.rs
use crate::content::types::game::Rarity;
#[derive(oracle_runtime::PrefabValue)]
pub enum Element { Ice, Wind, Fire }
#[derive(oracle_runtime::PrefabValue)]
pub struct Slot { #[oracle(default = 7)] pub size: u32, pub rarity: Rarity }
#[derive(PrefabComponent)]
pub struct Chest {
    pub rarity: Rarity,
    pub element: Element,
    pub immune: Vec<Element>,
    pub words: Vec<&'static str>,
    pub label: &'static str,
    pub mask: u32,
    pub lid: Option<Slot>,
    pub slots: Vec<Slot>,
    #[oracle(asset)] pub icon: &'static str,
}
#[derive(PrefabComponent)]
pub struct Grade(pub Rarity);
@@ content/registry.yaml
mapProperties:
  health: { Health.max: 1 }
  tier: { Chest.rarity: 1 }
  says: { Chest.words: 1 }
@@ content/prefabs/chest.yaml
components: { Health: { max: 3 }, Chest: { immune: [wind], words: [old] } }
@@ assets/art/key.png
"#;

const PROJECT: &str = r#"@@ game.tiled-project
{"propertyTypes": [
 {"name": "Rarity", "type": "enum", "values": ["Very Rare", "Common", "Rare"]},
 {"name": "Elements", "type": "enum", "values": ["Fire", "Ice", "Wind"], "valuesAsFlags": true},
 {"name": "Phrase", "type": "enum", "values": ["Well, well", "chest"]},
 {"name": "Slot", "type": "class", "members": [
  {"name": "rarity", "type": "int", "propertyType": "Rarity"}]},
 {"name": "Chest", "type": "class", "members": [
  {"name": "rarity", "type": "int", "propertyType": "Rarity"},
  {"name": "immune", "type": "int", "propertyType": "Elements"},
  {"name": "words", "type": "string", "propertyType": "Elements"},
  {"name": "lid", "type": "class", "propertyType": "Slot"},
  {"name": "icon", "type": "file"}]}]}
"#;

/// A property, as Tiled saves it in each format.
#[derive(Clone)]
struct Saved {
    xml: String,
    json: Value,
}

/// `ty` is the property's `type`, and then its `propertytype` if it has one.
fn saved(name: &str, ty: &str, value: Value, xml_rest: &str) -> Saved {
    let mut json = json!({ "name": name, "type": ty, "value": value });
    let mut types = format!("type='{ty}'");
    if let Some((ty, custom)) = ty.split_once(' ') {
        (json["type"], json["propertytype"]) = (ty.into(), custom.into());
        types = format!("type='{ty}' propertytype='{custom}'");
    }
    Saved { xml: format!("<property name='{name}' {types}{xml_rest}</property>"), json }
}

fn scalar(name: &str, ty: &str, value: impl Into<Value>) -> Saved {
    let value = value.into();
    let text = value.as_str().map_or(value.to_string(), str::to_owned);
    saved(name, ty, value, &format!(" value='{text}'>"))
}

/// JSON has only the names and the values of the members.
fn class(name: &str, custom: &str, members: &[Saved]) -> Saved {
    let (mut xml, mut value) = (String::new(), json!({}));
    for member in members {
        xml += &member.xml;
        value[member.json["name"].as_str().unwrap()] = member.json["value"].clone();
    }
    if !members.is_empty() {
        xml = format!("<properties>{xml}</properties>");
    }
    saved(name, &format!("class {custom}"), value, &format!(">{xml}"))
}

fn list(name: &str, items: &[Saved]) -> Saved {
    let mut xml = String::from(">");
    for item in items {
        let content = item.xml.strip_prefix("<property name=''").unwrap();
        xml += &format!("<item{}</item>", content.strip_suffix("</property>").unwrap());
    }
    let value = items.iter().map(|item| item.json.clone()).collect();
    saved(name, "list", value, &xml)
}

/// Makes a project for each format, with the files `others` and a map of one chest.
fn fixtures(others: &str, property: &Saved) -> [String; 2] {
    let Saved { xml, json } = property;
    let xml = format!(
        "m.tmx\n<map orientation='orthogonal'><objectgroup><object type='chest'>\n\
         <properties>{xml}</properties></object></objectgroup></map>"
    );
    let json = format!(
        r#"m.tmj
{{"orientation": "orthogonal", "layers": [{{"type": "objectgroup", "objects": [{{"type": "chest",
"properties": [{json}]}}]}}]}}"#
    );
    [xml, json].map(|map| format!("{WORLD}{others}@@ content/maps/caves/{map}"))
}

/// Checks in both formats that the only findings are `expected`, each on the property's line.
#[track_caller]
fn reports(others: &str, property: &Saved, expected: &[&str]) {
    for (fixture, file) in fixtures(others, property).iter().zip(["m.tmx", "m.tmj"]) {
        let expected: Vec<_> = expected.iter().map(|one| format!("{one} {file}:2")).collect();
        assert_eq!(findings(fixture), expected);
    }
}

/// Returns the placement's components, which must be the same in both formats.
#[track_caller]
fn components(others: &str, property: &Saved) -> Value {
    let [xml, json] = fixtures(others, property)
        .map(|fixture| export_despite_warnings(&fixture)["maps"]["m"]["placements"][0]["components"].take());
    assert_eq!(xml, json);
    xml
}

/// Checks that the property gives no finding, and sets the value at `pointer` to `expected`.
#[track_caller]
fn sets(others: &str, property: &Saved, pointer: &str, expected: impl Into<Value>) {
    reports(others, property, &[]);
    assert_eq!(components(others, property).pointer(pointer), Some(&expected.into()));
}

#[test]
fn a_class_with_no_members_adds_its_component() {
    sets("", &class("Collider", "Collider", &[]), "", json!({ "Collider": { "width": 16 } }));
    sets("", &class("EnemyTag", "EnemyTag", &[]), "", json!({ "EnemyTag": {} }));
    sets("", &class("Grade", "Grade", &[]), "/Grade", "RARITY_COMMON");
    // The short name `health` does not capture it, and the prefab's values stay.
    sets("", &class("Health", "Health", &[]), "/Health/max", 3);
    sets("", &class("Chest.lid", "Slot", &[]), "/Chest/lid/size", 7);
    sets("", &class("Camera", "Camera", &[]), "", json!({}));
    reports("", &class("Colider", "Collider", &[]), &["warning near-miss"]);
}

#[test]
fn an_item_with_no_members_keeps_its_position() {
    let items = [class("", "Slot", &[]), class("", "Slot", &[scalar("size", "int", 2)])];
    let slots = &components("", &list("Chest.slots", &items))["Chest"]["slots"];
    assert_eq!([&slots[0]["size"], &slots[1]["size"]], [7, 2]);
}

#[test]
fn an_empty_list_clears_the_list() {
    let member = class("Chest", "Chest", &[list("words", &[])]);
    for property in [list("Chest.words", &[]), member, list("says", &[])] {
        sets("", &property, "/Chest/words", json!([]));
    }
    sets("", &list("health", &[]), "", json!({}));
}

#[test]
fn a_short_name_takes_a_list() {
    let items = [scalar("", "string", "a"), scalar("", "string", "b")];
    sets("", &list("says", &items), "/Chest/words", json!(["a", "b"]));
}

#[test]
fn an_enums_number_is_its_index_in_the_tiled_project() {
    let rarity = |name| scalar(name, "int Rarity", 0);
    let lid = class("lid", "Slot", &[rarity("rarity")]);
    let slots = list("Chest.slots", &[class("", "Slot", &[rarity("rarity")])]);
    for (property, pointer) in [
        (rarity("Chest.rarity"), "/Chest/rarity"),
        (rarity("tier"), "/Chest/rarity"),
        (rarity("Grade"), "/Grade"),
        (class("Chest", "Chest", &[rarity("rarity")]), "/Chest/rarity"),
        (class("Chest", "Chest", &[lid]), "/Chest/lid/rarity"),
        (slots, "/Chest/slots/0/rarity"),
    ] {
        sets(PROJECT, &property, pointer, "RARITY_VERY_RARE");
    }
    sets(PROJECT, &rarity("Chest.label"), "/Chest/label", "Very Rare");
    sets(PROJECT, &scalar("blueprint", "int Phrase", 1), "", json!({}));
    sets(PROJECT, &scalar("Chest.rarity", "int", 1), "/Chest/rarity", "RARITY_RARE");
    reports(PROJECT, &scalar("Chest.rarity", "int Rarity", 3), &["error unknown-enum"]);
}

#[test]
fn without_the_type_a_number_is_the_protos_and_gets_an_info() {
    let member = class("Chest", "Chest", &[scalar("rarity", "int Rarity", 1)]);
    for property in [scalar("Chest.rarity", "int Rarity", 1), member] {
        for others in ["", "@@ game.tiled-project\n{}\n"] {
            reports(others, &property, &["info tiled-type"]);
            assert_eq!(components(others, &property)["Chest"]["rarity"], "RARITY_RARE");
        }
    }
}

#[test]
fn the_nearest_project_counts() {
    let project_at = |path: &str| PROJECT.replace("game", path).replace("Very Rare", "Rare");
    let property = scalar("Chest.rarity", "int Rarity", 0);
    for (path, expected) in [
        ("content/maps/caves/near", "RARITY_RARE"),
        ("content/near", "RARITY_RARE"),
        ("content/maps/caves/below/other", "RARITY_VERY_RARE"),
        ("content/maps/towns/other", "RARITY_VERY_RARE"),
    ] {
        sets(&format!("{PROJECT}{}", project_at(path)), &property, "/Chest/rarity", expected);
    }
    reports(&format!("{PROJECT}{}", project_at("rival")), &property, &["error duplicate-key"]);
    reports(&format!("{PROJECT}{}", PROJECT.replace("game", "copy")), &property, &[]);
}

#[test]
fn a_project_is_an_input_only_where_a_value_depends_on_it() {
    let inputs = |others: &str, property: &Saved| {
        let compilation = compile(&fixtures(others, property)[0]);
        // The project's own folder holds Cargo's output, so it must never be watched.
        assert!(!compilation.inputs().any(str::is_empty));
        let paths = ["game.tiled-project", "content/maps/caves"];
        paths.map(|path| compilation.inputs().any(|input| input == path))
    };
    let (number, name) = (scalar("tier", "int Rarity", 0), scalar("tier", "string Rarity", "Rare"));
    assert_eq!(inputs(PROJECT, &number), [true, true]);
    assert_eq!(inputs("", &number), [false, true]);
    assert_eq!(inputs(PROJECT, &name), [false, false]);
    assert_eq!(inputs("", &name), [false, false]);

    let broken = "@@ game.tiled-project\n{\n\"propertyTypes\": 1}\n";
    assert_eq!(findings(&fixtures(broken, &number)[0]), ["error syntax game.tiled-project:2"]);
    reports(broken, &name, &[]);
}

#[test]
fn flags_are_a_list() {
    let immune = |ty, value: Value| scalar("Chest.immune", ty, value);
    for others in ["", PROJECT] {
        let both = immune("string Elements", "Fire,Ice".into());
        sets(others, &both, "/Chest/immune", json!(["Fire", "Ice"]));
        sets(others, &immune("string Elements", "".into()), "/Chest/immune", json!([]));
        let words = scalar("Chest.words", "string Elements", "Fire,Ice");
        sets(others, &words, "/Chest/words", json!(["Fire", "Ice"]));
    }
    sets(PROJECT, &immune("int Elements", 5.into()), "/Chest/immune", json!(["Fire", "Wind"]));
    sets(PROJECT, &immune("int Elements", 0.into()), "/Chest/immune", json!([]));
    reports(PROJECT, &immune("int Elements", 8.into()), &["error unknown-enum"]);

    let members = [scalar("immune", "int Elements", 2), scalar("words", "string Elements", "Fire,Ice")];
    let chest = class("Chest", "Chest", &members);
    sets(PROJECT, &chest, "/Chest/immune", json!(["Ice"]));
    sets(PROJECT, &chest, "/Chest/words", json!(["Fire", "Ice"]));
}

#[test]
fn only_flags_for_a_list_are_split() {
    sets(PROJECT, &scalar("Chest.words", "string", "a,b"), "/Chest/words", json!(["a,b"]));
    let phrase = scalar("Chest.words", "string Phrase", "Well, well");
    sets(PROJECT, &phrase, "/Chest/words", json!(["Well, well"]));
    let label = scalar("Chest.label", "string Elements", "Fire,Ice");
    sets(PROJECT, &label, "/Chest/label", "Fire,Ice");
    sets(PROJECT, &scalar("Chest.mask", "int Elements", 5), "/Chest/mask", 5);
    sets(PROJECT, &scalar("Chest.element", "int Elements", 1), "/Chest/element", "Fire");
    reports(PROJECT, &scalar("Chest.element", "int Elements", 3), &["error unknown-enum"]);
}

#[test]
fn a_file_starts_from_the_map_or_else_from_the_assets() {
    for path in ["../../../assets/art/key.png", "art/key.png"] {
        sets("", &scalar("Chest.icon", "file", path), "/Chest/icon", "art/key.png");
        sets("", &scalar("Chest.label", "file", path), "/Chest/label", path);
        for others in ["", PROJECT] {
            let member = class("Chest", "Chest", &[scalar("icon", "file", path)]);
            sets(others, &member, "/Chest/icon", "art/key.png");
        }
    }
    sets("", &scalar("Chest.icon", "file", ""), "/Chest/icon", "");
    let missing = ["error missing-asset"];
    reports("", &scalar("Chest.icon", "string", "../../../assets/art/key.png"), &missing);
    reports("", &scalar("Chest.icon", "file", "../../../assets/art/lock.png"), &missing);
    reports("@@ content/maps/near.png\n", &scalar("Chest.icon", "file", "../near.png"), &missing);
}

#[test]
fn a_file_starts_from_the_template_or_tileset_that_holds_it() {
    let fixture = format!(
        r#"{WORLD}{PROJECT}@@ assets/key.png
@@ assets/sets/key.png
@@ assets/art/chest.tx
<template><object type="chest"><properties>
<property name="Chest.icon" type="file" value="key.png"/></properties></object></template>
@@ assets/sets/t.tsj
{{"tilewidth": 1, "tileheight": 1, "tiles": [{{"id": 0, "type": "chest", "properties": [
{{"name": "Chest", "type": "class", "propertytype": "Chest", "value": {{"icon": "key.png"}}}}]}}]}}
@@ content/maps/m.tmx
<map orientation="orthogonal"><tileset firstgid="1" source="../../assets/sets/t.tsj"/>
<objectgroup><object template="../../assets/art/chest.tx"/><object gid="1"/></objectgroup></map>"#
    );
    assert_eq!(findings(&fixture), [""; 0]);
    let placements = &export_despite_warnings(&fixture)["maps"]["m"]["placements"];
    let icons = [0, 1].map(|index| &placements[index]["components"]["Chest"]["icon"]);
    assert_eq!(icons, ["art/key.png", "sets/key.png"]);
}
