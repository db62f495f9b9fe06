//! Encodings, line ends and fences.

use super::{assert_says, item, items, items_of, places, with_file};
use serde_json::{Value, json};

const PAGE: &str = "content/items/a.mdx";

#[track_caller]
fn saved_as(bytes: impl Into<Vec<u8>>) -> Value {
    items_of(&with_file(PAGE, bytes))["a"].take()
}

#[test]
fn a_byte_order_mark_does_not_hide_the_frontmatter() {
    let text = "\u{FEFF}---\nname: Café 🐉\n---\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(saved_as(bytes), json!({ "name": "Café 🐉" }));
    }
}

#[test]
fn line_ends_make_no_difference_even_inside_a_value() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "---\nname: |\n  one\n  two\nnotes:\n  - \"a\n    b\"\n---\n".replace('\n', end);
        assert_eq!(saved_as(text), json!({ "name": "one\ntwo\n", "notes": ["a b"] }), "{end:?}");
    }
}

#[test]
fn text_in_another_encoding_is_refused_where_it_first_shows() {
    assert_eq!(places(&with_file(PAGE, *b"---\nname: Caf\xE9\n---\n")), ["encoding content/items/a.mdx:2:10"]);
    let unmarked: Vec<_> = "---\nname: A\n---\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(places(&with_file(PAGE, unmarked)), ["encoding content/items/a.mdx:1:2"]);
}

#[test]
fn a_nul_does_not_end_the_file_early() {
    let compilation = with_file("content/items/a.yaml", "name: A\n\0price: 3\n");
    assert_eq!(places(&compilation), ["encoding content/items/a.yaml:2:1"]);
}

#[test]
fn only_a_whole_line_of_three_hyphens_closes_the_block() {
    let frontmatter =
        "name: a --- b\nnotes:\n  - |\n    | x |\n    |---|\n    ---\n  - ends with ---\n  - \"---\"\nprice: 2";
    let expected = json!({ "name": "a --- b", "notes": ["| x |\n|---|\n---\n", "ends with ---", "---"], "price": 2 });
    assert_eq!(item(frontmatter), expected);
}

#[test]
fn fences_may_have_blank_lines_before_and_spaces_after() {
    for text in ["\n \n---\nprice: 1\n---\n", "--- \t\nprice: 1\n---  \nText", "---\n\nprice: 1\n\n---"] {
        assert_eq!(saved_as(text), json!({ "price": 1 }), "{text:?}");
    }
}

#[test]
fn an_empty_block_is_a_record_with_nothing_set() {
    for text in ["---\n---\n", "---\n\n---", "---\n# price: 1\n---\nprice: 2\n---\n"] {
        assert_eq!(saved_as(text), json!({}), "{text:?}");
    }
}

#[test]
fn the_edges_of_the_block_are_not_trimmed() {
    assert_eq!(item("name: |\n  last"), json!({ "name": "last\n" }));
    assert_eq!(item("name: |+\n  last\n"), json!({ "name": "last\n\n" }));
    assert_eq!(item("  name: A\n  price: 1"), json!({ "name": "A", "price": 1 }));
}

#[test]
fn the_body_is_not_read_as_data() {
    let items = items("@@ content/items/a.mdx\n---\nprice: 1\n---\n<Broken {\n\n---\nprice: 2\n---");
    assert_eq!(items["a"], json!({ "price": 1 }));
}

#[test]
fn a_page_without_a_block_says_what_it_has_instead() {
    let cases = [
        ("+++\nname = 'A'\n+++", "syntax @ +++", "TOML"),
        ("---toml\nname = 'A'\n---", "syntax @ ---toml", "TOML"),
        ("---\nname: A\n\nText", "syntax @ ---", "never closed"),
        ("---\nname: A\n----", "syntax @ ---", "never closed"),
        ("---\nname: A\n...", "syntax @ ---", "never closed"),
        ("---", "syntax @ ---", "never closed"),
        ("—\nname: A\n—", "missing-frontmatter @ —", "three hyphens"),
        (" ---\nname: A\n---", "missing-frontmatter @  ---", "three hyphens"),
        ("import A from 'a'\n---\nname: A\n---", "missing-frontmatter @ import A from 'a'", "start it with"),
        ("", "missing-frontmatter @ ", "no frontmatter"),
    ];
    for (text, mark, words) in cases {
        assert_says(&format!("@@ {PAGE}\n{text}"), mark, words);
    }
}

#[test]
fn lines_and_columns_count_characters_in_the_file_itself() {
    let text = "\u{FEFF}\r\n---\r\n\r\n# 龍\r\nbonus: { defence: 1 }\r\nlevels: { é🐉: x }\r\n---\r\n";
    assert_eq!(places(&with_file(PAGE, text)), ["type content/items/a.mdx:6:15"]);
}

#[test]
fn a_byte_order_mark_inside_the_block_moves_no_column() {
    assert_says(&format!("@@ {PAGE}\n---\n\u{FEFF}price: many\n---"), "type @ many", "whole number");
}
