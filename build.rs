//! Compiles the reference world.

#[path = "build/rules.rs"]
mod rules;

fn main() {
    oracle_build::Build::new().try_rule("harvest-tool", rules::tool_exists).run();
}
