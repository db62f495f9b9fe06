//! How exports reach the disk, and what `--check` says of them.

use crate::support::{files_in, oracle, project, succeed, write};
use std::fs;

const TAG: (&str, &str) = ("content/tags/heavy.yaml", "displayName: Heavy\n");
const EXPORT: [&str; 4] = ["export", "proto", "--out", "out"];
const CHECK: [&str; 5] = ["export", "proto", "--out", "out", "--check"];

#[test]
fn check_names_missing_and_stale_files_and_writes_nothing() {
    let folder = project(&[TAG]);
    let missing = oracle(&folder, &CHECK);
    assert_eq!(missing.status, 1);
    assert!(missing.err.contains("tags.binpb is missing"), "{}", missing.err);
    assert!(!folder.path().join("out").exists());

    assert_eq!(oracle(&folder, &EXPORT).status, 0);
    assert_eq!(oracle(&folder, &CHECK).status, 0);

    write(folder.path(), TAG.0, "displayName: Weighty\n");
    let stale = oracle(&folder, &CHECK);
    assert_eq!(stale.status, 1);
    assert!(stale.err.contains("tags.binpb is stale"), "{}", stale.err);
}

#[test]
fn crlf_makes_protobuf_stale_but_not_text() {
    let folder = project(&[TAG]);
    let to_crlf = |name: &str| {
        let text = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(text.contains('\n'));
        write(folder.path(), name, &text.replace('\n', "\r\n"));
    };
    oracle(&folder, &["export", "json", "--out", "content.json"]);
    to_crlf("content.json");
    assert_eq!(oracle(&folder, &["export", "json", "--out", "content.json", "--check"]).status, 0);

    oracle(&folder, &EXPORT);
    to_crlf("out/.oracle-proto");
    assert_eq!(oracle(&folder, &CHECK).status, 0);
    to_crlf("out/tags.binpb");
    assert_eq!(oracle(&folder, &CHECK).status, 1);
}

#[test]
fn only_files_that_an_earlier_export_wrote_are_removed() {
    let list = ("out/.oracle-proto", "gone.binpb\n../outside.binpb\n");
    let folder = project(&[TAG, list, ("out/gone.binpb", ""), ("out/mine.binpb", ""), ("outside.binpb", "")]);
    assert!(oracle(&folder, &CHECK).err.contains("gone.binpb is stale: it is no longer exported"));
    assert_eq!(oracle(&folder, &EXPORT).status, 0);
    let exists = ["out/gone.binpb", "out/mine.binpb", "outside.binpb"].map(|name| folder.path().join(name).exists());
    assert_eq!(exists, [false, true, true]);
}

#[test]
fn content_with_errors_writes_nothing() {
    let folder = project(&[TAG, ("content/prefabs/slime.yaml", "poolSize: many\n")]);
    assert_eq!(oracle(&folder, &EXPORT).status, 1);
    assert!(!folder.path().join("out").exists());
}

#[test]
fn a_file_that_no_export_wrote_is_replaced_only_with_overwrite() {
    for (kind, file) in
        [("astro", "out/collections.ts"), ("proto", "out/export.proto"), ("unity", "out/OracleContent.cs")]
    {
        let folder = project(&[TAG, (file, "// mine")]);
        let before = files_in(&folder);
        let run = oracle(&folder, &["export", kind, "--out", "out"]);
        assert!(run.status == 1 && run.err.contains(file) && run.err.contains("--overwrite"), "{}", run.err);
        assert_eq!(files_in(&folder), before);

        succeed(&folder, &["export", kind, "--out", "out", "--overwrite"]);
        write(folder.path(), file, "// stale");
        succeed(&folder, &["export", kind, "--out", "out"]);
        succeed(&folder, &["export", kind, "--out", "out", "--check"]);
    }
}

#[test]
fn an_input_of_the_project_is_never_replaced() {
    let folder = project(&[
        TAG,
        ("oracle.toml", "assets = 'assets'\n"),
        ("proto/export.proto", "syntax = 'proto3';\n"),
        ("src/components.rs", ""),
        ("assets/a.png", "a picture"),
        ("content/prefabs/a.yaml", "thumbnail: a.png\n"),
        ("content/prefabs/draft.yaml", "draft: true\n"),
    ]);
    let mut calls =
        vec![["proto", "proto"], ["json", "oracle.toml"], ["json", "src/components.rs"], ["json", "assets/a.png"]];
    calls.extend([["json", "content/prefabs/draft.yaml"], ["json", "src/../content/prefabs/a.yaml"]]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("content/prefabs/a.yaml", folder.path().join("link.json")).unwrap();
        calls.push(["json", "link.json"]);
    }
    let before = files_in(&folder);
    for [kind, out] in calls {
        let run = oracle(&folder, &["export", kind, "--out", out, "--overwrite"]);
        assert!(run.status == 1 && run.err.contains("an input of the project"), "{out}: {}", run.err);
        assert_eq!(files_in(&folder), before);
    }
}

#[test]
fn an_export_neither_becomes_content_nor_replaces_another_kind_of_file() {
    let folder = project(&[TAG, ("Cargo.toml", "[package]\n"), ("old.data", "{}")]);
    let before = files_in(&folder);
    for out in ["Cargo.toml", "content/tags/all.json", "content/registry.yaml"] {
        assert_eq!(oracle(&folder, &["export", "json", "--out", out]).status, 1, "{out}");
    }
    assert_eq!(oracle(&folder, &["export", "unity", "--out", "content/prefabs", "--overwrite"]).status, 1);
    assert_eq!(files_in(&folder), before);
    for out in ["old.data", "content/tags/_all.json"] {
        succeed(&folder, &["export", "json", "--out", out]);
    }
}
