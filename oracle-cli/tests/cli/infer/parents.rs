//! Keys that name a record's parents.

use super::{adopt, adopt_files};
use serde_json::json;

#[test]
fn any_key_that_names_an_abstract_record_is_inheritance() {
    for key in ["parent", "extends", "copy-from", "basedOn", "template", "like"] {
        let adopted = adopt(&["abstract: true\nhp: 5", &format!("{key}: a\nmp: 1"), &format!("{key}: [b]\nmp: 2")]);
        adopted.has(&[&format!("{key} = \"inherits\"")]);
        assert_eq!(adopted.records, json!({ "b": { "hp": 5, "mp": 1 }, "c": { "hp": 5, "mp": 2 } }), "{key}");
    }
    let adopted = adopt(&["abstract: true\nhp: 5", "extends: a", "parent: a", "inherits: a"]);
    assert_eq!(adopted.records, json!({ "b": { "hp": 5 }, "c": { "hp": 5 }, "d": { "hp": 5 } }));
}

#[test]
fn with_no_abstract_record_only_a_clear_name_is_inheritance() {
    for key in ["extends", "copy_from", "inheritsFrom"] {
        assert_eq!(adopt(&["hp: 5", &format!("{key}: a")]).records["b"], json!({ "hp": 5 }), "{key}");
    }
    let tree = adopt(&["hp: 5", "parent: a"]);
    tree.has(&["[fields.\"game.Item.parent\"]", "rename the key to `inherits`"]);
    assert_eq!(tree.records["b"], json!({ "parent": "a" }));

    let both = adopt(&["abstract: true\nhp: 5", "extends: a", "extends: a\nparent: b"]);
    assert_eq!(both.records["c"], json!({ "hp": 5, "parent": "b" }));
}

#[test]
fn a_base_is_kept_where_nothing_can_inherit_from_it() {
    for key in ["inherits", "extends", "parent"] {
        let adopted = adopt(&["abstract: true\nhp: 5", &format!("{key}: a"), &format!("{key}: gone")]);
        adopted.has(&["these name no record: `gone`"]);
        assert_eq!(adopted.records["a"], json!({ "abstract": true, "hp": 5 }), "{key}");
        assert_eq!(adopted.records["c"], json!({ key: "gone" }));
    }
    adopt(&["extends: b", "extends: a"]).has(&["it goes round"]);
}

#[test]
fn the_ids_are_those_by_which_parents_are_named() {
    let list = "[{ id: 1, slug: base, abstract: true, hp: 5 }, { id: 2, slug: axe, parent: 1 }]";
    assert_eq!(adopt_files(&[("all.yaml", list)]).records, json!({ "2": { "id": 2, "slug": "axe", "hp": 5 } }));
}

#[test]
fn a_base_is_kept_where_its_heirs_name_it_in_another_way() {
    let adopted = adopt(&["abstract: true\nhp: 5", "parent: items/a"]);
    assert_eq!(adopted.has(&["these name no record: `items/a`"]).records["a"]["hp"], 5);
    adopt(&["abstract: true\nhp: 5", "hp: 1"]).has(&["Nothing inherits from the abstract records"]);
}

#[test]
fn operators_and_blanks_leave_a_field_its_type() {
    let heir = "parent: a\nhp: { $mul: 1.5 }\nnotes: { $add: [y] }\nsold: ''";
    let adopted = adopt(&["abstract: true\nparent: ''\nhp: 4\nnotes: [x]\nsold: true", heir]);
    assert_eq!(adopted.records, json!({ "b": { "hp": 6, "notes": ["x", "y"], "sold": true } }));
}
