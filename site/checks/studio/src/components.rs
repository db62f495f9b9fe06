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

#[derive(PrefabTag)]
pub struct Hostile;
