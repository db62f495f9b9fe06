//! The scan finds this through `mod`, `pub use` and a renamed derive.

use bevy_ecs::component::Component;
use oracle_runtime::PrefabComponent as Authored;

#[derive(Authored, Component, Clone, Copy, Debug, PartialEq)]
pub enum Door {
    Open,
    Locked { code: u8 },
}
