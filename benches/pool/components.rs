//! The five components of the timed prefab, and a collider that is dear to build.

use bevy_ecs::component::Component;
use oracle_runtime::PrefabComponent;

#[derive(PrefabComponent, Component, Clone, Copy)]
pub struct Health {
    pub current: i32,
    pub max: i32,
}

#[derive(PrefabComponent, Component, Clone, Copy)]
pub struct Sprite {
    pub texture: &'static str,
    pub layer: i32,
}

#[derive(PrefabComponent, Component, Clone, Copy)]
pub struct Size {
    pub width: f32,
    pub height: f32,
}

#[derive(PrefabComponent, Component, Clone, Copy)]
pub struct Patrol {
    pub left: f32,
    pub right: f32,
    pub speed: f32,
}

#[derive(PrefabComponent, Component, Clone, Copy)]
pub struct Damage {
    pub points: i32,
}

#[derive(PrefabComponent, Component, Clone, Copy)]
#[oracle(physics)]
pub struct Hull {
    pub corners: u32,
}

/// What the prefab `flat` holds.
#[inline]
pub fn by_hand() -> (Health, Sprite, Size, Patrol, Damage) {
    (
        Health { current: 3, max: 3 },
        Sprite { texture: "slime", layer: 2 },
        Size { width: 16.0, height: 12.0 },
        Patrol { left: 0.0, right: 64.0, speed: 30.0 },
        Damage { points: 1 },
    )
}
