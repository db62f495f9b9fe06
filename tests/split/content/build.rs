fn main() {
    let group = if cfg!(feature = "server") { "server" } else { "client" };
    oracle_build::Build::new().group(group).run();
}
