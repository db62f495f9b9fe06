//! One component of each kind.

use oracle_runtime::{PrefabComponent, PrefabTag};

/// What harm it can take.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Health {
    /// How many.
    pub points: i32,
}

/// How it looks.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
#[oracle(visual)]
pub struct Skin {
    /// The path.
    pub texture: &'static str,
}

/// A collider.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
#[oracle(physics)]
pub struct Body {
    /// The radius.
    pub radius: u32,
}

/// A light.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
#[oracle(visual)]
pub struct Lamp {
    /// How far it shines.
    pub reach: u32,
}

/// How it sounds. It is no engine's component, as it stays on the prefab.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[oracle(shared)]
pub struct Voice {
    /// The path.
    pub cry: &'static str,
}

/// Attacks on sight.
#[derive(PrefabTag, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Hostile;

/// Leads others.
#[derive(PrefabTag, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Elite;
