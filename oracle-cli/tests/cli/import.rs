//! `oracle import`: what it does to a project.

use crate::support::{exported, files_in, oracle, project, succeed, world, write};
use serde_json::json;
use std::path::Path;

const PREFABS: &str = r#"{
  "registryId": "harbour", "version": "2.1",
  "prefabs": [{
    "prefabId": "char_diver_v0", "category": "Character", "typeId": 3, "variantId": 0, "displayName": "Diver: deep",
    "tags": ["wet", "firm"], "labels": ["Pool/Crew", "Night"], "poolSize": 4, "maxPoolSize": 50,
    "layerSettings": { "physicsLayer": 8, "renderingLayerMask": 1, "childOverrides": [{ "childPath": "Fin", "physicsLayer": 9 }] },
    "variants": [{ "variantId": 1, "variantName": "Dry", "inheritanceMode": "MaterialOnly",
                   "preservation": { "preserveRigidbody": true }, "tagOverrides": { "addTags": ["warm"], "removeTags": ["wet"] } }]
  }],
  "routes": [{ "category": "Character", "relativePath": "Crew", "addressableLabel": "Pool/Crew" }]
}"#;
const TAGS: &str = r##"{
  "registryId": "harbour-tags", "version": "2.1",
  "tags": [{ "tagName": "firm", "displayName": "Firm", "category": "Physics", "editorColor": "#102030", "isSystemTag": true,
             "requiredComponents": ["Hull", "BuoyancyBehaviour"], "incompatibleTags": ["ghost"] }],
  "labelGroups": [{ "groupName": "Afloat", "includedTags": ["wet", "oared"], "addressableLabel": "Pool/Afloat" }]
}"##;
const HULL: (&str, &str) = ("src/components.rs", "#[derive(PrefabComponent)] pub struct Hull { pub size: u32 }");

fn read(folder: impl AsRef<Path>, path: &str) -> String {
    std::fs::read_to_string(folder.as_ref().join(path)).unwrap()
}

#[test]
fn a_registry_becomes_pages_that_hold_only_what_is_not_a_default() {
    let folder = project(&[("p.json", PREFABS)]);
    let run = succeed(&folder, &["import", "p.json"]);
    let pages = files_in(folder.path().join("content"));
    let pages = pages.iter().map(|(path, bytes)| format!("@@ {path}\n{}", String::from_utf8_lossy(bytes)));
    insta::assert_snapshot!(run.out + &pages.collect::<String>());
    assert_eq!(succeed(&folder, &["import", "p.json"]).out, "nothing to write\n");
}

#[test]
fn the_two_registries_import_in_any_order_and_then_check() {
    let orders: [&[&[&str]]; 3] = [&[&["p.json"], &["t.json"]], &[&["t.json"], &["p.json"]], &[&["p.json", "t.json"]]];
    for calls in orders {
        let folder = project(&[("p.json", PREFABS), ("t.json", TAGS), HULL]);
        for files in calls {
            assert!(!succeed(&folder, &[&["import"], *files].concat()).out.contains("keep"));
        }
        succeed(&folder, &["check", "--deny", "warnings"]);
        succeed(&folder, &["export", "unity", "--out", "out"]);
        let tags: serde_json::Value = serde_json::from_str(&read(&folder, "out/tag-registry.json")).unwrap();
        assert_eq!([&tags["registryId"], &tags["tags"][0]["editorColor"]], ["harbour-tags", "#102030"]);
        assert_eq!(tags["tags"][0]["requiredComponents"], json!(["BuoyancyBehaviour", "Hull"]));
        assert_eq!(exported(&folder)["prefabs"]["char_diver_v1"]["tags"], json!(["firm", "warm"]));
    }
}

#[test]
fn a_dry_run_says_the_same_and_writes_nothing() {
    let folder = project(&[("p.json", PREFABS)]);
    let dry = succeed(&folder, &["import", "p.json", "--dry-run"]).out;
    assert_eq!(files_in(&folder).len(), 1);
    assert_eq!(dry.replace("would write", "wrote"), succeed(&folder, &["import", "p.json"]).out);
}

