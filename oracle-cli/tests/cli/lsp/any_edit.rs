//! After any edits at any positions, every request is answered, and the diagnostics are those of `oracle check`.

use super::{Editor, end_of};
use crate::game::{game, read};
use crate::support::{oracle, write};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use tempfile::TempDir;

const FILES: [&str; 10] = [
    "content/items/sword.mdx",
    "content/items/base.mdx",
    "content/shops/smith.yaml",
    "content/shops/stall.json",
    "content/prefabs/chest.mdx",
    "content/locales/de.po",
    "content/maps/cave.tmx",
    "prices.csv",
    "proto/game.proto",
    "oracle.toml",
];
const PIECES: [&str; 24] = [
    "",
    "",
    " ",
    "\n",
    "\r\n",
    "\n  - ",
    ": ",
    ",",
    "[",
    "]",
    "{",
    "}",
    "\"",
    "'",
    "\\",
    "#",
    "&a ",
    "*a",
    "🔥",
    "é",
    "ingot",
    "\n---\n",
    "{ $add: ",
    "\ninherits: sword\n",
];

/// Each as its file, line, column in UTF-16 units, code and message.
type Problems = Vec<(String, u64, u64, String, String)>;

fn checked(folder: &TempDir) -> Problems {
    let report: Value = serde_json::from_str(&oracle(folder, &["check", "--format", "json"]).out).unwrap();
    let problem = |one: &Value| {
        let file = one["file"].as_str().unwrap_or("oracle.toml");
        let text = std::fs::read_to_string(folder.path().join(file)).unwrap_or_default();
        let [line, column] = ["line", "column"].map(|key| one[key].as_u64().map_or(0, |number| number - 1));
        let lines = text.replace("\r\n", "\n").replace('\r', "\n");
        let before = lines.lines().nth(line as usize).unwrap_or_default().chars().take(column as usize);
        let message = ["message", "help"].iter().filter_map(|key| one[key].as_str()).collect::<Vec<_>>().join("\n");
        let units = before.map(|letter| letter.len_utf16() as u64).sum();
        (file.to_owned(), line, units, one["code"].as_str().unwrap().to_owned(), message)
    };
    report["diagnostics"].as_array().unwrap().iter().map(problem).collect()
}

fn published(editor: &mut Editor) -> Problems {
    editor.problems();
    let mut problems = Vec::new();
    for (file, all) in &editor.diagnostics {
        for one in all {
            let [line, column] = ["line", "character"].map(|key| one["range"]["start"][key].as_u64().unwrap());
            let [code, message] = ["code", "message"].map(|key| one[key].as_str().unwrap().to_owned());
            problems.push((file.clone(), line, column, code, message));
        }
    }
    problems
}

#[test]
fn random_edits_never_panic_and_give_the_diagnostics_of_a_check() {
    let edit = (0..FILES.len() * 2, any::<Index>(), 0..6usize, select(&PIECES[..]));
    let config = Config { cases: 40, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(proptest::test_runner::contextualize_config(config)).run(
        &prop::collection::vec(edit, 1..8),
        |edits| {
            let folder = game(&[]);
            let (mut editor, mut texts) = (Editor::start(&folder), BTreeMap::new());
            for (version, (file, at, length, piece)) in (2..).zip(edits) {
                // The first five get three times the edits, since a broken schema leaves nothing to ask about.
                let path = FILES.get(file).unwrap_or(&FILES[file % 5]);
                let text = texts.entry(path).or_insert_with(|| {
                    editor.open(path, &read(&folder, path));
                    read(&folder, path)
                });
                // The protocol has no position between the two halves of a line end.
                let boundary = |at: usize| {
                    text.floor_char_boundary(at) - usize::from(text.get(..at).is_some_and(|head| head.ends_with('\r')))
                };
                let start = boundary(at.index(text.len() + 1));
                let end = boundary((start + length).min(text.len())).max(start);
                let range = json!({ "start": end_of(&text[..start]), "end": end_of(&text[..end]) });
                text.replace_range(start..end, piece);
                let document = json!({ "uri": editor.uri(path), "version": version });
                let change = json!({ "textDocument": document, "contentChanges": [{ "range": range, "text": piece }] });
                editor.notify("textDocument/didChange", change);

                let params = json!({
                    "textDocument": document, "position": end_of(&text[..start + piece.len()]), "newName": "other",
                    "range": { "start": { "line": 0, "character": 0 }, "end": { "line": 999, "character": 999 } },
                    "context": { "triggerKind": 1, "includeDeclaration": true, "diagnostics": [] },
                });
                for method in
                    ["completion", "hover", "definition", "references", "inlayHint", "codeAction", "prepareRename"]
                {
                    editor.ask(method, params.clone());
                }
                _ = editor.request("textDocument/rename", params);
            }

            let mut unsaved = published(&mut editor);
            for (path, text) in &texts {
                write(folder.path(), path, text);
            }
            let mut saved = checked(&folder);
            // The command gives a cell the first line of its row, and an editor gets the cell's own.
            for (_, line, column, ..) in
                unsaved.iter_mut().chain(&mut saved).filter(|(file, ..)| file.ends_with(".csv"))
            {
                (*line, *column) = (0, 0);
            }
            unsaved.sort();
            saved.sort();
            prop_assert_eq!(unsaved, saved);
            Ok(())
        },
    );
    outcome.unwrap();
}
