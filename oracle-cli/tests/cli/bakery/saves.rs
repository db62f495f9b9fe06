use super::{Bakery, change, set};
use crate::support::{files_in, project, write};
use serde_json::{Value, json};
use std::fs;

const COMPONENTS: &str =
    "#[derive(PrefabComponent)] pub struct Health { pub current: i32, pub max: i32, pub marks: Vec<u8> }";
const BASE: &str = "id: base\nabstract: true\ntags: [heavy]\ncomponents: { Health: { max: 3, marks: [1, 2] } }\n\
                    attachments: [{ attachmentPrefabId: hat }]\n";

/// What `changes` make of the page of a child of `BASE`. Undoing them must bring every byte back.
#[track_caller]
fn child_after(page: &str, changes: &[Value]) -> String {
    let folder = project(&[
        ("src/components.rs", COMPONENTS),
        ("content/tags/all.yaml", "[{ id: heavy }, { id: wet }]"),
        ("content/registry.yaml", "routes: [{ category: entity, lod: { distances: [1, 2], cull: 9 } }]"),
        ("content/prefabs/base.yaml", BASE),
        ("content/prefabs/hat.yaml", "{}"),
        ("content/prefabs/kid.yaml", &format!("inherits: base\n{page}")),
    ]);
    let (before, bakery) = (files_in(&folder), Bakery::start(&folder));
    for change in changes {
        let (status, answer) = bakery.save(std::slice::from_ref(change));
        assert_eq!(status, 200, "{answer}");
    }
    let after = fs::read_to_string(folder.path().join("content/prefabs/kid.yaml")).unwrap();
    for _ in changes {
        assert_eq!(bakery.call("POST /api/undo", "").0, 200);
    }
    assert_eq!(files_in(&folder), before);
    after.strip_prefix("inherits: base\n").unwrap().to_owned()
}

#[test]
fn a_value_is_changed_where_and_how_the_page_writes_it() {
    let kid = |path, value: i32| set("prefabs/kid", path, value);
    assert_eq!(child_after("pool_size: '5' # few\n", &[kid("poolSize", 6)]), "pool_size: '6' # few\n");
    assert_eq!(
        child_after("components: {health: {MAX: 1}}\n", &[kid("components.Health.max", 2)]),
        "components: {health: {MAX: 2}}\n"
    );
    assert_eq!(child_after("", &[kid("components.Health.marks.1", 7)]), "patch: { Health: { marks: [1, 7] } }\n");
    assert_eq!(
        child_after("category: entity\n", &[kid("lod.cull", 20)]),
        "category: entity\nlod: { cull: 20, distances: [1, 2] }\n"
    );
    let attached = |x| format!("attachments:\n- {{ attachmentPrefabId: hat, localPosition: [{x}, 0, 0] }}\n");
    assert_eq!(child_after(&attached(1), &[kid("attachments.1.localPosition.x", 2)]), attached(2));
    let variant = set("prefabs/kid_v1", "poolSize", 2);
    assert_eq!(
        child_after("variants:\n  - variantId: 1\n", &[variant]),
        "variants:\n  - variantId: 1\n    poolSize: 2\n"
    );
}

#[test]
fn what_is_inherited_is_overridden_removed_and_brought_back() {
    let kid = |path, action| change("prefabs/kid", path, action);
    for (away, text, back) in [
        (
            kid("components.Health.max", json!({ "set": 9 })),
            "patch: { Health: { max: 9 } }\n",
            kid("components.Health.max", json!("revert")),
        ),
        (
            kid("components.Health", json!("remove")),
            "remove: [Health]\n",
            kid("components.Health", json!({ "set": {} })),
        ),
        (
            kid("tags.heavy", json!("remove")),
            "tagOverrides: { removeTags: [heavy] }\n",
            kid("tags", json!({ "add": "heavy" })),
        ),
        (kid("tags", json!({ "add": "wet" })), "tags: [wet]\n", kid("tags.wet", json!("remove"))),
    ] {
        assert_eq!(child_after("", std::slice::from_ref(&away)), text);
        assert_eq!(child_after("", &[away, back]), "");
    }
}

#[test]
fn a_table_is_edited_under_its_own_keys() {
    let page = |limit| format!("\u{FEFF}---\r\nitem:\r\n  limit: {limit}\r\n---\r\nProse.\r\n");
    let folder = project(&[
        ("oracle.toml", "[tables.items]\nmessage = 'Item'\nunder = 'item'\nrename = { limit = 'most' }"),
        ("proto/item.proto", "syntax = 'proto3'; message Item { int32 most = 1; }"),
        ("content/items/axe.mdx", &page(1)),
    ]);
    assert_eq!(Bakery::start(&folder).save(&[set("items/axe", "most", 2)]).0, 200);
    assert_eq!(fs::read_to_string(folder.path().join("content/items/axe.mdx")).unwrap(), page(2));
}

