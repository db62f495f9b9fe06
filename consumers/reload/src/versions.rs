//! Seeded versions of one project. They share a schema and most values, and differ in every other way.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// How many versions are built.
pub const COUNT: u64 = 4;

const CONFIG: &str = r#"
tables.items.message = "game.Item"
tables.items.key = "number"
tables.items.constants = false
tables.items.index = ["name", "made_of", "rival", "swaps", "spell.cost", "steps.odds", ["spell.cost", "name"]]
tables.spells = { message = "game.Spell" }
fields."game.Item.steps" = { id = "id", weight = "odds" }
fields."game.Step.next" = { ref = ["game.Item.steps"] }
tables.prefabs.constants = false
tables.tags.constants = false
fields."game.Item.made_of" = { ref = ["items"] }
fields."game.Item.rival" = { ref = ["items"], weak = true }
fields."game.Item.by_number" = { ref = ["items"], weak = true }
fields."game.Item.grants" = { ref = ["spells", "items"] }
fields."game.Item.swaps" = { ref = ["items"] }
"#;

const PROTO: &str = r#"syntax = "proto3";
package game;
enum Category { ENTITY = 0; SCENERY = 1; }
message Spell { string name = 1; uint32 cost = 2; }
message Item {
  uint32 number = 1; string name = 2; repeated string made_of = 3; string rival = 4; uint32 by_number = 5;
  optional string grants = 6; map<string, uint32> swaps = 7; Spell spell = 8; repeated Step steps = 9;
}
message Step { string id = 1; string next = 2; uint32 odds = 3; }
"#;

struct Version(u64);

impl Version {
    /// A number below `bound`. Three times in four it is the one that version 0 has.
    fn draw(&self, what: impl Hash, bound: u64) -> u64 {
        let hash = |salt: (u64, u8)| {
            let mut hasher = DefaultHasher::new();
            (salt, &what).hash(&mut hasher);
            hasher.finish()
        };
        hash((if hash((self.0, 0)) % 4 == 0 { self.0 } else { 0 }, 1)) % bound
    }

    /// The numbers of the records that this version has. It always has the first.
    fn present(&self, table: &str, most: u64) -> Vec<u64> {
        (0..most).filter(|number| *number == 0 || self.draw((table, number), 3) > 0).collect()
    }

    /// The last of `present` up to a drawn number.
    fn pick(&self, what: impl Hash, present: &[u64], most: u64) -> u64 {
        let drawn = self.draw(what, most);
        *present.iter().rfind(|number| **number <= drawn).unwrap()
    }

    fn item(&self, number: u64, items: &[u64]) -> String {
        let (draw, item) = (|key, bound| self.draw((key, number), bound), |key| self.pick((key, number), items, 40));
        let aliases = (0..40).filter(|gone| !items.contains(gone) && self.pick(("heir", gone), items, 40) == number);
        let swaps = BTreeMap::from([(item("a"), 1), (item("b"), 2), (item("c"), 3)]);
        let swaps: Vec<_> = swaps.iter().map(|(item, count)| format!("i{item}: {count}")).collect();
        format!(
            "{{ number: {}, name: é{}, aliases: {:?}, madeOf: [i{}], rival: i{}, byNumber: {}, grants: {}, swaps: {{ {} }}, spell: {{ cost: {} }}, steps: [{{ id: a, next: b, odds: {} }}, {{ id: b, next: {}, odds: 2 }}] }}",
            number * 2 + draw("key", 2) + 1,
            draw("name", 9),
            aliases.map(|gone| format!("i{gone}")).collect::<Vec<_>>(),
            item("part"),
            draw("rival", 40),
            draw("numbered", 80),
            if draw("grants", 2) == 0 { "heal".to_owned() } else { format!("i{}", item("granted")) },
            swaps.join(", "),
            draw("cost", 9),
            draw("odds", 20),
            ["a", "b"][draw("next", 2) as usize],
        )
    }

    fn prefab(&self, number: u64, prefabs: &[u64], items: &[u64], tags: &[u64]) -> String {
        let draw = |key, bound| self.draw((key, number), bound);
        let mut keys = format!("labels: [l{}]\ntags: [t{}]\n", draw("label", 5), self.pick(("tag", number), tags, 8));
        keys += &format!(
            "category: {}\ntypeId: {}\nvariantId: {}\n",
            draw("category", 2),
            draw("type", 9),
            draw("variant", 3)
        );
        if number > 0 && draw("has parent", 2) == 0 {
            keys += &format!("inherits: p{}\n", self.pick(("parent", number), prefabs, number));
        }
        keys += &match draw("shape", 8) {
            0 => format!(
                "components: {{ Mass: {} }}\nvariants: [{{ variantId: 7, patch: {{ Health: 1 }} }}]",
                draw("mass", 9)
            ),
            1 => format!("components: {{ Carries: i{} }}", self.pick(("carried", number), items, 40)),
            2 => "tagOverrides: { addTags: [hostile] }".to_owned(),
            _ => format!("components: {{ Health: {} }}", draw("health", 99)),
        };
        keys
    }
}

