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
    read_objects(files[0].0, files[0].1, &mut load)
}

fn quote(files: &Files, place: &Place) -> String {
    let text = text_of(files, &place.file).unwrap();
    format!("{}: {}", place.file, &text[place.range.clone()])
}

fn summary(object: &Object) -> String {
    let Object { id, name, x, y, width, height, rotation, .. } = object;
    let class = object.class.as_ref().map_or("", |class| &class.0);
    let mut line = format!("{id} {name}:{class} {x},{y} {width}x{height} r{rotation}");
    for Property { name, value, .. } in &object.properties {
        line += &format!(" {name}={value}");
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
    let quoted = quote(&files, &error.place);
    assert_eq!(error.kind, kind, "{error:?}");
    assert!(error.message.contains(message), "{error:?}");
    assert!(quoted.contains(at), "{quoted}");
}

#[test]
fn offsets_add_up_and_order_is_kept() {
    let xml = tmx(r#"<group offsetx="100" offsety="200"><group offsetx="0.5">
      <objectgroup offsetx="10" offsety="20"><object id="3" name="é &amp;" type="a" x="1" y="2"><point/></object></objectgroup>
      </group><objectgroup><object id="1" class="b" type="c" width="8" height="9" rotation="45"/></objectgroup></group>
      <objectgroup><object id="2" x="16777217.25"><polygon points=""/></object></objectgroup>"#);
    let json = tmj(
        "",
        r#"{"type": "group", "offsetx": 100, "offsety": 200, "layers": [
      {"layers": [{"type": "objectgroup", "offsetx": 10, "offsety": 20, "objects": [
        {"id": 3, "name": "\u00e9 &", "type": "a", "class": "", "x": 1, "y": 2}]}], "offsetx": 0.5, "type": "group"},
      {"type": "objectgroup", "objects": [{"id": 1, "class": "b", "type": "c", "width": 8, "height": 9, "rotation": 45}]}]},
      {"type": "objectgroup", "objects": [{"id": 2, "name": null, "x": 16777217.25, "polygon": []}]}"#,
    );
    let expected = ["3 é &:a 111.5,222 0x0 r0", "1 :b 100,200 8x9 r45", "2 : 16777217.25,0 0x0 r0"];
    check(&[xml, json], &[], &expected);
}

