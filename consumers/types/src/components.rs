use crate::content::{items, types};
use glam::{Quat, Vec2, Vec3};
use oracle_runtime::{List, PrefabComponent, PrefabValue};
use std::collections::{BTreeMap, HashMap};
use std::num::NonZeroU8;
use std::ops::{Range, RangeInclusive};
use std::time::Duration;

#[derive(PrefabValue, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Element {
    Fire,
    Ice,
    Poison,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Elements: u8 {
        const FIRE = 1;
        const ICE = 1 << 1;
        const POISON = 1 << 2;
    }
}

impl From<u8> for Elements {
    fn from(bits: u8) -> Self {
        Self::from_bits_truncate(bits)
    }
}

/// A rotation as a designer writes it, in degrees.
#[derive(PrefabValue)]
pub struct Angles {
    pub yaw: f32,
    pub pitch: f32,
}

impl From<Angles> for Quat {
    fn from(angles: Angles) -> Self {
        Self::from_rotation_y(angles.yaw.to_radians()) * Self::from_rotation_x(angles.pitch.to_radians())
    }
}

/// Plain data: spawning it allocates nothing.
#[derive(PrefabComponent, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Projectile {
    #[oracle(from = [f32; 2])]
    pub offset: Vec2,
    #[oracle(from = Angles)]
    pub turn: Quat,
    pub path: List<[f32; 3]>,
    #[oracle(skip)]
    pub target: Option<hecs::Entity>,
    #[cfg(feature = "bevy")]
    #[oracle(skip)]
    pub owner: Option<bevy_ecs::entity::Entity>,
    #[oracle(flags = Element, from = u8)]
    pub immune: Elements,
    #[oracle(ref = "items")]
    pub ammo: &'static str,
    pub lifetime: Duration,
    #[oracle(max = 100)]
    pub damage: RangeInclusive<u32>,
    pub on_hit: types::game::Effect,
    pub on_miss: Option<types::game::Effect>,
}

#[derive(PrefabComponent, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Defence {
    pub resist: BTreeMap<Element, i32>,
    pub drops: HashMap<items::Id, NonZeroU8>,
    pub notes: BTreeMap<String, Box<str>>,
    #[oracle(flags = Element)]
    pub wards: Option<u16>,
    pub pause: Range<Duration>,
    pub grip: (u8, bool),
    pub limbs: NonZeroU8,
    pub core: Option<Box<types::game::Effect>>,
    #[oracle(from = [f32; 2])]
    pub aim: Option<Vec2>,
    #[oracle(from = [f32; 3], default = [[0, 0, 1]])]
    pub eyes: Vec<Vec3>,
}

#[derive(PrefabComponent, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub enum Stance {
    Fleeing,
    #[default]
    Idle,
    Guarding,
}

#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub enum Motion {
    Still,
    Orbit {
        radius: f32,
        #[oracle(from = [f32; 2])]
        centre: Vec2,
    },
}
