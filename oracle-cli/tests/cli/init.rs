//! `oracle init`. That Cargo then builds and runs the package is shown by .ci/init.

use crate::support::{oracle, project, world, write};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use toml_edit::DocumentMut;

const PACKAGE: &str = "[package]\nname = \"my-game\"\nedition = \"2021\"\n";
const MAIN: &str = "fn main() {}\n";
const LARGE: &str = "content/prefabs/large.md";

/// Enough content for an optimised compiler to pay.
fn large_page() -> String {
    format!("---\n---\n{}", "x".repeat(4 << 20))
}

fn files(folder: &Path) -> BTreeMap<String, String> {
    let mut all = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        match fs::read_to_string(entry.path()) {
            Ok(text) => _ = all.insert(name, text),
            Err(_) => all.extend(files(&entry.path()).into_iter().map(|(rest, text)| (format!("{name}/{rest}"), text))),
        }
    }
    all
}

/// Runs it twice, holds it to its promises, and returns what it first said and the files.
#[track_caller]
fn init(folder: impl AsRef<Path>, arguments: &[&str]) -> (String, BTreeMap<String, String>) {
    let (before, arguments) = (files(folder.as_ref()), [&["init"], arguments].concat());
    let run = oracle(&folder, &arguments);
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    let after = files(folder.as_ref());
    for (name, old) in &before {
        let mut new = after[name].chars();
        let only_gained = old.chars().all(|letter| new.any(|other| other == letter));
        let may_gain = name.ends_with("Cargo.toml") || name.ends_with("settings.json");
        assert!(*old == after[name] || may_gain && only_gained, "{name}\n{}", after[name]);
    }
    assert!(oracle(&folder, &arguments).out.starts_with("Nothing was changed."));
    assert_eq!(files(folder.as_ref()), after);
    (run.out, after)
}

fn manifest(text: &str) -> DocumentMut {
    text.parse().unwrap()
}

