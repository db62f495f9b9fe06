//! The protobuf and Unity exports, and groups. `.ci/unity` gives the same files to their real readers.

use crate::support::{delimited, files_in, oracle, project, succeed, whole, world};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;

const PROTO: (&str, &str) = (
    "proto/a.proto",
    "syntax = 'proto3'; package a;
     message Item { uint32 number = 1; map<string, uint32> stats = 2; }
     message Listed { string note = 1; repeated Item all = 3; }
     message Keyed { map<string, Item> all = 2; }
     message Twice { repeated Item some = 1; repeated Item others = 2; }",
);
const AXE: (&str, &str) = ("content/items/axe.yaml", "number: 7");

fn export(folder: impl AsRef<Path>, kind: &str, more: &[&str]) -> BTreeMap<String, Vec<u8>> {
    let out = tempfile::tempdir().unwrap();
    let path = out.path().join(if kind == "json" { "content.json" } else { "" });
    succeed(folder, &[&["export", kind, "--out", path.to_str().unwrap()], more].concat());
    files_in(&out)
}

fn holds(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window.eq_ignore_ascii_case(text.as_bytes()))
}

#[test]
fn the_registries_have_the_field_numbers_that_clients_read() {
    let folder = project(&[
        (
            "content/registry.yaml",
            "{ displayName: N, description: D, routes: [{ category: resource, relativePath: R }] }",
        ),
        ("content/tags/hot.yaml", "{ displayName: H, description: W, category: visual, editorColor: '#FF0000' }"),
        (
            "content/prefabs/ore.yaml",
            "{ displayName: O, description: E, category: resource, typeId: 2, variantId: 4, isDefaultVariant: true,
               assetPath: o.prefab, tags: [hot], lod: { distances: [2], cull: 2, impostor: false } }",
        ),
    ]);
    let float = |tag: &[u8], value: f32| [tag, &value.to_le_bytes()].concat();
    let lod = [
        whole(1, 1),
        delimited(2, 2f32.to_le_bytes()),
        whole(3, 1),
        float(b"\x25", 0.5),
        float(b"\xA5\x06", 2.0),
        whole(101, 0),
    ];
    let prefab = [
        [delimited(1, "ore"), delimited(2, "O"), delimited(3, "E"), whole(4, 3)],
        [whole(5, 2), whole(6, 4), whole(7, 1), whole(8, -1)],
        [delimited(9, "o.prefab"), delimited(10, "ore"), whole(11, 10), whole(12, 50)],
        [whole(13, 1), delimited(14, "hot"), delimited(15, "Pool/Resource"), delimited(16, lod.concat())],
    ];
    let route = [whole(1, 3), delimited(2, "R"), delimited(3, "Pool/Resource")];
    let heading =
        [whole(1, 1), delimited(2, "main"), delimited(3, "N"), delimited(4, "D"), delimited(5, "Assets/Prefabs")];
    let tag =
        [delimited(1, "hot"), delimited(2, "H"), delimited(3, "W"), delimited(4, "Visual"), delimited(5, "FF0000")];

    let files = export(&folder, "proto", &[]);
    let registry = [heading.concat(), delimited(6, route.concat()), delimited(7, prefab.concat().concat())];
    assert_eq!(files["registry.binpb"], registry.concat());
    assert_eq!(files["tags.binpb"], [whole(1, 1), delimited(2, tag.concat())].concat());
}

#[test]
fn a_table_is_wrapped_in_its_registry_message_or_else_beside_its_ids() {
    let with = |wrapper: &str| {
        let config = format!("[tables.items]\nmessage = 'a.Item'\n{wrapper}");
        export(project(&[PROTO, AXE, ("oracle.toml", &config)]), "proto", &[]).remove("items.binpb").unwrap()
    };
    assert_eq!(with(""), [delimited(1, whole(1, 7)), delimited(2, "axe")].concat());
    assert_eq!(with("registry = 'a.Listed'"), delimited(3, whole(1, 7)));
    assert_eq!(with("registry = 'a.Keyed'"), delimited(2, [delimited(1, "axe"), delimited(2, whole(1, 7))].concat()));
}

#[test]
fn a_registry_message_must_have_one_place_for_the_records() {
    for wrapper in ["a.Item", "a.Twice"] {
        let config = format!("[tables.items]\nmessage = 'a.Item'\nregistry = '{wrapper}'");
        let run = oracle(project(&[PROTO, AXE, ("oracle.toml", &config)]), &["check"]);
        assert!(run.status == 1 && run.out.contains("has no single list of `a.Item`"), "{}", run.out);
    }
}

