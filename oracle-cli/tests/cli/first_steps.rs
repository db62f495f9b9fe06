//! The mistakes of a first day, each with advice that leads to its fix.

use crate::game::{CONFIG, PROTO, game};
use crate::support::{oracle, succeed, write};

#[test]
fn each_mistake_says_what_to_write() {
    let next = |to: &str| PROTO.replace("ref: \"game.Shop.lines\"", &format!("ref: \"{to}\""));
    let cases = [
        ("proto/game.proto", next("game.Item"), "write `items` in its place"),
        ("proto/game.proto", next("game.Line"), "write `game.Shop.lines` in its place"),
        ("proto/game.proto", next("lines"), "a list is named with its message"),
        ("proto/game.proto", PROTO.replace("import", "//"), "add `import \"oracle/options.proto\";`"),
        ("oracle.toml", format!("{CONFIG}sheets = []"), "move it below that table's"),
        ("oracle.toml", format!("{CONFIG}decimal = '.'"), "write it beside the file"),
        ("prices.csv", "id,Notes\nnail,sharp\n".to_owned(), "start its heading with `#`"),
        ("content/costs.csv", "id\n".to_owned(), "name it under the table's `sheets`"),
        (
            "content/shops/a.yaml",
            "lines: [{ id: a, text: Thanks, I will }]".to_owned(),
            "text that has a comma in quotes",
        ),
        ("content/locales/de.po", String::new(), "no `#, fuzzy` line"),
    ];
    for (path, text, advice) in cases {
        let out = oracle(game(&[(path, &text)]), &["check"]).out;
        assert!(out.contains(advice), "{advice}: {out}");
    }
}

#[test]
fn a_broken_po_file_is_one_error() {
    let out = oracle(game(&[("content/locales/de.po", "msgid \"a")]), &["check"]).out;
    assert!(out.ends_with("\n1 error\n"), "{out}");
}

#[test]
fn a_sheet_that_creates_nothing_refuses_a_misspelt_id() {
    let config = CONFIG.replace("\"prices.csv\"", "{ file = 'prices.csv', creates = false }");
    let folder = game(&[("oracle.toml", &config), ("prices.csv", "id,price\ningot,1\nswrod,2\n")]);
    assert!(oracle(&folder, &["check"]).out.contains("error[dangling-ref]: prices!A3: there is no `swrod` in `items`"));

    write(folder.path(), "prices.csv", "id,price\nsword,2\n");
    succeed(&folder, &["check"]);
    write(folder.path(), "content/items/sword.mdx", "---\nname: [\n---\n");
    assert!(!oracle(&folder, &["check"]).out.contains("dangling-ref"));
}

#[test]
fn a_patch_tells_of_a_lost_translation_and_of_a_language_that_the_release_lacks() {
    let release = game(&[]);
    let config = CONFIG.replace("[\"de\"]", "['de', 'fr']");
    let folder = game(&[("oracle.toml", &config), ("content/items/ingot.mdx", "---\nname: Steel Bar\n---\n")]);
    let err = succeed(&folder, &["pack", "--since", release.path().to_str().unwrap(), "--out", "fix.pack"]).err;
    assert!(err.contains("warning[stale-translation]") && err.contains("will skip, the language fr"), "{err}");
    assert!(oracle(&folder, &["pack", "--since", "v1.0", "--out", "fix.pack"]).err.contains("git worktree add"));
}
