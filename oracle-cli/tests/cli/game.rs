//! A small game that names one item in every way there is, for the tests of renames and of the language server.

use crate::support::{project, write};
use tempfile::TempDir;

pub const CONFIG: &str = r#"assets = "assets"

[tables.items]
message = "game.Item"
sheets = ["prices.csv"]

[tables.shops]
message = "game.Shop"

[overlays.winter]
content = "dlc/winter"

[locales]
source = "en"
all = ["de"]
key = "i18n"
"#;

pub const PROTO: &str = r#"syntax = "proto3";
package game;
import "oracle/options.proto";

enum Rarity {
  RARITY_COMMON = 0;
  // Takes a season to find.
  RARITY_RARE = 1;
}
message Part {
  string item = 1 [(oracle.field) = { ref: "items" }];
  string note = 2 [(oracle.field) = { localized: true }];
}
message Item {
  string name = 1 [(oracle.field) = { localized: true }];
  // How many fit in a <slot>.
  uint32 max_stack = 2 [(oracle.field) = { min: 1, max: 99, default: "20" }];
  Rarity rarity = 3;
  repeated Part recipe = 4 [(oracle.field) = { id: "item" }];
  uint32 price = 5;
  repeated string scraps = 6 [(oracle.field) = { ref: "items" }];
  string icon = 7 [(oracle.field) = { asset: true }];
  bool stackable = 8;
}
message Line {
  string id = 1;
  string text = 2;
  optional string next = 3 [(oracle.field) = { ref: "game.Shop.lines" }];
}
message Shop {
  repeated string stock = 1 [(oracle.field) = { ref: "items" }];
  map<string, uint32> limits = 2 [(oracle.field) = { ref: "items" }];
  repeated Line lines = 3 [(oracle.field) = { id: "id" }];
  string sign = 4;
}
"#;

const COMPONENTS: &str = r#"use oracle_runtime::PrefabComponent;

/// Hit points.
#[derive(PrefabComponent)]
pub struct Health {
    /// The most it can have.
    pub max: u32,
}

#[derive(PrefabComponent)]
pub struct Pickup {
    #[oracle(ref = "items")]
    pub item: &'static str,
}
"#;

const MAP: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
 <objectgroup>
  <object id="1" name="chest" type="chest" x="0" y="0"/>
  <object id="2" x="0" y="0">
   <properties>
    <property name="blueprint" value="chest"/>
    <property name="Pickup.item" value="ingot"/>
   </properties>
  </object>
 </objectgroup>
</map>
"#;

pub const SWORD: &str = "---
inherits: base
name: Sword 🗡️ of ingot
recipe:
  - { item: ingot, note: Hot } # ingot
i18n:
  de: { recipe: { ingot: { note: Heiß } } }
---

An ingot, flattened.
";

pub const SMITH: &str = "stock: [sword, 'ingot']
limits: { ingot: 3 }
lines:
  - { id: greet, text: Good day., next: bye }
  - { id: bye, text: Mind the anvil. }
";

pub fn game(more: &[(&str, &str)]) -> TempDir {
    let folder = project(&[
        ("oracle.toml", CONFIG),
        ("proto/game.proto", PROTO),
        ("src/components.rs", COMPONENTS),
        ("src/main.rs", "fn main() {\n    let _ = (items::INGOT, items::INGOT_MOULD);\n}\n"),
        ("assets/icons/ingot.png", ""),
        ("assets/icons/sword.png", ""),
        ("prices.csv", "id,price,scraps\r\ningot,10,\r\nsword,120,\"ingot, nail\"\r\nnail,1\r\n"),
        ("content/items/base.mdx", "---\nabstract: true\nmaxStack: 5\nrarity: rare\n---\n"),
        ("content/items/ingot.mdx", "---\nname: Iron Bar\nicon: icons/ingot.png\n---\n"),
        ("content/items/sword.mdx", SWORD),
        ("content/shops/smith.yaml", SMITH),
        ("content/shops/stall.json", "{ \"inherits\": \"smith\", \"stock\": { \"$remove\": [\"ingot\"] } }\n"),
        ("content/shops/later.yaml", "draft: true\nstock: [ingot]\n"),
        ("content/tags/heavy.mdx", "---\ntitle: Heavy\n---\n"),
        (
            "content/prefabs/chest.mdx",
            "---\ncomponents:\n  Pickup: { item: ingot }\nvariants:\n  - variantId: 1\n---\n",
        ),
        ("content/spawn_tables/loot.yaml", "entries: [{ prefab: chest_v1 }]\n"),
        ("content/maps/cave.tmx", MAP),
        (
            "content/locales/de.po",
            "# Not \"Block\".\nmsgctxt \"items/ingot/name\"\nmsgid \"Iron Bar\"\nmsgstr \"Barren\"\n",
        ),
        ("dlc/winter/items/ingot.mdx", "---\nmaxStack: { $mul: 2 }\n---\n"),
        ("dlc/winter/shops/sled.yaml", "stock:\n  - ingot\n"),
    ]);
    for (path, text) in more {
        write(folder.path(), path, text);
    }
    folder
}

pub fn read(folder: &TempDir, path: &str) -> String {
    std::fs::read_to_string(folder.path().join(path)).unwrap()
}
