//! Items and creatures as serde types. Prefabs and the fields that no page sets are left out, in
//! the loaders' favour.

#![allow(missing_docs, reason = "they mirror the generator's proto")]

use crate::content::{creatures, items, types::game};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Serialize, Deserialize)]
pub struct Loaded {
    pub items: Vec<Item>,
    creatures: Vec<Creature>,
}

#[derive(Serialize, Deserialize)]
pub struct Item {
    id: String,
    key: u32,
    name: String,
    description: String,
    rarity: i32,
    pub price: u32,
    weight: Option<f32>,
    stackable: bool,
    keywords: Vec<String>,
    recipe: Vec<(String, u32)>,
    bonus: Option<(i32, i32, Option<f32>)>,
    requirements: BTreeMap<String, i32>,
}

#[derive(Serialize, Deserialize)]
struct Creature {
    id: String,
    name: String,
    level: u32,
    movement: i32,
    abilities: Vec<(String, String, u32, f32, u32)>,
    drops: Vec<(String, f32, u32, u32)>,
}

impl Loaded {
    pub fn from_tables() -> Self {
        Self { items: items::all().map(item).collect(), creatures: creatures::all().map(creature).collect() }
    }
}

fn item(id: items::Id) -> Item {
    let item = id.get();
    Item {
        id: id.to_string(),
        key: item.key(),
        name: item.name().into(),
        description: item.description().into(),
        rarity: item.rarity().into(),
        price: item.price(),
        weight: item.weight(),
        stackable: item.stackable(),
        keywords: item.keywords().iter().map(String::from).collect(),
        recipe: item.recipe().iter().map(|part| (part.item().to_string(), part.amount())).collect(),
        bonus: item.bonus().map(|bonus| (bonus.attack(), bonus.defence(), bonus.speed())),
        requirements: item.requirements().iter().map(|(skill, level)| (skill.into(), level)).collect(),
    }
}

fn creature(id: creatures::Id) -> Creature {
    let ability =
        |one: game::Ability| (one.name().into(), one.description().into(), one.power(), one.hit_chance(), one.cost());
    let drop = |one: game::Drop| (one.item().to_string(), one.chance(), one.min(), one.max());
    let creature = id.get();
    Creature {
        id: id.to_string(),
        name: creature.name().into(),
        level: creature.level(),
        movement: creature.movement().into(),
        abilities: creature.abilities().iter().map(ability).collect(),
        drops: creature.drops().iter().map(drop).collect(),
    }
}
