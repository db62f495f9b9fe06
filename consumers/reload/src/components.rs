//! The components of every version.

use crate::content::items;
use oracle_runtime::{PrefabComponent, PrefabTag};

/// A number that variants preserve.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[oracle(physics)]
pub struct Mass(pub u32);

/// A number that variants may change.
#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
pub struct Health(pub u32);

/// A reference in a component.
#[derive(PrefabComponent, Clone, Copy, Debug)]
pub struct Carries(pub items::Id);

/// A tag that the game names in Rust.
#[derive(PrefabTag, Clone, Copy)]
pub struct Hostile;
