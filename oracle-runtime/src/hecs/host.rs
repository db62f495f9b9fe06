//! A hecs world as a pool's host.

use super::{Attached, Container, Recipes};
use crate::pool::{Occasion, Values};
use crate::{Content, Host, Instance, Transform, Unavailable};
use core::fmt;
use hecs::{Entity, World};

/// A world as the host of a spawner's pool, from [`Spawner::split`](super::Spawner::split).
pub struct WorldHost<'a, C: Content> {
    pub(super) world: &'a mut World,
    pub(super) recipes: &'a mut Recipes<C>,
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
        self.recipes.availability.as_ref().map_or(Ok(()), |check| check(prefab, self.world))
    }

    fn spawn_shapeless(&mut self, values: &Values<'_, C>, transform: Transform) -> Entity {
        let Recipes { plans, builder, .. } = self.recipes;
        plans.for_each_member(values, |recipe| (recipe.add)(builder, values));
        self.world.spawn(builder.add(transform).build())
    }

    #[inline]
    fn convert(&mut self, entity: Entity, values: &Values<'_, C>) {
        for conversion in &mut self.recipes.conversions {
            (conversion.insert)(self.world, entity, values);
        }
    }

    #[inline]
    fn forget(&mut self, entity: Entity) {
        if let Some(entry) = self.recipes.handles.get_mut(entity.id() as usize) {
            entry.take_if(|(known, _)| *known == entity);
        }
    }
}

impl<C: Content> Host<C> for WorldHost<'_, C> {
    type Object = Entity;

    /// Fails, since hecs has no idle entities. A spawner's pool never asks.
    fn create(&mut self, _: C::Prefab) -> Result<Entity, Unavailable> {
        Err(Unavailable::Failed)
    }

    #[inline]
    fn create_spawned(&mut self, instance: &Instance<'_, C>) -> Result<Entity, Unavailable> {
        self.check(instance.prefab())?;
        let mut values = instance.__values();
        values.occasion = Occasion::Fresh;
        let entity = match self.recipes.plans.shape(&values) {
            Some((spawn, rows)) => spawn(self.world, rows, &values, &instance.transform()),
            None => self.spawn_shapeless(&values, instance.transform()),
        };
        let (handles, id) = (&mut self.recipes.handles, entity.id() as usize);
        if id >= handles.len() {
            handles.resize(id + 1, None);
        }
        if let Some((_, lost)) = handles[id].replace((entity, instance.handle())) {
            self.recipes.lost.push(lost);
        }

        self.convert(entity, &values);
        if let Some(name) = instance.container() {
            _ = self.world.insert_one(entity, Container(name));
        }
        for hook in &mut self.recipes.on_spawned {
            hook(self.world, entity, instance);
        }
        Ok(entity)
    }

    fn on_attached(&mut self, part: &mut Entity, parent: &mut Entity, point: Option<&'static str>) {
        _ = self.world.insert_one(*part, Attached { parent: *parent, point });
    }

    fn on_updated(&mut self, &mut entity: &mut Entity, instance: &Instance<'_, C>) {
        let (values, Recipes { plans, conversions, .. }) = (instance.__values(), &mut *self.recipes);
        plans.for_each_lost(&values, |key, recipe| {
            for conversion in conversions.iter().filter(|conversion| conversion.source == key) {
                (conversion.remove)(self.world, entity);
            }
            if let Some(recipe) = recipe {
                (recipe.remove)(self.world, entity);
            }
        });
        // One at a time, since hecs allocates to insert a built bundle, even in place.
        plans.for_each_member(&values, |recipe| (recipe.insert)(self.world, entity, &values));
        _ = self.world.insert_one(entity, instance.transform());
        self.convert(entity, &values);
    }

    #[inline]
    fn destroy_spawned(&mut self, entity: Entity, prefab: C::Prefab) {
        for hook in &mut self.recipes.on_despawned {
            if self.world.contains(entity) {
                hook(self.world, entity, prefab);
            }
        }
        _ = self.world.despawn(entity);
        self.forget(entity);
    }

    fn switch_in_place(&mut self, entity: &mut Entity, _: C::Prefab, instance: &Instance<'_, C>) -> bool {
        if self.check(instance.prefab()).is_err() {
            return false;
        }
        self.on_updated(entity, instance);
        true
    }

    fn on_replaced(&mut self, new: &mut Entity, old: &mut Entity) {
        let container = self.world.get::<&Container>(*old).map(|container| *container);
        if let Ok(container) = container {
            _ = self.world.insert_one(*new, container);
        }
    }

    fn transform(&self, entity: &Entity) -> Option<Transform> {
        self.world.get::<&Transform>(*entity).ok().map(|transform| *transform)
    }

    #[inline]
    fn is_alive(&self, entity: &Entity) -> bool {
        self.world.contains(*entity)
    }

    fn on_refreshed(&mut self, prefab: C::Prefab) {
        self.recipes.plans.refresh(prefab);
    }
}

impl<C: Content> fmt::Debug for WorldHost<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WorldHost").finish_non_exhaustive()
    }
}
