//! How much an update redoes.

use crate::edits::reference_world;
use oracle_core::config::TAGS;
use oracle_core::files::Changed;
use oracle_core::{Delta, Project, Workspace};
use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Replaces `from` with `to` in one file of the reference world, and gives the ids of the records that were redone.
fn redone(path: &str, from: &str, to: &str) -> (Delta, Vec<String>) {
    let texts = reference_world();
    let mut workspace = Workspace::open(Project::in_memory(texts.clone()));
    assert!(texts[path].contains(from));
    let delta = workspace.edit([(path.to_owned(), Some(texts[path].replacen(from, to, 1).into()))]);
    let model = workspace.snapshot().model().unwrap();
    let mut ids: Vec<_> =
        delta.records.iter().map(|key| model.tables.record(*key).unwrap().id.text.to_string()).collect();
    ids.sort();
    (delta, ids)
}

#[test]
fn a_value_reaches_its_record_and_no_referrer() {
    assert_eq!(redone("content/items/tools/iron-axe.mdx", "weight: 1.8", "weight: 1.9").1, ["iron-axe"]);
}

#[test]
fn a_parent_reaches_its_heirs() {
    let (_, ids) = redone("content/items/tools/base-tool.mdx", "title: ", "title: The ");
    assert_eq!(ids, ["base-tool", "iron-axe", "iron-pickaxe", "iron-sword", "stone-axe", "stone-pickaxe"]);
}

#[test]
fn prose_that_no_table_keeps_reaches_nothing() {
    let (delta, ids) = redone("content/prefabs/characters/char_knight_v0.mdx", "Dame Oriel", "Sir Oriel");
    assert_eq!((delta.files.len(), ids.len()), (1, 0));
}

#[test]
fn a_schema_that_means_the_same_reaches_only_the_tags_that_rust_declares() {
    let (delta, ids) = redone("proto/world/item.proto", "message ", "// A comment.\n\nmessage ");
    assert!(delta.has_changed && !delta.is_whole && ids.is_empty(), "{ids:?}");
    let (delta, ids) = redone("src/components.rs", "#[derive", "// A comment.\n\n#[derive");
    assert!(!delta.is_whole && delta.records.iter().all(|key| key.table() == TAGS), "{ids:?}");
}

/// Only a file that is two seconds old is taken on trust.
#[test]
fn polling_compiles_nothing_while_idle_and_sees_an_edit_that_keeps_the_size_and_the_time() {
    let (folder, parsed) = (tempfile::tempdir().unwrap(), Arc::new(AtomicUsize::new(0)));
    let page = folder.path().join("content/prefabs/bat.yaml");
    fs::create_dir_all(page.parent().unwrap()).unwrap();
    fs::write(&page, "poolSize: 1").unwrap();
    let (modified, counter) = (page.metadata().unwrap().modified().unwrap(), parsed.clone());
    let count = move |_| _ = counter.fetch_add(1, Ordering::Relaxed);
    let mut workspace = Workspace::open(Project::new(folder.path()).on_progress(count));
    for pause in [0, 2100, 0] {
        std::thread::sleep(std::time::Duration::from_millis(pause));
        assert!(!workspace.update(&Changed::Unknown).has_changed);
    }
    assert_eq!(parsed.load(Ordering::Relaxed), 1);

    fs::write(&page, "poolSize: 2").unwrap();
    if cfg!(unix) {
        fs::File::options().write(true).open(&page).unwrap().set_modified(modified).unwrap();
    }
    assert_eq!(workspace.update(&Changed::Unknown).records.len(), 1);
    let bat = workspace.snapshot().model().unwrap().table("prefabs").unwrap().record("bat").unwrap();
    assert_eq!(bat.to_json()["poolSize"], 2);
}

#[test]
fn heirs_that_were_redone_apart_still_share_one_loop_of_attachments() {
    let parent = "attachments: [{ attachmentPrefabId: h1 }, { attachmentPrefabId: h2 }]";
    let heir = "inherits: aa\npoolSize: 2";
    let open = |pages: &[(&str, &str)]| {
        Workspace::open(Project::in_memory(
            pages.iter().map(|(id, text)| (format!("content/prefabs/{id}.yaml"), *text)),
        ))
    };
    let mut workspace = open(&[("aa", parent), ("h1", "inherits: aa"), ("h2", "inherits: aa")]);
    let last = [("aa", parent), ("h1", heir), ("h2", heir), ("new", "{}")];
    for (id, text) in last {
        workspace.edit([(format!("content/prefabs/{id}.yaml"), Some(text.into()))]);
    }
    let shown = |workspace: &Workspace| format!("{:?}", workspace.snapshot().diagnostics());
    assert_eq!(shown(&workspace), shown(&open(&last)));
}

#[test]
fn diagnostics_are_placed_anew_only_if_one_has_changed_or_moved() {
    let pages = [("content/prefabs/a.yaml", "# Wrong.\npoolSize: many"), ("content/prefabs/b.yaml", "poolSize: 1")];
    let mut workspace = Workspace::open(Project::in_memory(pages));
    let first = workspace.snapshot().clone();
    workspace.edit([(pages[1].0.to_owned(), Some("poolSize: 2".into()))]);
    assert!(std::ptr::eq(first.diagnostics(), workspace.snapshot().diagnostics()));
    // The same offset, on another line.
    workspace.edit([(pages[0].0.to_owned(), Some("#\n#\n#\n#.\npoolSize: many".into()))]);
    assert_eq!(workspace.snapshot().diagnostics()[0].location().unwrap().line(), 5);
}

#[test]
fn a_saved_po_file_reaches_the_records_whose_entries_changed() {
    assert_eq!(redone("content/locales/de.po", "\"Eichel\"", "\"Eichel\"\n\"n\"").1, ["acorn"]);
}
