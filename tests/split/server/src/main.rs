use game_components::Chest;
use game_content::{items, prefabs};

fn main() {
    let chest: Chest = prefabs::CHEST.get().component().unwrap();
    println!("{} [{}]", items::find(chest.holds).unwrap().get().cheat(), chest.password);
}
