//! Limits and bad input.

use super::*;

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
fn properties_nest_64_deep_and_no_deeper() {
    let nested = |depth: usize| {
        let xml =
            format!("{}<item value=\"1\"/>{}", r#"<item type="list">"#.repeat(depth - 1), "</item>".repeat(depth - 1));
        let json =
            format!("{}{{\"value\": 1}}{}", r#"{"type": "list", "value": ["#.repeat(depth - 1), "]}".repeat(depth - 1));
        [
            xml_objects(&format!(
                r#"<object><properties><property name="a" type="list">{xml}</property></properties></object>"#
            )),
            json_properties(&format!(r#"{{"name": "a", "type": "list", "value": [{json}]}}"#)),
        ]
    };
    for (allowed, refused) in nested(64).into_iter().zip(nested(65)) {
        let path = if allowed.starts_with('{') { "map.tmj" } else { "map.tmx" };
        assert_eq!(read(&[(path, &allowed)]).unwrap()[0].properties[0].name, format!("a{}", ".0".repeat(64)));
        refuses(&refused, &[], Limit, "properties nest", "map.");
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
fn a_large_map_is_weighed_before_its_tree_is_built() {
    let heavy = "a".repeat(1 << 20);
    let template = format!(r#"<template><object name="{heavy}"/></template>"#);
    // Each ends in a fault that only the tree shows.
    let maps = |count: usize| {
        let shapes = format!("<objectgroup>{}</objectgroup>", r#"<object template="a.tx"/>"#.repeat(300));
        let xml = tmx(&format!(
            r#"<tileset firstgid="1" tilewidth="1"><tile id="0" type="{heavy}">{shapes}</tile></tileset>
            <group><objectgroup>{}</objectgroup></group><object/>"#,
            r#"<object template="a.tx"/><object gid="1"></object><object/>"#.repeat(count)
        ));
        let objects = r#"{"template": "a.tx"}, {"gid": 1}, {},"#.repeat(count);
        let json = tmj(
            &format!(r#"{{"firstgid": 1, "tilewidth": 1, "tiles": [{{"id": 0, "type": "{heavy}"}}]}}"#),
            &format!(
                r#"{{"type": "group", "layers": [{{"type": "objectgroup", "objects": [{objects} {{}}]}}]}}, {{"type": "object"}}"#
            ),
        );
        [xml, json]
    };
    for (within, past) in maps(128).into_iter().zip(maps(129)) {
        refuses(&within, &[("a.tx", &template)], Syntax, "object layer", "map.");
        refuses(&past, &[("a.tx", &template)], Limit, "256 MiB", "map.");
    }
}

#[test]
fn the_names_of_an_objects_own_properties_are_weighed_before_the_tree_is_built() {
    let name = "a".repeat(1 << 20);
    // Each has a fault that the tree shows before any property.
    let maps = |count: usize| {
        let members: String = (0..count).map(|n| format!(r#"<property name="m{n}"/>"#)).collect();
        let class = format!(r#"<property name="{name}" type="class"><properties>{members}</properties></property>"#);
        let xml =
            tmx(&format!("<objectgroup><object><properties>{class}</properties></object></objectgroup><object/>"));
        let members: String = (1..count).map(|n| format!(r#", "m{n}": 1"#)).collect();
        let class = format!(r#"{{"name": "{name}", "type": "class", "value": {{"m0": 1{members}}}}}"#);
        let layer = format!(r#"{{"type": "objectgroup", "objects": [{{"properties": [{class}]}}]}}"#);
        [xml, tmj("", &format!(r#"{layer}, {{"type": "object"}}"#))]
    };
    for (within, past) in maps(254).into_iter().zip(maps(256)) {
        refuses(&within, &[], Syntax, "object layer", "map.");
        refuses(&past, &[], Limit, "256 MiB", "m25");
    }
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
