//! Compiles the game in the folder `ORACLE_BENCH_GAME`, or else a small generated one, and a phf map of its items.

use std::error::Error;
use std::{env, fs, path::Path, path::PathBuf, process::Command};

fn small_game(folder: &Path) -> Result<PathBuf, Box<dyn Error>> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    let made =
        Command::new("python3").arg("../../tests/make_project.py").arg(folder).args(["--records", "10"]).status()?;
    assert!(made.success());
    Ok(folder.to_owned())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=ORACLE_BENCH_GAME");
    println!("cargo::rerun-if-changed=../../tests/make_project.py");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let game = match env::var_os("ORACLE_BENCH_GAME") {
        Some(game) => game.into(),
        None => small_game(&out.join("game"))?,
    };

    fs::copy(game.join("src/components.rs"), out.join("components.rs"))?;

    let compilation = oracle_build::Project::new(&game).compile();
    let model = compilation.model().ok_or_else(|| oracle_build::Report::new(compilation.diagnostics()).to_string())?;
    model.generate().write_to(out.join("oracle"))?;

    let mut map = phf_codegen::Map::new();
    for (index, item) in model.table("items").ok_or("the game has no items")?.records().enumerate() {
        map.entry(item.id().to_owned(), index.to_string());
    }
    Ok(fs::write(out.join("phf.rs"), map.build().to_string())?)
}
