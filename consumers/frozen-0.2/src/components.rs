//! Components, with the types and attributes that version 0.2 adds.

#![allow(missing_docs)]

mod door;

pub use door::Door;

use crate::content::types::inn::Effect;
use bevy_ecs::component::Component;
use oracle_runtime::{Localized, PrefabComponent, PrefabValue};
use std::collections::{BTreeMap, HashMap};
use std::num::NonZeroU8;
use std::ops::{Range, RangeInclusive};
use std::time::Duration;

#[derive(PrefabComponent, Component, Clone, Debug, PartialEq)]
pub struct Hearth {
    pub burns: Duration,
    pub heat: RangeInclusive<u32>,
    pub hours: Range<u8>,
    pub logs: NonZeroU8,
    pub vent: (u8, bool, String),
    pub stock: BTreeMap<String, u32>,
    pub soot: HashMap<String, u32>,
    pub spare: Box<u32>,
    pub pots: Box<[u8]>,
    pub maker: Box<str>,
    pub effect: Effect,
    #[oracle(from = [f32; 2])]
    pub offset: Point,
    #[oracle(from = [f32; 2])]
    pub pegs: Vec<Point>,
    #[oracle(skip)]
    pub lit: Option<Point>,
    #[oracle(flags = Fuel)]
    pub fuels: u8,
    pub usual: Fuel,
    #[oracle(ref = "goods")]
    pub bakes: &'static str,
    #[oracle(ref = "goods", weak)]
    pub once: &'static str,
}

/// Stands for a type of another crate, so it derives nothing of Pool Oracle's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point(pub f32, pub f32);

impl From<[f32; 2]> for Point {
    fn from([x, y]: [f32; 2]) -> Self {
        Self(x, y)
    }
}

#[derive(PrefabValue, Clone, Copy, Debug, Default, PartialEq)]
pub enum Fuel {
    Peat,
    #[default]
    Wood,
    Coal,
}

#[derive(PrefabComponent, Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sign {
    pub text: Localized,
    #[oracle(localized)]
    pub note: &'static str,
}

#[derive(PrefabComponent, Component, Clone, Debug, PartialEq)]
pub struct Menu {
    #[oracle(id = "name", weight = "odds")]
    pub dishes: Vec<Dish>,
    #[oracle(unique)]
    pub tables: Vec<u8>,
    #[oracle(ascending)]
    pub sizes: Vec<u8>,
}

#[derive(PrefabValue, Clone, Debug, PartialEq)]
pub struct Dish {
    pub name: &'static str,
    pub odds: u32,
    #[oracle(ref = "Menu.dishes", acyclic)]
    pub then: Option<&'static str>,
}
