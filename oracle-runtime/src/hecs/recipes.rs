//! How the game's types go into hecs, and the game's hooks.

use crate::engine::{Key, Member, Plans, Rows, Shape, TakesMember, TakesShape};
use crate::pool::Values;
use crate::{Content, Handle, Instance, Transform, Unavailable};
use alloc::{boxed::Box, vec::Vec};
use hecs::{Bundle, Component, Entity, EntityBuilder, World};

type SpawnShape<C> = fn(&mut World, &Rows, &Values<'_, C>, &Transform) -> Entity;
type Insert<C> = dyn FnMut(&mut World, Entity, &Values<'_, C>) + Send + Sync;
type Check<P> = dyn Fn(P, &World) -> Result<(), Unavailable> + Send + Sync;
type OnSpawned<C> = dyn FnMut(&mut World, Entity, &Instance<'_, C>) + Send + Sync;
type OnDespawned<P> = dyn FnMut(&mut World, Entity, P) + Send + Sync;

pub struct Recipes<C: Content> {
    pub(super) plans: Plans<C, Recipe<C>, SpawnShape<C>>,
    pub(super) builder: EntityBuilder,
    pub(super) conversions: Vec<Conversion<C>>,
    pub(super) availability: Option<Box<Check<C::Prefab>>>,
    pub(super) on_spawned: Vec<Box<OnSpawned<C>>>,
    pub(super) on_despawned: Vec<Box<OnDespawned<C::Prefab>>>,
    /// The handle of each spawned entity, by entity id.
    pub(super) handles: Vec<Option<(Entity, Handle)>>,
    /// The handles of entities that the game despawned itself. One is noticed when hecs reuses its id.
    pub(super) lost: Vec<Handle>,
}

pub(super) struct Recipe<C: Content> {
    pub add: fn(&mut EntityBuilder, &Values<'_, C>),
    pub insert: fn(&mut World, Entity, &Values<'_, C>),
    pub remove: fn(&mut World, Entity),
}

pub(super) struct Conversion<C: Content> {
    pub source: Key,
    pub insert: Box<Insert<C>>,
    pub remove: fn(&mut World, Entity),
}

impl<C: Content> Recipes<C> {
    pub(super) fn new() -> Self {
        Self {
            plans: Plans::default(),
            builder: EntityBuilder::new(),
            conversions: Vec::new(),
            availability: None,
            on_spawned: Vec::new(),
            on_despawned: Vec::new(),
            handles: Vec::new(),
            lost: Vec::new(),
        }
    }
}

impl<C: Content, M: Member<C, Value: Component>> TakesMember<M> for Recipes<C> {
    fn take_member(&mut self) {
        let recipe = Recipe {
            add: |builder, values| {
                if let Some(value) = M::changed(values) {
                    builder.add(value);
                }
            },
            insert: |world, entity, values| {
                if let Some(value) = M::changed(values) {
                    _ = world.insert_one(entity, value);
                }
            },
            remove: |world, entity| _ = world.remove_one::<M::Value>(entity),
        };
        self.plans.add_member(M::key(), recipe);
    }
}

impl<C: Content, S: Shape<C, Placed: Bundle>> TakesShape<S> for Recipes<C> {
    fn take_shape(&mut self) {
        self.plans.add_shape(S::keys(), |world, rows, values, at| world.spawn(S::place(S::read(rows, values), *at)));
    }
}
