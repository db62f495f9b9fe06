//! YAML and JSON.

use super::{assert_says, ids, item, items, marks, page};
use crate::support::problems;
use serde_json::json;

#[test]
fn a_repeated_key_never_wins_silently() {
    let cases = [
        ("price: 1\nprice: 2", "price: 2"),
        ("max_stack: 1\nMaxStack: 1", "MaxStack: 1"),
        ("bonus: { attack: 1, attack: 2 }", "attack: 2"),
        ("levels: { a: 1, 'a': 2 }", "'a': 2"),
        ("extra: { deep: { a: 1, a: 2 } }", "a: 2"),
        ("id: x\nid: y", "id: y"),
        ("inherits: log\ninherits:", "inherits:"),
        ("title: A\ntitle: B", "title: B"),
        ("bonus: { <<: { attack: 1, attack: 2 } }", "attack: 2"),
    ];
    for (frontmatter, at) in cases {
        assert_says(&page(frontmatter), &format!("duplicate-key @ {at}"), "twice");
    }
    assert_eq!(marks("@@ content/items/a.json\n{ \"price\": 1, \"pric\\u0065\": 2 }").len(), 1);
}

#[test]
fn written_keys_win_over_merged_ones_and_earlier_merges_over_later() {
    let items = items(
        "@@ content/items/all.yaml
- &a { id: a, name: A, max_stack: 1, levels: &levels { x: 1, y: 2 }, heal: 5 }
- &b { id: b, name: B, price: 2 }
- { maxStack: 3, <<: [*a, *b], id: c, levels: { <<: *levels, y: 3 }, spell: spark }",
    );
    let expected = json!({ "name": "A", "price": 2, "maxStack": 3, "levels": { "x": 1, "y": 3 }, "spell": "spark" });
    assert_eq!(items["c"], expected);
}

#[test]
fn a_merge_gives_a_required_field() {
    let item = item("recipe:\n  - &log { item: log }\n  - <<: *log\n    amount: 2");
    assert_eq!(item["recipe"], json!([{ "item": "log" }, { "item": "log", "amount": 2 }]));
}

#[test]
fn a_bad_value_behind_an_anchor_is_reported_once() {
    assert_eq!(marks(&page("recipe: [&a { item: log, amount: x }, *a, { <<: *a }]")), ["type @ x"]);
}

#[test]
fn a_tab_never_moves_a_key() {
    for frontmatter in ["bonus:\n\tattack: 1", "bonus:\n  defence: 1\n\tattack: 1", "name: A\n\tattack: 1"] {
        assert_says(&page(frontmatter), "syntax @ attack: 1", "tab");
    }
    assert_says(&page("notes:\n\t- one"), "syntax @ - one", "tab");
}

#[test]
fn tabs_that_indent_nothing_are_fine() {
    let item = item("price:\t5\t\n\t\nname: a\tb\t# note\nnotes:\n  - |\n    x\n    \ty\nbonus: {\tattack:\t1 }");
    assert_eq!(item, json!({ "price": 5, "name": "a\tb", "notes": ["x\n\ty\n"], "bonus": { "attack": 1 } }));
}

#[test]
fn lists_and_mappings_may_be_laid_out_as_in_code() {
    let expected = json!({ "notes": ["a", "b"], "bonus": { "attack": 1 } });
    assert_eq!(item("notes: [\n  a,\n  b,\n]\nbonus: {\n  attack: 1\n}"), expected);
    assert_eq!(item("notes:\n- a\n- b\nbonus: {\"attack\":1}"), expected);
    assert_eq!(item("{\n\t\"notes\": [\"a\", \"b\"],\n\t\"bonus\": { \"attack\": 1 }\n}"), expected);
}

#[test]
fn a_second_document_is_named_as_such() {
    assert_says("@@ content/items/a.yaml\nname: A\n---\nname: B", "syntax @ ---", "second YAML document");
    let marked =
        items("@@ content/items/a.yaml\n%YAML 1.2\n---\nname: A\n...\n@@ content/items/b.yaml\n---\nname: B\n---");
    assert_eq!([&marked["a"]["name"], &marked["b"]["name"]], ["A", "B"]);
}

