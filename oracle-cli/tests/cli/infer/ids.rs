//! Which parts of a folder are its records, and what names them.

use super::{adopt, adopt_files};
use serde_json::json;

#[track_caller]
fn ids(files: &[(&str, &str)]) -> String {
    let adopted = adopt_files(files);
    adopted.records.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_slug_is_preferred_to_a_name_or_a_number() {
    let lists = [
        "[{ name: Ring Mail, index: ring-mail }, { name: Axe, index: axe }]",
        "[{ id: 0, name: Ring Mail, short: ring-mail }, { id: 1, name: Axe, short: axe }]",
        "[{ id: '0', identifier: ring-mail }, { id: '1', identifier: axe }]",
        "[{ level: 0, what: ring-mail }, { level: 1, what: axe }]",
        "[{ id: Ring Mail, slug: ring-mail }, { id: Great Axe, slug: axe }]",
        "[{ id: 0, name: Ring Mail, drop: bar-2, x: ring-mail }, { id: 1, name: Axe, drop: bar-1, x: axe }]",
    ];
    for list in lists {
        assert_eq!(ids(&[("all.yaml", list)]), "axe ring-mail", "{list}");
    }
    assert_eq!(ids(&[("0.yaml", "n: 0\nhandle: cap"), ("1.yaml", "n: 1\nhandle: axe")]), "axe cap");
    assert_eq!(ids(&[("all.yaml", "[{ id: 1, colour: red }, { id: 2, colour: blue }]")]), "1 2");
    assert_eq!(ids(&[("Ring Mail.yaml", "drop: bar-2"), ("Great Axe.yaml", "drop: bar-1")]), "Great Axe Ring Mail");
}

#[test]
fn a_number_that_is_not_the_id_is_the_key() {
    let adopted = adopt_files(&[("ring-mail.yaml", "id: 0\nname: Ring Mail"), ("axe.yaml", "id: 1\nname: Axe")]);
    assert_eq!(adopted.has(&["key = \"own_id\""]).records["axe"], json!({ "ownId": 1, "name": "Axe" }));
    adopt_files(&[("all.yaml", "[{ id: 4, handle: axe }, { id: 5, handle: cap }]")])
        .has(&["id = \"handle\"\nkey = \"id\""]);
}

#[test]
fn translations_are_named_by_their_paths() {
    for shared in ["", "id: axe\n", "slug: axe\n"] {
        let [en, de] = ["Axe", "Axt"].map(|title| format!("---\n{shared}title: {title}\nprice: 3\n---\n"));
        let adopted = adopt_files(&[("en/axe.md", &en), ("de/axe.md", &de)]);
        adopted.has(&["id_from = \"path\""]);
        assert_eq!([&adopted.records["en/axe"]["title"], &adopted.records["de/axe"]["title"]], ["Axe", "Axt"]);
    }
    assert_eq!(ids(&[("axe.yaml", "title: Axe"), ("pt-BR/axe.yaml", "title: Machado")]), "axe pt-BR/axe");
}

#[test]
fn an_index_page_is_named_after_its_folder() {
    let (record, overview) = ("---\nprice: 3\n---\n", "---\ntitle: All\n---\n");
    assert_eq!(ids(&[("axe/index.md", record)]), "axe");
    assert_eq!(ids(&[("axe/index.json", "{}"), ("bow/index.yaml", "n: 1")]), "axe bow");
    assert_eq!(ids(&[("axe/index.md", record), ("bow.md", record), ("iron/saw.md", record)]), "axe bow iron/saw");
    assert_eq!(ids(&[("index.md", overview), ("axe/index.md", record), ("cap/index.md", overview)]), "axe cap");
    assert_eq!(ids(&[("axe/index.md", overview), ("bow/index.md", overview)]), "axe bow");
    assert_eq!(ids(&[("iron/index.md", overview), ("iron/saw.md", record)]), "saw");
    assert!(!adopt_files(&[("axe/index.md", "---\nid: hatchet\n---\n")]).config.contains("id_from"));
}

#[test]
fn a_mapping_from_id_to_record_is_keyed() {
    let adopted = adopt_files(&[
        ("a.json", r#"{ "$schema": "x", "axe": { "price": 1 }, "saw": { "inherits": "axe" } }"#),
        ("b.yaml", "head: &h { price: 2, needs: axe }\ncap: { <<: *h, needs: saw }"),
        ("empty.json", "{}"),
        ("list.yaml", "[{ id: rope, price: 4 }]"),
        ("log.md", "---\nprice: 5\n---\n"),
    ]);
    adopted.has(&["keyed = true", "[fields.\"game.Item.needs\"]"]);
    let prices = ["axe", "saw", "head", "cap", "rope", "log"].map(|id| &adopted.records[id]["price"]);
    assert_eq!(prices, [1, 1, 2, 2, 4, 5]);

    assert_eq!(ids(&[("all.json", r#"{ "axe": { "price": 1 }, "saw": { "inherits": "axe" } }"#)]), "axe saw");
    assert_eq!(ids(&[("all.yaml", "head: { name: Cap }\nbody: { name: Mail }")]), "body head");
    assert_eq!(ids(&[("all.yaml", "007: { slug: axe }\n7: { slug: saw }")]), "007 7");
    assert_eq!(ids(&[("a.yaml", "axe: { n: 1 }"), ("b.yaml", "saw: { n: 2 }")]), "axe saw");
    assert_eq!(ids(&[("all.yaml", "data: { axe: { n: 1 }, saw: { n: 2 } }")]), "axe saw");
    assert_eq!(ids(&[("all.yaml", "version: 2\nitems: { axe: { n: 1 }, saw: { n: 2 } }")]), "axe saw");
}

#[test]
fn a_keyed_record_keeps_an_id_of_its_own() {
    let axe = |file: &str| adopt_files(&[("all.yaml", file)]).records["axe"].clone();
    assert_eq!(axe("axe: { id: axe }\nsaw: { id: saw }"), json!({ "id": "axe" }));
    assert_eq!(axe("axe: { id: 7 }\nsaw: { id: 9 }"), json!({ "id": 7 }));
    assert_eq!(axe("axe: { id: hatchet }\nsaw: { id: saw }"), json!({ "ownId": "hatchet" }));
}

#[test]
fn a_record_of_mappings_is_not_keyed() {
    let ranges = "attack: { min: 1, max: 2 }\ndefence: { min: 3, max: 4 }";
    assert_eq!(ids(&[("axe.yaml", ranges), ("bow.yaml", ranges)]), "axe bow");
    assert_eq!(ids(&[("axe.yaml", ranges), ("bow.yaml", "price: 3")]), "axe bow");
    assert_eq!(adopt(&[ranges]).records["a"]["attack"]["max"], 2);
    adopt_files(&[("game.yaml", "audio: { volume: 1 }\nvideo: { width: 2 }")])
        .has(&["`game.yaml` is read as one record"]);
    adopt_files(&[("all.yaml", "note: x\naxe: { n: 1 }\nsaw: { n: 2 }")]).has(&["and infer again: `note`"]);
}

#[test]
fn files_in_the_rarer_layout_are_left_out_and_named() {
    let keyed = ("all.yaml", "axe: { n: 1 }\nsaw: { n: 2 }");
    let adopted = adopt_files(&[keyed, ("log.yaml", "n: 3")]);
    assert_eq!(adopted.records, json!({ "axe": { "n": 1 }, "saw": { "n": 2 } }));
    assert!(adopted.warnings.contains("log.yaml` is excluded: the other files map ids"), "{}", adopted.warnings);

    let adopted = adopt_files(&[keyed, ("log.yaml", "n: 3"), ("ore.yaml", "n: 4")]);
    assert_eq!(adopted.records, json!({ "log": { "n": 3 }, "ore": { "n": 4 } }));
    assert!(adopted.warnings.contains("all.yaml` is excluded: this file maps ids"), "{}", adopted.warnings);
}
