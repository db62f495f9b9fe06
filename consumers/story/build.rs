//! Compiles the content, for every group and for the client.

fn main() {
    oracle_build::build();
    let client = oracle_build::Project::new(".").group("client").compile();
    let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
    client.model().unwrap().generate().write_to(out.join("client")).unwrap();
}
