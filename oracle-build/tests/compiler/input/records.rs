//! Which files are read, and the keys that every table takes.

use super::{CLEAN, assert_says, ids, items, items_of, marks, page, places, with_file};
use crate::support::{compile, problems};
use serde_json::json;

const KEYED: &str = "@@ +oracle.toml\nkey = \"price\"\n@@ content/items/log.mdx\n---\nprice: 1\n---\n";

#[test]
fn extensions_match_in_any_case_and_other_files_are_passed_over() {
    let items = items(
        "@@ content/items/a.MDX\n---\n---\n@@ content/items/deep/er/b.Md\n---\n---\n@@ content/items/c.v2.YML\n{}
@@ content/items/d.Json\n{}\n@@ content/items/e.png\n?\n@@ content/items/e.mdx~\n?\n@@ content/items/_f.mdx\n?
@@ content/items/.g.yaml\n?\n@@ content/items/_old/h.mdx\n?\n@@ content/.git/i.json\n?",
    );
    assert_eq!(ids(&items), ["a", "b", "c.v2", "d", "log"]);
}

#[test]
fn a_file_that_no_table_reads_is_a_warning() {
    assert_says(
        "@@ content/item/a.yaml\nname: A",
        "warning unclaimed-file @ name: A",
        "did you mean the folder `items`?",
    );
    assert_says("@@ content/Items/a.yaml\nname: A", "warning unclaimed-file @ name: A", "`items`");
    assert_eq!(marks("@@ content/art/a.png\n?\n@@ docs/a.md\nText"), CLEAN);
}

#[test]
fn the_id_is_the_key_id_or_else_the_files_stem() {
    let items = items("@@ content/items/a.yaml\nid: 007\n@@ content/items/Épée longue.yaml\nid:");
    assert_eq!(ids(&items), ["007", "log", "Épée longue"]);
    assert_says(&page("id: ''"), "type @ ''", "empty");
    assert_says(&page("id: [a]"), "type @ [a", "expected an id");
}

#[test]
fn a_table_may_name_the_key_that_holds_its_ids() {
    let by_name = "@@ +oracle.toml\nid = \"name\"\n";
    assert_eq!(items(by_name), json!({ "Log": { "name": "Log" } }));
    assert_says(&format!("{by_name}{}", page("price: 1")), "missing-field @ price: 1", "no `name`");
    assert_says(&format!("{by_name}{}", page("nmae: A")), "unknown-field @ nmae: A", "`name`");
    let by_slug = "@@ +oracle.toml\nid = \"slug\"\n@@ content/items/log.mdx\n---\nslug: wood/oak\n---";
    assert_eq!(items(by_slug), json!({ "wood/oak": {} }));
}

#[test]
fn ids_and_aliases_are_unique_in_a_table() {
    assert_eq!(problems("@@ content/items/old/log.yaml\n{}"), ["error duplicate-id content/items/old/log.yaml:1"]);
    assert_says(&page("aliases: [log]"), "duplicate-id @ log", "twice");
    assert_eq!(marks("@@ content/prefabs/log.yaml\n{}"), CLEAN);
}

#[test]
fn an_alias_finds_its_record_and_is_not_inherited() {
    let compilation = compile("@@ content/items/all.yaml\n- { id: a, aliases: old }\n- { id: b, inherits: a }");
    assert_eq!(compilation.model().unwrap().table("items").unwrap().record("old").unwrap().id(), "a");
}

#[test]
fn ids_may_share_a_constant_only_where_there_are_no_constants() {
    let both = "@@ content/items/all.yaml\n- id: iron-ore\n- id: iron_ore";
    assert_says(both, "name-collision @ iron_ore", "`constants = false`");
    assert_eq!(ids(&items(&format!("@@ +oracle.toml\nconstants = false\n{both}"))), ["iron-ore", "iron_ore", "log"]);
}

#[test]
fn a_key_is_required_unique_and_never_inherited() {
    assert_says(&format!("{KEYED}{}", page("price: 0x1")), "duplicate-id @ 1", "key 1 twice");
    assert_says(&format!("{KEYED}{}", page("inherits: log")), "missing-field @ inherits: log", "table's key");
    assert_says(&format!("{KEYED}{}", page("price: x")), "type @ x", "whole number");
    assert_eq!(marks(&format!("{KEYED}{}", page("abstract: true"))), CLEAN);
    assert_says("@@ +oracle.toml\nkey = \"name\"", "config @ \"name\"", "no whole-number field");
}

