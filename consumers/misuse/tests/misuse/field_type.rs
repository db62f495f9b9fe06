struct Texture;

#[derive(oracle_runtime::PrefabComponent)]
struct Sprite {
    texture: Texture,
    layer: u8,
}

fn main() {}