#[test]
fn a_typo_in_yaml_is_explained_in_its_authors_terms() {
    let cases = [
        ("name: Sword: the sequel", "syntax @ : the sequel", "in quotes"),
        ("price:5\nname: A", "syntax @ :5", "no space"),
        ("name: A\nprice:5", "syntax @ :5", "no space"),
        ("name: @home", "syntax @ @home", "in quotes"),
        ("name: *bold*", "syntax @ *bold*", "in quotes"),
        ("name: !seen", "syntax @ !seen", "in quotes"),
        ("name: {{ title }}", "syntax @ { title", "in quotes"),
        ("name: 'It's'", "syntax @ s'", "`''`"),
        ("name: \"C:\\games\"", "syntax @ \"C:\\games\"", "single quotes"),
        ("bonus:\n\u{A0}\u{A0}attack: 1", "syntax @ \u{A0}\u{A0}attack: 1", "no-break"),
        ("bonus:\n    attack: 1\n  defence: 2", "syntax @ defence: 2", "indent"),
        ("<<<<<<< HEAD\nprice: 1\n=======\nprice: 2\n>>>>>>> main", "syntax @ <<<<<<< HEAD", "merge conflict"),
        ("name: #4CAF50", "type @ name: #4CAF50", "in quotes"),
        ("notes:\n  - Warning: hot", "type @ Warning: hot", "in quotes"),
        ("notes:\n  -one\n  -two", "type @ -one", "`-` and a space"),
        ("notes:\n  • one\n  • two", "type @ • one", "`-` and a space"),
        ("name: [WIP]", "type @ [WIP", "in quotes"),
        ("notes: &a [*a]", "syntax @ *a", "inside the value"),
        ("name: &copy; Studio", "syntax @ &copy; Studio", "in quotes"),
        ("name: &nbsp;Sword", "syntax @ &nbsp;Sword", "in quotes"),
        ("```yaml\nname: A\n```", "syntax @ ```yaml", "code block"),
        ("price:\u{A0}5\nname: A", "syntax @ :\u{A0}5", "ordinary space"),
        ("recipe:\n  - item:\u{A0} log\n    amount: 2", "syntax @ :\u{A0} log", "ordinary space"),
        ("<<: 3", "syntax @ 3", "mapping"),
    ];
    for (frontmatter, mark, words) in cases {
        assert_says(&page(frontmatter), mark, words);
    }
}

#[test]
fn a_typo_in_json_is_explained_too() {
    let cases = [
        ("{ \"price\": 1, }", "syntax @ ", "comma"),
        ("{ // cheap\n\"price\": 1 }", "syntax @ // cheap", "no comments"),
        ("{ 'price': 1 }", "syntax @ 'price': 1", "double quotes"),
        ("{ \"name\": \"é\" } more", "syntax @ more", "trailing"),
        ("{ \"name\": \"\\ud800\" }", "syntax @ \"\\ud800\"", "invalid JSON"),
        ("{ \"weight\": NaN }", "syntax @ NaN", "no `NaN`"),
        ("```json\n{}\n```", "syntax @ ```json", "code block"),
        ("", "syntax @ ", "invalid JSON"),
    ];
    for (text, mark, words) in cases {
        assert_says(&format!("@@ content/items/a.json\n{text}"), mark, words);
    }
}

#[test]
fn json_keeps_the_text_of_numbers_and_reads_escapes() {
    let items = items(
        r#"@@ content/items/a.json
{"name":1.10,"serial":9007199254740993,"notes":["\"\\","\ud83d\udc09",",:]"],"price":null}"#,
    );
    assert_eq!(items["a"], json!({ "name": "1.10", "serial": "9007199254740993", "notes": ["\"\\", "🐉", ",:]"] }));
}

#[test]
fn a_file_holds_one_record_or_a_list_of_them() {
    let items = items(
        "@@ content/items/one.yml\nname: One
@@ content/items/list.json\n[{ \"id\": \"two\" }, { \"id\": \"three\" }]
@@ content/items/none.yaml\n[]",
    );
    assert_eq!(ids(&items), ["log", "one", "three", "two"]);
    assert_says("@@ content/items/a.yaml\n- name: A", "missing-field @ name: A", "`id`");
    assert_eq!(marks("@@ content/items/a.yaml\n- text\n- { id: a, price: x }"), ["type @ text", "type @ x"]);
    assert_says(&page("- id: a"), "type @ - id: a", "expected a record");
}

#[test]
fn an_empty_file_is_not_taken_for_a_record() {
    for text in ["", "# - id: a", "---", "null"] {
        let found = problems(&format!("@@ content/items/all.yaml\n{text}"));
        assert!(
            matches!(found.as_slice(), [only] if only.starts_with("error type content/items/all.yaml")),
            "{found:?}"
        );
    }
}

#[test]
fn a_typo_in_braces_or_brackets_loses_no_value() {
    let typos = [
        ("levels: {str:1}", "a space after the colon"),
        ("levels: { str: 1, dex }", "`key: value`"),
        ("extra: { text: Hello, world }", "holds a comma"),
        ("extra: { deep: [{a:1}] }", "a space after the colon"),
        ("notes: [1,000]", "leave the comma out"),
    ];
    for (typo, advice) in typos {
        let compilation = crate::support::compile(&format!("@@ content/items/a.yaml\n{typo}"));
        let [only] = compilation.diagnostics() else { panic!("{:#?}", compilation.diagnostics()) };
        assert!(only.code() == "type" && only.help().unwrap().contains(advice), "{only}");
    }
    let meant = "levels: { a: , b : 2, c: null }\nextra: { a: }\nnotes: [10,100, 001,002, 1, 000]";
    assert_eq!(
        crate::support::export(&format!("@@ content/items/a.yaml\n{meant}"))["tables"]["items"]["a"],
        json!({ "levels": { "b": 2 }, "extra": { "a": null }, "notes": ["10", "100", "001", "002", "1", "000"] })
    );
}