#[test]
fn a_new_package_has_all_it_needs() {
    let root = project(&[]);
    let (_, files) = init(&root, &["3 Nëw Games", "--git", "https://example.com/oracle.git", "--rev", "v1"]);
    insta::assert_snapshot!(files["3 Nëw Games/Cargo.toml"], @r#"
    [package]
    name = "game-3-n-w-games"
    version = "0.1.0"
    edition = "2024"

    [dependencies]
    oracle-runtime = { git = "https://example.com/oracle.git", rev = "v1" }

    [build-dependencies]
    oracle-build = { git = "https://example.com/oracle.git", rev = "v1", default-features = false }
    "#);
    let game = root.path().join("3 Nëw Games");
    assert_eq!(oracle(&game, &["check", "--deny", "warnings"]).status, 0);
    assert_eq!(
        oracle(&game, &["show", "items"]).out + &oracle(&game, &["query", "--component", "Health"]).out,
        "iron-sword\nslime\n"
    );
}

#[test]
fn features_and_the_profile_come_once_the_content_needs_them() {
    let game = project(&[]);
    init(&game, &[]);
    write(game.path(), "oracle.toml", "wire = true");
    write(game.path(), "content/maps/town.tmj", "{}");
    write(game.path(), LARGE, &large_page());
    let manifest = manifest(&init(&game, &[]).1["Cargo.toml"]);
    assert_eq!(manifest["build-dependencies"]["oracle-build"]["features"].to_string().trim(), r#"["maps", "wire"]"#);
    assert_eq!(manifest["dependencies"]["oracle-runtime"]["features"].to_string().trim(), r#"["wire"]"#);
    for (profile, package) in [("dev", "oracle-core"), ("release", "oracle-syntax")] {
        assert_eq!(manifest["profile"][profile]["package"][package]["opt-level"].as_integer(), Some(2));
    }
}

#[test]
fn a_game_that_optimises_oracle_build_gets_the_rest_of_the_compiler() {
    let own = format!("{PACKAGE}[profile.dev.package]\noracle-build = {{ opt-level = 3 }}\n");
    let manifest = manifest(&init(project(&[("Cargo.toml", &own)]), &[]).1["Cargo.toml"]);
    let levels = ["oracle-build", "oracle-core"].map(|name| &manifest["profile"]["dev"]["package"][name]["opt-level"]);
    assert_eq!(levels.map(|level| level.as_integer()), [Some(3), Some(2)]);
}

#[test]
fn a_manifest_keeps_its_comments_its_choices_and_its_line_ends() {
    let own = "\u{FEFF}# Mine\n[package]\nname   = 'my-game' # short\nedition = '2021'\n\n\
               [dependencies] # sorted\noracle-runtime = { git = 'u', branch = 'b' }\n\n\
               [profile.dev]\nbuild-override = { opt-level = 3 }\n";
    let (own, page) = (own.replace('\n', "\r\n"), large_page());
    let (_, files) = init(project(&[("Cargo.toml", &own), ("src/main.rs", MAIN), (LARGE, &page)]), &[]);
    assert!(!files["Cargo.toml"].replace("\r\n", "").contains('\n'));
    let manifest = manifest(&files["Cargo.toml"]);
    assert_eq!(
        manifest["build-dependencies"]["oracle-build"].to_string(),
        r#" { git = "u", branch = "b", default-features = false }"#
    );
    assert_eq!(manifest["profile"]["dev"]["build-override"]["opt-level"].as_integer(), Some(3));
    assert!(manifest["profile"]["dev"].get("package").is_none());
}

#[test]
fn the_crates_come_from_the_programs_own_source_unless_another_is_named() {
    let path = |game: &Path, arguments| {
        let manifest = manifest(&init(game, arguments).1["g/Cargo.toml"]);
        manifest["dependencies"]["oracle-runtime"]["path"].as_str().unwrap().to_owned()
    };
    let own = path(project(&[]).path(), &["g"]);
    assert_eq!(fs::canonicalize(own).unwrap(), fs::canonicalize(world().join("oracle-runtime")).unwrap());
    let root = project(&[("vendor/o/oracle-build/Cargo.toml", "")]);
    assert_eq!(path(root.path(), &["g", "--path", "vendor/o"]), "../vendor/o/oracle-runtime");
}

#[test]
fn a_program_installed_from_git_names_its_own_commit() {
    let package = concat!("oracle-cli ", env!("CARGO_PKG_VERSION"), " (git+https://example.com/o?branch=main#abc123)");
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    write(home.path(), ".crates.toml", &format!("[v1]\n\"{package}\" = [\"oracle\"]\n"));
    let built = Path::new(env!("CARGO_BIN_EXE_oracle"));
    let installed = home.path().join("bin").join(built.file_name().unwrap());
    fs::create_dir(home.path().join("bin")).unwrap();
    fs::hard_link(built, &installed).unwrap();
    let game = project(&[]);
    assert!(std::process::Command::new(installed).arg("init").current_dir(&game).output().unwrap().status.success());
    assert!(files(game.path())["Cargo.toml"].contains(r#"{ git = "https://example.com/o", rev = "abc123" }"#));
}

#[test]
fn a_workspace_gets_the_profile_and_a_new_member() {
    let root = "[workspace]\nmembers = [\n  \"crates/*\", # all\n]\n\n[workspace.dependencies]\n\
                oracle-runtime = { git = 'u' }\noracle-build = { git = 'u' }\n";
    let folder = project(&[("Cargo.toml", root), ("crates/old/Cargo.toml", PACKAGE), ("crates/old/src/main.rs", MAIN)]);
    write(folder.path(), &format!("crates/old/{LARGE}"), &large_page());
    for (member, members) in [("crates/old", 1), ("new", 2)] {
        let (_, files) = init(&folder, &[member]);
        let (root, member) = (manifest(&files["Cargo.toml"]), manifest(&files[&format!("{member}/Cargo.toml")]));
        assert_eq!(root["profile"]["dev"]["package"]["oracle-build"]["opt-level"].as_integer(), Some(2));
        assert_eq!(root["workspace"]["members"].as_array().unwrap().len(), members);
        assert_eq!(member["dependencies"]["oracle-runtime"]["workspace"].as_bool(), Some(true));
        assert!(!member.contains_key("profile"));
    }
}

#[test]
fn the_bevy_plugin_comes_from_where_the_runtime_does() {
    let plugin = |text: &str| manifest(text)["dependencies"]["oracle-bevy"].to_string();
    let game = project(&[("Cargo.toml", &format!("{PACKAGE}[dependencies]\nbevy = '0.20'\n"))]);
    let (said, files) = init(&game, &["--git", "u", "--rev", "1"]);
    assert!(said.contains("oracle init --bevy") && !files["Cargo.toml"].contains("oracle-bevy"));
    let (said, files) = init(&game, &["--bevy"]);
    assert_eq!(
        (plugin(&files["Cargo.toml"]).trim(), said.contains("init --bevy")),
        (r#"{ git = "u", rev = "1" }"#, false)
    );

    let root = "[workspace.dependencies]\noracle-runtime.path = 'o/oracle-runtime'\n";
    let (said, files) = init(project(&[("Cargo.toml", root)]), &["crates/game", "--bevy"]);
    assert_eq!(plugin(&files["crates/game/Cargo.toml"]).trim(), r#"{ path = "../../o/oracle-bevy" }"#);
    assert!(said.contains("cargo add bevy@0.20"));
}

#[test]
fn no_package_gets_two_sources() {
    let game =
        project(&[("Cargo.toml", &format!("{PACKAGE}[dependencies]\noracle-bevy = {{ git = 'u', rev = '1' }}\n"))]);
    let before = files(game.path());
    let run = oracle(&game, &["init", "--git", "u"]);
    assert!(run.status == 2 && run.err.contains("another source") && files(game.path()) == before, "{}", run.err);
    let (_, files) = init(&game, &["--git", "u", "--rev", "1"]);
    assert_eq!(files["Cargo.toml"].matches(r#"{ git = "u", rev = "1""#).count(), 2);

    let root = "[workspace.dependencies]\noracle-bevy = { git = 'u' }\n";
    let (_, files) = init(project(&[("Cargo.toml", root)]), &["game"]);
    assert_eq!(files["game/Cargo.toml"].matches(r#"{ git = "u""#).count(), 2);
}

#[test]
fn a_bevy_games_sample_is_a_component_and_another_version_is_named() {
    let game = |bevy| project(&[("Cargo.toml", &format!("{PACKAGE}[dependencies]\nbevy = {bevy}\n"))]);
    let (_, files) = init(game("{ version = '0.20.1' }"), &["--bevy"]);
    assert!(files["src/components.rs"].contains("#[derive(PrefabComponent, bevy::prelude::Component, Clone"));
    assert!(init(game("'0.16'"), &["--bevy"]).0.contains("another version of Bevy"));
}

#[test]
fn an_excluded_package_is_its_own_root_and_a_vendored_checkout_is_excluded() {
    let root = "[workspace]\nexclude = [\"apart\"]\n";
    let folder = project(&[("Cargo.toml", root), ("o/oracle-build/Cargo.toml", "")]);
    write(folder.path(), &format!("apart/{LARGE}"), &large_page());
    let (_, files) = init(&folder, &["apart"]);
    assert!(files["Cargo.toml"] == root && files["apart/Cargo.toml"].contains("opt-level"));
    let (_, files) = init(&folder, &["game", "--path", "o"]);
    assert!(files["Cargo.toml"].contains(r#"exclude = ["apart", "o"]"#), "{}", files["Cargo.toml"]);
}

#[test]
fn the_tables_go_in_whichever_crate_root_is_missing() {
    let (said, files) = init(project(&[("Cargo.toml", PACKAGE), ("src/main.rs", MAIN)]), &[]);
    assert!(files["src/lib.rs"].contains("include_content!") && said.contains("use my_game::content;"), "{said}");
    let (_, files) = init(project(&[("Cargo.toml", PACKAGE), ("src/lib.rs", "")]), &[]);
    assert!(files["src/main.rs"].contains("include_content!"));
}

#[test]
fn what_would_change_the_users_code_is_left_as_a_step() {
    let (said, _) = init(project(&[("Cargo.toml", PACKAGE), ("src/lib.rs", ""), ("src/main.rs", MAIN)]), &[]);
    assert!(said.contains("To do: add to src/lib.rs:\n    pub mod components;"), "{said}");

    let game = project(&[("Cargo.toml", PACKAGE), ("build.rs", MAIN), ("src/main.rs", MAIN)]);
    let (said, files) = init(&game, &[]);
    assert!(said.contains("To do: add to `main` in build.rs:\n    oracle_build::build();"), "{said}");
    assert!(!files.contains_key("src/lib.rs"), "it would not compile yet");
    write(game.path(), "build.rs", "fn main() { oracle_build::build(); }");
    let (said, files) = init(&game, &[]);
    assert!(files.contains_key("src/lib.rs") && !said.contains("To do"), "{said}");
}

#[test]
fn a_project_with_content_gets_no_samples() {
    let (said, files) = init(project(&[("content/items/axe.md", "---\nprice: 1\n---\n")]), &[]);
    assert!(!files.keys().any(|name| name.starts_with("proto") || name.contains("slime")), "{:?}", files.keys());
    assert!(said.contains("oracle infer content/"), "{said}");
}

#[test]
fn editors_are_pointed_at_a_schema_for_each_table() {
    let config = "content = '../data'\n[tables.prefabs]\nfiles = ['../wiki/*.yaml', 'one.json']\n";
    let folder = project(&[
        ("Cargo.toml", "[workspace]\n"),
        ("game/oracle.toml", config),
        ("game/one.json", "{}"),
        ("wiki/bat.yaml", "{}"),
        ("data/registry.yaml", "{}"),
    ]);
    let (_, files) = init(&folder, &["game"]);
    let manifest: serde_json::Value =
        serde_json::from_str(include_str!("../../../editors/vscode/package.json")).unwrap();
    let extension = ["publisher", "name"].map(|key| manifest[key].as_str().unwrap()).join(".");
    let recommended: serde_json::Value = serde_json::from_str(&files[".vscode/extensions.json"]).unwrap();
    assert_eq!(recommended["recommendations"], serde_json::json!([extension]));
    let settings: serde_json::Value = serde_json::from_str(&files[".vscode/settings.json"]).unwrap();
    let url = |name| format!("./game/.oracle/schemas/{name}.schema.json");
    let expected = serde_json::json!({
        url("prefabs"): ["wiki/*.yaml", "game/one.json"],
        url("tags"): ["data/tags/**"],
        url("spawn_tables"): ["data/spawn_tables/**"],
        url("registry"): ["data/registry.*"],
    });
    assert_eq!(settings["yaml.schemas"], expected);
    assert_eq!(settings["json.schemas"].as_array().unwrap().len(), 4);
    for entry in settings["json.schemas"].as_array().unwrap() {
        let url = entry["url"].as_str().unwrap();
        assert_eq!(entry["fileMatch"], expected[url]);
        assert!(files[&url[2..]].contains("2020-12"));
    }
}

#[test]
fn an_editors_settings_keep_what_they_have() {
    assert!(!init(project(&[]), &["--no-editor"]).1.keys().any(|name| name.ends_with(".json")));
    let own = "\u{FEFF}// Mine\r\n{\r\n\t\"yaml.schemas\": { \"./.oracle/schemas/items.schema.json\": \"mine/*\", }, // too\r\n}\r\n";
    let (_, files) = init(project(&[(".vscode/settings.json", own)]), &[]);
    let settings = &files[".vscode/settings.json"];
    assert!(!settings.replace("\r\n", "").contains('\n'), "{settings}");
    assert_eq!((settings.matches("content/items/**").count(), settings.matches("content/tags/**").count()), (1, 2));

    for (file, text, reason) in [
        (".vscode/settings.json", "{ \"a\": ", "line 1"),
        (".vscode/settings.json", "{ \"json.schemas\": 1 }", "`json.schemas` is no list"),
        (".vscode", "", ".vscode is no folder"),
    ] {
        let (said, files) = init(project(&[(file, text)]), &[]);
        assert!(said.contains(reason) && files[file] == text, "{said}");
    }
}

#[test]
fn a_refusal_writes_nothing() {
    type Files = &'static [(&'static str, &'static str)];
    let cases: [(Files, &[&str], i32, &str); 8] = [
        (&[("Cargo.toml", "[workspace]\nmembers = ['crates/*']")], &[], 2, "`oracle init crates/game`"),
        (&[("Cargo.toml", "[package]\nname = 'a'\nname = 'b'")], &[], 1, "Cargo.toml:3"),
        (&[("Cargo.toml", "dependencies = 1\n[package]\nname = 'a'")], &[], 1, "`dependencies` is no table"),
        (&[("Cargo.toml", PACKAGE)], &["--name", "other"], 2, "named `my-game`"),
        (&[("src", "")], &[], 1, "src is no folder"),
        (&[("file", "")], &["file"], 2, "is no folder"),
        (&[], &["--name", "fn"], 2, "try `game-fn`"),
        (&[], &["--path", "."], 2, "no checkout"),
    ];
    for (before, arguments, status, reason) in cases {
        let folder = project(before);
        let run = oracle(&folder, &[&["init"], arguments].concat());
        assert!(run.status == status && run.err.contains(reason), "{reason}: {}", run.err);
        let before = before.iter().map(|(name, text)| ((*name).to_owned(), (*text).to_owned()));
        assert_eq!(files(folder.path()), before.collect());
    }
}

#[test]
fn a_new_bevy_game_pools_only_the_prefabs_that_ask_for_it() {
    for (options, pooled) in [(&["--bevy"][..], false), (&[], true)] {
        let game = project(&[("Cargo.toml", PACKAGE)]);
        init(&game, options);
        crate::support::write(game.path(), "content/prefabs/cliff.yaml", "pooled: true");
        let prefabs = &crate::support::exported(&game)["prefabs"];
        let is_pooled = |id: &str| prefabs[id]["pooled"] == true;
        assert_eq!((is_pooled("slime"), is_pooled("cliff")), (pooled, true));
    }
}