#[test]
fn a_table_named_registry_does_not_replace_the_registry() {
    let config = ("oracle.toml", "[tables.registry]\nmessage = 'a.Item'\nfiles = ['content/items/**']");
    let files = export(project(&[PROTO, AXE, config]), "proto", &[]);
    assert!(holds(&files["registry.table.binpb"], "axe") && holds(&files["registry.binpb"], "main"));
}

#[test]
fn a_map_is_written_in_the_order_of_its_keys() {
    let stats = ('a'..='z').rev().map(|key| format!("{key}: 1")).collect::<Vec<_>>().join(", ");
    let item = format!("stats: {{ {stats} }}");
    let folder = project(&[PROTO, (AXE.0, &item), ("oracle.toml", "[tables.items]\nmessage = 'a.Item'")]);
    let entries = (b'a'..=b'z').flat_map(|key| delimited(2, [delimited(1, [key]), whole(2, 1)].concat()));
    assert!(export(&folder, "proto", &[])["items.binpb"].starts_with(&delimited(1, entries.collect::<Vec<_>>())));
}

#[test]
fn every_export_is_the_same_from_another_checkout() {
    let (original, copy) = (world().join("consumers/awkward"), project(&[]));
    for (path, bytes) in files_in(&original).iter().rev() {
        crate::support::write(copy.path(), path, &String::from_utf8_lossy(bytes).replace('\n', "\r\n"));
    }
    assert!(export(&original, "unity", &[]) == export(&copy, "unity", &[]));
}

#[test]
fn no_client_export_has_a_name_or_a_value_of_the_servers() {
    let client = world().join("consumers/client");
    for kind in ["json", "proto", "unity"] {
        let files = export(&client, kind, &["--group", "client"]);
        assert!(files.values().any(|bytes| holds(bytes, "Shown to players")), "{kind}");
        for (name, bytes) in files {
            assert!(!holds(&bytes, "secret"), "{kind}: {name}");
        }
    }
    let server = export(&client, "proto", &["--group", "server"]);
    assert!(holds(&server["items.binpb"], "!secret!") && holds(&server["descriptors.binpb"], "SecretOdds"));
    assert!(holds(&server["maps.binpb"], "secret placement") && !holds(&server["items.binpb"], "Shown to players"));
}

#[test]
fn a_unity_export_of_every_group_says_so() {
    let out = tempfile::tempdir().unwrap();
    let run = succeed(world().join("consumers/client"), &["export", "unity", "--out", out.path().to_str().unwrap()]);
    assert!(run.err.contains("every group: client, server"), "{}", run.err);
}

#[test]
fn variants_are_nested_with_their_tags_as_changes() {
    let folder = project(&[
        ("content/tags/all.yaml", "[{ id: old }, { id: new }, { id: both }]"),
        (
            "content/prefabs/elf_v0.yaml",
            "{ category: character, tags: [old, both], poolSize: 3,
               variants: [{ variantId: 2, tagOverrides: { addTags: [new], removeTags: [old] } }] }",
        ),
    ]);
    let registry: Value = serde_json::from_slice(&export(&folder, "unity", &[])["prefab-registry.json"]).unwrap();
    let [owner] = registry["prefabs"].as_array().unwrap().as_slice() else { panic!("{registry}") };
    assert_eq!(
        [&owner["prefabId"], &owner["category"], &owner["tags"]],
        [&json!("elf_v0"), &json!("Character"), &json!(["both", "old"])]
    );
    let variant = &owner["variants"][0];
    assert_eq!([&variant["prefabId"], &variant["poolSize"]], [&json!("elf_v2"), &json!(3)]);
    assert_eq!(variant["tagOverrides"], json!({ "addTags": ["new"], "removeTags": ["old"] }));
}

#[test]
fn constants_keep_hostile_text_as_text() {
    let folder = project(&[
        PROTO,
        AXE,
        ("oracle.toml", "[tables.items]\nmessage = 'a.Item'\nkey = 'number'\n[tables.maps]\nconstants = false"),
        (
            "content/registry.yaml",
            "layers: { physics: { top: 31 }, rendering: { glow: 4 }, collisionPresets: { all: [[top, top]] } }",
        ),
        (
            "content/prefabs/all.yaml",
            r#"[{ id: "a\"; }\\\n", displayName: "</summary>\u2028class X {}\n& \u202E" }, { id: "𠀀" }, { id: class }]"#,
        ),
    ]);
    let files = export(&folder, "unity", &["--namespace", "Studio.Game"]);
    let code = String::from_utf8_lossy(&files["OracleContent.cs"]);
    let lines: Vec<_> = code.lines().filter(|line| !line.contains("FINGERPRINT")).collect();
    insta::assert_snapshot!(lines.join("\n"));
    assert_eq!(oracle(&folder, &["export", "unity", "--out", "out", "--namespace", "a {} class"]).status, 2);
}

