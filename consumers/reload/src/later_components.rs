//! The components of the project after its update.

#![allow(missing_docs, reason = "only their shapes matter")]

use core::num::NonZeroU8;
use core::ops::RangeInclusive;
use core::time::Duration;
use oracle_runtime::{PrefabComponent, PrefabValue};

#[derive(PrefabComponent, Clone, Debug, PartialEq)]
pub struct Voice {
    #[oracle(default = 1)]
    pub throats: NonZeroU8,
    pub pause: Duration,
    pub pitch: RangeInclusive<i16>,
}

#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
pub enum Gait {
    Hop { height: f32 },
    Walk,
}

#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
pub struct Armour {
    #[oracle(flags = Ward)]
    pub wards: u8,
    #[oracle(default = 9)]
    pub shine: u32,
    pub plates: u8,
}

#[derive(PrefabValue, Clone, Copy, Debug, PartialEq)]
pub enum Ward {
    Storm,
    Ice,
    Fire,
}
