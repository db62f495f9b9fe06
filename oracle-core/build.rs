//! Tells the compiler whether it is optimised, which no `cfg` does.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=ORACLE_OPT_LEVEL={}", std::env::var("OPT_LEVEL").unwrap_or_default());
}
