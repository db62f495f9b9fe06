//! The files of the Astro export. Astro itself reads them in site/checks.

use crate::support::{oracle, project, world};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

fn pages(folder: &Path) -> Value {
    serde_json::from_slice(&fs::read(folder.join("pages.json")).unwrap()).unwrap()
}

#[test]
fn pages_are_listed_by_our_ids_and_found_from_the_exports_folder() {
    let game = project(&[
        ("content/prefabs/Big Slime.MDX", "---\ninherits: base\nvariants: [{ variantId: 1 }]\n---\n"),
        ("content/prefabs/a.md", "---\nvariants: [{ variantId: 1 }]\nid: base\nabstract: true\n---\n"),
        ("content/prefabs/later.md", "---\ndraft: true\n---\n"),
        ("content/prefabs/no_page.yaml", "poolSize: 1\n"),
    ]);
    assert_eq!(oracle(&game, &["export", "astro", "--out", "site/src/oracle"]).status, 0);
    let pages = pages(&game.path().join("site/src/oracle"));
    assert_eq!(pages["project"], "../../..");
    let expected = json!({ "Big Slime": "content/prefabs/Big Slime.MDX", "base": "content/prefabs/a.md" });
    assert_eq!(pages["tables"]["prefabs"], expected);
}

#[test]
fn the_export_is_the_same_in_another_checkout_and_from_another_folder() {
    let [first, second] = [(); 2].map(|()| project(&[("game/content/tags/heavy.md", "---\ntitle: Heavy\n---\n")]));
    assert_eq!(oracle(first.path().join("game"), &["export", "astro", "--out", "../site"]).status, 0);
    assert_eq!(pages(&first.path().join("site"))["project"], "../game");

    fs::rename(first.path().join("site"), second.path().join("site")).unwrap();
    let check = oracle(&second, &["-C", "game", "export", "astro", "--out", "site", "--check"]);
    assert_eq!((check.status, check.err.as_str()), (0, ""));
}

#[test]
fn another_groups_field_is_in_no_file() {
    let mentions = |options: &[&str]| {
        let out = tempfile::tempdir().unwrap();
        let arguments = [&["export", "astro", "--out", out.path().to_str().unwrap()], options].concat();
        assert_eq!(oracle(world(), &arguments).status, 0);
        let files = fs::read_dir(&out).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
        files.filter(|text| text.contains("tradeLimit") || text.contains("Players learn it")).count()
    };
    assert_eq!(mentions(&[]), 4, "the data in two languages, and the schemas of records and of pages");
    assert_eq!(mentions(&["--group", "client"]), 0);
}

#[test]
fn a_description_has_the_values_that_the_site_shows_and_an_info_for_the_rest() {
    let page = "---\npoolSize: 12\n---\n\nUp to {frontmatter.poolSize} at once{frontmatter.poolSize > 9 && '!'}\n";
    let game = project(&[("content/prefabs/bat.mdx", page)]);
    let export: Value = serde_json::from_str(&oracle(&game, &["export", "json"]).out).unwrap();
    assert_eq!(export["prefabs"]["bat"]["description"], "Up to 12 at once");

    let check = oracle(&game, &["check"]);
    let report = check.out + &check.err;
    assert_eq!(check.status, 0);
    assert!(report.contains("page-expression") && report.contains("bat.mdx:5:37"), "{report}");
}

#[test]
fn the_manifest_has_what_an_export_after_an_edit_needs() {
    let page =
        "---\npoolSize: 2\n---\nimport A from './A.astro'\n\n{/* Soon */}\n\n*{frontmatter.poolSize}* <A>bats</A>.\n";
    let game = project(&[("content/prefabs/bat.mdx", page)]);
    assert_eq!(oracle(&game, &["export", "astro", "--group", "client", "--out", "site"]).status, 0);
    let pages = pages(&game.path().join("site"));
    assert_eq!(pages["group"], "client");
    assert_eq!(pages["summaries"], json!({ "content/prefabs/bat.mdx": "2 bats." }));
    let inputs: Vec<_> = pages["inputs"].as_array().unwrap().iter().map(|input| input.as_str().unwrap()).collect();
    for file in ["oracle.toml", "content/prefabs/bat.mdx", "content/tags/unwritten.md"] {
        assert_eq!(inputs.iter().filter(|input| Path::new(file).starts_with(input)).count(), 1, "{file}: {inputs:?}");
    }
}
