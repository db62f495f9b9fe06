//! Compiles the benchmark's prefabs, with a crowd of tagged ones for the query.

use std::error::Error;
use std::fmt::Write;
use std::{env, fs, path::PathBuf};

const CROWD: u64 = 10_000;
const TAGS: u64 = 32;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut crowd, mut tags) = (String::new(), String::new());
    for prefab in 0..CROWD {
        let mixed = (prefab + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        // Each has a tag with a chance of a quarter.
        let own = (0..TAGS).filter(|tag| (mixed ^ (mixed >> 29)) >> (2 * tag) & 3 == 0).map(|tag| format!("tag-{tag}"));
        writeln!(crowd, "- {{ id: crowd_{prefab}, tags: [{}] }}", own.collect::<Vec<_>>().join(", "))?;
    }
    for tag in 0..TAGS {
        writeln!(tags, "- id: tag-{tag}")?;
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let files = [
        ("oracle.toml", "[tables.prefabs]\nconstants = false\n"),
        ("src/components.rs", include_str!("components.rs")),
        ("content/prefabs/timed.yaml", include_str!("prefabs.yaml")),
        ("content/prefabs/crowd.yaml", &crowd),
        ("content/tags/all.yaml", &tags),
    ];
    for (path, text) in files {
        let path = out.join("game").join(path);
        fs::create_dir_all(path.parent().ok_or("a file has no folder")?)?;
        fs::write(path, text)?;
    }
    let compilation = oracle_build::Project::new(out.join("game")).compile();
    let model = compilation.model().ok_or_else(|| oracle_build::Report::new(compilation.diagnostics()).to_string())?;
    model.generate().write_to(out.join("oracle"))?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
