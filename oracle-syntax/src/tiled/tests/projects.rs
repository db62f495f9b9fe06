//! The property types of a Tiled project.

use super::*;

const PROJECT: &str = r#"{"propertyTypes": [
 {"name": "Size", "type": "class", "useAs": ["object"], "members": []},
 {"name": "Size", "type": "enum", "values": ["Small", "Large"], "valuesAsFlags": false},
 {"name": "Inner", "type": "class", "useAs": ["property"], "members": [
  {"name": "size", "type": "int", "propertyType": "Size", "value": 0},
  {"name": "a.b", "type": "file", "value": ""}, {"name": "count", "type": "int", "value": 0}]},
 {"name": "Outer", "type": "class", "members": [
  {"name": "inner", "type": "class", "propertyType": "Inner", "value": {}}]}]}"#;

fn definition(values: &[&str], is_flags: bool) -> Enum {
    let values = values.iter().map(|&value| value.to_owned()).collect();
    Enum { name: "Size".to_owned(), values, is_flags }
}

#[test]
fn a_json_member_has_the_type_that_its_class_declares() {
    let map = json_properties(
        r#"{"name": "p", "type": "class", "propertytype": "Outer",
        "value": {"inner": {"a.b": "x.png", "count": 1, "removed": 1, "size": 1}}}"#,
    );
    let project = Project::parse("a.tiled-project", PROJECT).unwrap();
    let object = &read(&[("map.tmj", &map)]).unwrap()[0];
    let types = object.properties.iter().map(|property| project.definition(&property.ty));
    let size = Definition::Enum(definition(&["Small", "Large"], false).into());
    let expected = [Some(Definition::File), Some(Definition::Other), None, Some(size)];
    assert_eq!(types.collect::<Vec<_>>(), expected);
}

#[test]
fn a_number_is_an_index_or_a_set_of_bits() {
    let plain = definition(&["a", "b", "c"], false);
    assert_eq!(plain.names("2"), Some(vec!["c"]));
    assert_eq!(["3", "-1", "0.5"].map(|number| plain.names(number)), [None, None, None]);

    let flags = definition(&["a", "b", "c"], true);
    assert_eq!(flags.names("5"), Some(vec!["a", "c"]));
    assert_eq!(flags.names("0"), Some(vec![]));
    assert_eq!(flags.names("9"), None);

    let mut values = ["other"; 32];
    values[31] = "last";
    assert_eq!(definition(&values, true).names("-2147483648"), Some(vec!["last"]));
}