#[test]
fn each_export_checks_and_writes_nothing_on_errors() {
    for kind in ["json", "proto", "unity"] {
        let (folder, page) = (project(&[("content/prefabs/elf.yaml", "poolSize: 1")]), "content/prefabs/elf.yaml");
        let status = |more: &[&str]| oracle(&folder, &[&["export", kind, "--out", "made/out"], more].concat()).status;
        assert_eq!([status(&["--check"]), status(&[]), status(&["--check"])], [1, 0, 0], "{kind}");
        let written = files_in(folder.path().join("made"));

        crate::support::write(folder.path(), page, "poolSize: 2");
        assert_eq!(status(&["--check"]), 1, "{kind}");
        crate::support::write(folder.path(), page, "poolSize: many");
        assert_eq!(status(&[]), 1, "{kind}");
        assert!(files_in(folder.path().join("made")) == written, "{kind}");
    }
}

#[test]
fn a_reference_cannot_give_away_a_key_of_another_group() {
    let proto = "syntax = 'proto3'; package g; message Item { uint32 secret = 1; optional uint32 next = 2; }";
    let config = "tables.items = { message = 'g.Item', key = 'secret' }
fields.'g.Item.secret'.group = 'server'
fields.'g.Item.next'.ref = ['items']\n";
    let check = |more: &str| {
        let config = config.to_owned() + more;
        oracle(project(&[("proto/g.proto", proto), ("oracle.toml", &config)]), &["check"])
    };
    assert!(check("").out.contains("`next`: it holds a key of `items`"));
    assert_eq!(check("fields.'g.Item.next'.group = 'server'").status, 0);
}

/// A project with one table of `message`, whose record `a` is `record`.
fn with_record(message: &str, record: &str) -> tempfile::TempDir {
    let proto = format!("syntax = 'proto3'; import 'google/protobuf/struct.proto'; message Item {{ {message} }}");
    project(&[
        ("oracle.toml", "[tables.items]\nmessage = 'Item'"),
        ("proto/a.proto", &proto),
        ("content/items/a.yaml", record),
    ])
}

#[test]
fn protobuf_keeps_the_sign_of_a_zero() {
    let folder = with_record("float a = 1; double b = 2; float c = 3;", "{ a: -0.0, b: -0.0, c: 0 }");
    let record = [&[0x0D][..], &(-0.0f32).to_le_bytes(), &[0x11], &(-0.0f64).to_le_bytes()].concat();
    assert_eq!(export(&folder, "proto", &[])["items.binpb"], [delimited(1, record), delimited(2, "a")].concat());
}

#[test]
fn a_struct_that_no_reader_would_take_is_not_exported() {
    let nested = |depth| {
        with_record(
            "google.protobuf.Struct extra = 1;",
            &format!("extra: {}1{}", "{ a: ".repeat(depth), " }".repeat(depth)),
        )
    };
    assert!(export(nested(33), "proto", &[]).contains_key("items.binpb"));
    let folder = nested(34);
    assert!(succeed(&folder, &["check"]).out.contains("protobuf-depth"));
    for kind in ["proto", "unity"] {
        let run = oracle(&folder, &["export", kind, "--out", "out"]);
        assert!(run.status == 1 && run.err.contains("protobuf-depth"), "{}", run.err);
    }
    assert!(!folder.path().join("out").exists());
}

#[test]
fn diff_reads_the_deepest_export() {
    // Each level of the page is a list and a mapping in the export.
    let record = format!("{}{{}}{}", "{ parts: ".repeat(63), " }".repeat(63));
    let folder = with_record("repeated Item parts = 1;", &record);
    succeed(&folder, &["export", "json", "--out", "old.json"]);
    succeed(&folder, &["diff", "old.json"]);
}

#[test]
fn a_unity_export_names_the_keys_that_addressables_refuses() {
    let folder = project(&[("content/prefabs/a.yaml", "addressableKey: 'a[1]'\nlabels: ['b[']")]);
    let run = succeed(&folder, &["export", "unity", "--out", "out"]);
    assert!(run.err.contains("the key `a[1]`") && run.err.contains("the label `b[`"), "{}", run.err);
}
