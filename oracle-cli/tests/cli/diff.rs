//! `oracle diff`.

use crate::support::{Run, oracle, project, succeed, world, write};
use serde_json::{Value, json};

const SCHEMA: [(&str, &str); 2] = [
    ("oracle.toml", "[tables.items]\nmessage = 'Item'\nkey = 'number'"),
    (
        "proto/a.proto",
        "syntax = 'proto3'; message Item { uint32 number = 1; uint32 price = 2; repeated Item parts = 3; }",
    ),
];

/// Compares a project whose `file` held `old` with the same one, where it holds `new`.
fn diff(file: &str, old: &str, new: &str, more: &[&str]) -> Run {
    let folder = project(&[SCHEMA[0], SCHEMA[1], (file, old)]);
    succeed(&folder, &["export", "json", "--out", "old.json"]);
    write(folder.path(), file, new);
    oracle(&folder, &[&["diff", "old.json"], more].concat())
}

fn items(old: &str, new: &str) -> (i32, String) {
    let run = diff("content/items/all.yaml", old, new, &[]);
    (run.status, run.out)
}

#[test]
fn changes_are_listed_by_field_with_those_that_are_inherited() {
    let old = "[{ id: base, abstract: true, price: 5 }, { id: axe, number: 1, inherits: base, parts: [{ price: 1 }] },
                { id: saw, number: 2 }, { id: same, number: 3 }]";
    let new =
        "[{ id: base, abstract: true, price: 6 }, { id: axe, number: 1, inherits: base, parts: [{ price: 2 }, {}] },
                { id: blade, aliases: [saw], number: 2, price: 9 }, { id: same, number: 3 }, { id: new, number: 4 }]";
    let expected = "\
changed items/axe
          parts[0].price: 1 -> 2
          parts[1]: (unset) -> {}
          price: 5 -> 6
renamed items/saw -> blade
          price: (unset) -> 9
added   items/new
1 added, 1 renamed, 1 changed
";
    assert_eq!(items(old, new), (0, expected.to_owned()));
}

#[test]
fn what_would_break_a_save_fails() {
    let old = "[{ id: axe, number: 0, aliases: [hatchet] }, { id: saw, number: 2 }]";
    let axe = "{ id: axe, number: 0, aliases: [hatchet] }";
    let cases = [
        (format!("[{axe}]"), "removed items/saw"),
        (format!("[{axe}, {{ id: blade, number: 2 }}]"), "the id `saw` is gone; add it to the `aliases` of `blade`"),
        (format!("[{axe}, {{ id: saw, number: 3 }}]"), "the key `2`, of `saw`, is gone"),
        (old.replace("number: 0", "number: 1"), "the key `0`, of `axe`, is gone"),
        (old.replace("[hatchet]", "[]"), "the alias `hatchet` is gone"),
        (
            format!("[{axe}, {{ id: saw, number: 3 }}, {{ id: pick, number: 2 }}]"),
            "the key `2` was that of `saw`, and is now that of `pick`",
        ),
    ];
    for (new, expected) in cases {
        let (status, out) = items(old, &new);
        assert!(status == 1 && out.contains(expected), "{new}: {out}");
    }
}

#[test]
fn a_record_may_be_renamed_twice_or_merged_into_another() {
    let old = "[{ id: b, aliases: [a] }, { id: x }, { id: y }]";
    let run = diff("content/prefabs/all.yaml", old, "[{ id: c, aliases: [a, b] }, { id: y, aliases: [x] }]", &[]);
    assert!(run.status == 0 && run.out.ends_with("2 renamed\n"), "{}", run.out);
}

#[test]
fn json_has_the_changes_and_the_breaks() {
    let run =
        diff("content/tags/all.yaml", "[{ id: a }, { id: b }]", "{ id: a, isSystemTag: true }", &["--format", "json"]);
    let report: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(report["changes"][0]["fields"], json!([{ "path": "isSystemTag", "old": false, "new": true }]));
    assert_eq!(
        (run.status, &report["changes"][1]["kind"], &report["breaks"][0]["name"]),
        (1, &json!("removed"), &json!("b"))
    );
}

#[test]
fn the_registry_is_compared_too() {
    let run = diff("content/registry.yaml", "version: '1'", "version: '2'", &[]);
    assert_eq!(run.out, "changed registry\n          version: \"1\" -> \"2\"\n1 changed\n");
}

#[test]
fn two_files_need_no_project_and_may_come_from_powershell() {
    let (text, folder) = (succeed(world(), &["export", "json"]).out, project(&[]));
    let utf16 =
        format!("\u{FEFF}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    std::fs::write(folder.path().join("old.json"), utf16).unwrap();
    write(folder.path(), "new.json", &text.replace("\"poolSize\": 10,", "\"poolSize\": 10.0,"));
    assert_eq!(succeed(&folder, &["diff", "old.json", "new.json"]).out, "no record changed\n");
}

#[test]
fn the_project_is_exported_for_the_old_files_group() {
    let (client, folder) = (world().join("consumers/client"), project(&[]));
    let old = folder.path().join("old.json");
    succeed(&client, &["export", "json", "--group", "client", "--out", old.to_str().unwrap()]);
    assert_eq!(succeed(&client, &["diff", old.to_str().unwrap()]).out, "no record changed\n");
}

#[test]
fn a_file_that_is_no_export_is_a_wrong_call() {
    let cases = [
        ("{", "line 1 column 1"),
        ("{}", "has no `format`"),
        (r#"{"format":2}"#, "reads only 1"),
        (r#"{"format":1}"#, "missing"),
    ];
    for (text, reason) in cases {
        let run = oracle(project(&[("old.json", text)]), &["diff", "old.json", "old.json"]);
        assert!(run.status == 2 && run.err.contains(reason), "{}", run.err);
    }
}

#[test]
fn a_change_that_no_record_shows_is_noted() {
    let note = |new: &str| diff("oracle.toml", SCHEMA[0].1, &format!("{}\n{new}", SCHEMA[0].1), &[]).err;
    assert!(note("body = true").contains("the fingerprint differs"));
    assert_eq!(note("# the same"), "");
}
