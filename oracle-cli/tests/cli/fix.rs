//! `oracle check --fix`.

use crate::game::{game, read};
use crate::support::{files_in, oracle, succeed, write};

const BAR: &str = "---\nname: Iron Bar\naliases: [bar]\n---\n";

#[test]
fn an_alias_becomes_its_id_wherever_it_stands() {
    let folder = game(&[
        ("content/items/ingot.mdx", BAR),
        ("content/items/gold.mdx", "\u{FEFF}---\r\ninherits: bar # bar\r\nscraps: [\"bar\"]\r\n---\r\nbar\r\n"),
        ("prices.csv", "id;scraps\nnail;ingot|bar\n"),
    ]);
    let map = read(&folder, "content/maps/cave.tmx");
    write(folder.path(), "content/maps/cave.tmx", &map.replace("ingot", "bar"));
    assert!(oracle(&folder, &["check"]).out.contains("oracle check --fix"));

    let run = succeed(&folder, &["check", "--fix"]);
    assert!(run.err.contains("fixed content/items/gold.mdx:2:11: `bar` is now `ingot`"), "{}", run.err);
    let gold = "\u{FEFF}---\r\ninherits: ingot # bar\r\nscraps: [\"ingot\"]\r\n---\r\nbar\r\n";
    assert_eq!(read(&folder, "content/items/gold.mdx"), gold);
    assert_eq!(read(&folder, "prices.csv"), "id;scraps\nnail;ingot|ingot\n");
    assert_eq!(read(&folder, "content/maps/cave.tmx"), map);
}

#[test]
fn a_guess_and_an_alias_of_two_records_are_left() {
    let folder = game(&[
        ("content/items/ingot.mdx", BAR),
        ("content/items/soap.mdx", BAR),
        ("content/shops/other.yaml", "stock: [bar, swrod]\n"),
    ]);
    let before = files_in(&folder);
    let run = oracle(&folder, &["check", "--fix"]);
    assert!(run.status == 1 && run.out.contains("did you mean `sword`?"), "{}", run.out);
    assert_eq!(files_in(&folder), before);
}

#[test]
fn an_alias_that_a_text_shares_through_an_anchor_is_left() {
    let folder =
        game(&[("content/items/ingot.mdx", BAR), ("content/shops/other.yaml", "sign: &it bar\nstock: [*it]\n")]);
    let before = files_in(&folder);
    assert_eq!(oracle(&folder, &["check", "--fix"]).status, 1);
    assert_eq!(files_in(&folder), before);
}
