//! Translations as they are checked, and PO files as they are written.

use crate::support::{files_in, oracle, project, succeed, world, write};
use serde_json::Value;
use std::fs;

const PO: &str = "content/locales/de.po";
const CONFIG: &str = "tables.items = { message = 'game.Item', sheets = [] }
locales = { source = 'en', all = ['de'], key = 'i18n' }
fields = { 'game.Item.name'.localized = true, 'game.Item.tips'.localized = true }";
const PROTO: &str =
    "syntax = 'proto3'; package game; message Item { string name = 1; repeated string tips = 2; string code = 3; }";

fn game(items: &str, po: &str) -> tempfile::TempDir {
    project(&[("oracle.toml", CONFIG), ("proto/game.proto", PROTO), ("content/items/all.yaml", items), (PO, po)])
}

fn entry(context: &str, source: &str, text: &str) -> String {
    format!("msgctxt \"items/{context}\"\nmsgid \"{source}\"\nmsgstr \"{text}\"\n\n")
}

#[test]
fn each_mistake_has_its_code() {
    let axe = entry("axe/name", "Axe", "Axt");
    for (keys, po, expected) in [
        ("", axe.as_str(), ""),
        ("aliases: [old]", &entry("old/Name", "Axe", "Axt"), ""),
        ("", &format!("#, fuzzy\n{axe}"), "missing-translation"),
        ("", &axe.repeat(2), "duplicate-key"),
        ("i18n: { de: { name: Beil } }", &axe, "duplicate-key"),
        ("i18n: { fr: { name: Hache } }", &axe, "unknown-field"),
        ("code: A, i18n: { de: { code: B } }", &axe, "unknown-field"),
        ("i18n: { de: { tips: [Nichts] } }", &axe, "stale-translation"),
        ("", &(entry("gone/name", "Saw", "Säge") + &axe), "stale-translation"),
        ("", &entry("axe/name", "Axe", "\\303\\204xte"), "encoding"),
        ("", &entry("axe/name", "Axe", "{0}"), "placeholder"),
        ("", &axe.replace("Axt\"", "Axt"), "syntax"),
        ("", &axe.replace("Axt\"", "Axt\"\nmsgstr \"Beil\""), "syntax"),
    ] {
        let run = oracle(game(&format!("[{{ id: axe, name: Axe, {keys} }}]"), po), &["check", "--format", "json"]);
        let report: Value = serde_json::from_str(&run.out).unwrap();
        let codes: Vec<_> =
            report["diagnostics"].as_array().unwrap().iter().map(|one| one["code"].as_str().unwrap()).collect();
        assert_eq!(codes.join(" "), expected, "{keys} {po}");
    }
}

#[test]
fn no_work_is_lost_when_the_content_moves() {
    let old = [
        ("axe/name", "Axe", "Axt"),
        ("axe/tips.0", "A", "Ah"),
        ("axe/tips.1", "B", "Be"),
        ("saw/name", "Saw", "Säge"),
        ("bow/name", "Bow", "Bogen"),
    ];
    let old: String = old
        .iter()
        .map(|(context, source, text)| format!("#note on {source}\n{}", entry(context, source, text)))
        .collect();
    let folder =
        game("[{ id: axe, name: War Axe, tips: [B, A] }, { id: blade, name: Saw }]", &old.replace('\n', "\r\n"));
    let export = || {
        succeed(&folder, &["export", "po"]);
        fs::read_to_string(folder.path().join(PO)).unwrap()
    };
    let new = export();
    for part in [
        format!(
            "#note on Axe\n#: content/items/all.yaml:1\n#, fuzzy\n#| msgid \"Axe\"\n{}",
            entry("axe/name", "War Axe", "Axt")
        ),
        entry("axe/tips.0", "B", "Be"),
        entry("blade/name", "Saw", "Säge"),
        "#note on Bow\n#~ msgctxt \"items/bow/name\"\n#~ msgid \"Bow\"\n#~ msgstr \"Bogen\"\n".to_owned(),
    ] {
        assert!(new.contains(&part.replace('\n', "\r\n")), "{part}\n{new}");
    }
    assert_eq!(export(), new);

    write(folder.path(), "content/items/all.yaml", "[{ id: axe, name: Axe }, { id: bow, name: Bow }]");
    export();
    let german = succeed(&folder, &["export", "json", "--locale", "de"]).out;
    assert!(german.contains("Bogen") && !german.contains("Axt"), "{german}");
}

#[test]
fn a_sheet_has_a_column_for_a_language() {
    let folder = game("[{ id: axe, name: Axe }]", "");
    write(folder.path(), "oracle.toml", &CONFIG.replace("[]", "['de.csv']"));
    write(folder.path(), "de.csv", "id,i18n.de.name\naxe,007\n");
    assert!(succeed(&folder, &["show", "items/axe", "--locale", "de"]).out.contains("007"));
}

#[test]
fn the_reference_world_is_all_there_in_german() {
    let coverage: Value = serde_json::from_str(&succeed(world(), &["locales", "--format", "json"]).out).unwrap();
    assert_eq!(coverage["locales"][0]["translated"], coverage["locales"][0]["texts"]);
    succeed(world(), &["export", "po", "--check"]);
    let out = project(&[]);
    succeed(world(), &["export", "unity", "--out", out.path().to_str().unwrap()]);
    assert!(String::from_utf8_lossy(&files_in(&out)["content-data.de.json"]).contains("Eisenschwert"));
}

#[test]
fn a_translation_that_may_be_another_texts_is_fuzzy() {
    let bows = entry("a/name", "Bow", "Verbeugung") + &entry("b/name", "Longbow", "Langbogen");
    let namesakes = entry("a/name", "Bow", "Verbeugung") + &entry("b/name", "Bow", "Bogen");
    let tips = entry("a/tips.0", "One", "Eins") + &entry("a/tips.1", "Two", "Zwei");
    for (items, po, last) in [
        ("[{ id: b, name: Bow }]", bows, entry("b/name", "Bow", "Langbogen")),
        ("[{ id: c, name: Bow }]", namesakes, entry("c/name", "Bow", "Verbeugung")),
        ("[{ id: a, tips: [New, One, Two!] }]", tips, entry("a/tips.2", "Two!", "Zwei")),
    ] {
        let folder = game(items, &po);
        succeed(&folder, &["export", "po"]);
        let new = fs::read_to_string(folder.path().join(PO)).unwrap();
        assert!(new.split("\n\n").any(|own| own.contains(last.trim()) && own.contains("#, fuzzy")), "{new}");
    }
}

#[test]
fn what_an_overlay_adds_to_a_list_replaces_no_text() {
    let folder = game("[{ id: a, tips: [One] }]", "");
    write(folder.path(), "dlc/items/a.yaml", "tips: { $add: [Two] }");
    write(folder.path(), "dlc/locales/de.po", &(entry("a/tips.0", "One", "Eins") + &entry("a/tips.0", "Two", "Zwei")));
    succeed(&folder, &["export", "po", "--overlay", "dlc"]);
    let german = succeed(&folder, &["export", "json", "--overlay", "dlc", "--locale", "de"]).out;
    assert!(german.contains("Eins") && german.contains("Zwei"), "{german}");
}
