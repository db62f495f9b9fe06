//! A Bevy world as a pool's host. Observers run at each change and may despawn the entity, so
//! every step looks it up afresh.

use crate::batch::{Batch, Inserter};
use crate::recipes::{Hooks, Recipes};
use crate::strip::Stripper;
use crate::{AttachPoint, Container, Spawned, to_bevy_transform, to_pool_transform};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use oracle_runtime::__private::{Occasion, Values};
use oracle_runtime::{Content, Host, Instance, RecordId, Unavailable};
use std::fmt;

/// What the host keeps between calls.
pub(crate) struct State<C: Content> {
    pub recipes: Recipes<C>,
    pub hooks: Hooks<C>,
    pub stripper: Stripper,
    pub containers: Vec<(&'static str, Entity)>,
    pub inserter: Inserter,
}

/// A world as the host of its pool, from [`PrefabWorld::with_pool`](crate::PrefabWorld::with_pool).
pub struct WorldHost<'a, C: Content> {
    pub(crate) world: &'a mut World,
    pub(crate) state: &'a mut State<C>,
    /// An existing entity to use for the next new object, instead of spawning one.
    pub(crate) adopted: Option<Entity>,
}

impl<C: Content> WorldHost<'_, C> {
    /// The world.
    pub fn world(&self) -> &World {
        self.world
    }

    /// The world, to change.
    pub fn world_mut(&mut self) -> &mut World {
        self.world
    }

    #[inline]
    fn check(&self, prefab: C::Prefab) -> Result<(), Unavailable> {
        self.state.hooks.availability.as_ref().map_or(Ok(()), |check| check(prefab, self.world))
    }

    /// Inserts the members that the entity lacks, and what `more` pushes, in one move.
    fn write(&mut self, entity: Entity, values: &Values<'_, C>, more: impl FnOnce(&mut Batch<'_>)) {
        let State { recipes, inserter, .. } = self.state;
        inserter.insert(self.world, entity, |batch| {
            recipes.plans.for_each_member(values, |recipe| (recipe.push)(batch, values));
            more(batch);
        });
    }

    fn write_spawned(&mut self, entity: Entity, values: &Values<'_, C>, instance: &Instance<'_, C>) {
        self.write(entity, values, |batch| {
            batch.push(to_bevy_transform(instance.transform()));
            batch.push(spawned(entity, instance));
        });
    }

    #[inline]
    fn convert(&mut self, entity: Entity, values: &Values<'_, C>) {
        for conversion in &self.state.hooks.conversions {
            (conversion.insert)(self.world, entity, values);
        }
    }

    #[inline]
    fn finish(&mut self, entity: Entity, values: &Values<'_, C>, instance: &Instance<'_, C>) {
        self.convert(entity, values);
        if let Some(name) = instance.container() {
            let container = self.container(name);
            edit(self.world, entity, |entity| _ = entity.insert(ChildOf(container)));
        }
        for hook in &self.state.hooks.on_spawned {
            edit(self.world, entity, |entity| hook(entity, instance));
        }
    }

    #[inline]
    fn run_despawn_hooks(&mut self, entity: Entity, prefab: C::Prefab) {
        for hook in &self.state.hooks.on_despawned {
            edit(self.world, entity, |entity| hook(entity, prefab));
        }
    }

    fn container(&mut self, name: &'static str) -> Entity {
        let containers = &mut self.state.containers;
        containers.retain(|(_, entity)| self.world.entities().contains_spawned(*entity));
        if let Some(&(_, entity)) = containers.iter().find(|(known, _)| *known == name) {
            return entity;
        }
        let entity = self.world.spawn((Container(name), Name::new(name))).id();
        containers.push((name, entity));
        entity
    }
}