#[test]
fn a_page_is_kept_unless_overwritten_and_then_only_its_differing_keys_change() {
    let page = "---\n# Ours.\ntitle: Imp\npool_size: 1 # few\ncomponents:\n  Hull: { size: 2 }\n---\n\nProse with <B /> and\n\n---\n\na rule.\n";
    let (path, page) = ("content/prefabs/deep/imp.mdx", page.replace('\n', "\r\n"));
    let registry = r#"{ "basePath": "New", "prefabs": [{ "prefabId": "imp", "poolSize": 7, "maxPoolSize": 9 }, { "prefabId": "elf" }] }"#;
    let folder = project(&[(path, &page), ("p.json", registry), ("content/registry.yaml", "basePath: Old\n"), HULL]);

    let kept = succeed(&folder, &["import", "p.json"]).out;
    assert!(kept.contains("keep    prefabs/imp: it differs in poolSize, maxPoolSize\n"), "{kept}");
    assert!(
        kept.contains("keep    registry: it differs in basePath\n") && kept.contains("create  content/prefabs/elf.mdx")
    );
    assert_eq!([read(&folder, path), read(&folder, "content/registry.yaml")], [page.as_str(), "basePath: Old\n"]);

    succeed(&folder, &["import", "p.json", "--overwrite"]);
    let expected = page.replace("1 # few", "7 # few").replace("2 }\r\n", "2 }\r\nmaxPoolSize: 9\r\n");
    assert_eq!([read(&folder, path), read(&folder, "content/registry.yaml")], [expected.as_str(), "basePath: New\n"]);
}

#[test]
fn overwriting_works_through_inheritance_and_in_lists_of_records() {
    let list =
        "# All.\n- id: mother\n  tags: [a, b]\n- id: follows\n  inherits: mother\n- id: stays\n  inherits: mother\n";
    let registry = r#"{ "prefabs": [{ "prefabId": "mother", "poolSize": 3, "tags": ["a"] }, { "prefabId": "follows", "poolSize": 3, "tags": ["a"] },
        { "prefabId": "stays", "poolSize": 10, "tags": [] }, { "prefabId": "old-name", "poolSize": 2 }] }"#;
    let folder = project(&[
        ("content/prefabs/all.yaml", list),
        ("content/prefabs/one.json", r#"{ "aliases": ["old-name"], "maxPoolSize": 8 }"#),
        ("content/tags/all.yaml", "[{ id: a }, { id: b }]"),
        ("p.json", registry),
    ]);
    succeed(&folder, &["import", "p.json", "--overwrite"]);
    let expected =
        list.replace("[a, b]", "[a]\n  poolSize: 3") + "  poolSize: 10\n  tagOverrides: { removeTags: [a] }\n";
    assert_eq!(read(&folder, "content/prefabs/all.yaml"), expected);
    let one = &exported(&folder)["prefabs"]["one"];
    assert_eq!([&one["poolSize"], &one["maxPoolSize"]], [2, 8]);
}

