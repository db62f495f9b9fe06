//! Compiles a generated game of `ORACLE_BENCH_RECORDS` records, and a phf map of its items.

use std::error::Error;
use std::{env, fs, path::PathBuf, process::Command};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=ORACLE_BENCH_RECORDS");
    println!("cargo::rerun-if-changed=../../tests/make_project.py");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (game, records) = (out.join("game"), env::var("ORACLE_BENCH_RECORDS").unwrap_or("10".to_owned()));
    if game.exists() {
        fs::remove_dir_all(&game)?;
    }
    let made =
        Command::new("python3").arg("../../tests/make_project.py").arg(&game).args(["--records", &records]).status()?;
    assert!(made.success());

    let compilation = oracle_build::Project::new(&game).compile();
    let model = compilation.model().ok_or_else(|| oracle_build::Report::new(compilation.diagnostics()).to_string())?;
    model.generate().write_to(out.join("oracle"))?;

    let mut map = phf_codegen::Map::new();
    for (index, item) in model.table("items").ok_or("the game has no items")?.records().enumerate() {
        map.entry(item.id().to_owned(), index.to_string());
    }
    Ok(fs::write(out.join("phf.rs"), map.build().to_string())?)
}