/// Each file's path and text.
pub fn files(version: u64) -> BTreeMap<String, String> {
    let version = Version(version);
    let (items, prefabs, tags) =
        (version.present("items", 40), version.present("prefabs", 120), version.present("tags", 8));
    let registry = format!(
        "description: v{}\ncategories: game.Category\nroutes: [{{ category: entity }}, {{ category: scenery }}]\nlayers: {{ physics: {{ enemy: 9 }} }}",
        version.0 / 2
    );
    let loot = format!("entries: [{{ prefab: p{} }}]", version.pick("loot", &prefabs, 120));
    let fixed = [
        ("oracle.toml", CONFIG),
        ("proto/game.proto", PROTO),
        ("src/components.rs", include_str!("components.rs")),
        ("content/registry.yaml", &registry),
        ("content/spawn_tables/loot.yaml", &loot),
        ("content/spells/heal.yaml", "{ name: Heal, cost: 4 }"),
    ];
    let mut files = BTreeMap::from(fixed.map(|(path, text)| (path.to_owned(), text.to_owned())));
    files.extend(tags.iter().map(|number| (format!("content/tags/t{number}.yaml"), "{}".to_owned())));
    files.extend(items.iter().map(|number| (format!("content/items/i{number}.yaml"), version.item(*number, &items))));
    files.extend(
        prefabs.iter().map(|number| {
            (format!("content/prefabs/p{number}.yaml"), version.prefab(*number, &prefabs, &items, &tags))
        }),
    );
    files
}

/// Version 0, and a seeded overlay in `dlc`.
pub fn with_overlay(seed: u64) -> BTreeMap<String, String> {
    let (base, mut all) = (Version(0), files(0));
    let draw = |what: (&str, u64), bound: u64| {
        let mut hasher = DefaultHasher::new();
        (seed, what).hash(&mut hasher);
        hasher.finish() % bound
    };
    let (items, prefabs) = (base.present("items", 40), base.present("prefabs", 120));
    let (item, new) = (|what| items[draw(what, items.len() as u64) as usize], 100 + seed % 7);
    for &number in items.iter().filter(|number| draw(("changed", **number), 2) == 0) {
        let keys = [
            format!("name: é{}", draw(("name", number), 9)),
            format!("madeOf: {{ $add: [i{new}, i{}] }}", item(("part", number))),
            format!("rival: i{}", [new, 999, item(("rival", number))][draw(("rival", number), 3) as usize]),
            format!("swaps: {{ i{new}: 4 }}"),
            "spell: { cost: { $add: 3 } }".to_owned(),
            "grants: null".to_owned(),
            "steps: { $patch: [{ id: a, next: c }], $add: [{ id: c, next: a, odds: 7 }] }".to_owned(),
            format!("aliases: [also-{number}]"),
        ];
        let keys: Vec<_> = keys.iter().filter(|key| draw((key, number), 3) == 0).map(String::as_str).collect();
        all.insert(format!("dlc/items/i{number}.yaml"), format!("{{ {} }}", keys.join(", ")));
    }
    // Its key is one that weak references may have been waiting for.
    let free = (1..80).find(|key| all.values().all(|text| !text.starts_with(&format!("{{ number: {key},"))));
    all.insert(format!("dlc/items/i{new}.yaml"), format!("{{ number: {}, name: é1, madeOf: [i0] }}", free.unwrap()));
    for &number in prefabs.iter().filter(|number| draw(("patched", **number), 5) == 0) {
        let keys = [
            format!("components: {{ Health: {} }}", draw(("health", number), 99)),
            format!("components: {{ Carries: i{new} }}"),
            "tags: [frozen]".to_owned(),
            format!("labels: [l{}]", draw(("label", number), 5)),
            format!("typeId: {}", draw(("type", number), 9)),
        ];
        all.insert(format!("dlc/prefabs/p{number}.yaml"), keys[draw(("keys", number), 5) as usize].clone());
        all.insert(
            format!("dlc/prefabs/p{number}-heir.yaml"),
            format!("inherits: p{number}\ntypeId: {}", draw(("heir", number), 9)),
        );
    }
    all.insert("dlc/tags/frozen.yaml".to_owned(), "{}".to_owned());
    all.insert("dlc/spawn_tables/loot.yaml".to_owned(), "entries: { $add: [{ prefab: p0, weight: 5 }] }".to_owned());
    all
}
