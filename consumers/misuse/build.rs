//! Compiles the content that the wrong programs include.

fn main() {
    oracle_build::build();
    // trybuild's compiler inherits this from the test.
    println!("cargo::rustc-env=OUT_DIR={}", std::env::var("OUT_DIR").unwrap_or_default());
}
