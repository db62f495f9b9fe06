//! Compiles the benchmark's records. An unoptimised build only has to compile, and gets few.

use std::error::Error;
use std::fmt::Write;
use std::{env, path::PathBuf};

const CONFIG: &str = r#"
tables.items = { message = "bench.Item", constants = false, index = ["level", "family", "recipe.item"] }
tables.hoard = { message = "bench.Item", single = true }
fields."bench.Part.item" = { ref = ["items"] }
fields."bench.Item.loot" = { weight = "weight" }
tables.words = { message = "bench.Word", constants = false }
fields."bench.Word.name" = { localized = true }
locales = { source = "en", all = ["de", "fr", "es", "it", "pt", "pl", "ru", "tr", "ja", "ko", "zh", "nl"], key = "i18n" }
"#;

const TAGS: [&str; 12] = ["de", "fr", "es", "it", "pt", "pl", "ru", "tr", "ja", "ko", "zh", "nl"];

const PROTO: &str = r#"syntax = "proto3";
package bench;
message Word { string name = 1; }
message Part { string item = 1; }
message Loot { uint32 weight = 1; uint32 prize = 2; }
message Item { uint32 level = 1; string family = 2; repeated Part recipe = 3; repeated Loot loot = 4; }
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let count: u64 = if env::var("PROFILE")? == "release" { 100_000 } else { 100 };
    let draw = |number: u64, salt: u64, bound: u64| {
        ((number * 8 + salt + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) % bound
    };
    let loot = |number: u64, entries: u64| {
        let entry = |prize| format!("{{ weight: {}, prize: {prize} }}", 1 + draw(number + prize, 3, 100));
        (0..entries).map(entry).collect::<Vec<_>>()
    };

    let mut files =
        vec![("oracle.toml".to_owned(), CONFIG.to_owned()), ("proto/bench.proto".to_owned(), PROTO.to_owned())];
    files.push(("content/hoard/all.yaml".to_owned(), format!("loot:\n- {}", loot(0, count).join("\n- "))));
    for first in (0..count).step_by(100) {
        let mut text = String::new();
        for item in first..first + 100 {
            let (level, family, part) = (draw(item, 0, count / 10), draw(item, 1, count / 10), draw(item, 2, count));
            let loot = loot(item, 8).join(", ");
            writeln!(
                text,
                "- {{ id: i{item}, level: {level}, family: family-{family}, recipe: [{{ item: i{part} }}], loot: [{loot}] }}"
            )?;
        }
        files.push((format!("content/items/{first}.yaml"), text));
    }
    let word = |number| {
        let translations = TAGS.map(|tag| format!("{tag}: {{ name: The {tag} name of word {number} }}"));
        format!("- {{ id: w{number}, name: The name of word {number}, i18n: {{ {} }} }}\n", translations.join(", "))
    };
    files.push(("content/words/all.yaml".to_owned(), (0..count / 10).map(word).collect()));
    let compilation = oracle_build::Project::in_memory(files).compile();
    let model = compilation.model().ok_or_else(|| oracle_build::Report::new(compilation.diagnostics()).to_string())?;
    model.generate().write_to(PathBuf::from(env::var("OUT_DIR")?).join("oracle"))?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
