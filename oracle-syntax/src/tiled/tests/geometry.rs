//! Where objects are, and which tile each has.

use super::*;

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
        ("hexagonal", "unspecified", "0,-20"),
        ("orthogonal", "topleft", "0,0"),
        ("orthogonal", "top", "-5,0"),
        ("orthogonal", "topright", "-10,0"),
        ("orthogonal", "left", "0,-10"),
        ("orthogonal", "center", "-5,-10"),
        ("orthogonal", "right", "-10,-10"),
        ("orthogonal", "bottomleft", "0,-20"),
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
fn an_upright_tile_object_stays_at_its_stored_point() {
    let maps = [
        xml_objects(r#"<object gid="1" x="80" y="48" rotation="30"/>"#),
        json_objects(r#"{"gid": 1, "x": 80, "y": 48, "rotation": 30}"#),
    ];
    for orientation in ["isometric", "oblique"] {
        let maps = maps.clone().map(|map| map.replace("orthogonal", orientation));
        for alignment in ["unspecified", "topleft", "center", "bottomright"] {
            let tileset = TSX.replace("tilecount", &format!("objectalignment='{alignment}' tilecount"));
            check(&maps, &[("sets/t.set", &tileset)], &["0 : 80,48 16x24 r30"]);
        }
    }
}

/// Makes maps of 64 by 32 tiles, whose one object is at 100,200 in a layer inside a group.
fn offset_maps(orientation: &str, [x, y]: [i32; 2]) -> [String; 2] {
    let xml = format!(
        r#"<map orientation="{orientation}" tilewidth="64" tileheight="32" skewx="16">
        <group offsetx="{x}"><objectgroup offsety="{y}"><object x="100" y="200"/></objectgroup>
        </group></map>"#
    );
    let json = format!(
        r#"{{"orientation": "{orientation}", "tilewidth": 64, "tileheight": 32, "skewx": 16,
        "layers": [{{"type": "group", "offsetx": {x}, "layers": [
        {{"type": "objectgroup", "offsety": {y}, "objects": [{{"x": 100, "y": 200}}]}}]}}]}}"#
    );
    [xml, json]
}

#[test]
fn a_layers_offset_is_a_distance_on_the_screen() {
    for (orientation, offset, position) in [
        // Half a tile right and half a tile down is one cell along x, and a cell is 32 long.
        ("isometric", [32, 16], "132,200"),
        ("isometric", [-32, 16], "100,232"),
        ("isometric", [64, 0], "132,168"),
        ("isometric", [0, -32], "68,168"),
        // Each row is drawn 16 further right than the one above it.
        ("oblique", [16, 32], "100,232"),
        ("oblique", [10, 0], "110,200"),
        ("staggered", [32, 16], "132,216"),
        ("hexagonal", [32, 16], "132,216"),
    ] {
        check(&offset_maps(orientation, offset), &[], &[&format!("0 : {position} 0x0 r0")]);
    }
    for map in offset_maps("isometric", [1, 0]) {
        refuses(&map.replace("64", "0"), &[], Syntax, "`tilewidth`", "map.");
    }
}

#[test]
fn what_is_not_used_is_not_checked() {
    let xml = r#"<!DOCTYPE map SYSTEM "map.dtd">
      <map orientation="orthogonal" infinite="false" backgroundcolor="none" width="wide">
      <imagelayer offsetx="left"/>
      <objectgroup visible="false" opacity="half" color="red" id="first" tool:note="1">
        <object id="1" x="2" rotation="" visible="false" properties="none">
          <polygon points="1"/><text wrap="yes" halign="middle"/><x/>
        </object>
      </objectgroup></map>"#;
    let json = r#"{"orientation": "orthogonal", "infinite": "no", "width": "wide", "layers": [
      {"type": "imagelayer", "offsetx": "left"},
      {"type": "objectgroup", "visible": "false", "opacity": [], "objects": [
        {"id": 1, "x": 2, "rotation": "", "visible": 0, "polygon": 1, "text": {"wrap": "yes"}}]}]}"#;
    check(&[xml.to_owned(), json.to_owned()], &[], &["1 : 2,0 0x0 r0"]);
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
fn whole_numbers_may_have_a_point() {
    let layer = r#"{"type": "objectgroup", "objects": [{"id": 4.0, "gid": 3.0}]}"#;
    let map = tmj(r#"{"firstgid": 1.0, "source": "sets/t.set"}"#, layer);
    refuses(&map.replace("4.0", "4.5"), &[], Syntax, "whole number", "4.5");
    check(&[map], &[], &["4 :bat 0,-12 10x12 r0"]);
}