#[test]
fn a_draft_is_neither_checked_nor_exported() {
    assert_eq!(ids(&items(&page("draft: yes\nprice: tbd\nidea: more"))), ["log"]);
    assert_eq!(ids(&items(&page("draft: false"))), ["a", "log"]);
    assert_eq!(ids(&items("@@ content/items/next/log.yaml\ndraft: true")), ["log"]);
    assert_says(&page("draft: ture"), "type @ ture", "bool");
}

#[test]
fn a_parent_must_be_a_published_record() {
    assert_says(&page("inherits: lgo"), "dangling-ref @ lgo", "did you mean `log`?");
    assert_says(&format!("{}@@ content/items/b.yaml\ndraft: true", page("inherits: b")), "draft-ref @ b", "draft");
    assert_says(&page("inherits: a"), "cycle @ a", "`a` → `a`");
}

#[test]
fn later_parents_win_and_structs_merge() {
    let items = items(
        "@@ content/items/all.yaml
- { id: a, abstract: true, price: 1, name: A, extra: { x: { p: 1, q: 2 }, y: 3 } }
- { id: b, price: 2, extra: { x: { q: 4 } } }
- { id: c, inherits: [a, b], extra: { y: null } }",
    );
    assert_eq!(items["c"], json!({ "price": 2, "name": "A", "extra": { "x": { "p": 1, "q": 4 } } }));
}

#[test]
fn one_mistake_in_a_record_makes_no_reference_to_it_dangle() {
    let user = "@@ content/items/user.yaml\nrecipe: [{ item: ore }]\n@@ content/items/heir.yaml\ninherits: ore\n";
    let broken = [
        ("ore.mdx", "No frontmatter", "missing-frontmatter"),
        ("ore.yaml", "price: [", "syntax"),
        ("all.yaml", "- id: \"ore\" # rock\n  name: a: b", "syntax"),
        ("all.json", "[{\"id\":\"ore\",}]", "syntax"),
        ("a.yaml", "idd: ore", "unknown-field"),
        ("all.yaml", "- di: ore", "unknown-field"),
        ("a.yaml", "id: ore\nid: rock", "duplicate-key"),
        ("a.yaml", "id: ore\nprice: x", "type"),
    ];
    for (file, text, code) in broken {
        let compilation = compile(&format!("{user}@@ content/items/{file}\n{text}"));
        assert_eq!(compilation.diagnostics().iter().map(|one| one.code()).collect::<Vec<_>>(), [code], "{text}");
    }
}

#[test]
fn a_broken_file_hides_the_dangling_references_into_its_own_table_only() {
    let user = page("recipe: [{ item: ore }]");
    assert_eq!(marks(&format!("{user}@@ content/items/b.yaml\nname: @")), ["syntax @ @"]);
    assert_eq!(marks(&format!("{user}@@ content/tags/b.yaml\nname: @")), ["dangling-ref @ ore", "syntax @ @"]);
}

#[test]
fn a_wrong_parent_does_not_make_its_fields_missing() {
    let required = "@@ +oracle.toml\n[fields.\"game.Item.name\"]\nrequired = true\n";
    assert_eq!(marks(&format!("{required}{}", page("inherit: log"))), ["unknown-field @ inherit: log"]);
    assert_eq!(marks(&format!("{required}{}", page("inherits: lgo"))), ["dangling-ref @ lgo"]);
}

#[test]
fn an_id_that_a_merge_copied_is_reported_in_each_copy() {
    let fixture = "@@ content/items/a.yaml\n- &base\n  id: a\n- { <<: *base, price: 2 }\n- { <<: *base }";
    assert_eq!(problems(fixture), [3, 4].map(|line| format!("error duplicate-id content/items/a.yaml:{line}")));
}

#[test]
fn a_long_list_keeps_every_record_and_its_order() {
    let list = |last: &str| (0..5000).map(|number| format!("- id: r{number}\n")).collect::<String>() + last;
    assert_eq!(ids(&items_of(&with_file("content/items/all.yaml", list("")))).len(), 5001);
    let compilation = with_file("content/items/all.yaml", list("- 3\n- id: r7\n"));
    assert_eq!(
        places(&compilation),
        ["type content/items/all.yaml:5001:3", "duplicate-id content/items/all.yaml:5002:7"]
    );
}
