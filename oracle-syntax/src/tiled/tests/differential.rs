//! The reader against the `tiled` crate, which is given the whole map here.

use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::io::{self, Cursor};
use std::path::Path;
use tiled::{Layer, LayerType, ObjectShape, PropertyValue};

const TEMPLATE: &str = r#"<template><object name="kit" type="orc" width="6" height="7" rotation="30"><properties>
 <property name="a" type="int" value="1"/><property name="b" value="kit"/></properties></object></template>"#;

fn load(files: &Files) -> tiled::Result<tiled::Map> {
    let open = |path: &Path| {
        let text = text_of(files, &path.to_string_lossy()).ok_or(io::ErrorKind::NotFound)?;
        io::Result::Ok(Cursor::new(text.to_owned()))
    };
    tiled::Loader::with_reader(open).load_tmx_map(files[0].0)
}

/// Each object as [`summary`] has it.
fn theirs<'a>(layers: impl Iterator<Item = Layer<'a>>, [x, y]: [f32; 2], lines: &mut Vec<String>) {
    for layer in layers {
        let [x, y] = [x + layer.offset_x, y + layer.offset_y];
        match layer.layer_type() {
            LayerType::Group(group) => theirs(group.layers(), [x, y], lines),
            LayerType::Objects(objects) => lines.extend(objects.objects().map(|object| {
                let ObjectShape::Rect { width, height } = object.shape else { unreachable!() };
                let (id, name, class, turn) = (object.id(), &object.name, &object.user_type, object.rotation);
                let properties = ["a", "b"].into_iter().filter_map(|name| match object.properties.get(name)? {
                    PropertyValue::IntValue(value) => Some(format!(" {name}={value}")),
                    PropertyValue::StringValue(value) => Some(format!(" {name}={value}")),
                    _ => unreachable!(),
                });
                let (x, y, properties) = (x + object.x, y + object.y, properties.collect::<String>());
                format!("{id} {name}:{class} {x},{y} {width}x{height} r{turn}{properties}")
            })),
            _ => unreachable!(),
        }
    }
}

fn layer() -> impl Strategy<Value = String> {
    // Quarters of a pixel add up exactly in the crate's `f32`.
    let object = concat!(
        r#"<object id="[1-9]" x="-?[1-9][0-9]\.25" y="[0-9]{1,3}"( template="kit\.tx")?( name="(é|&amp;|n){1,3}")?"#,
        r#"( type="[a-c]")?( width="[1-9]" height="[1-9]\.5")?( rotation="-?[1-9]0")?><properties>"#,
        r#"(<property name="a" type="int" value="-?[1-9]"/>)?(<property name="b" value="(x|&lt;| ){0,3}"/>)?"#,
        "</properties></object>",
    );
    let offsets = r#"( offsetx="-?[1-9]\.5")?( offsety="[0-9]{1,2}")?"#;
    let leaf = (offsets, prop::collection::vec(object, 0..4))
        .prop_map(|(offsets, objects)| format!("<objectgroup{offsets}>{}</objectgroup>", objects.concat()));
    leaf.prop_recursive(3, 8, 3, move |inner| {
        (offsets, prop::collection::vec(inner, 1..3))
            .prop_map(|(offsets, layers)| format!("<group{offsets}>{}</group>", layers.concat()))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn groups_templates_and_properties_agree(layers in layer()) {
        let map = tmx(&layers);
        let files = [("map.tmx", &*map), ("kit.tx", TEMPLATE)];
        let mut expected = Vec::new();
        theirs(load(&files).unwrap().layers(), [0.0; 2], &mut expected);
        prop_assert_eq!(read(&files).unwrap().iter().map(summary).collect::<Vec<_>>(), expected);
    }
}

/// Why an object's values are not taken from the crate.
#[test]
fn the_crate_loses_what_tiled_keeps() {
    let map = tmx(r#"<objectgroup><object template="kit.tx" class="king" x="16777217"/></objectgroup>"#);
    let (files, mut lines) = ([("map.tmx", &*map), ("kit.tx", TEMPLATE)], Vec::new());
    theirs(load(&files).unwrap().layers(), [0.0; 2], &mut lines);
    assert_eq!(lines, ["0 kit:orc 16777216,0 6x7 r30 a=1 b=kit"]);
    assert_eq!(summary(&read(&files).unwrap()[0]), "0 kit:king 16777217,0 6x7 r30 a=1 b=kit");

    let map = tmx(r#"<tileset firstgid="1" source="t.tsj"/>"#);
    let files = [("map.tmx", &*map), ("t.tsj", TSJ)];
    assert!(load(&files).is_err() && read(&files).is_ok());
}
