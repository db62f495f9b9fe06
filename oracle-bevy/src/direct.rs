//! Entities that no hook concerns and that are not reused. Lending the pool takes two lookups of its
//! resource, so here the pool does its part first, and the world afterwards.

use crate::host::State;
use crate::{Prefabs, Spawned, to_bevy_transform};
use bevy_ecs::prelude::*;
use oracle_runtime::{Content, Overrides, Spawn};

/// None if the spawn needs the pool's host, and then nothing has changed.
#[inline(always)]
pub(crate) fn spawn<C: Content>(world: &mut World, spawn: &Spawn<'_, C, impl Overrides<C>>) -> Option<Spawned<C>> {
    let (entity, (values, transform)) = (world.entity_allocator().alloc(), spawn.__fresh_values());
    if let Some((pool, State { recipes, hooks, .. })) = Prefabs::<C>::of(world).unless_lent()
        && !hooks.concern_spawn(|key| recipes.plans.has(values.prefab, key))
        && let Some(shape) = recipes.plans.shape(&values)
        && let Some(handle) = pool.__admit(spawn, entity)
    {
        let (make, rows) = *shape;
        let spawned = Spawned { entity, handle, prefab: values.prefab };
        make(world, &rows, &values, &to_bevy_transform(transform), spawned);
        return Some(spawned);
    }
    world.entity_allocator_mut().free(entity);
    None
}

/// As [`spawn`].
#[inline(always)]
pub(crate) fn release<C: Content>(world: &mut World, spawned: Spawned<C>) -> Option<()> {
    let (pool, _) = Prefabs::<C>::of(world).unless_lent().filter(|(_, state)| state.hooks.on_despawned.is_empty())?;
    // A switch may have put another entity in its place.
    pool.get(spawned.handle).filter(|entity| **entity == spawned.entity)?;
    pool.__dismiss(spawned.handle)?;
    _ = world.get_entity_mut(spawned.entity).map(EntityWorldMut::despawn);
    Some(())
}
