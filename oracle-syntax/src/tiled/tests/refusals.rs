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

    let large = format!(r#"<template><object name="{}"/></template>"#, "a".repeat(1 << 20));
    refuses(&xml_objects(&instance.repeat(300)), &[("a.tx", &large)], Limit, "256 MiB", instance);
}

#[test]
fn any_deep_nesting_is_a_limit_error() {
    let nested = |open: &str, close: &str| open.repeat(200_000) + &close.repeat(200_000);
    let (elements, arrays) = (nested("<a>", "</a>"), nested("[", "]"));
    refuses(&tmx(&elements), &[], Limit, "more than 64 deep", "<a>");
    refuses(&tmj("", &arrays), &[], Limit, "more than 64 deep", "[");
    for tileset in [&elements, &arrays] {
        refuses(&xml_objects(""), &[("sets/t.set", tileset)], Limit, "64 deep", "t.set");
    }
}

#[test]
fn dotted_names_count_towards_the_budget() {
    let name = "a".repeat(1 << 20);
    let members: Vec<_> = (0..256).map(|n| format!(r#""m{n}": 1"#)).collect();
    let members = members.join(",");
    let class = format!(r#"{{"name": "{name}", "type": "class", "value": {{{members}}}}}"#);
    refuses(&json_properties(&class), &[], Limit, "256 MiB", "m25");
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
        (xml_objects(r#"<object/> <object x="1,5"/><object/>"#), "`x` must be", r#"x="1,5""#),
        (xml_objects(r#"<object x="NaN"/>"#), "finite", r#"x="NaN""#),
        (xml_objects(r#"<object gid="5"/>"#), "the gid 5", r#"gid="5""#),
        (xml_objects(r#"<object name="&oops;"/>"#), "invalid XML", "name="),
        (xml_objects(r#"<object x="1" x="2"/>"#), "twice", r#"x="2""#),
        (xml_objects("<object x=1/>"), "invalid XML", "<"),
        (xml_properties(r#"<property name="a">&oops;</property>"#), "oops", "&"),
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
            assert!(map[..end].get(error.location.range).is_some());
        }
    }
}
