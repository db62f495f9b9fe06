//! One component of each sort that variants tell apart, and a derived tag.

use oracle_runtime::{PrefabComponent, PrefabTag};

/// Neither physics nor visual.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
pub struct Health {
    /// Points left.
    #[oracle(default = 1)]
    pub current: i32,
    /// Points at most.
    #[oracle(default = 1)]
    pub max: i32,
}

/// A material's name.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[oracle(visual)]
pub struct Skin(pub &'static str);

/// A sphere.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[oracle(physics)]
pub struct Body {
    /// Its radius.
    pub radius: f32,
}

/// A marker.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
pub struct Glow;

/// Attacks on sight.
#[derive(PrefabTag, Clone, Copy, Debug)]
#[oracle(category = "semantic", color = "#E53935", system, requires(Health), incompatible(tame))]
pub struct Wild;
