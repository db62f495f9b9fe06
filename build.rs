//! Compiles the reference world.

#[path = "build/rules.rs"]
mod rules;

fn main() {
    oracle_build::Build::new()
        .rule("harvest-tool", rules::tool_exists)
        .rule("harvest-drops", rules::drops_are_ordered)
        .run();
}
