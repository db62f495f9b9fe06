//! Templates, properties, and the files that give them.

use super::*;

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
fn a_list_is_replaced_whole_by_whichever_property_names_it() {
    let template = r#"{"object": {"properties": [
      {"name": "Bag.items", "type": "list", "value": [{"value": "a"}, {"value": "b"}]},
      {"name": "Bag.keys", "type": "list", "value": []}]}}"#;
    let map = json_objects(
        r#"{"template": "t.tj", "properties": [
          {"name": "Bag", "type": "class", "value": {"items": [], "keys": [{"value": "c"}]}}]},
        {"template": "t.tj", "properties": [
          {"name": "Bag", "type": "class", "value": {"items": [{"value": "d"}]}}]},
        {"template": "t.tj", "properties": [{"name": "Bag", "type": "class", "value": {}}]}"#,
    );
    let expected = [
        "0 : 0,0 0x0 r0 Bag.items=[] Bag.keys.0=c",
        "0 : 0,0 0x0 r0 Bag.items.0=d Bag.keys=[]",
        "0 : 0,0 0x0 r0 Bag.items.0=a Bag.items.1=b Bag.keys=[]",
    ];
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
    let expected = "0 : 0,0 0x0 r0 Health.data.on=false Health.max=8 Unset={} big=1000000 code=007 \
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
    let locations = [&object.location, &object.class.as_ref().unwrap().1].into_iter();
    let locations = locations.chain(object.properties.iter().map(|property| &property.location));
    assert_eq!(
        locations.map(|location| quote(&files, location)).collect::<Vec<_>>(),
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
    read_objects("maps/a.tmx", &map, &mut load, &mut drop).unwrap();
    assert_eq!(loaded, ["../sets/t.set", "../kit/b.tx"]);
}
