//! How the game's types go into Bevy, and the game's hooks.

use crate::Spawned;
use crate::batch::Batch;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_transform::components::{GlobalTransform, Transform, TransformTreeChanged};
use oracle_runtime::__private::{Key, Member, Plans, Rows, Shape, TakesMember, TakesShape, Values};
use oracle_runtime::{Content, Instance, Unavailable};
use std::sync::Arc;

type SpawnShape<C> = fn(&mut World, &Rows, &Values<'_, C>, &Transform, Spawned<C>);
type Insert<C> = dyn Fn(&mut World, Entity, &Values<'_, C>) + Send + Sync;
type Check<P> = dyn Fn(P, &World) -> Result<(), Unavailable> + Send + Sync;
type OnSpawned<C> = dyn Fn(&mut EntityWorldMut<'_>, &Instance<'_, C>) + Send + Sync;
type Hook<P> = dyn Fn(&mut EntityWorldMut<'_>, P) + Send + Sync;

/// Gives a bundle's components, and those that they require.
pub(crate) type Register = fn(&mut World) -> Box<[ComponentId]>;

pub struct Recipes<C: Content> {
    pub(crate) plans: Plans<C, Recipe<C>, SpawnShape<C>>,
    /// The `physics` components.
    pub(crate) physics: Vec<(Key, Register)>,
}

pub(crate) struct Recipe<C: Content> {
    pub push: fn(&mut Batch<'_>, &Values<'_, C>),
    pub remove: fn(&mut EntityWorldMut<'_>),
}

#[derive(Clone)]
pub(crate) struct Hooks<C: Content> {
    pub conversions: Vec<Conversion<C>>,
    pub availability: Option<Arc<Check<C::Prefab>>>,
    pub on_spawned: Vec<Arc<OnSpawned<C>>>,
    pub on_reset: Vec<Arc<Hook<C::Prefab>>>,
    pub on_despawned: Vec<Arc<Hook<C::Prefab>>>,
}

impl<C: Content> Default for Hooks<C> {
    fn default() -> Self {
        Self { conversions: vec![], availability: None, on_spawned: vec![], on_reset: vec![], on_despawned: vec![] }
    }
}

#[derive(Clone)]
pub(crate) struct Conversion<C: Content> {
    pub source: Key,
    pub insert: Arc<Insert<C>>,
    pub remove: fn(&mut EntityWorldMut<'_>),
    pub register: Register,
}

pub(crate) fn register<B: Bundle>(world: &mut World) -> Box<[ComponentId]> {
    world.register_bundle::<B>().contributed_components().into()
}

pub(crate) fn is_physics<C: Content>(key: Key) -> bool {
    matches!(key, Key::Component(index) if C::PHYSICS_COMPONENTS.contains(&index))
}

impl<C: Content, M: Member<C, Value: Component>> TakesMember<M> for Recipes<C> {
    fn take_member(&mut self) {
        let recipe = Recipe {
            push: |batch, values| {
                if let Some(value) = M::changed(values) {
                    batch.push(value);
                }
            },
            remove: |entity| _ = entity.remove::<M::Value>(),
        };
        self.plans.add_member(M::key(), recipe);
        if is_physics::<C>(M::key()) {
            self.physics.push((M::key(), register::<M::Value>));
        }
    }
}

impl<C: Content, S: Shape<C, Values: Bundle>> TakesShape<S> for Recipes<C> {
    fn take_shape(&mut self) {
        self.plans.add_shape(S::keys(), |world, rows, values, transform, spawned| {
            // Listing `Transform`'s required components is faster than letting Bevy add them.
            let bundle = (S::read(rows, values), *transform, GlobalTransform::IDENTITY, TransformTreeChanged, spawned);
            world.spawn_at(spawned.entity, bundle).expect("the entity has just been allocated");
        });
    }
}
