//! Diagnostics, and which projects and files the server follows.

use super::Editor;
use crate::game::{CONFIG, PROTO, game};
use crate::support::{project, write};
use serde_json::{Value, json};
use std::fs;

const NONE: [&str; 0] = [];

#[test]
fn unsaved_text_is_checked_with_the_whole_project() {
    let folder = game(&[]);
    let mut editor = Editor::start(&folder);
    editor.open("content/shops/smith.yaml", "id: forge\n");
    assert_eq!(editor.problems(), ["content/shops/stall.json:0:14 dangling-ref"]);
    editor.close("content/shops/smith.yaml");
    assert_eq!(editor.problems(), NONE);
}

#[test]
fn positions_count_utf16_with_any_line_end_and_a_byte_order_mark() {
    let folder = game(&[("content/shops/saved.yaml", "\u{FEFF}{ sign: 🔥é, stock: [x] }\r\n")]);
    let mut editor = Editor::start(&folder);
    editor.open("content/shops/a.yaml", "\u{FEFF}{ sign: 🔥é, stock: [x] }\r\n");
    editor.open("content/items/b.mdx", "\u{FEFF}---\r\n{ name: 🔥🔥,\r price: x, rarity: 🔥 }\r\n---\r\n");
    let expected = [
        "content/items/b.mdx:2:8 type",
        "content/items/b.mdx:2:19 unknown-enum",
        "content/shops/a.yaml:0:22 dangling-ref",
        "content/shops/saved.yaml:0:21 dangling-ref",
    ];
    assert_eq!(editor.problems(), expected);
    assert_eq!(editor.diagnostics["content/items/b.mdx"].last().unwrap()["range"]["end"]["character"], 21);
}

#[test]
fn changes_on_disk_are_followed_through_a_broken_config_and_proto() {
    let folder = game(&[]);
    let mut editor = Editor::start(&folder);
    let cursor = editor.open("content/items/new.mdx", "---\nrarity: r‸are\n---\n");
    assert_eq!(editor.problems(), NONE);

    write(folder.path(), "content/shops/deep/new.yaml", "stock: [x]\n");
    editor.wait_for(&["content/shops/deep/new.yaml:0:8 dangling-ref"]);
    fs::remove_dir_all(folder.path().join("content/shops/deep")).unwrap();
    editor.wait_for(&[]);
    write(folder.path(), "oracle.toml", "tables = [");
    editor.wait_for(&["oracle.toml:0:10 config"]);
    assert_eq!(editor.ask("completion", cursor.clone()), Value::Null);
    write(folder.path(), "proto/game.proto", "message");
    write(folder.path(), "oracle.toml", CONFIG);
    editor.wait_for(&["proto/game.proto:0:0 schema"]);
    write(folder.path(), "proto/game.proto", PROTO);
    editor.wait_for(&[]);
    assert_eq!(editor.ask("completion", cursor)["items"][1]["label"], "rare");
}

#[test]
fn an_overlay_is_checked_while_one_of_its_files_is_open() {
    let folder = game(&[]);
    let mut editor = Editor::start(&folder);
    editor.open("dlc/winter/items/ingot.mdx", "---\nmaxStack: { $mul: 9 }\n---\n");
    editor.open("content/shops/a.yaml", "stock: [x]");
    assert_eq!(editor.problems(), ["content/shops/a.yaml:0:8 dangling-ref", "dlc/winter/items/ingot.mdx:1:10 range"]);
    editor.close("dlc/winter/items/ingot.mdx");
    assert_eq!(editor.problems(), ["content/shops/a.yaml:0:8 dangling-ref"]);
}

#[test]
fn each_file_goes_to_the_project_that_reads_it() {
    let wrong = "---\npoolSize: x\n---\n";
    let folder = project(&[
        ("games/one/oracle.toml", "content = '../../site/pages'"),
        ("site/pages/prefabs/a.mdx", wrong),
        ("a/b/c/d/Cargo.toml", "[build-dependencies]\noracle-build = '0.2'"),
        ("other/Cargo.toml", "[package]"),
        ("other/content/prefabs/a.mdx", wrong),
    ]);
    let mut editor = Editor::start(&folder);
    editor.open("a/b/c/d/content/prefabs/b.mdx", wrong);
    editor.open("other/content/prefabs/a.mdx", wrong);
    assert_eq!(editor.problems(), ["a/b/c/d/content/prefabs/b.mdx:1:10 type", "site/pages/prefabs/a.mdx:1:10 type"]);

    let mut with_no_folder = Editor::with(folder.path(), json!({ "capabilities": {} }), false);
    with_no_folder.open("a/b/c/d/content/prefabs/b.mdx", wrong);
    assert_eq!(with_no_folder.problems(), ["a/b/c/d/content/prefabs/b.mdx:1:10 type"]);
}

#[cfg(unix)]
#[test]
fn content_behind_a_link_is_found_by_either_path() {
    let folder = project(&[("game/oracle.toml", ""), ("site/prefabs/a.mdx", "---\n---\n")]);
    std::os::unix::fs::symlink("../site", folder.path().join("game/content")).unwrap();
    let mut editor = Editor::start(&folder);
    editor.open("site/prefabs/a.mdx", "---\npoolSize: x\n---\n");
    assert_eq!(editor.problems(), ["site/prefabs/a.mdx:1:10 type"]);
}

#[test]
fn a_file_that_is_no_content_gets_no_word() {
    let folder = game(&[]);
    let mut editor = Editor::start(&folder);
    for path in ["README.md", "package.json", "content/items/_notes.mdx", "src/main.rs"] {
        let mut cursor = editor.open(path, "---\nrar‸ity: [\n");
        cursor["newName"] = json!("x");
        for method in ["completion", "hover", "definition", "prepareRename", "rename"] {
            assert_eq!(editor.ask(method, cursor.clone()), Value::Null, "{path} {method}");
        }
        assert!(!editor.diagnostics.contains_key(path), "{path}");
    }
    assert!(editor.shown.is_empty());
}

#[test]
fn a_wrong_request_is_refused_and_a_shutdown_ends_the_server() {
    let folder = game(&[]);
    let mut editor = Editor::start(&folder);
    editor.notify("textDocument/didOpen", json!({ "textDocument": 1 }));
    assert!(editor.request("textDocument/hover", json!({})).unwrap_err().contains("missing field"));
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}
