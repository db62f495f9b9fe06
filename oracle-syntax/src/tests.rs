//! Tests of where values end, and of what a file with a syntax error keeps.

use crate::prose::Dialect;
use crate::{Format, Kind, Tree, parse, parse_partial};
use oracle_schema::model::Span;
use proptest::prelude::*;

/// Checks the end of every value. `marked` has a `§` for each value, at its end.
#[track_caller]
fn assert_ends(format: Format, marked: &str) {
    let mut text = marked.replace('§', "");
    let mut ends = Vec::new();
    collect_ends(&parse_partial(format, 0, &text).0.tree, &mut ends);
    ends.sort_unstable();
    for end in ends.into_iter().rev() {
        text.insert(end, '§');
    }
    assert_eq!(text, marked);
}

fn collect_ends(tree: &Tree, ends: &mut Vec<usize>) {
    ends.push(tree.end());
    match &tree.kind {
        Kind::List(elements) => {
            for element in elements.iter() {
                collect_ends(element, ends);
            }
        }
        Kind::Map(entries) => {
            for entry in entries.iter().filter(|entry| !entry.merged) {
                collect_ends(&entry.value, ends);
            }
        }
        _ => {}
    }
}

fn show(tree: &Tree) -> String {
    match &tree.kind {
        Kind::List(elements) => format!("[{}]", elements.iter().map(show).collect::<Vec<_>>().join(", ")),
        Kind::Map(entries) => {
            let entries: Vec<_> =
                entries.iter().map(|entry| format!("{}: {}", entry.key, show(&entry.value))).collect();
            format!("{{{}}}", entries.join(", "))
        }
        _ => tree.text().unwrap_or("null").to_owned(),
    }
}

/// Returns the partial tree of a broken file as text.
#[track_caller]
fn partial(format: Format, text: &str) -> String {
    let (document, error) = parse_partial(format, 0, text);
    assert!(error.is_some() && parse(format, 0, text).is_err(), "{text}");
    show(&document.tree)
}

#[test]
fn the_end_fits_in_the_padding_of_a_tree() {
    if cfg!(target_pointer_width = "64") {
        assert_eq!(size_of::<Tree>(), size_of::<(Span, Kind)>());
    }
}

#[test]
fn flow_collections_end_after_their_bracket() {
    assert_ends(Format::Yaml, "a: [1§, [ ]§ , {}§ ]§§  # ]\n");
    assert_ends(Format::Yaml, "{ a: 1§, # }\n }§ # c\n");
    assert_ends(Format::Yaml, "[1§, ]§\n");
    assert_ends(Format::Yaml, "[a: 1§§ , b: [2§]§§ ]§\n");
    assert_ends(Format::Yaml, "- &x [é§]§\n- !!map { a: 1§ }§§\n");
}

#[test]
fn block_collections_end_with_their_last_value() {
    assert_ends(Format::Yaml, "a:\n  b: 1§§ # c\n\n# d\ne:\n- 1§\n- x: 2§§§\nf: 3§§\n\n");
    assert_ends(Format::Yaml, "a:\r\n  - 1§§§\r\n");
    assert_ends(Format::Page(Dialect::Markdown), "---\na: [1§]§§\n---\nText\n");
}

#[test]
fn scalars_end_before_comments_and_blank_lines() {
    assert_ends(Format::Yaml, "a: one\n  two§ # c\nb: ~§§\n");
    assert_ends(Format::Yaml, "- 'it''s # \\'§  # '\n- \"\\\" \\\\\"§ # \"\n- &x' !!str # '\n  ''§§ \n");
    assert_ends(Format::Yaml, "a:\n  b: |\n    one\n    # two§\n\n  c: >-\n    three§§\n# four\nd: |§§\n");
}

#[test]
fn an_empty_value_ends_after_its_indicator() {
    assert_ends(Format::Yaml, "a:§ # c\n'b' :§\nc: &x§\nd:\n  -§§§\n");
    assert_ends(Format::Yaml, "{ a§, b:§ , c:§ }§");
}

#[test]
fn an_alias_ends_where_it_is_written() {
    assert_ends(Format::Yaml, "a: &x 1§\nb: [*x§ ]§\nc: &y§\nd: *y§§ # c\n");
    assert_ends(Format::Yaml, "a: &x { b: 1§ }§\nc:\n  d: 2§\n  <<: *x§§\n");
}

#[test]
fn json_values_end_after_their_last_token() {
    assert_ends(Format::Json, r#" { "a": [1§, "]\""§ , null§ ]§, "b": {}§ }§ "#);
}

#[test]
fn broken_yaml_keeps_what_came_before_the_error() {
    assert_eq!(partial(Format::Yaml, "a: 1\nb:\n  c: [2, 3\n"), "{a: 1, b: {c: [2, 3]}}");
    assert_eq!(partial(Format::Yaml, "a: 1\nb: 'open\n"), "{a: 1, b: null}");
    assert_eq!(partial(Format::Yaml, "- 1\n- *missing\n- 2\n"), "[1]");
    assert_eq!(partial(Format::Yaml, "a: 1\n[b]: 2\nc: 3\n"), "{a: 1}");
    assert_eq!(partial(Format::Yaml, "a: 1\n---\nb: 2\n"), "{a: 1}");
    assert_eq!(partial(Format::Yaml, "@"), "null");
}

#[test]
fn broken_json_keeps_what_came_before_the_error() {
    assert_eq!(partial(Format::Json, r#"{"a": 1, "b": [2, 34"#), "{a: 1, b: [2, 34]}");
    assert_eq!(partial(Format::Json, r#"{"a": 1 "b": 2}"#), "{a: 1}");
    assert_eq!(partial(Format::Json, r#"{"a": tru, "b": 2}"#), "{a: null}");
    assert_eq!(partial(Format::Json, r#"{"a": 1, "b"#), "{a: 1}");
    assert_eq!(partial(Format::Json, r#"[1, "\ud800", 2]"#), "[1]");
    assert_eq!(partial(Format::Json, "[1] 2"), "[1]");
    assert_eq!(partial(Format::Json, ""), "null");
    assert_eq!(partial(Format::Json, &"[".repeat(100_000)), "null");
}

#[test]
fn open_collections_end_at_the_error() {
    assert_ends(Format::Yaml, "a: [1§]§\nb:\n  - 2§\n  - §§*missing\n");
    assert_ends(Format::Json, r#"{"a": [1§]§, "b": [2§, §§?]}"#);
}

#[test]
fn a_page_with_broken_frontmatter_keeps_its_body() {
    let (page, error) = parse_partial(Format::Page(Dialect::Mdx), 0, "---\na: 1\nb: 'open\n---\nText\n");
    assert!(error.is_some());
    assert_eq!((show(&page.tree).as_str(), page.body.unwrap().text), ("{a: 1, b: null}", "Text\n"));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn any_text_gives_a_tree_whose_ends_are_in_the_text(
        text in r#"(\[|\]|\{|\}|, ?|: ?|- |\? |"a"|"|'|\\|\\u|\n| |#|&x |\*x|\||1|é|null){0,16}"#,
    ) {
        for format in [Format::Yaml, Format::Json] {
            let tree = parse_partial(format, 0, &text).0.tree;
            let mut ends = Vec::new();
            collect_ends(&tree, &mut ends);
            prop_assert!(ends.iter().all(|end| *end <= tree.end() && text.is_char_boundary(*end)), "{:?}", ends);
        }
    }
}
