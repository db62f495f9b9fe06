//! Compiles the content.

fn main() {
    oracle_build::build();
}
