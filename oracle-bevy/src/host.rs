//! A Bevy world as a pool's host. Observers run at each change and may despawn the entity, so
//! every step looks it up afresh.

use crate::batch::{Batch, Inserter};
use crate::recipes::{Hooks, Recipes};
use crate::{AttachPoint, Container, Spawned, to_bevy_transform, to_pool_transform};
use bevy_ecs::component::ComponentId;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::relationship::RelationshipAccessor;
use bevy_transform::components::Transform;
use oracle_runtime::__private::{Key, Occasion, Values};
use oracle_runtime::{Content, Host, Instance, Unavailable};
use std::fmt;

/// What the host keeps between calls.
pub(crate) struct State<C: Content> {
    pub recipes: Recipes<C>,
    pub hooks: Hooks<C>,
    /// For each `physics` component, the Bevy components that an idle entity keeps if its prefab has it.
    pub physics: Vec<(Key, Box<[ComponentId]>)>,
    /// The components that every idle entity keeps.
    pub kept: Vec<ComponentId>,
    pub containers: Vec<(&'static str, Entity)>,
    pub inserter: Inserter,
    /// A reused buffer for the components to remove from an entity that is released.
    pub stripped: Vec<ComponentId>,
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

    /// Fills `stripped` with the components to remove from a released entity. Returns `false` if
    /// the entity cannot be reused, and must be despawned.
    fn plan_stripping(&mut self, entity: Entity, prefab: C::Prefab) -> bool {
        let State { recipes, physics, kept, stripped, .. } = self.state;
        let Ok(entity) = self.world.get_entity(entity) else { return false };
        let physics = physics.iter().filter(|(key, _)| recipes.plans.keys(prefab).contains(key));
        let mut physics = physics.flat_map(|(_, components)| components);
        let is_kept = |id: &ComponentId| kept.contains(id) || physics.clone().any(|other| other == id);
        stripped.clear();
        stripped.extend(entity.archetype().iter_components().filter(|id| !is_kept(id)));

        // Removing a linked relationship would leave its entities behind. Only a despawn removes them.
        let is_linked = |id: &ComponentId| {
            let accessor = self.world.components().get_info(*id).and_then(|info| info.relationship_accessor());
            matches!(accessor, Some(RelationshipAccessor::RelationshipTarget { linked_spawn: true, .. }))
        };
        physics.all(|id| entity.contains_id(*id)) && !stripped.iter().any(is_linked)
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
            (None, Some((spawn, rows))) => {
                let entity = self.world.entity_allocator().alloc();
                spawn(self.world, rows, &values, &to_bevy_transform(instance.transform()), spawned(entity, instance));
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
        edit(self.world, entity, |entity| _ = entity.remove::<Disabled>());
        self.write_spawned(entity, &instance.__values(), instance);
        self.finish(entity, &instance.__values(), instance);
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
        if self.plan_stripping(entity, prefab) {
            edit(self.world, entity, |entity| _ = entity.remove_by_ids(&self.state.stripped));
            edit(self.world, entity, |entity| _ = entity.insert(Disabled));
        } else {
            self.destroy(entity, prefab);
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
