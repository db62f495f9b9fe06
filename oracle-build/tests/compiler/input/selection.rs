//! `files`, `exclude`, `under`, `only` and `skip`.

use super::{CLEAN, assert_says, ids, items, marks};
use crate::support::export;
use serde_json::json;

/// The items are in a site's folder. Each of `pages` is a name and its frontmatter.
fn site(config: &str, pages: &[(&str, &str)]) -> String {
    let pages = pages.iter().map(|(name, frontmatter)| format!("@@ site/{name}.mdx\n---\n{frontmatter}\n---\n"));
    let table = format!("[tables.items]\nmessage = \"game.Item\"\n{config}");
    let files = if config.contains("files") { "" } else { "\nfiles = \"site\"" };
    let table = table.replace("game.Item\"", &format!("game.Item\"{files}"));
    format!("@@ oracle.toml\ncontent = \"proto\"\n{table}\n{}", pages.collect::<String>())
}

const SHARED: &str =
    "only = { kind = \"item\" }\n[tables.foods]\nmessage = \"game.Item\"\nonly.kind = [\"food\", \"drink\"]";

#[test]
fn patterns_choose_the_files() {
    let pages = [("a", ""), ("B", ""), ("deep/c", ""), ("deep/index", "")];
    let cases = [
        (r#"files = ["site/**"]"#, vec!["B", "a", "c", "index"]),
        (r#"files = ["site/*.MDX"]"#, vec!["B", "a"]),
        (r#"files = ['.\site\deep\']"#, vec!["c", "index"]),
        (r#"files = ["site/{a,b}.mdx", "site/a.mdx"]"#, vec!["B", "a"]),
        (r#"exclude = ["**/index.mdx", "site/a.mdx"]"#, vec!["B", "c"]),
        (r#"exclude = "site/deep""#, vec!["B", "a"]),
    ];
    for (config, expected) in cases {
        assert_eq!(ids(&items(&site(config, &pages))), expected, "{config}");
    }
}

#[test]
fn a_site_may_lie_outside_the_project() {
    let fixture = "@@ +oracle.toml\nfiles = [\"../web/**\", \"content/items\"]\nexclude = [\"**/index.md\"]
@@ ../web/a.yaml\nprice: 1\n@@ ../web/index.md\nText";
    assert_eq!(ids(&items(fixture)), ["a", "log"]);
}

#[test]
fn an_excluded_file_is_not_unclaimed() {
    assert_eq!(
        marks("@@ +oracle.toml\nexclude = [\"content/items/README.md\"]\n@@ content/items/README.md\nText"),
        CLEAN
    );
}

#[test]
fn a_typo_that_leaves_a_table_empty_is_reported() {
    let pages = [("a", "item: { price: 1 }")];
    assert_says(&site("files = [\"stie/**\"]", &pages), "config @ \"stie/**\"", "does not exist");
    assert_says(&site("files = [\"site/*.mxd\"]", &pages), "info unclaimed-file @ items", "no file matches");
    assert_says(&site("under = \"product\"", &pages), "info unclaimed-file @ items", "under `product`");
    assert_says(&site("only = { kind = \"item\" }", &pages), "info unclaimed-file @ items", "`only`");
    assert_says(&site("under = \"game.item\"", &pages), "config @ \"game.item\"", "top-level");
}

#[test]
fn under_reads_one_key_and_leaves_the_rest_of_the_page_alone() {
    let pages = [
        ("a", "price: dear\nanything: [1]\ngameItem: { price: 1 }"),
        ("guide", "title: No record"),
        ("soon", "draft: true\ngame_item: { price: tbd }"),
        ("set", "game_item: [{ id: b }, { id: c }]"),
    ];
    assert_eq!(items(&site("under = \"game_item\"", &pages)), json!({ "a": { "price": 1 }, "b": {}, "c": {} }));
}

#[test]
fn what_is_under_the_key_is_checked_strictly() {
    let cases = [
        ("item: { title: A }", "unknown-field @ title: A", "no field"),
        ("item:\nprice: 1", "type @ item:", "indent"),
        ("item: sword", "type @ sword", "expected a record"),
        ("item: {}\nitem: { price: 1 }", "duplicate-key @ item: { price: 1", "twice"),
    ];
    for (frontmatter, mark, words) in cases {
        assert_says(&site("under = \"item\"", &[("a", frontmatter)]), mark, words);
    }
}

#[test]
fn a_near_miss_of_under_is_an_error_even_in_a_lenient_table() {
    for key in ["itme", "items", "iten", "ite"] {
        let pages = [("a", &*format!("{key}: {{ id: ore }}"))];
        let fixture = site("under = \"item\"\nlenient = true", &pages);
        assert_says(&fixture, &format!("unknown-field @ {key}: {{ id: ore"), "did you mean `item`?");
    }
    let pages = [("a", "item: {}\nitems: [1]"), ("list", "stem: [a]")];
    assert_eq!(marks(&site("under = \"item\"\nignore = [\"stem\"]", &pages)), CLEAN);
}

#[test]
fn one_page_may_hold_records_of_two_tables() {
    let config = "under = \"item\"\n[tables.items2]\nmessage = \"game.Item\"\nunder = \"item2\"";
    let export = export(&site(config, &[("a", "item: { price: 1 }\nitem2: { price: 2 }"), ("b", "item2: {}")]));
    assert_eq!(
        export["tables"],
        json!({ "items": { "a": { "price": 1 } }, "items2": { "a": { "price": 2 }, "b": {} } })
    );
}

#[test]
fn only_shares_a_folder_among_tables_and_its_key_is_known() {
    let export = export(&site(SHARED, &[("a", "kind: item"), ("b", "kind: food"), ("c", "Kind: [drink]")]));
    assert_eq!(export["tables"], json!({ "items": { "a": {} }, "foods": { "b": {}, "c": {} } }));
}

#[test]
fn a_shared_page_that_no_table_takes_is_an_error() {
    let cases = [
        ("kind: fod", "unknown-field @ fod", "did you mean `food`?"),
        ("kind: Item", "unknown-field @ Item", "did you mean `item`?"),
        ("kind: quest", "unknown-field @ quest", "`skip` or `exclude`"),
        ("knid: item", "unknown-field @ knid: item", "did you mean `kind`?"),
        ("title: Guide", "unknown-field @ title: Guide", "without `kind`"),
    ];
    for (frontmatter, mark, words) in cases {
        assert_says(&site(SHARED, &[("a", frontmatter)]), mark, words);
    }
    let skipping = format!("skip = {{ kind = \"quest\" }}\n{SHARED}");
    assert_eq!(marks(&site(&skipping, &[("a", "kind: item"), ("b", "kind: food"), ("c", "kind: quest")])), CLEAN);
}

#[test]
fn a_table_on_its_own_passes_over_other_kinds_but_not_typos() {
    let only = "only = { kind = \"tier1\" }";
    let pages = [("a", "kind: tier1"), ("b", "kind: tier2"), ("c", "kind: guide"), ("d", "title: D")];
    assert_eq!(ids(&items(&site(only, &pages))), ["a"]);
    assert_says(&site(only, &[("a", "kind: teir1")]), "unknown-field @ teir1", "`tier1`");
}

#[test]
fn every_condition_of_only_must_hold_and_any_of_skip() {
    let config = "only = { live = true, price = 5 }\nskip = { hidden = true, state = [\"cut\", \"idea\"] }";
    let pages = [
        ("a", "live: yes\nprice: 5.0\nhidden: no\nstate: done"),
        ("b", "live: true\nprice: 6"),
        ("c", "live: true\nprice: 5\nhidden: On"),
        ("d", "live: true\nprice: 5\nstate: idea"),
    ];
    assert_eq!(items(&site(config, &pages)), json!({ "a": { "price": 5 } }));
}

#[test]
fn a_typo_does_not_publish_a_skipped_page_in_silence() {
    let skip = "skip = { hidden = true, state = \"draft\" }";
    assert_says(&site(skip, &[("a", "hidden: ture")]), "type @ ture", "bool");
    assert_says(&site(skip, &[("a", "hiden: true")]), "unknown-field @ hiden: true", "`hidden`");
    assert_says(&site(skip, &[("a", "state: Draft")]), "warning near-miss @ Draft", "`draft`");
    let under = format!("{skip}\nunder = \"item\"");
    assert_says(&site(&under, &[("a", "hiden: true\nitem: {}")]), "warning near-miss @ hiden: true", "`hidden`");
}

#[test]
fn a_skipped_page_is_a_draft_to_references() {
    let config = "skip = { hidden = true }\n[fields.\"game.Item.ref\"]\nref = \"items\"\nrequired = false";
    assert_says(&site(config, &[("a", "ref: b"), ("b", "hidden: true")]), "draft-ref @ b", "draft");
}

#[test]
fn a_mistyped_draft_outside_under_publishes_nothing() {
    let fixture =
        "@@ +oracle.toml\nunder = 'item'\n@@ content/items/a.mdx\n---\ndraft: ture\nitem: [{ id: a }, { id: b }]\n---";
    assert_eq!(crate::support::problems(fixture), ["error type content/items/a.mdx:2"]);
}
