//! Old defects stay silent, and new ones fail.

use super::{CLEAN, assert_says, items, marks};
use crate::support::files;
use oracle_build::Project;
use serde_json::json;

const CONFIG: &str =
    "@@ oracle.toml\nbaseline = \"oracle.baseline\"\n[tables.items]\nmessage = \"game.Item\"\nlenient = true
[fields.\"game.Item.notes\"]\nref = \"items\"\nweak = true\n";
const OLD: &str = "@@ content/items/a.yaml\nhue: red\nbonus: { attack: high }\nnotes: [gone, log]\n";

fn written_for(content: &str) -> Option<String> {
    let compilation =
        oracle_core::Project::in_memory(files(&format!("{CONFIG}{content}"))).without_baseline().compile();
    compilation.baseline().map(|(_, text)| text)
}

/// `content`, with the baseline of [`OLD`].
fn later(content: &str) -> String {
    format!("{CONFIG}@@ oracle.baseline\n{}{content}", written_for(OLD).unwrap())
}

#[test]
fn it_lists_warnings_by_code_record_key_path_and_value() {
    let text = written_for(&format!("{OLD}@@ content/stray.yaml\n{{}}")).unwrap();
    assert_eq!(text.lines().next(), Some("# oracle baseline 1"));
    let expected = [
        r#"["dangling-ref","items/a","notes","gone"]"#,
        r#"["type","items/a","bonus.attack","high"]"#,
        r#"["unclaimed-file","content/stray.yaml","",""]"#,
        r#"["unknown-field","items/a","hue","red"]"#,
    ];
    assert_eq!(text.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>(), expected);
}

#[test]
fn listed_warnings_are_silent_wherever_they_move() {
    assert_eq!(marks(&later(OLD)), CLEAN);
    let moved = "@@ content/items/new/b.mdx\n---\nid: a\nprice: 2\nnotes: [log, gone]\n\nhue: \"red\"\n---";
    assert_eq!(items(&later(moved))["a"], json!({ "price": 2, "notes": ["log", "gone"] }));
}

#[test]
fn any_other_warning_is_an_error() {
    let cases = [
        ("a", "pirce: 1", "unknown-field @ pirce: 1"),
        ("a", "bonus: { attack: hihg }", "type @ hihg"),
        ("a", "bonus: { defence: high }", "type @ high"),
        ("a", "notes: [gone, 'gone']", "dangling-ref @ 'gone'"),
        ("b", "hue: red", "unknown-field @ hue: red"),
    ];
    for (id, text, mark) in cases {
        assert_says(&later(&format!("@@ content/items/{id}.yaml\n{text}")), mark, "new since the baseline");
    }
}

#[test]
fn long_values_are_abridged_and_still_told_apart() {
    let [old, new] = ["a", "b"].map(|end| format!("@@ content/items/a.yaml\nlore: {}{end}\n", "é".repeat(500)));
    let baseline = written_for(&old).unwrap();
    assert!(baseline.len() < 300, "{baseline}");
    let count = |content: &str| marks(&format!("{CONFIG}@@ oracle.baseline\n{baseline}{content}")).len();
    assert_eq!([count(&old), count(&new)], [0, 1]);
}

#[test]
fn a_baseline_that_is_not_written_yet_lists_nothing() {
    assert_eq!(marks(&format!("{CONFIG}{OLD}")), ["unknown-field @ hue: red", "type @ high", "dangling-ref @ gone"]);
}

#[test]
fn errors_are_neither_listed_nor_silenced() {
    let twice = "@@ content/items/a.yaml\nname: A\nname: B";
    assert_eq!(written_for(twice), None);
    let listed = "@@ oracle.baseline\n[\"duplicate-key\",\"items/a\",\"\",\"\"]\n";
    assert_eq!(marks(&format!("{CONFIG}{listed}{twice}")), ["duplicate-key @ name: B"]);
}

#[test]
fn a_damaged_baseline_is_a_config_error() {
    let baseline = |text: &str| format!("{CONFIG}@@ oracle.baseline\n{text}");
    assert_says(&baseline("<<<<<<< HEAD"), "config @ <<<<<<< HEAD", "merge conflict");
    assert_says(&baseline("[\"type\"]"), "config @ [\"type\"", "no baseline entry");
    assert_says(&baseline("# oracle baseline 2"), "config @ # oracle baseline 2", "upgrade");
}

#[test]
fn a_games_own_warnings_stay_warnings() {
    let compilation = Project::in_memory(files(&later(OLD)))
        .rule("taste", |model, findings| {
            findings.warning(model.table("items").unwrap().record("log").unwrap(), "/name", "dull");
        })
        .compile();
    assert_eq!(format!("{:?}", compilation.diagnostics()), "[content/items/log.mdx:2:7: warning[taste]: dull]");
}
