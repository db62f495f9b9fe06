#!/usr/bin/env python3
"""Write a seeded game project of any size that uses Pool Oracle from outside its checkout.

    make_project.py DIR --records 10000 --crates /path/to/checkout
    make_project.py DIR --records 200 --git file:///path/to/checkout

The pages have the shape of a real studio's site: page keys beside the data, short enum names,
nested lists, references, MDX imports. 70% are items, 10% creatures and 20% prefabs.
`cargo run` in DIR must print DIR/expected.txt, which is computed here without the compiler.
"""
import argparse
import json
import random
from pathlib import Path

WORDS = ["oak", "iron", "ember", "frost", "stone", "river", "shadow", "gilded", "ancient", "swift", "blade", "root", "hollow", "crown", "ash", "vale", "Å", "café", "龍"]
RARITIES = ["common", "uncommon", "rare", "very-rare"]

PROTO = """syntax = "proto3";
package game;

enum Rarity { RARITY_COMMON = 0; RARITY_UNCOMMON = 1; RARITY_RARE = 2; RARITY_VERY_RARE = 3; }
enum MovementType { MOVEMENT_STILL = 0; MOVEMENT_WALK = 1; MOVEMENT_FLY = 2; }

message Ingredient { string item = 1; uint32 amount = 2; }
message Bonus { int32 attack = 1; int32 defence = 2; optional float speed = 3; }
message Item {
  string ref = 1;
  uint32 key = 2;
  string name = 3;
  string description = 4;
  Rarity rarity = 5;
  uint32 price = 6;
  optional float weight = 7;
  bool stackable = 8;
  repeated string keywords = 9;
  repeated Ingredient recipe = 10;
  Bonus bonus = 11;
  map<string, int32> requirements = 12;
SPARE_FIELDS}

message Ability { string name = 1; string description = 2; uint32 power = 3; float hit_chance = 4; uint32 cost = 5; }
message Drop { string item = 1; float chance = 2; uint32 min = 3; uint32 max = 4; }
message Creature {
  string ref = 1;
  string name = 2;
  uint32 level = 3;
  MovementType movement = 4;
  repeated Ability abilities = 5;
  repeated Drop drops = 6;
}
""".replace("SPARE_FIELDS", "".join(f"  optional {t} spare_{i} = {20 + i};\n" for i, t in enumerate(["uint32", "float", "string", "Bonus"] * 10)))

CONFIG = """[tables.items]
message = "game.Item"
id = "ref"

[tables.creatures]
message = "game.Creature"
id = "ref"

[fields."game.Ingredient.item"]
ref = ["items"]

[fields."game.Drop.item"]
ref = ["items"]
"""

COMPONENTS = """use crate::content::items;
use oracle_runtime::{PrefabComponent, PrefabTag};

#[derive(PrefabComponent, Clone, Copy, Debug)]
pub struct Health {
    #[oracle(default = 1)]
    pub current: i32,
    #[oracle(default = 1)]
    pub max: i32,
}

#[derive(PrefabComponent, Clone, Copy, Debug)]
pub struct Sprite {
    pub texture: &'static str,
    #[oracle(default = 16)]
    pub frame_width: u32,
}

#[derive(PrefabComponent, Clone, Copy, Debug)]
pub struct Carries {
    pub item: items::Id,
}

#[derive(PrefabTag, Clone, Copy)]
pub struct Hostile;
"""