#[test]
fn tiles_give_class_size_and_properties_whatever_their_flips() {
    let gids: [u32; 4] = [1, 0xf000_0002, 0x8000_0003, 10];
    let maps = [
        xml_objects(&gids.map(|gid| format!(r#"<object gid="{gid}" y="100"/>"#)).concat()),
        json_objects(&gids.map(|gid| format!(r#"{{"gid": {gid}, "y": 100}}"#)).join(",")),
    ];
    let expected =
        ["0 : 0,76 16x24 r0", "0 :slime 0,76 16x24 r0 a=tile b=tile c=tile", "0 :bat 0,88 10x12 r0", "0 : 0,95 3x5 r0"];
    check(&maps, &[("sets/t.set", TSX)], &expected);
    check(&maps, &[("sets/t.set", TSJ)], &expected);
}

#[test]
fn a_gid_belongs_to_the_nearest_tileset_below_it() {
    let xml = tmx(r#"<tileset firstgid="7" tilewidth="2" tileheight="2"><tile id="1" type="own"/></tileset>
      <tileset firstgid="1" source="sets/t.set"/><tileset firstgid="20" source=":/automap-tiles.tsx"/>
      <objectgroup><object gid="8"/><object gid="3"/></objectgroup>"#);
    let json = tmj(
        r#"{"firstgid": 1, "source": "sets/t.set"},
           {"firstgid": 7, "tilewidth": 2, "tileheight": 2, "tiles": [{"id": 1, "type": "own"}]}"#,
        r#"{"type": "objectgroup", "objects": [{"gid": 8}, {"gid": 3}]}"#,
    );
    check(&[xml, json], &[], &["0 :own 0,-2 2x2 r0", "0 :bat 0,-12 10x12 r0"]);
}

#[test]
fn alignment_is_undone() {
    for (orientation, alignment, corner) in [
        ("orthogonal", "unspecified", "0,-20"),
        ("staggered", "unspecified", "0,-20"),
        ("isometric", "unspecified", "-5,-20"),
        ("isometric", "topleft", "0,0"),
        ("orthogonal", "top", "-5,0"),
        ("orthogonal", "topright", "-10,0"),
        ("orthogonal", "left", "0,-10"),
        ("orthogonal", "center", "-5,-10"),
        ("orthogonal", "right", "-10,-10"),
        ("isometric", "bottomleft", "0,-20"),
        ("orthogonal", "bottom", "-5,-20"),
        ("orthogonal", "bottomright", "-10,-20"),
    ] {
        let tileset = format!(r#"<tileset tilewidth="10" tileheight="20" objectalignment="{alignment}"/>"#);
        let maps = [xml_objects(r#"<object gid="1"/>"#), json_objects(r#"{"gid": 1}"#)];
        let maps = maps.map(|map| map.replace("orthogonal", orientation));
        check(&maps, &[("sets/t.set", &tileset)], &[&format!("0 : {corner} 10x20 r0")]);
    }
}

#[test]
fn a_tile_object_turns_about_its_anchor() {
    let corner = |degrees: i32| {
        let map = xml_objects(&format!(r#"<object gid="1" x="100" y="100" rotation="{degrees}"/>"#));
        let object = &read(&[("map.tmx", &map)]).unwrap()[0];
        (object.x, object.y)
    };
    assert_eq!([90, 180, -90, 720].map(corner), [(124.0, 100.0), (100.0, 124.0), (76.0, 100.0), (100.0, 76.0)]);
    let (x, y) = corner(30);
    assert!((x - 112.0).abs() < 1e-9 && (y - 79.215_390_309).abs() < 1e-9);
}

#[test]
fn instances_override_templates_which_override_tiles_in_any_mix_of_formats() {
    let maps = [
        xml_objects(
            r#"<object id="1" template="kit/boss" name="" width="7"/>
          <object id="2" template="kit/boss" name="own" class="king" width="2" height="4" rotation="0">
            <properties><property name="c" value="own"/></properties></object>
          <object id="3" template="kit/boss" gid="3"/>"#,
        ),
        json_objects(
            r#"{"id": 1, "template": "kit/boss", "name": "", "width": 7},
          {"id": 2, "template": "kit/boss", "name": "own", "class": "king", "width": 2, "height": 4, "rotation": 0,
            "properties": [{"name": "c", "value": "own"}]},
          {"id": 3, "template": "kit/boss", "gid": 3}"#,
        ),
    ];
    let expected = [
        "1 boss:slime 30,0 20x30 r90 a=tile b=template c=template",
        "2 own:king 0,-4 2x4 r0 a=tile b=template c=own",
        "3 boss:bat 30,0 20x30 r90 b=template c=template",
    ];
    for (template, tileset) in [(TX, TSX), (TX, TSJ), (TJ, TSX), (TJ, TSJ)] {
        check(&maps, &[("kit/boss", template), ("sets/t.set", tileset)], &expected);
    }
}

#[test]
fn an_override_replaces_a_class_value_whole() {
    let template = r#"{"object": {"type": "orc", "gid": 2, "properties": [
      {"name": "Health", "type": "class", "value": {"current": 1, "max": 2}}]},
      "tileset": {"firstgid": 1, "source": "sets/t.set"}}"#;
    let map = json_objects(
        r#"{"template": "t.tj", "gid": 3, "properties": [{"name": "Health", "type": "class", "value": {"max": 9}}]},
      {"template": "t.tj", "gid": 3, "properties": [{"name": "Health.max", "type": "int", "value": 9}]}"#,
    );
    let expected = ["0 :orc 0,-12 10x12 r0 Health.max=9", "0 :orc 0,-12 10x12 r0 Health.current=1 Health.max=9"];
    check(&[map], &[("t.tj", template)], &expected);
}

#[test]
fn values_read_the_same_in_both_formats() {
    let xml = xml_properties(
        r#"<property name="text">one &lt;
 two<!-- no --><![CDATA[ <3]]></property>
      <property name="big" type="float" value="1e+06"/><property name="fine" type="float" value="0.123456789012"/>
      <property name="code" value="007"/><property name="tint" type="color" value=""/>
      <property name="on" type="bool" value="true"/><property name="zero" type="int"/>
      <property name="loot" type="list"><item value="gem"/><item type="list"><item type="int" value="2"/></item></property>
      <property name="Health" type="class"><properties><property name="max" type="float" value="8"/>
        <property name="data" type="class"><properties><property name="on" type="bool" value="false"/></properties></property>
      </properties></property><property name="Unset" type="class"/>"#,
    );
    let json = json_properties(
        r#"{"name": "text", "type": "string", "value": "one <\n two <3"},
      {"name": "big", "type": "float", "value": 1000000}, {"name": "fine", "type": "float", "value": 0.123456789012},
      {"name": "code", "value": "007"}, {"name": "tint", "type": "color", "value": ""},
      {"name": "on", "type": "bool", "value": true}, {"name": "zero", "type": "int", "value": 0},
      {"name": "loot", "type": "list", "value": [{"value": "gem"}, {"type": "list", "value": [{"type": "int", "value": 2}]}]},
      {"name": "Health", "type": "class", "value": {"max": 8.0, "data": {"on": false}}},
      {"name": "Unset", "type": "class", "value": {}}"#,
    );
    let expected = "0 : 0,0 0x0 r0 Health.data.on=false Health.max=8 big=1000000 code=007 \
        fine=0.123456789012 loot.0=gem loot.1.0=2 on=true text=one <\n two <3 tint= zero=0";
    check(&[xml, json], &[], &[expected]);
}

#[test]
fn places_are_in_the_file_that_gave_the_value() {
    let map = xml_objects(
        r#"<!-- é --><object id="1" template="kit/b.tj"><properties>
      <property name="c" value="é"/></properties></object>"#,
    );
    let files = [("map.tmx", &*map), ("kit/b.tj", TJ)];
    let object = &read(&files).unwrap()[0];
    let places = [&object.place, &object.class.as_ref().unwrap().1].into_iter();
    let places = places.chain(object.properties.iter().map(|property| &property.place));
    assert_eq!(
        places.map(|place| quote(&files, place)).collect::<Vec<_>>(),
        [
            r#"map.tmx: <object id="1" template="kit/b.tj">"#,
            r#"sets/t.set: type="slime""#,
            r#"sets/t.set: <property name="a" value="tile"/>"#,
            r#"kit/b.tj: "value": "template""#,
            r#"map.tmx: <property name="c" value="é"/>"#,
        ]
    );
}

#[test]
fn each_file_is_loaded_once_by_its_normal_path() {
    let map = tmx(r#"<tileset firstgid="1" source="./../../sets/t.set"/><objectgroup>
      <object template="../../kit/b.tx"/><object template="x/../../../kit//b.tx"/></objectgroup>"#);
    let mut loaded = Vec::new();
    let mut load = |path: &str| {
        loaded.push(path.to_owned());
        Ok(if path.ends_with(".tx") { TX } else { TSX }.to_owned())
    };
    assert_eq!(read_objects("maps/a.tmx", &map, &mut load).unwrap().len(), 2);
    assert_eq!(loaded, ["../sets/t.set", "../kit/b.tx"]);
}

#[test]
fn tile_data_and_declared_sizes_do_not_matter() {
    let xml = tmx(
        r#"<tileset firstgid="1" tilewidth="1" tileheight="1" tilecount="4000000000"><image source="a.png"/></tileset>
      <layer width="4000000000" height="4000000000"><data encoding="base64" compression="zstd">
      <chunk x="0" y="0" width="2000000000" height="2000000000">KLUv/Q==</chunk></data></layer><layer><data/></layer>
      <objectgroup><object id="1" gid="9"/></objectgroup>"#,
    );
    let json = tmj(
        r#"{"firstgid": 1, "tilewidth": 1, "tileheight": 1, "tilecount": 4000000000}"#,
        r#"{"type": "tilelayer", "width": 4000000000, "chunks": [{"data": [1, 2]}]},
           {"type": "objectgroup", "objects": [{"id": 1, "gid": 9}]}"#,
    );
    let infinite = xml.replace(r#"width="4" "#, r#"infinite="1" width="4000000000" "#);
    check(&[xml, infinite, json], &[], &["1 : 0,-1 1x1 r0"]);
}

#[test]
fn groups_nest_64_deep_and_no_deeper() {
    let nested = |depth| {
        let (open, close) = (r#"<group offsetx="1">"#.repeat(depth), "</group>".repeat(depth));
        let xml = tmx(&format!("{open}<objectgroup><object/></objectgroup>{close}"));
        let (open, close) = (r#"{"type": "group", "offsetx": 1, "layers": ["#.repeat(depth), "]}".repeat(depth));
        [xml, tmj("", &format!(r#"{open}{{"type": "objectgroup", "objects": [{{}}]}}{close}"#))]
    };
    check(&nested(64), &[], &["0 : 64,0 0x0 r0"]);
    for map in [nested(65), nested(50_000)].concat() {
        refuses(&map, &[], Limit, "more than 64 deep", "map.");
    }
}

#[test]
fn runaway_input_is_a_limit_error() {
    let looped = [("a.tx", r#"<template><object template="a.tx"/></template>"#)];
    let instance = r#"<object template="a.tx"/>"#;
    refuses(&xml_objects(instance), &looped, Limit, "cannot use a template", "a.tx: template=");

    let value = format!("{}1{}", r#"{"a": "#.repeat(65), "}".repeat(65));
    let map = json_properties(&format!(r#"{{"name": "a", "type": "class", "value": {value}}}"#));
    refuses(&map, &[], Limit, "properties nest", r#""a": 1"#);

    let attributes: String = (0..65).map(|n| format!(r#" a{n}="""#)).collect();
    refuses(&xml_objects(&format!("<object{attributes}/>")), &[], Limit, "64 attributes", "<object a0");

    let large = format!(r#"<template><object name="{}"/></template>"#, "a".repeat(1 << 20));
    refuses(&xml_objects(&instance.repeat(300)), &[("a.tx", &large)], Limit, "256 MiB", instance);
}

#[test]
fn bad_references_are_placed() {
    let map = xml_objects(r#"<object template="a.tx"/>"#);
    refuses(&map, &[], Unreadable, "cannot read `a.tx`: no such file", r#"template="a.tx""#);
    refuses(&map.replace("a.tx", "C:/a.tx"), &[], Unreadable, "must be relative", "C:/a.tx");
    refuses(&map, &[("a.tx", TSJ)], Syntax, "expected a Tiled template", "a.tx: {");
    refuses(&map, &[("a.tx", "<template/>")], Syntax, "`object` is missing", "a.tx: <template/>");
    let old = r#"{"tilewidth": 1, "tileproperties": {}}"#;
    refuses(&map, &[("sets/t.set", old)], Syntax, "Tiled 1.2", "tileproperties");
}

#[test]
fn bad_values_are_placed() {
    for (map, message, at) in [
        (xml_objects(r#"<object/> <object x="1,5"/><object/>"#), "'x'", r#"<object x="1,5"/>"#),
        (xml_objects(r#"<object x="NaN"/>"#), "finite", r#"x="NaN""#),
        (xml_objects(r#"<object gid="5"/>"#), "the gid 5", r#"gid="5""#),
        (xml_objects(r#"<object name="&oops;"/>"#), "oops", "name="),
        (xml_objects(r#"<object><polygon points="1"/></object>"#), "points", "<polygon"),
        (tmx("<object/>"), "object layer", "<object/>"),
        (tmx("").replace("</map>", "<group>"), "never closed", "<group>"),
        (tmx("") + "<map/>", "already ended", "<"),
        (xml_properties(r#"<property name="a" type="int" value="1.5"/>"#), "valid `int`", "1.5"),
        (xml_properties(r#"<property name="a"/><property name="a" value="2"/>"#), "twice", "2"),
        (json_properties(r#"{"name": "a", "type": "bool", "value": "é"}"#), "valid `bool`", "é"),
        (json_properties(r#"{"name": "a", "value": [1]}"#), "single value", r#""value": ["#),
        (json_objects(r#"{"x": 1, "x": 2}"#), "twice", r#""x": 2"#),
        (json_objects(r#"{"id": -1}"#), "whole number", r#""id": -1"#),
        (json_objects("7"), "expected an object", "7"),
        (json_objects("{\n\"x\": é}"), "expected value", "é"),
        (tmj("", r#"{"type": "objects"}"#), "type of layer", r#""objects""#),
        (tmj("", "").replace("orthogonal", "round"), "an orientation", "round"),
        ("{}".to_owned(), "`layers` is missing", "{"),
    ] {
        refuses(&map, &[], Syntax, message, at);
    }
}

#[test]
fn a_map_cut_short_is_never_read() {
    for map in [xml_objects(r#"<object name="é"/>"#), json_objects(r#"{"name": "é"}"#)] {
        for (end, _) in map.char_indices() {
            let error = read(&[(map_path(&map), &map[..end])]).unwrap_err();
            assert_eq!(error.kind, Syntax);
            assert!(map[..end].get(error.place.range).is_some());
        }
    }
}
