//! What a real folder can hold.

use super::{CLEAN, ids, items_of, places};
use crate::support::files;
use oracle_build::{Compilation, Project};
use std::fs;
use std::path::PathBuf;

/// The base project and a fixture, in a folder whose own name is awkward.
struct Folder {
    path: PathBuf,
    _temporary: tempfile::TempDir,
}

impl Folder {
    fn new(fixture: &str) -> Self {
        let temporary = tempfile::tempdir().unwrap();
        let path = temporary.path().join(".my game [é] {2}");
        for (file, text) in files(fixture) {
            fs::create_dir_all(path.join(&file).parent().unwrap()).unwrap();
            fs::write(path.join(file), text).unwrap();
        }
        Self { path, _temporary: temporary }
    }

    #[cfg(unix)]
    fn link(&self, path: &str, target: &str) {
        std::os::unix::fs::symlink(target, self.path.join(path)).unwrap();
    }

    fn compile(&self) -> Compilation {
        Project::new(&self.path).compile()
    }
}

#[test]
fn paths_may_have_spaces_accents_and_brackets() {
    let folder = Folder::new("@@ content/items/Épées [old]/龍 #1.yaml\n{}\n@@ content/items/dir.mdx/b.yaml\n{}");
    assert_eq!(ids(&items_of(&folder.compile())), ["b", "log", "龍 #1"]);
    fs::write(folder.path.join("content/items/Épées [old]/a b.yaml"), "price: x").unwrap();
    assert_eq!(places(&folder.compile()), ["type content/items/Épées [old]/a b.yaml:1:8"]);
}

#[test]
fn the_disk_gives_what_memory_does() {
    let fixture =
        "@@ content/items/z.yaml\nprice: 1\n@@ content/items/_y/x.yaml\n?\n@@ content/items/a/b.yaml\ninherits: z";
    let export = |compilation: Compilation| compilation.model().unwrap().export_json(None);
    assert_eq!(export(Folder::new(fixture).compile()), export(crate::support::compile(fixture)));
}

#[test]
fn a_huge_file_is_refused_unread_and_references_into_it_are_let_be() {
    let folder = Folder::new("@@ content/items/a.yaml\nrecipe: { item: inside }");
    fs::File::create(folder.path.join("content/items/dump.json")).unwrap().set_len(1 << 30).unwrap();
    assert_eq!(places(&folder.compile()), ["limit content/items/dump.json:1:1"]);
}

#[test]
fn cargos_output_is_not_content() {
    let folder = Folder::new("@@ content/target/CACHEDIR.TAG\n\n@@ content/target/info.json\n{}");
    assert_eq!(places(&folder.compile()), CLEAN);
}

#[cfg(unix)]
#[test]
fn links_are_followed() {
    let folder = Folder::new("@@ ../shared/a.yaml\n{}\n@@ ../other.yaml\n{}");
    folder.link("content/items/shared", "../../../shared");
    folder.link("content/items/b.yaml", "../../../other.yaml");
    assert_eq!(ids(&items_of(&folder.compile())), ["a", "b", "log"]);
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_reads_each_file_once() {
    let folder = Folder::new("");
    for (name, target) in
        [("here", "."), ("up", ".."), ("project", "../.."), ("itself", "itself"), ("p", "q"), ("q", "p")]
    {
        folder.link(&format!("content/items/{name}"), target);
    }
    let compilation = folder.compile();
    assert_eq!(places(&compilation), CLEAN);
    assert_eq!(ids(&items_of(&compilation)), ["log"]);
}

#[cfg(unix)]
#[test]
fn links_with_a_billion_paths_are_refused() {
    let folder = Folder::new("");
    for level in 0..30 {
        fs::create_dir_all(folder.path.join(format!("maze/{level}"))).unwrap();
        for name in ["a", "b"] {
            folder.link(&format!("maze/{level}/{name}"), &format!("../{}", level + 1));
        }
    }
    folder.link("content/items/maze", "../../maze/0");
    assert_eq!(places(&folder.compile()), ["unreadable content:1:1"]);
}

#[cfg(unix)]
#[test]
fn what_cannot_be_read_is_an_error_and_never_a_missing_record() {
    let folder = Folder::new("@@ content/items/user.yaml\nrecipe: { item: gone }");
    folder.link("content/items/gone.mdx", "nowhere");
    folder.link("content/items/loop.mdx", "loop.mdx");
    folder.link("content/items/submodule", "nowhere");
    folder.link("content/items/.#lock.mdx", "nowhere");
    folder.link("content/items/icon.png", "nowhere");
    let expected = ["gone.mdx", "loop.mdx", "submodule"].map(|name| format!("unreadable content/items/{name}:1:1"));
    assert_eq!(places(&folder.compile()), expected);
}

#[cfg(unix)]
#[test]
fn references_into_a_folder_that_cannot_be_read_do_not_dangle() {
    let folder = Folder::new("@@ content/items/user.yaml\nrecipe: { item: gone }");
    folder.link("content/items/submodule", "nowhere");
    assert_eq!(places(&folder.compile()), ["unreadable content/items/submodule:1:1"]);
}

#[cfg(unix)]
#[test]
fn a_configuration_that_cannot_be_read_is_not_taken_for_none() {
    let folder = Folder::new("");
    fs::remove_file(folder.path.join("oracle.toml")).unwrap();
    folder.link("oracle.toml", "nowhere");
    assert_eq!(places(&folder.compile()), ["unreadable oracle.toml:1:1"]);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_not_waited_for() {
    let folder = Folder::new("");
    assert!(
        std::process::Command::new("mkfifo").arg(folder.path.join("content/items/a.mdx")).status().unwrap().success()
    );
    assert_eq!(places(&folder.compile()), ["unreadable content/items/a.mdx:1:1"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf8_is_reported() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::new("");
    fs::write(folder.path.join(std::ffi::OsStr::from_bytes(b"content/items/caf\xE9.yaml")), "{}").unwrap();
    assert_eq!(places(&folder.compile()), ["unreadable content/items/caf\u{FFFD}.yaml:1:1"]);
}
