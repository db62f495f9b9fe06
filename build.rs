//! Compiles the reference world.

fn main() {
    oracle_build::build();
}
