#[path = "../../src/components.rs"]
mod components;
mod content {
    oracle_runtime::include_content!();
}

#[derive(oracle_runtime::PrefabComponent)]
struct Mana;

fn main() {
    content::prefabs::SLIME.get().component::<Mana>();
}
