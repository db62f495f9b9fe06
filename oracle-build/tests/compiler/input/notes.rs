//! What is legal, but seldom what its author meant.

use super::{assert_says, item, marks, page};
use crate::support::problems;

#[test]
fn a_file_that_looks_like_a_record_and_is_not_read_is_noted() {
    for name in ["a.markdown", "a.ymal", "a.jsonc", "a.toml", "a.csv", "deep/A.XLSX", "a.md.txt"] {
        let file = format!("content/items/{name}");
        assert_eq!(problems(&format!("@@ {file}\nx")), [format!("info unread-file {file}:1")]);
    }
    assert_eq!(problems("@@ content/registry.toml\nx"), ["info unread-file content/registry.toml:1"]);
    assert_eq!(problems("@@ content/a.csv\nx"), ["info unread-file content/a.csv:1"]);
    for file in [
        "items/a.png",
        "items/_a.csv",
        "items/~$a.xlsx",
        "items/a.md.bak",
        "items/notes.txt",
        "maps/a.csv",
        "raw/a.csv",
    ] {
        assert_eq!(problems(&format!("@@ content/{file}\nx")), [""; 0], "{file}");
    }
}

#[test]
fn an_unread_file_is_noted_where_its_mended_name_would_be_read() {
    let table = "@@ +oracle.toml\nfiles = [\"content/items/*.mdx\", \"data/*.yaml\"]\nexclude = [\"data/old.*\"]\n";
    let files = "@@ data/a.ymal\nx\n@@ data/old.ymal\nx\n@@ data/b.csv\nx";
    assert_eq!(problems(&format!("{table}{files}")), ["info unread-file data/a.ymal:1"]);
}

#[test]
fn a_second_merge_key_is_noted() {
    let twice = "extra: { a: &a { price: 1 }, b: &b { price: 2, name: B } }\n<<: *a\n<<: *b";
    assert_says(&page(twice), "info repeated-merge @ <<: *b", "<<: [*a, *b]");
    assert_eq!(item(twice)["price"], 1);
}

#[test]
fn a_plus_sign_in_a_child_is_noted() {
    assert_says(&page("inherits: log\nprice: +50"), "info signed-number @ +50", "{ $add: 50 }");
    assert_eq!(item("inherits: log\nprice: +50")["price"], 50);
    for silent in ["price: +50", "inherits: log\nname: +50\nserial: -5\nrecipe: [{ item: log, amount: +1 }]"] {
        assert_eq!(marks(&page(silent)), [""; 0]);
    }
}

#[test]
fn a_component_that_resets_inherited_fields_is_noted() {
    let child = |keys: &str| {
        format!(
            "@@ content/prefabs/base.yaml\ncomponents: {{ Health: {{ max: 9, current: 9 }}, Sprite: {{ frameWidth: 16 }} }}\n\
             @@ content/prefabs/a.yaml\ninherits: base\n{keys}"
        )
    };
    assert_says(
        &child("components: { Health: { max: 30 } }"),
        "info component-reset @ Health: { max: 30",
        "resets `current`",
    );
    for silent in [
        "patch: { Health: { max: 30 } }",
        "components: { Health: { max: 30, current: ~ }, Sprite: { texture: a } }",
        "remove: [Health]\ncomponents: { Health: { max: 30 } }",
    ] {
        assert_eq!(marks(&child(silent)), [""; 0], "{silent}");
    }
}