MAIN = """use outside_game::components::{Carries, Health, Sprite};
use outside_game::content::{creatures, items, prefabs, tags};

const FIRST_PRICE: u32 = items::ITEM_0.baked().price();

fn main() {
    let (mut price, mut text, mut recipes, mut attack, mut weighed) = (0u64, 0, 0u64, 0i64, 0);
    for item in items::all().map(|id| id.get()) {
        price += u64::from(item.price());
        text += item.name().len() + item.description().len();
        attack += item.bonus().map_or(0, |bonus| i64::from(bonus.attack()));
        weighed += usize::from(item.weight().is_some());
        for part in item.recipe().iter() {
            recipes += u64::from(part.amount()) * u64::from(part.item().get().key());
        }
    }
    println!("items {price} {text} {recipes} {attack} {weighed} {FIRST_PRICE}");

    let mut loot = 0u64;
    for creature in creatures::all().map(|id| id.get()) {
        for drop in creature.drops().iter() {
            loot += u64::from(drop.max()) * u64::from(drop.item().get().key());
        }
    }
    println!("creatures {loot}");

    let (mut current, mut max, mut frames, mut carried) = (0, 0, 0, 0u64);
    for prefab in prefabs::all().map(|id| id.get()) {
        let health = prefab.component::<Health>().expect("every prefab inherits Health");
        current += health.current;
        max += health.max;
        frames += prefab.component::<Sprite>().map_or(0, |sprite| sprite.frame_width);
        carried += prefab.component::<Carries>().map_or(0, |c| u64::from(c.item.get().key()));
    }
    let hostile = prefabs::query().with_tag(tags::HOSTILE).count();
    println!("prefabs {current} {max} {frames} {carried} {hostile}");

    assert_eq!(items::find("item-0"), Some(items::ITEM_0));
    println!("stable {}", prefabs::PREFAB_0.stable());
}
"""


def block(value, indent=""):
    """Block-style YAML lines for a mapping."""
    for key, inner in value.items():
        if isinstance(inner, dict):
            yield f"{indent}{key}:"
            yield from block(inner, indent + "  ")
        elif isinstance(inner, list):
            yield f"{indent}{key}:"
            for entry in inner:
                lines = list(block(entry)) if isinstance(entry, dict) else [json.dumps(entry, ensure_ascii=False)]
                yield f"{indent}  - {lines[0]}"
                yield from (f"{indent}    {line}" for line in lines[1:])
        else:
            yield f"{indent}{key}: {json.dumps(inner, ensure_ascii=False)}"


def fnv1a(text):
    state = 0xCBF29CE484222325
    for byte in text.encode():
        state = (state ^ byte) * 0x100000001B3 % 2**64
    return state


