//! A project as it was released, and as it is after an update that has changed its schemas in every way.

const OLD_PROTO: &str = r#"syntax = "proto3";
package game;
import "google/protobuf/struct.proto";
import "google/protobuf/timestamp.proto";
enum Rarity { COMMON = 0; RARE = 1; MYTHIC = 2; EPIC = 3; }
message Stats { uint32 attack = 1; uint32 luck = 2; }
message Line { string id = 1; optional string next = 2; uint32 odds = 3; }
message Gear {
  string name = 1; uint32 price = 2; uint32 weight = 3; Rarity rarity = 4; Stats stats = 5; repeated string parts = 6;
  oneof use { uint32 heal = 7; string say = 8; }
  map<string, uint32> swaps = 9; string code = 10; uint32 number = 11; repeated Line lines = 12; optional string first = 13;
  google.protobuf.Struct notes = 14; bytes seal = 15; google.protobuf.Timestamp made = 16; float glow = 17; uint32 level = 18;
}
message Pet { string name = 1; }
"#;

const NEW_PROTO: &str = r#"syntax = "proto3";
package game;
import "google/protobuf/struct.proto";
import "google/protobuf/timestamp.proto";
enum Rarity { PLAIN = 0; CURSED = 9; EPIC = 3; RARE = 1; }
message Numbers { uint32 defence = 3; uint32 attack = 1; }
message Line { uint32 odds = 3; string id = 1; optional string next = 2; }
message Gear {
  uint32 stack = 20; uint32 cost = 2; string name = 1; Numbers stats = 5; Rarity rarity = 4; repeated string parts = 6;
  oneof use { bool burn = 21; uint32 heal = 7; string say = 8; }
  map<string, uint32> swaps = 9; string code = 10; uint32 number = 11; repeated Line lines = 12; optional string first = 13;
  google.protobuf.Struct notes = 14; bytes seal = 15; google.protobuf.Timestamp made = 16; string glow = 17; uint32 level = 18;
}
message Song { string name = 1; }
"#;

const CONFIG: &str = r#"
tables.gear = { message = "game.Gear", key = "number", index = ["rarity", "parts"] }
fields."game.Gear.parts" = { ref = ["gear"], acyclic = true }
fields."game.Gear.swaps" = { ref = ["gear"] }
fields."game.Gear.code" = { unique = true }
fields."game.Gear.lines" = { id = "id", weight = "odds" }
fields."game.Gear.first" = { ref = ["game.Gear.lines"] }
fields."game.Line.next" = { ref = ["game.Gear.lines"], acyclic = true }
"#;

const OLD_COMPONENTS: &str = "
#[derive(PrefabComponent)] pub struct Wings { pub span: u32 }
#[derive(PrefabComponent)] pub struct Armour { pub plates: u8, pub rust: f32, #[oracle(flags = Ward)] pub wards: u8 }
#[derive(PrefabComponent)] pub enum Gait { Walk, Hop { height: f32 }, Swim { depth: u8 } }
#[derive(PrefabValue)] pub enum Ward { Fire, Ice }
";

/// The project at its release, less the overlay that a test adds.
pub fn old() -> Vec<(String, String)> {
    let config = format!("{CONFIG}tables.pets.message = 'game.Pet'");
    let gear = "
- { id: axe, number: 1, name: Axe, price: 5, stats: { attack: 1, luck: 1 }, heal: 1, code: a }
- { id: bow, number: 2, name: Bow }
- { id: cap, number: 3, name: Cap }
- { id: dirk, number: 4, name: Dirk }";
    let prefabs = "[{ id: bat, components: { Wings: { span: 1 }, Armour: { plates: 1 } } }, { id: rat }, { id: cart }]";
    let pets = ("content/pets/cat.yaml", "name: Cat");
    files(
        [("oracle.toml", &config), ("proto/game.proto", OLD_PROTO), ("src/components.rs", OLD_COMPONENTS), pets],
        gear,
        prefabs,
    )
}

/// The project after the update.
pub fn new() -> Vec<(String, String)> {
    let config = format!(
        r#"rust = [{{ file = "src/components.rs", module = "crate::later_components" }}]
{CONFIG}tables.songs.message = "game.Song"
fields."game.Gear.stack" = {{ default = 20 }}
fields."game.Gear.level" = {{ max = 50 }}
fields."game.Numbers.defence" = {{ default = 7 }}"#
    );
    let gear = "
- { id: anvil, number: 9, name: Anvil }
- { id: axe, number: 1, name: Axe, cost: 5, stack: 3, stats: { attack: 1, defence: 2 }, burn: true, code: a }
- { id: zither, aliases: [bow], number: 2, name: Zither }
- { id: dirk, number: 4, name: Dirk }";
    let prefabs =
        "[{ id: bat, components: { Armour: { plates: 1, shine: 4 }, Voice: {} } }, { id: rat }, { id: cart }]";
    let (components, songs) = (include_str!("later_components.rs"), ("content/songs/reel.yaml", "name: Reel"));
    files(
        [("oracle.toml", &config), ("proto/game.proto", NEW_PROTO), ("src/components.rs", components), songs],
        gear,
        prefabs,
    )
}

fn files(own: [(&str, &str); 4], gear: &str, prefabs: &str) -> Vec<(String, String)> {
    let loot = ("content/spawn_tables/loot.yaml", "entries: [{ prefab: bat }]");
    let all = own.into_iter().chain([("content/gear/all.yaml", gear), ("content/prefabs/all.yaml", prefabs), loot]);
    all.map(|(path, text)| (path.to_owned(), text.to_owned())).collect()
}
