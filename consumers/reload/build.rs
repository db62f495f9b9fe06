//! Builds each version of the project and some overlays, so that a reload and a pack have something to equal.

#[path = "src/later.rs"]
#[expect(dead_code, reason = "the released project is never built")]
mod later;
#[path = "src/versions.rs"]
mod versions;

use oracle_build::{Project, Report};

fn main() {
    for version in 0..versions::COUNT {
        build(&format!("v{version}"), &Project::in_memory(versions::files(version)));
    }
    for seed in 1..=3 {
        build(&format!("o{seed}"), &Project::in_memory(versions::with_overlay(seed)).overlay("dlc"));
    }
    build("updated", &Project::in_memory(later::new()));
    println!("cargo::rerun-if-changed=build.rs");
}

fn build(name: &str, project: &Project) {
    let (compilation, out) = (project.compile(), std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap()));
    let model = compilation.model().unwrap_or_else(|| panic!("{}", Report::new(compilation.diagnostics())));
    model.generate().write_to(out.join(name)).unwrap();
}
