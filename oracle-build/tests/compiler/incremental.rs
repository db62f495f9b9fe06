//! A compilation with a cache equals one without.

use crate::support::files;
use oracle_core::read::Cache;
use oracle_core::{Compilation, Project};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::fs;

const PATHS: [&str; 9] = [
    "content/prefabs/a.yaml",
    "content/prefabs/b.yaml",
    "content/prefabs/deep/a.yaml",
    "content/prefabs/z.json",
    "content/tags/a.yaml",
    "content/stray.yaml",
    "content/registry.yaml",
    "content/prefabs/_a.yaml",
    "content/prefabs/c.yaml",
];

const TEXTS: [&str; 12] = [
    "{}",
    r#"{ "poolSize": 3 }"#,
    r#"{ "poolSize": 4, "tags": ["a"] }"#,
    r#"{ "inherits": "a" }"#,
    r#"{ "inherits": ["b", "c"], "inheritBaseTags": false }"#,
    r#"{ "draft": true }"#,
    r#"{ "aliases": ["z"], "abstract": true }"#,
    r#"{ "poolSise": 3 }"#,
    r#"{ "layerSettings": { "physicsLayer": "enemy" } }"#,
    r#"{ "layers": { "physics": { "enemy": 9 } } }"#,
    "{ unclosed",
    "{}\0",
];

#[derive(Clone, Debug)]
enum Edit {
    Write(&'static str, &'static str),
    Rename(&'static str, &'static str),
    Delete(&'static str),
    /// Changes a default in the components file.
    Schema(u8),
}

fn edit() -> impl Strategy<Value = Edit> {
    let (path, text) = (|| prop::sample::select(&PATHS[..]), |texts: &'static [&str]| prop::sample::select(texts));
    prop_oneof![
        3 => (prop::sample::select(&PATHS[..2]), text(&TEXTS[..2])).prop_map(|(path, text)| Edit::Write(path, text)),
        3 => (path(), text(&TEXTS)).prop_map(|(path, text)| Edit::Write(path, text)),
        2 => (path(), path()).prop_map(|(from, to)| Edit::Rename(from, to)),
        4 => path().prop_map(Edit::Delete),
        1 => any::<u8>().prop_map(Edit::Schema),
    ]
}

fn outcome(compilation: &Compilation) -> impl PartialEq + std::fmt::Debug + use<> {
    let diagnostics = serde_json::to_value(compilation.diagnostics()).unwrap();
    let origins = compilation.model().map(|model| {
        let records = model.table("prefabs").unwrap().records();
        (model.fingerprint(), format!("{:?}", records.map(|record| record.origins()).collect::<Vec<_>>()))
    });
    (diagnostics, origins, compilation.inputs().map(str::to_owned).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn after_any_edits_renames_and_deletions(edits in prop::collection::vec(edit(), 12)) {
        let (mut files, mut cache) = (files("@@ content/prefabs/sized.yaml\ncomponents: { Size: {} }"), Cache::default());
        let base = files["src/components.rs"].clone();
        for edit in [Edit::Schema(0)].into_iter().chain(edits) {
            match edit {
                Edit::Write(path, text) => drop(files.insert(path.to_owned(), text.to_owned())),
                Edit::Rename(from, to) => drop(files.remove(from).map(|text| files.insert(to.to_owned(), text))),
                Edit::Delete(path) => drop(files.remove(path)),
                Edit::Schema(size) => {
                    let size = format!("#[derive(PrefabComponent)] pub struct Size {{ #[oracle(default = {size})] pub size: u8 }}");
                    files.insert("src/components.rs".to_owned(), format!("{base}{size}"));
                }
            }
            let project = Project::in_memory(files.clone());
            prop_assert_eq!(outcome(&project.compile_with(Some(&mut cache))), outcome(&project.compile()));
        }
    }
}

/// Only a file that is two seconds old is taken on trust.
#[test]
fn an_edit_that_keeps_the_size_and_the_time_is_seen() {
    let (folder, mut cache) = (tempfile::tempdir().unwrap(), Cache::default());
    let page = folder.path().join("content/prefabs/bat.yaml");
    let mut pool_size = || {
        let compilation = Project::new(folder.path()).compile_with(Some(&mut cache));
        compilation.model().unwrap().table("prefabs").unwrap().record("bat").unwrap().to_json()["poolSize"].clone()
    };
    fs::create_dir_all(page.parent().unwrap()).unwrap();
    fs::write(&page, "poolSize: 1").unwrap();
    let modified = page.metadata().unwrap().modified().unwrap();
    std::thread::sleep(std::time::Duration::from_millis(2100));
    assert_eq!([pool_size(), pool_size()], [1, 1]);

    fs::write(&page, "poolSize: 2").unwrap();
    if cfg!(unix) {
        fs::File::options().write(true).open(&page).unwrap().set_modified(modified).unwrap();
    }
    assert_eq!(pool_size(), 2);
}
