//! How the game's types go into Bevy, and the game's hooks.

use crate::Spawned;
use crate::batch::Batch;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_transform::components::{GlobalTransform, Transform, TransformTreeChanged};
use oracle_runtime::__private::{Key, Member, Plans, Rows, Shape, TakesMember, TakesShape, Values};
use oracle_runtime::{Content, Instance, Unavailable};
use std::sync::Arc;

type Insert<C> = dyn Fn(&mut World, Entity, &Values<'_, C>) + Send + Sync;
type Check<P> = dyn Fn(P, &World) -> Result<(), Unavailable> + Send + Sync;
type OnSpawned<C> = dyn Fn(&mut EntityWorldMut<'_>, &Instance<'_, C>) + Send + Sync;
type Hook<P> = dyn Fn(&mut EntityWorldMut<'_>, P) + Send + Sync;

/// Gives a bundle's components, and those that they require.
pub(crate) type Register = fn(&mut World) -> Box<[ComponentId]>;

pub struct Recipes<C: Content> {
    pub(crate) plans: Plans<C, Recipe<C>, ShapeRecipe<C>>,
    /// The `physics` components.
    pub(crate) physics: Vec<(Key, Register)>,
}

pub(crate) struct Recipe<C: Content> {
    pub push: fn(&mut Batch<'_>, &Values<'_, C>),
    pub remove: fn(&mut EntityWorldMut<'_>),
}

/// Writes all of a shape's members as one static bundle.
#[derive(Clone, Copy)]
pub(crate) struct ShapeRecipe<C: Content> {
    pub spawn: fn(&mut World, &Rows, &Values<'_, C>, &Transform, Spawned<C>),
    /// For an entity with no components.
    pub insert: fn(&mut EntityWorldMut<'_>, &Rows, &Values<'_, C>, &Transform, Spawned<C>),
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
        let recipe = ShapeRecipe {
            spawn: |world, rows, values, transform, spawned| {
                let bundle = bundle::<C, S>(rows, values, transform, spawned);
                world.spawn_at(spawned.entity, bundle).expect("the entity has just been allocated");
            },
            insert: |entity, rows, values, transform, spawned| {
                entity.insert(bundle::<C, S>(rows, values, transform, spawned));
            },
        };
        self.plans.add_shape(S::keys(), recipe);
    }
}

#[inline(always)]
fn bundle<C: Content, S: Shape<C, Values: Bundle>>(
    rows: &Rows,
    values: &Values<'_, C>,
    transform: &Transform,
    spawned: Spawned<C>,
) -> impl Bundle {
    // Listing `Transform`'s required components is faster than letting Bevy add them.
    (S::read(rows, values), *transform, spawned, GlobalTransform::IDENTITY, TransformTreeChanged)
}
