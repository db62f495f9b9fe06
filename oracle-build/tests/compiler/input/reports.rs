//! Diagnostics as an author sees them.

use super::{page, with_file};
use crate::support::compile;
use insta::assert_snapshot;
use oracle_build::Report;
use serde_json::json;

fn report(fixture: &str) -> String {
    Report::new(compile(fixture).diagnostics()).to_string()
}

#[test]
fn a_few_problems_are_shown_in_full_with_errors_first() {
    let report = report(
        "@@ content/item/axe.yaml\nname: Axe
@@ content/items/sword.mdx
---
title: Sword
pirce: 12
rarity: very rear
max_stack: 2.5
recipe:
  - { item: Log, amount: 5000000000 }
  - amount: 2
  - item: ore
name: Sword
name: Blade
---
@@ content/items/ore.yaml\ndraft: true
@@ content/prefabs/shield.mdx\n---\nbonus:\n\tdefence: 3\n---
@@ content/prefabs/wand.md\n+++\nname = 'Wand'\n+++",
    );
    assert_snapshot!(report);
}

#[test]
fn mistakes_in_the_configuration() {
    assert_snapshot!(report("@@ +oracle.toml\nlenent = true\nfiles = [\"wiki/**\"]\nbaseline = \"oracle.baseline\""));
}

/// 200 pages with the same three defects, and one with an error of its own.
fn drifted_site(config: &str) -> String {
    let page = |number| {
        format!(
            "@@ content/items/p{number:03}.mdx\n---\nicon: {number}.png\nrarity: 1/{number}\nbonus: {{ luck: 1 }}\n---\n"
        )
    };
    let pages: String = (0..200).map(page).collect();
    format!("@@ +oracle.toml\n{config}\n{pages}@@ content/items/z.yaml\nrecipe: {{ item: lgo }}")
}

#[test]
fn repeats_are_grouped_with_a_count_and_a_summary_closes() {
    assert_snapshot!(report(&drifted_site("")));
}

#[test]
fn many_warnings_do_not_bury_one_error() {
    assert_snapshot!(report(&drifted_site("lenient = true")));
}

#[test]
fn thousands_of_different_problems_still_fit_a_few_screens() {
    let keys: String = (0..2000).map(|number| format!("key{number}: 1\n")).collect();
    let report = report(&page(&keys));
    assert!(report.lines().count() < 200, "{report}");
    assert!(report.ends_with("2000 errors; `oracle check --format json` lists each\n"), "{report}");
}

#[test]
fn a_clean_project_has_nothing_to_say() {
    assert_eq!(report(""), "");
}

#[test]
fn a_file_on_one_long_line_is_not_printed_whole() {
    let text = format!("{{\"name\": \"{}\", \"price\": \"{}\"}}", "é".repeat(50_000), "x".repeat(50_000));
    let report = Report::new(with_file("content/items/a.json", text).diagnostics()).to_string();
    assert!(report.len() < 1000 && report.contains("content/items/a.json:1:50023"), "{report}");
}

#[test]
fn content_cannot_send_escapes_to_the_terminal() {
    let report = report(
        "@@ +oracle.toml\nkey = \"price\"\n@@ content/items/\u{1B}[2J.yaml
- { id: \"a\\e[2J\\x9B\", price: 1, inherits: \"a\\e[2J\\x9B\", \"\\e[2J\": 1 } # \u{1B}[2J \u{9B}2J
- { id: b, price: 1, recipe: { item: \"a\\e[2K\\x9B\" } }",
    );
    assert!(report.contains("error[cycle]") && report.contains("did you mean"), "{report}");
    assert!(!report.contains(|letter: char| letter.is_control() && letter != '\n'), "{report:?}");
}

#[test]
fn colour_is_added_only_on_request() {
    let compilation = compile(&page("price: x"));
    let report = Report::new(compilation.diagnostics());
    assert_eq!([report, report.colored(true)].map(|report| report.to_string().contains('\u{1B}')), [false, true]);
}

#[test]
fn programs_get_the_same_facts() {
    let expected = json!([{
        "severity": "error", "code": "duplicate-key", "message": "`price` is given twice",
        "file": "content/items/a.mdx", "line": 3, "column": 1, "help": "keep one of them",
        "related": [{ "file": "content/items/a.mdx", "line": 2, "column": 1, "message": "first given here" }],
    }]);
    assert_eq!(json!(compile(&page("price: 1\nprice: 2")).diagnostics()), expected);
}
