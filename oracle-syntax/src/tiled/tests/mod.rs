//! Fixtures in both formats, and the checks that the topics share.

mod differential;
mod geometry;
mod projects;
mod refusals;
mod templates;

use super::{ErrorKind::*, *};

/// Paths and texts. The first is the map.
type Files<'a> = [(&'a str, &'a str)];

const TSX: &str = r#"<tileset tilewidth="16" tileheight="24" tilecount="4">
 <tile id="1" type="slime"><properties>
  <property name="a" value="tile"/><property name="b" value="tile"/><property name="c" value="tile"/>
 </properties></tile>
 <tile id="2" class="bat"><image source="bat.png" width="10" height="12"/></tile>
 <tile id="9" width="3" height="5"><image source="bat.png" width="10" height="12"/></tile>
</tileset>"#;
const TSJ: &str = r#"{"type": "tileset", "tilewidth": 16, "tileheight": 24, "tilecount": 4, "tiles": [
 {"id": 1, "type": "slime", "properties": [
  {"name": "a", "value": "tile"}, {"name": "b", "value": "tile"}, {"name": "c", "value": "tile"}]},
 {"id": 2, "class": "bat", "image": "bat.png", "imagewidth": 10, "imageheight": 12},
 {"id": 9, "width": 3, "height": 5, "image": "bat.png", "imagewidth": 10, "imageheight": 12}]}"#;
const TX: &str = r#"<template><tileset firstgid="5" source="../sets/t.set"/>
 <object name="boss" gid="6" width="20" height="30" rotation="90"><properties>
  <property name="b" value="template"/><property name="c" value="template"/>
 </properties></object></template>"#;
const TJ: &str = r#"{"type": "template", "tileset": {"firstgid": 5, "source": "..\/sets\/t.set"},
 "object": {"name": "boss", "gid": 6, "width": 20, "height": 30, "rotation": 90, "properties": [
  {"name": "b", "value": "template"}, {"name": "c", "value": "template"}]}}"#;

fn tmx(body: &str) -> String {
    format!(
        r#"<?xml version="1.0"?>
<map version="1.10" orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
{body}</map>"#
    )
}

fn tmj(tilesets: &str, layers: &str) -> String {
    format!(r#"{{"orientation": "orthogonal", "layers": [{layers}], "tilesets": [{tilesets}]}}"#)
}

fn xml_objects(objects: &str) -> String {
    tmx(&format!(r#"<tileset firstgid="1" source="sets/t.set"/><objectgroup>{objects}</objectgroup>"#))
}

fn json_objects(objects: &str) -> String {
    let layer = format!(r#"{{"type": "objectgroup", "objects": [{objects}]}}"#);
    tmj(r#"{"firstgid": 1, "source": "sets/t.set"}"#, &layer)
}

fn xml_properties(properties: &str) -> String {
    xml_objects(&format!("<object><properties>{properties}</properties></object>"))
}

fn json_properties(properties: &str) -> String {
    json_objects(&format!(r#"{{"properties": [{properties}]}}"#))
}

fn map_path(map: &str) -> &'static str {
    if map.starts_with('<') { "map.TMX" } else { "map.tmj" }
}

fn text_of<'a>(files: &Files<'a>, path: &str) -> Option<&'a str> {
    let mut files = files.iter().chain(&[("sets/t.set", TSX)]);
    files.find(|file| file.0 == path).map(|file| file.1)
}

fn read(files: &Files) -> Result<Vec<Object>, Error> {
    let mut load = |path: &str| Ok(text_of(files, path).ok_or("no such file")?.to_owned());
    let mut objects = Vec::new();
    read_objects(files[0].0, files[0].1, &mut load, &mut |object| objects.push(object))?;
    Ok(objects)
}

fn quote(files: &Files, location: &Location) -> String {
    let text = text_of(files, &location.file).unwrap();
    format!("{}: {}", location.file, &text[location.range.clone()])
}

fn summary(object: &Object) -> String {
    let Object { id, name, x, y, width, height, rotation, .. } = object;
    let class = object.class.as_ref().map_or("", |class| &class.0);
    let mut line = format!("{id} {name}:{class} {x},{y} {width}x{height} r{rotation}");
    for property in &object.properties {
        let value = match &property.value {
            Value::Text(text) | Value::Number(text) => text,
            Value::EmptyClass => "{}",
            Value::EmptyList => "[]",
        };
        line += &format!(" {}={value}", property.name);
    }
    line
}

#[track_caller]
fn check(maps: &[String], others: &Files, expected: &[&str]) {
    for map in maps {
        let objects = read(&[&[(map_path(map), &**map)], others].concat()).unwrap();
        assert_eq!(objects.iter().map(summary).collect::<Vec<_>>(), expected);
    }
}

#[track_caller]
fn refuses(map: &str, others: &Files, kind: ErrorKind, message: &str, at: &str) {
    let files = [&[(map_path(map), map)], others].concat();
    let error = read(&files).unwrap_err();
    let quoted = quote(&files, &error.location);
    assert_eq!(error.kind, kind, "{error:?}");
    assert!(error.message.contains(message), "{error:?}");
    assert!(quoted.contains(at), "{quoted}");
}
