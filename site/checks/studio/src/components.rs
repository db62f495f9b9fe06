use crate::content::items;
use oracle_runtime::{PrefabComponent, PrefabTag, PrefabValue};

/// How much harm it can take.
#[derive(PrefabComponent)]
pub struct Health {
    /// The most that it heals to.
    #[oracle(default = 1, min = 1)]
    pub max: i32,
}

#[derive(PrefabComponent)]
pub struct Speed(pub f32);

#[derive(PrefabComponent)]
pub struct Size(pub u8, pub u8);

#[derive(PrefabComponent)]
pub struct Marker;

#[derive(PrefabValue)]
pub enum Gait {
    Still,
    Hop(f32),
    Orbit { radius: f32 },
}

#[derive(PrefabComponent)]
pub struct Moves {
    pub gait: Gait,
    pub tint: [u8; 3],
    pub carries: Option<items::Id>,
    pub seed: u64,
}

#[derive(PrefabValue)]
pub enum Element {
    Fire,
    Ice,
}

#[derive(PrefabComponent)]
pub struct Bolt {
    #[oracle(from = [f32; 2])]
    pub offset: glam::Vec2,
    #[oracle(skip)]
    pub age: f32,
    #[oracle(flags = Element)]
    pub immune: u8,
    pub lifetime: std::time::Duration,
    #[oracle(max = 100)]
    pub damage: std::ops::RangeInclusive<u32>,
    pub resist: std::collections::BTreeMap<Element, i32>,
    pub grip: (u8, bool),
    pub count: Option<std::num::NonZeroU8>,
}

#[derive(PrefabComponent)]
pub enum Stance {
    Idle,
    Guarding,
}

#[derive(PrefabTag)]
pub struct Hostile;
