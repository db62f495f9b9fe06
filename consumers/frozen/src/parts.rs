//! Components and tags, with every attribute.

#![allow(missing_docs)]

use crate::content::items;
use bevy_ecs::component::Component;
use oracle_runtime::{PrefabComponent, PrefabTag, PrefabValue};

#[derive(PrefabComponent, Component, Clone, Copy, Debug, PartialEq)]
pub struct Health {
    #[oracle(default = 3, min = 0, max = 99)]
    pub points: i32,
}

#[derive(PrefabComponent, Component, Clone, Debug, PartialEq)]
#[oracle(requires(Health))]
pub struct Armed {
    pub weapon: items::Id,
    #[oracle(by("name"))]
    pub spare: Option<items::Id>,
    pub stance: Stance,
    #[oracle(group = "server")]
    pub tactics: Vec<String>,
}

#[derive(PrefabValue, Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    Hold,
    Charge { speed: f32 },
}

#[derive(PrefabComponent, Component, Clone, Copy, Debug, PartialEq)]
#[oracle(physics)]
pub struct Body {
    #[oracle(required)]
    pub width: u8,
}

#[derive(PrefabComponent, Component, Clone, Copy, Debug, PartialEq)]
#[oracle(visual)]
pub struct Skin {
    #[oracle(asset)]
    pub texture: &'static str,
}

#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[oracle(shared)]
pub struct Voice {
    pub cry: &'static str,
}

#[derive(PrefabTag, Component, Clone, Copy, Debug)]
#[oracle(category = "semantic", color = "#E53935", display_name = "Foe", system)]
#[oracle(incompatible(friendly), requires(Health))]
pub struct Hostile;