#[test]
fn a_refused_save_writes_nothing_and_says_why() {
    let folder = project(&[
        ("oracle.toml", ""),
        ("content/tags/all.yaml", "[{ id: solid, isSystemTag: true }, { id: used }]"),
        ("content/prefabs/a.yaml", "tags: [used]"),
        ("content/prefabs/b.yaml", "poolSize: &n 1\nmaxPoolSize: *n"),
        ("content/prefabs/c.yaml", "poolSize: 1"),
    ]);
    let (before, bakery) = (files_in(&folder), Bakery::start(&folder));
    for (second, status, reason) in [
        (set("prefabs/c", "poolSize", -1), 422, "\"range\""),
        (set("prefabs/b", "poolSize", 2), 422, "YAML anchor"),
        (set("prefabs/z", "poolSize", 2), 404, "no record"),
        (json!({ "op": "deleteTag", "id": "solid" }), 422, "system tag"),
        (json!({ "op": "deleteTag", "id": "used" }), 422, "still used by a (`tags`)"),
        (json!({ "op": "create", "table": "prefabs", "id": "c", "values": [] }), 422, "is taken"),
        (set("prefabs/c", &["lod"; 100_000].join("."), 1), 422, "at most 128 steps"),
        (json!({ "op": "source", "file": "oracle.toml", "text": "wire = true" }), 404, "of the content"),
    ] {
        let answer = bakery.save(&[set("prefabs/a", "poolSize", 3), second]);
        assert!(answer.0 == status && answer.1.contains(reason), "{answer:?}");
        assert_eq!(files_in(&folder), before);
    }
}

#[test]
fn a_file_that_changed_meanwhile_is_neither_saved_over_nor_undone() {
    let folder = project(&[("content/prefabs/a.yaml", "poolSize: 1"), ("content/prefabs/b.yaml", "poolSize: 1")]);
    let bakery = Bakery::start(&folder);
    assert_eq!(bakery.save(&[set("prefabs/a", "poolSize", 2)]).0, 200);
    let seen = bakery.revision();
    write(folder.path(), "content/prefabs/a.yaml", "poolSize: 77");
    assert_eq!(bakery.save_at(seen.clone(), &[set("prefabs/a", "poolSize", 3)]).0, 409);
    assert_ne!(bakery.get(&format!("news?seen={seen}")), seen);
    assert_eq!(bakery.save_at(seen.clone(), &[set("prefabs/a", "poolSize", 3)]).0, 409);
    assert!(bakery.call("POST /api/undo", "").1.contains("a.yaml was changed elsewhere"));
    assert_eq!(bakery.save_at(seen, &[set("prefabs/b", "poolSize", 3)]).0, 200);
    assert_eq!(files_in(&folder)["content/prefabs/a.yaml"], b"poolSize: 77");
}

#[test]
fn a_reshaped_page_is_changed_at_the_right_entry_or_not_at_all() {
    let proto = "syntax = 'proto3'; package g; message Row { int32 n = 1; string s = 2; }
                 message A { repeated int32 ns = 1; repeated Row rows = 2; Row sub = 3; int32 n = 4; }";
    let config = "tables.a = { message = 'g.A', lenient = true, rename = { 'rows.qty' = 'rows.n', about = 'sub.s' } }";
    let page = "ns: [1, oops, 3]\nrows: [{ qty: 1 }, { qty: 2 }]\nabout: x\n";
    let folder = project(&[("proto/g.proto", proto), ("oracle.toml", config), ("content/a/x.yaml", page)]);
    let bakery = Bakery::start(&folder);
    for (refused, reason) in [(change("a/x", "ns.1", json!("remove")), "left out"), (set("a/x", "n", "abc"), "abc")] {
        let (status, answer) = bakery.save(&[refused]);
        assert!(status != 200 && answer.contains(reason), "{answer}");
    }
    assert_eq!(bakery.save(&[set("a/x", "rows.1.n", 5), change("a/x", "sub", json!("revert"))]).0, 200);
    let saved = fs::read_to_string(folder.path().join("content/a/x.yaml")).unwrap();
    assert_eq!(saved, "ns: [1, oops, 3]\nrows: [{ qty: 1 }, { qty: 5 }]\n");
}

#[test]
fn removing_tags_leaves_the_others_in_their_file() {
    let (a, b, c) = ("- { id: a }\n", "- { id: b }\n", "- { id: c }\n");
    for (config, head) in [("", ""), ("tables.tags.under = 'tags'", "tags:\n")] {
        let folder = project(&[("oracle.toml", config), ("content/tags/all.yaml", &[head, a, b, c].concat())]);
        let answer = Bakery::start(&folder).save(&["a", "b"].map(|id| json!({ "op": "deleteTag", "id": id })));
        assert_eq!(answer.0, 200, "{}", answer.1);
        assert_eq!(
            fs::read_to_string(folder.path().join("content/tags/all.yaml")).unwrap().trim_start(),
            [head, c].concat()
        );
    }
}

#[test]
fn the_registry_is_saved_in_any_letter_case() {
    let folder = project(&[("content/Registry.yaml", "version: a\n")]);
    let change = json!({ "op": "value", "record": null, "path": ["version"], "action": { "set": "b" } });
    assert_eq!(Bakery::start(&folder).save(&[change]).0, 200);
    assert_eq!(files_in(&folder)["content/Registry.yaml"], b"version: b\n");
}

#[test]
fn a_file_that_cannot_be_written_leaves_the_others_as_they_were() {
    let folder = project(&[("content/prefabs/a.yaml", "poolSize: 1"), ("content/prefabs/b.yaml", "poolSize: 1")]);
    let locked = folder.path().join("content/prefabs/b.yaml");
    let mut permissions = locked.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(locked, permissions).unwrap();
    let before = files_in(&folder);
    let answer = Bakery::start(&folder).save(&[set("prefabs/a", "poolSize", 2), set("prefabs/b", "poolSize", 2)]);
    assert!(answer.0 == 422 && answer.1.contains("b.yaml is read-only"), "{answer:?}");
    assert_eq!(files_in(&folder), before);
}
