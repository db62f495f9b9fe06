#[path = "../../src/components.rs"]
mod components;
mod content {
    oracle_runtime::include_content!();
}

fn main() {
    let _: content::prefabs::Id = content::tags::HEAVY;
}
