//! Compiles a small and a large game, and for each a pack of 100 changed records. An unoptimised build gets few records.

use std::error::Error;
use std::{env, fs, path::PathBuf};

const CONFIG: &str = r#"
tables.items = { message = "bench.Item", constants = false, key = "number", index = ["level"] }
fields."bench.Part.item" = { ref = ["items"] }
"#;

const PROTO: &str = r#"syntax = "proto3";
package bench;
enum Rarity { COMMON = 0; RARE = 1; }
message Part { string item = 1; uint32 amount = 2; }
message Stats { uint32 attack = 1; uint32 defence = 2; float speed = 3; }
message Item {
  uint32 number = 1; string name = 2; string description = 3; Rarity rarity = 4; uint32 price = 5; uint32 level = 6;
  float weight = 7; Stats stats = 8; repeated Part recipe = 9; repeated string labels = 10;
}
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let (out, is_release) = (PathBuf::from(env::var("OUT_DIR")?), env::var("PROFILE")? == "release");
    for (name, count) in
        [("small", if is_release { 1000 } else { 100 }), ("large", if is_release { 100_000 } else { 100 })]
    {
        let item = |n: usize| {
            format!(
                "- {{ id: item-{n}, number: {n}, name: Item {n}, description: The {n}th thing that a hero may carry., rarity: rare, \
                 price: {n}, level: {}, weight: 1.5, stats: {{ attack: 3, defence: 4, speed: 0.5 }}, labels: [metal, sharp], \
                 recipe: [{{ item: item-{}, amount: 2 }}, {{ item: item-{}, amount: 1 }}] }}\n",
                n % 50,
                n / 2,
                n / 3
            )
        };
        let changed: Vec<_> = (0..count).step_by(count / 100).collect();
        let change = |n: &usize| format!("- {{ id: item-{n}, price: {}, stats: {{ attack: 9 }} }}\n", n + 7);
        let mut files =
            vec![("oracle.toml".to_owned(), CONFIG.to_owned()), ("proto/bench.proto".to_owned(), PROTO.to_owned())];
        files.extend(
            (0..count)
                .step_by(100)
                .map(|first| (format!("content/items/{first}.yaml"), (first..first + 100).map(item).collect())),
        );
        files.push(("dlc/items/all.yaml".to_owned(), changed.iter().map(change).collect()));

        let built = oracle_build::Project::in_memory(files.clone()).compile();
        built.model().ok_or_else(|| format!("{built:?}"))?.generate().write_to(out.join(name))?;
        let project = oracle_core::Project::in_memory(files);
        let (old, new) = (project.compile(), project.overlay("dlc").compile());
        let (old, new) = old.model().zip(new.model()).ok_or("the overlay has errors")?;
        fs::write(out.join(format!("{name}.pack")), oracle_tools::pack::make(old, new, None)?.file)?;
        let items = new.table("items").ok_or("there are no items")?;
        let records: Vec<_> =
            changed.iter().filter_map(|n| Some(items.record(&format!("item-{n}"))?.to_json())).collect();
        fs::write(out.join(format!("{name}.json")), serde_json::to_string(&records)?)?;
    }
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
