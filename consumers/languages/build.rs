//! Compiles this consumer's content.

fn main() {
    oracle_build::build();
}
