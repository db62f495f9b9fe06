//! The components and derived tags that prefabs in `content/prefabs/` are made of.
//!
//! Lengths are in map pixels and speeds in pixels a second.

use crate::content::{items, spawn_tables};
use glam::Vec2;
use oracle_runtime::{PrefabComponent, PrefabTag, PrefabValue};
use std::time::Duration;

/// How much harm something can take.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Health {
    /// Points left; zero is defeat.
    #[oracle(default = 1, min = 0)]
    pub current: i32,
    /// The most that healing can restore `current` to.
    #[oracle(default = 1)]
    pub max: i32,
}

/// The sprite sheet that something is drawn from.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
#[oracle(visual)]
pub struct Sprite {
    /// The sheet's name in the renderer's atlas.
    pub texture: &'static str,
    /// The width of one frame.
    #[oracle(default = 16)]
    pub frame_width: u32,
    /// The height of one frame.
    #[oracle(default = 16)]
    pub frame_height: u32,
    /// Drawing order; higher layers cover lower ones.
    pub layer: i32,
}

/// A light that follows its bearer and never burns out.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
#[oracle(visual)]
pub struct Lantern {
    /// How far the light reaches.
    #[oracle(default = 48.0)]
    pub radius: f32,
}

/// An axis-aligned box for collisions and overlaps.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
#[oracle(physics)]
pub struct Collider {
    /// The box's width.
    #[oracle(default = 16.0)]
    pub width: f32,
    /// The box's height.
    #[oracle(default = 16.0)]
    pub height: f32,
    /// How far right of the object's position the box sits.
    pub offset_x: f32,
    /// How far below the object's position the box sits.
    pub offset_y: f32,
}

/// Walks back and forth between two points, measured from where it spawned.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Patrol {
    /// Where it turns to walk right.
    pub left_bound: f32,
    /// Where it turns to walk left.
    #[oracle(default = 64.0)]
    pub right_bound: f32,
    /// How fast it walks.
    #[oracle(default = 30.0)]
    pub speed: f32,
}

/// Hurts a hero who touches it.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct ContactDamage {
    /// Health lost with each touch.
    #[oracle(default = 1, min = 0)]
    pub damage: i32,
    /// The least time between two touches that hurt.
    #[oracle(default = "1s")]
    pub cooldown: Duration,
    /// How far a touch throws the hero: away from the creature, and down.
    #[oracle(from = [f32; 2], default = [8, 0])]
    pub knockback: Vec2,
}

/// What a creature does about a hero that it has seen.
#[derive(PrefabValue, Clone, Copy, Debug, PartialEq)]
pub enum Temperament {
    /// Carries on as before.
    Oblivious,
    /// Attacks, and gives up when the hero leaves its ground.
    Territorial,
    /// Attacks, and follows for as long as it can see the hero.
    Hunting,
}

/// How a creature notices heroes and reacts to them.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Senses {
    /// What it does on seeing one.
    pub temperament: Temperament,
    /// How far it sees.
    #[oracle(default = 64.0)]
    pub range: f32,
}

/// The sounds that a creature makes. They never differ between instances, so
/// they stay on the prefab.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[oracle(shared)]
pub struct Sounds {
    /// The cue played now and then while it is alive.
    pub idle: &'static str,
    /// The cue played when its health reaches zero.
    pub defeat: &'static str,
}

/// Leaves something behind when defeated.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
#[oracle(requires(Health))]
pub struct Loot {
    /// The table to roll, once.
    pub table_id: spawn_tables::Id,
}

/// Goes into the pack of the hero who walks over it.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Pickup {
    /// The item given.
    pub item: items::Id,
    /// How many of it.
    #[oracle(default = 1, min = 1)]
    pub amount: u32,
}

/// What a character carries, or a hold contains.
#[derive(PrefabComponent, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Inventory {
    /// One entry for each item, in slot order.
    pub items: Vec<items::Id>,
}

/// Marks a creature that harms the ship's company.
#[derive(PrefabTag, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
#[oracle(category = "semantic", incompatible(friendly), requires(Health))]
pub struct Hostile;

/// Marks the ship and her company, whom a hero's blows pass through.
#[derive(PrefabTag, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
#[oracle(category = "semantic")]
pub struct Friendly;