#[test]
fn a_tag_that_rust_declares_is_reported_and_not_declared_again() {
    let rust = ("src/components.rs", "#[derive(PrefabTag)] pub struct Firm;");
    let folder = project(&[rust, ("t.json", r#"{ "tags": [{ "tagName": "firm", "isSystemTag": true }] }"#)]);
    let out = succeed(&folder, &["import", "t.json", "--overwrite"]).out;
    assert_eq!(out, "skip    tags/firm: it differs in isSystemTag, which its page cannot change\nnothing to write\n");
}

#[test]
fn export_import_export_gives_the_same_bytes() {
    let first = project(&[]);
    succeed(world(), &["export", "unity", "--out", first.path().to_str().unwrap()]);
    let [prefabs, tags, registry, tags_binary] =
        ["prefab-registry.json", "tag-registry.json", "registry.binpb", "tags.binpb"];
    let path = |name: &str| first.path().join(name).to_str().unwrap().to_owned();
    let again = |folder: &Path, calls: &[&str], compared: &[&str]| {
        for name in calls {
            succeed(folder, &["import", &path(name)]);
        }
        succeed(folder, &["export", "unity", "--out", "out"]);
        let [first, second] = [first.path(), &folder.join("out")].map(files_in);
        for name in compared {
            assert!(first[*name] == second[*name], "{name} after {calls:?}");
        }
    };
    again(project(&[]).path(), &[prefabs, tags], &[prefabs, tags, registry, tags_binary]);
    again(project(&[]).path(), &[registry, tags_binary], &[registry, tags_binary]);

    let all = [prefabs, tags, registry, tags_binary].map(path);
    let arguments = ["import", "--overwrite", "--dry-run"].into_iter().chain(all.iter().map(String::as_str));
    assert_eq!(succeed(world(), &arguments.collect::<Vec<_>>()).out, "nothing to write\n");
}

#[test]
fn hostile_ids_choose_no_path_and_hostile_text_stays_text() {
    let long = "x".repeat(400);
    let ids = [
        "../../up",
        "/abs",
        "C:\\win",
        "_hidden",
        ".dot",
        "NUL",
        "Twin",
        "twin.",
        "龍",
        "a\n---\nb",
        "null",
        "007",
        &long,
    ];
    let text = "---\nimport x from 'y'\n{alert(1)} <script> \"q\" \\ \u{0}\u{85}\u{2028}\u{FEFF} #no: ";
    let prefabs = ids
        .map(|id| json!({ "prefabId": id, "displayName": text, "description": text, "labels": [text], "tags": [id] }));
    let outer = project(&[("game/p.json", &json!({ "description": text, "prefabs": prefabs }).to_string())]);
    let folder = outer.path().join("game");
    succeed(&folder, &["import", "p.json"]);

    let content = exported(&folder);
    for id in ids {
        let prefab = &content["prefabs"][id];
        assert_eq!(
            [&prefab["displayName"], &prefab["description"], &prefab["labels"][0], &prefab["tags"][0]],
            [text, text, text, id]
        );
    }
    let mut files = files_in(&outer);
    files.retain(|path, _| !["game/p.json", "game/content/registry.yaml"].contains(&path.as_str()));
    let folded: std::collections::BTreeSet<_> = files.keys().map(|path| path.to_lowercase()).collect();
    assert_eq!(folded.len(), 2 * ids.len());
    for (path, bytes) in files {
        let name = path.strip_prefix("game/content/prefabs/").or(path.strip_prefix("game/content/tags/")).unwrap();
        assert!(!name.contains(['/', '\\', ':']) && name != "NUL.mdx", "{name}");
        let page = String::from_utf8(bytes).unwrap();
        assert!(page.ends_with("\n---\n") && page.matches("\n---").count() == 1, "{page}");
    }
}

#[test]
fn new_pages_go_where_and_how_the_table_reads_them() {
    let config = "[tables.prefabs]\nfiles = ['wiki/**/*.mdx']\nexclude = ['wiki/index.mdx']\nunder = 'prefab'\nonly = { kind = 'thing' }";
    let registry = r#"{ "prefabs": [{ "prefabId": "index", "poolSize": 2 }] }"#;
    let folder = project(&[("oracle.toml", config), ("wiki/index.mdx", "Ours."), ("p.json", registry)]);
    succeed(&folder, &["import", "p.json"]);
    assert_eq!(exported(&folder)["prefabs"]["index"]["poolSize"], 2);
    assert_eq!(read(&folder, "wiki/index.mdx"), "Ours.");

    write(folder.path(), "oracle.toml", "[tables.prefabs]\nfiles = ['wiki/*.json']");
    let run = oracle(&folder, &["import", "p.json"]);
    assert!(run.status == 1 && run.err.contains("would not read a new page"), "{}", run.err);
}

#[test]
fn a_project_that_cannot_be_read_is_left_alone() {
    let folder = project(&[("content/prefabs/broken.yaml", "id: [char_diver_v0"), ("p.json", PREFABS)]);
    let run = oracle(&folder, &["import", "p.json"]);
    assert!(run.status == 1 && run.err.contains("broken.yaml"), "{}", run.err);
    assert_eq!(files_in(&folder).len(), 2);
}

#[test]
fn broken_rules_are_imported_and_reported_at_the_new_pages() {
    let registry = r#"{ "prefabs": [{ "prefabId": "imp", "tags": ["firm", "ghost"] }] }"#;
    let folder = project(&[("p.json", registry), ("t.json", TAGS)]);
    let run = oracle(&folder, &["import", "p.json", "t.json"]);
    assert!(
        run.status == 1 && run.err.contains("incompatible") && run.err.contains("content/prefabs/imp.mdx"),
        "{}",
        run.err
    );
    assert!(folder.path().join("content/prefabs/imp.mdx").exists());
}

#[test]
fn an_id_that_a_draft_or_an_alias_claims_is_refused() {
    let registry = r#"{ "prefabs": [{ "prefabId": "old" }, { "prefabId": "new" }] }"#;
    for (page, reason) in [("draft: true", "`new` is a draft here"), ("aliases: [old]", "are one record here")] {
        let folder = project(&[("content/prefabs/new.yaml", page), ("p.json", registry)]);
        let run = oracle(&folder, &["import", "p.json", "--overwrite"]);
        assert!(run.status == 1 && run.err.contains(reason), "{}", run.err);
        assert_eq!(files_in(&folder).len(), 2);
    }
}
