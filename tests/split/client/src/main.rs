use game_components::Chest;
use game_content::{items, prefabs};

// Built together with the server, the client would get the server's content.
const _: () = assert!(!game_content::IS_SERVER, "build the client on its own, with `-p game-client`");

fn main() {
    let chest: Chest = prefabs::CHEST.get().component().unwrap();
    println!("{} [{}]", items::find(chest.holds).unwrap().get().name(), chest.password);
}
