//! Quick fixes and rename.

use super::{Editor, edited};
use crate::game::{SMITH, game, read};
use crate::support::{files_in, succeed, write};
use serde_json::{Value, json};
use tempfile::TempDir;

const CRLF_INGOT: (&str, &str) = ("content/items/ingot.mdx", "---\r\nname: Iron Bar\r\n---\r\n");

impl Editor {
    fn apply(&self, folder: &TempDir, edit: &Value) {
        for change in edit["documentChanges"].as_array().into_iter().flatten() {
            if change["kind"] == "rename" {
                let [old, new] = ["oldUri", "newUri"].map(|key| self.folder.join(self.path(&change[key])));
                std::fs::rename(old, new).unwrap();
            } else {
                let path = self.path(&change["textDocument"]["uri"]);
                write(&self.folder, &path, &edited(&read(folder, &path), &change["edits"]));
            }
        }
        for (uri, edits) in edit["changes"].as_object().into_iter().flatten() {
            let path = self.path(&json!(uri));
            write(&self.folder, &path, &edited(&read(folder, &path), edits));
        }
    }

    fn rename(&mut self, mut cursor: Value, new: &str) -> Result<Value, String> {
        cursor["newName"] = json!(new);
        self.request("textDocument/rename", cursor)
    }
}

#[test]
fn a_rename_gives_the_files_that_the_command_does() {
    let (by_command, folder) = (game(&[CRLF_INGOT]), game(&[CRLF_INGOT]));
    succeed(&by_command, &["rename", "items/ingot", "bar"]);

    let mut editor = Editor::start(&folder);
    let cursor = editor.open_at("content/shops/smith.yaml", "ingot'");
    let prepared = editor.ask("prepareRename", cursor.clone());
    assert_eq!((&prepared["placeholder"], &prepared["range"]["start"]["character"]), (&json!("ingot"), &json!(16)));
    let edit = editor.rename(cursor, "bar").unwrap();
    editor.apply(&folder, &edit);
    assert_eq!(files_in(&folder), files_in(&by_command));
    assert!(editor.shown[0].contains("src/main.rs:2: `INGOT` is now `BAR`"), "{:?}", editor.shown);
}

#[test]
fn a_rename_sees_unsaved_text_and_says_why_it_refuses() {
    let folder = game(&[]);
    let mut editor = Editor::start(&folder);
    let cursor = editor.open_at(CRLF_INGOT.0, "name");
    editor.open("content/shops/unsaved.yaml", "stock: [ingot]");
    let edit = editor.rename(cursor.clone(), "bar").unwrap();
    let document = json!({ "uri": editor.uri("content/shops/unsaved.yaml"), "version": 1 });
    assert!(edit["documentChanges"].as_array().unwrap().iter().any(|one| one["textDocument"] == document), "{edit}");

    assert_eq!(
        editor.rename(cursor, "nail").unwrap_err(),
        "Nothing was renamed: `items` has `nail` already, as an id or an alias"
    );
    for (path, word) in [("content/shops/smith.yaml", "bye"), ("content/items/sword.mdx", "flattened")] {
        let cursor = editor.open_at(path, word);
        assert_eq!(editor.ask("prepareRename", cursor), Value::Null);
    }
}

#[test]
fn an_editor_that_moves_no_files_gets_an_id_in_the_page() {
    let folder = game(&[]);
    let mut editor = Editor::with(folder.path(), json!({ "capabilities": {} }), true);
    let cursor = editor.open_at("content/shops/smith.yaml", "stock");
    let edit = editor.rename(cursor, "forge").unwrap();
    editor.apply(&folder, &edit);
    assert_eq!(read(&folder, "content/shops/smith.yaml"), format!("{SMITH}id: forge\naliases: [smith]\n"));
    succeed(&folder, &["check"]);
}

#[test]
fn a_typo_has_a_quick_fix_and_only_an_alias_is_fixed_unasked() {
    let folder = game(&[("content/items/ingot.mdx", "---\nname: Iron Bar\naliases: bar\n---\n")]);
    let (mut editor, text) = (Editor::start(&folder), "{ sing: 🔥, stock: [bar, 'swrod'] }\n");
    let mut params = editor.open("content/shops/new.yaml", text);
    params["range"] = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 0, "character": 0 } });
    let mut fixed = |only: &str| {
        params["context"] = json!({ "diagnostics": [], "only": [only] });
        let actions = editor.ask("codeAction", params.clone());
        let apply = |action: &Value| edited(text, &action["edit"]["documentChanges"][0]["edits"]);
        actions.as_array().unwrap().iter().map(apply).collect::<Vec<_>>()
    };
    let alias = text.replace("bar", "ingot");
    assert_eq!(fixed("quickfix"), [text.replace("sing", "sign"), alias.clone(), text.replace("swrod", "sword")]);
    assert_eq!(fixed("source.fixAll"), [alias]);
}