impl<C: Content> Host<C> for WorldHost<'_, C> {
    type Object = Entity;

    fn create(&mut self, prefab: C::Prefab) -> Result<Entity, Unavailable> {
        self.check(prefab)?;
        let (entity, values) = (self.world.spawn_empty().id(), Values::of(prefab, Occasion::Created));
        self.write(entity, &values, |batch| batch.push(Disabled));
        self.convert(entity, &values);
        Ok(entity)
    }

    #[inline]
    fn create_spawned(&mut self, instance: &Instance<'_, C>) -> Result<Entity, Unavailable> {
        self.check(instance.prefab())?;
        let mut values = instance.__values();
        values.occasion = Occasion::Fresh;
        let entity = match (self.adopted.take(), self.state.recipes.plans.shape(&values)) {
            (None, Some((shape, rows))) => {
                let entity = self.world.entity_allocator().alloc();
                (shape.spawn)(
                    self.world,
                    rows,
                    &values,
                    &to_bevy_transform(instance.transform()),
                    spawned(entity, instance),
                );
                entity
            }
            (adopted, _) => {
                let entity = adopted.unwrap_or_else(|| self.world.spawn_empty().id());
                self.write_spawned(entity, &values, instance);
                entity
            }
        };
        self.finish(entity, &values, instance);
        Ok(entity)
    }

    fn reset(&mut self, entity: &mut Entity, prefab: C::Prefab) {
        for hook in &self.state.hooks.on_reset {
            edit(self.world, *entity, |entity| hook(entity, prefab));
        }
    }

    fn on_spawned(&mut self, &mut entity: &mut Entity, instance: &Instance<'_, C>) {
        // Enable the entity first, so that observers' queries see it as they would a new one.
        let Ok(mut enabled) = self.world.get_entity_mut(entity) else { return };
        enabled.remove::<Disabled>();
        let is_empty = enabled.try_archetype().is_some_and(|archetype| archetype.component_count() == 0);
        let values = instance.__values();
        match self.state.recipes.plans.shape(&values) {
            Some((shape, rows)) if is_empty => {
                let transform = to_bevy_transform(instance.transform());
                (shape.insert)(&mut enabled, rows, &values, &transform, spawned(entity, instance));
            }
            _ => self.write_spawned(entity, &values, instance),
        }
        self.finish(entity, &values, instance);
    }

    fn on_attached(&mut self, part: &mut Entity, parent: &mut Entity, point: Option<&'static str>) {
        if self.is_alive(parent) {
            edit(self.world, *part, |part| match point {
                Some(point) => _ = part.insert((ChildOf(*parent), AttachPoint(point))),
                None => _ = part.insert(ChildOf(*parent)),
            });
        }
    }

    fn on_updated(&mut self, &mut entity: &mut Entity, instance: &Instance<'_, C>) {
        let (values, State { recipes, hooks, .. }) = (instance.__values(), &mut *self.state);
        recipes.plans.for_each_lost(&values, |key, recipe| {
            for conversion in hooks.conversions.iter().filter(|conversion| conversion.source == key) {
                edit(self.world, entity, conversion.remove);
            }
            if let Some(recipe) = recipe {
                edit(self.world, entity, recipe.remove);
            }
        });
        let transform = to_bevy_transform(instance.transform());
        let has_moved = self.world.get(entity) != Some(&transform);
        self.write(entity, &values, |batch| {
            if has_moved {
                batch.push(transform);
            }
            if matches!(values.occasion, Occasion::Switched(_)) {
                batch.push(spawned(entity, instance));
            }
        });
        self.convert(entity, &values);
    }

    fn on_despawned(&mut self, &mut entity: &mut Entity, prefab: C::Prefab) {
        self.run_despawn_hooks(entity, prefab);
        edit(self.world, entity, |entity| _ = entity.despawn_children());
        let Ok(mut entity) = self.world.get_entity_mut(entity) else { return };
        let State { recipes, stripper, .. } = self.state;
        let keys = recipes.plans.keys(prefab);
        let Some(removed) = stripper.plan(prefab.index(), keys, entity.archetype(), entity.world().components()) else {
            return entity.despawn();
        };
        if entity.remove_by_ids(removed).is_spawned() {
            entity.insert(Disabled);
        }
    }

    #[inline]
    fn destroy(&mut self, entity: Entity, _: C::Prefab) {
        if let Ok(entity) = self.world.get_entity_mut(entity) {
            entity.despawn();
        }
    }

    #[inline]
    fn destroy_spawned(&mut self, entity: Entity, prefab: C::Prefab) {
        self.run_despawn_hooks(entity, prefab);
        self.destroy(entity, prefab);
    }

    fn switch_in_place(&mut self, entity: &mut Entity, _: C::Prefab, instance: &Instance<'_, C>) -> bool {
        if self.check(instance.prefab()).is_err() {
            return false;
        }
        self.on_updated(entity, instance);
        true
    }

    fn on_replaced(&mut self, new: &mut Entity, old: &mut Entity) {
        if let Some(parent) = self.world.get::<ChildOf>(*old).cloned() {
            edit(self.world, *new, |new| _ = new.insert(parent));
        }
    }

    fn transform(&self, entity: &Entity) -> Option<oracle_runtime::Transform> {
        self.world.get::<Transform>(*entity).copied().map(to_pool_transform)
    }

    #[inline]
    fn is_alive(&self, entity: &Entity) -> bool {
        self.world.entities().contains_spawned(*entity)
    }

    fn on_refreshed(&mut self, prefab: C::Prefab) {
        self.state.recipes.plans.refresh(prefab);
        self.state.stripper.forget(prefab.index());
    }
}

impl<C: Content> fmt::Debug for WorldHost<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WorldHost").finish_non_exhaustive()
    }
}

/// Changes an entity, if it still exists.
#[inline]
pub(crate) fn edit(world: &mut World, entity: Entity, change: impl FnOnce(&mut EntityWorldMut<'_>)) {
    if let Ok(mut entity) = world.get_entity_mut(entity) {
        change(&mut entity);
    }
}

#[inline]
fn spawned<C: Content>(entity: Entity, instance: &Instance<'_, C>) -> Spawned<C> {
    Spawned { entity, handle: instance.handle(), prefab: instance.prefab() }
}
