//! Builds each version of the project, so that a reload has something to equal.

#[path = "src/versions.rs"]
mod versions;

fn main() {
    let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
    for version in 0..versions::COUNT {
        let compilation = oracle_build::Project::in_memory(versions::files(version)).compile();
        let model =
            compilation.model().unwrap_or_else(|| panic!("{}", oracle_build::Report::new(compilation.diagnostics())));
        model.generate().write_to(out.join(format!("v{version}"))).unwrap();
    }
    println!("cargo::rerun-if-changed=build.rs");
}
