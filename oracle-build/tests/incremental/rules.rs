//! Field rules and a studio's rules, under edits that often break them.

use crate::outcome;
use oracle_core::{Project, Workspace};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use std::collections::{BTreeMap, BTreeSet};

const CONFIG: &str = r#"
tables.tech = { message = "t.Tech", index = ["cost", "needs"] }
fields."t.Tech.needs" = { ref = "tech", acyclic = true, weak = true }
fields."t.Tech.slot" = { unique = true }
fields."t.Tech.steps" = { id = "id" }
fields."t.Tech.first" = { ref = "t.Tech.steps" }
rules.dearer = { on = "tech", check = "this.needs.all(id, !(id in tech) || tech[id].cost <= this.cost)", message = "cheap", at = "cost" }
rules.few = { on = "t.Step", check = "size(tech) + this.count < 11", message = "many", level = "warn" }
"#;

const PROTO: &str = r#"syntax = "proto3";
package t;
message Step { string id = 1; uint32 count = 2; }
message Tech { repeated string needs = 1; uint32 slot = 2; uint32 cost = 3; repeated Step steps = 4; optional string first = 5; }
"#;

const LINES: [&str; 14] = [
    "needs: [tN]",
    "needs: [tN, tN]",
    "needs: { $add: tN }",
    "slot: N",
    "cost: N",
    "cost: { $add: 1 }",
    "steps: [{ id: sN, count: N }, { id: sN }]",
    "steps: { $patch: { id: sN, count: N } }",
    "first: sN",
    "inherits: tN",
    "abstract: true",
    "# A comment.",
    "aliases: [oldN]",
    "name: [",
];

#[test]
fn after_any_edits_they_find_what_a_clean_build_finds() {
    let mut codes = BTreeSet::new();
    for seed in 0..std::env::var("ORACLE_FUZZ_ROUNDS").map_or(4, |rounds| rounds.parse().unwrap()) {
        let mut rng = Pcg64::seed_from_u64(seed);
        let fixed = [("oracle.toml", CONFIG), ("proto/t.proto", PROTO)];
        let mut files = BTreeMap::from(fixed.map(|(path, text)| (path.to_owned(), text.to_owned())));
        let mut workspace = Workspace::open(Project::in_memory(files.clone()));
        for step in 0..60 {
            let (path, text) = (format!("content/tech/t{}.yaml", rng.random_range(0..7)), page(&mut rng));
            match &text {
                Some(text) => files.insert(path.clone(), text.clone()),
                None => files.remove(&path),
            };
            workspace.edit([(path, text.map(Vec::from))]);
            let clean = Project::in_memory(files.clone()).compile();
            let difference = outcome::difference(&outcome::of(workspace.snapshot()), &outcome::of(&clean));
            assert!(difference.is_none(), "seed {seed}, step {step}: {}", difference.unwrap());
            codes.extend(clean.diagnostics().iter().map(|one| one.code().to_owned()));
        }
    }
    assert!(
        ["cycle", "duplicate-id", "dangling-ref", "dearer", "few"].iter().all(|code| codes.contains(*code)),
        "{codes:?}"
    );
}

fn page(rng: &mut Pcg64) -> Option<String> {
    let mut lines = BTreeMap::new();
    for _ in 0..4 {
        let mut line = (*LINES.choose(rng)?).to_owned();
        while line.contains('N') {
            line = line.replacen('N', &rng.random_range(0..7).to_string(), 1);
        }
        if !line.ends_with('[') || rng.random_ratio(1, 8) {
            lines.insert(line[..4].to_owned(), line + "\n");
        }
    }
    rng.random_ratio(9, 10).then(|| lines.into_values().collect())
}