class Project:
    def __init__(self, root, records, seed):
        self.root, self.rng = root, random.Random(seed)
        self.items, self.creatures, self.prefabs = (max(1, records * share // 10) for share in (7, 1, 2))

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def words(self, count):
        return " ".join(self.rng.choices(WORDS, k=count))

    def page(self, table, number, data):
        title = self.words(2)
        front = {"title": title, "template": "splash", "sidebar": {"label": title, "hidden": True}, **data}
        body = f"import Panel from '@/components/Panel.astro';\n\n# {title}\n\n{self.words(60)}.\n\n<Panel data={{frontmatter}} />\n"
        name = f"content/{table}/{number // 500}/{table[:-1]}-{number}.mdx"
        self.write(name, "---\n" + "\n".join(block(front)) + "\n---\n\n" + body)

    def write_items(self):
        rng, price, text, recipes, attack, weighed, first = self.rng, 0, 0, 0, 0, 0, None
        for number in range(self.items):
            parts = [(rng.randrange(self.items), rng.randint(1, 9)) for _ in range(rng.randint(1, 4))]
            item = {
                "ref": f"item-{number}", "key": number + 1, "name": self.words(2), "description": self.words(35),
                "rarity": rng.choice(RARITIES), "price": rng.randint(1, 9999), "stackable": rng.random() < 0.5,
                "keywords": rng.sample(WORDS, 3),
                "recipe": [{"item": f"item-{other}", "amount": amount} for other, amount in parts],
                "requirements": {"smithing": rng.randint(1, 99), "rangedAttack": rng.randint(1, 99)},
            }
            if rng.random() < 0.7:
                item["weight"] = rng.randint(0, 400) / 4
            if rng.random() < 0.6:
                item["bonus"] = {"attack": rng.randint(-20, 90), "defence": rng.randint(0, 90), "speed": 1.5}
            self.page("items", number, item)
            first = first or item["price"]
            price += item["price"]
            text += len((item["name"] + item["description"]).encode())
            recipes += sum(amount * (other + 1) for other, amount in parts)
            attack += item.get("bonus", {}).get("attack", 0)
            weighed += "weight" in item
        return f"items {price} {text} {recipes} {attack} {weighed} {first}"

    def write_creatures(self):
        rng, loot = self.rng, 0
        for number in range(self.creatures):
            drops = [(rng.randrange(self.items), rng.randint(1, 6)) for _ in range(6)]
            self.page("creatures", number, {
                "ref": f"creature-{number}", "name": self.words(2), "level": rng.randint(1, 99),
                "movement": rng.choice(["still", "walk", "fly"]),
                "abilities": [{"name": self.words(1), "description": self.words(10), "power": rng.randint(1, 99),
                               "hit_chance": 0.95, "cost": rng.randint(0, 30)} for _ in range(7)],
                "drops": [{"item": f"item-{item}", "chance": 0.25, "min": 1, "max": most} for item, most in drops],
            })
            loot += sum(most * (item + 1) for item, most in drops)
        return f"creatures {loot}"

    def write_prefabs(self):
        rng, resolved = self.rng, []
        for number in range(self.prefabs):
            page, components = {"id": f"prefab_{number}"}, {}
            if number:
                parent = rng.randrange(number)
                page["inherits"], state = f"prefab_{parent}", dict(resolved[parent])
            else:
                state = {"frames": 0, "carried": 0, "hostile": False}
            roll, most = rng.random(), rng.randint(2, 99)
            if number == 0 or roll < 0.3:
                components["Health"] = {"max": most}
                state.update(current=1, max=most)
            elif roll < 0.6:
                page["patch"] = {"Health": {"current": most}}
                state["current"] = most
            if rng.random() < 0.5:
                components["Sprite"] = {"texture": f"sprites/{number}"}
                state["frames"] = 16
            if rng.random() < 0.3:
                item = rng.randrange(self.items)
                components["Carries"] = {"item": f"item-{item}"}
                state["carried"] = item + 1
            if rng.random() < 0.1:
                page["tags"], state["hostile"] = ["hostile"], True
            if components:
                page["components"] = components
            resolved.append(state)
            self.page("prefabs", number, page)
        return "prefabs " + " ".join(str(sum(state[key] for state in resolved))
                                     for key in ("current", "max", "frames", "carried", "hostile"))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dir", type=Path)
    parser.add_argument("--records", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--crates", type=Path, default=Path.cwd(), help="the checkout (default: this folder)")
    source.add_argument("--git", help="depend on this git URL instead")
    args = parser.parse_args()
    if (args.dir / "content").exists():
        parser.error(f"{args.dir / 'content'} exists already")

    def dependency(name):
        where = f'git = "{args.git}"' if args.git else f'path = "{(args.crates / name).resolve()}"'
        return f"{name} = {{ {where}, default-features = false }}"

    project = Project(args.dir, args.records, args.seed)
    project.write("Cargo.toml", f'[package]\nname = "outside-game"\nversion = "0.1.0"\nedition = "2024"\n\n[workspace]\n\n'
                  f'[dependencies]\n{dependency("oracle-runtime")}\n\n[build-dependencies]\n{dependency("oracle-build")}\n')
    project.write("build.rs", "fn main() {\n    oracle_build::build();\n}\n")
    project.write("oracle.toml", CONFIG)
    project.write("proto/game.proto", PROTO)
    project.write("src/lib.rs", "pub mod components;\npub mod content {\n    oracle_runtime::include_content!();\n}\n")
    project.write("src/components.rs", COMPONENTS)
    project.write("src/main.rs", MAIN)
    lines = [project.write_items(), project.write_creatures(), project.write_prefabs(), f"stable {fnv1a('prefab_0')}"]
    project.write("expected.txt", "\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
