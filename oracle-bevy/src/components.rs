//! What the pool puts on entities, besides their prefabs' components.

use bevy_ecs::prelude::*;
use bevy_math::Quat;
use bevy_transform::components::Transform;
use oracle_runtime::{Content, Handle};

/// On each entity that is in play, parts included; and what a spawn returns.
///
/// A pooled `Entity` comes back in a later life, so keep this to refer to one life: releasing it
/// twice, or after the entity's reuse, is an error that touches nothing.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[component(immutable, clone_behavior = Ignore)]
pub struct Spawned<C: Content> {
    pub(crate) entity: Entity,
    pub(crate) handle: Handle,
    pub(crate) prefab: C::Prefab,
}

impl<C: Content> Spawned<C> {
    /// The entity.
    #[inline]
    pub fn entity(self) -> Entity {
        self.entity
    }

    /// Its handle in the pool.
    #[inline]
    pub fn handle(self) -> Handle {
        self.handle
    }

    /// What it is: the prefab that was asked for, or its fallback.
    #[inline]
    pub fn prefab(self) -> C::Prefab {
        self.prefab
    }
}

/// On each part of a composite that is attached to a named point of its parent.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AttachPoint(pub &'static str);

/// On the parent of all entities whose spawns name this container, such as a lease's views. It is
/// made on first use, at the origin.
///
/// This crate does not depend on Bevy's renderer. A game that draws the children should give their
/// container a `Visibility`, with `app.register_required_components::<Container, Visibility>()`.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[require(Transform)]
pub struct Container(pub &'static str);

/// The pool's transform as Bevy's.
#[inline]
pub fn to_bevy_transform(transform: oracle_runtime::Transform) -> Transform {
    let oracle_runtime::Transform { position, rotation, scale } = transform;
    Transform { translation: position.into(), rotation: Quat::from_array(rotation), scale: scale.into() }
}

/// Bevy's transform as the pool's, for `Spawn::transform`.
#[inline]
pub fn to_pool_transform(transform: Transform) -> oracle_runtime::Transform {
    let Transform { translation, rotation, scale } = transform;
    oracle_runtime::Transform { position: translation.into(), rotation: rotation.into(), scale: scale.into() }
}
