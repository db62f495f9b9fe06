//! Spawning into a hecs world.
//!
//! ```
//! # use oracle_runtime::{Spawn, hecs::Spawner};
//! # use pool_oracle::content::{Content, prefabs};
//! let mut world = hecs::World::new();
//! let mut spawner = Spawner::<Content>::new();
//! let slime = spawner.spawn(&mut world, Spawn::new(prefabs::SLIME).at([4.0, 0.0, 2.0]))?;
//! spawner.release(&mut world, slime)?;
//! # Ok::<(), oracle_runtime::PoolError<Content>>(())
//! ```
//!
//! An entity gets its prefab's components and derived tags, and a [`Transform`](crate::Transform).
//! hecs cannot hide an entity from queries, so none is kept idle: a release despawns, and the world
//! reuses the storage. An `Entity` therefore never comes back to life.

mod host;
mod recipes;

pub use host::WorldHost;

use crate::engine::{Key, Members};
use crate::{ComponentOf, Content, Handle, Instance, Overrides, Pool, PoolError, Refresh, Spawn, Unavailable};
use alloc::boxed::Box;
use core::fmt;
use hecs::{Bundle, Entity, World};
use recipes::{Conversion, Recipes};

/// On each part of a composite. The part's transform is relative to its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Attached {
    /// The entity that it is attached to.
    pub parent: Entity,
    /// The parent's attachment point, if one is named.
    pub point: Option<&'static str>,
}

/// On each entity whose spawn names a container, such as a [`Leases`](crate::Leases)' views.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Container(pub &'static str);

/// Spawns prefabs into one hecs world, and keeps track of them.
pub struct Spawner<C: Content> {
    pool: Pool<C, Entity>,
    recipes: Recipes<C>,
}

impl<C: Members<Recipes<C>>> Spawner<C> {
    /// A spawner with no hooks.
    pub fn new() -> Self {
        let mut recipes = Recipes::new();
        C::offer(&mut recipes);
        Self { pool: Pool::pooling_only(|_| false), recipes }
    }
}

impl<C: Members<Recipes<C>>> Default for Spawner<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Content> Spawner<C> {
    /// Gives each entity that has a `T`, even a `shared` one, the bundle that `convert` makes of it.
    /// The bundle follows the component through switches, snapshots and refreshes.
    #[must_use]
    pub fn convert<T, B>(mut self, mut convert: impl FnMut(&T, &mut World) -> B + Send + Sync + 'static) -> Self
    where
        T: ComponentOf<C>,
        B: Bundle + 'static,
    {
        self.recipes.conversions.push(Conversion {
            source: Key::Component(T::INDEX),
            insert: Box::new(move |world, entity, values| {
                if let Some(component) = values.changed::<T>() {
                    let bundle = convert(&component, world);
                    _ = world.insert(entity, bundle);
                }
            }),
            remove: |world, entity| _ = world.remove::<B>(entity),
        });
        self
    }

    /// Asks `check` before each entity is made. On an error the prefab's fallback is tried.
    #[must_use]
    pub fn availability(
        mut self,
        check: impl Fn(C::Prefab, &World) -> Result<(), Unavailable> + Send + Sync + 'static,
    ) -> Self {
        self.recipes.availability = Some(Box::new(check));
        self
    }

    /// Calls `hook` for each new entity, once it has its components. It can read the spawn's payload.
    #[must_use]
    pub fn on_spawned(
        mut self,
        hook: impl FnMut(&mut World, Entity, &Instance<'_, C>) + Send + Sync + 'static,
    ) -> Self {
        self.recipes.on_spawned.push(Box::new(hook));
        self
    }

    /// Calls `hook` for each entity that is released, before it is despawned.
    #[must_use]
    pub fn on_despawned(mut self, hook: impl FnMut(&mut World, Entity, C::Prefab) + Send + Sync + 'static) -> Self {
        self.recipes.on_despawned.push(Box::new(hook));
        self
    }

    /// As [`Pool::spawn`].
    #[inline]
    pub fn spawn<'a, V: Overrides<C>>(
        &mut self,
        world: &mut World,
        spawn: impl Into<Spawn<'a, C, V>>,
    ) -> Result<Entity, PoolError<C>> {
        let (pool, mut host) = self.split(world);
        let handle = pool.__spawn(&mut host, &spawn.into())?;
        pool.get(handle).copied().ok_or(PoolError::Stale)
    }

    /// Despawns an entity, with its parts. One that is not this spawner's is [`PoolError::Stale`].
    #[inline]
    pub fn release(&mut self, world: &mut World, entity: Entity) -> Result<(), PoolError<C>> {
        let handle = self.handle(entity).ok_or(PoolError::Stale)?;
        self.pool.release(&mut WorldHost { world, recipes: &mut self.recipes }, handle)
    }

    /// As [`Pool::refresh`].
    pub fn refresh(&mut self, world: &mut World, prefabs: impl IntoIterator<Item = C::Prefab>, reach: Refresh) {
        let (pool, mut host) = self.split(world);
        pool.refresh(&mut host, prefabs, reach);
    }

    /// As [`Pool::reload`].
    #[cfg(feature = "packs")]
    pub fn reload(&mut self, world: &mut World, changes: &crate::Changes<C>, reach: Refresh)
    where
        C: crate::Reload,
    {
        let (pool, mut host) = self.split(world);
        pool.reload(&mut host, changes, reach);
    }

    /// Calls [`apply_packs`](crate::apply_packs), and brings the pool up to date as [`reload`](Self::reload) does.
    #[cfg(feature = "packs")]
    pub fn apply_packs(
        &mut self,
        world: &mut World,
        packs: &[&[u8]],
        reach: Refresh,
    ) -> Result<crate::PackReport<C>, crate::PackError>
    where
        C: crate::Reload,
    {
        crate::apply_packs(packs).inspect(|report| self.reload(world, report.changes(), reach))
    }

    /// The pool and its host, for all that a pool can do: maps, loot, snapshots, switches and leases.
    #[inline]
    pub fn split<'a>(&'a mut self, world: &'a mut World) -> (&'a mut Pool<C, Entity>, WorldHost<'a, C>) {
        let mut host = WorldHost { world, recipes: &mut self.recipes };
        while let Some(lost) = host.recipes.lost.pop() {
            self.pool.sweep_composite_of(&mut host, lost);
        }
        (&mut self.pool, host)
    }

    /// The pool, for lookups and statistics.
    pub fn pool(&self) -> &Pool<C, Entity> {
        &self.pool
    }

    /// The handle of an entity that this spawner has in play.
    #[inline]
    pub fn handle(&self, entity: Entity) -> Option<Handle> {
        let (known, handle) = (*self.recipes.handles.get(entity.id() as usize)?)?;
        (known == entity).then_some(handle)
    }

    /// The prefab of an entity that this spawner has in play.
    pub fn prefab(&self, entity: Entity) -> Option<C::Prefab> {
        self.pool.prefab(self.handle(entity)?)
    }
}

impl<C: Content> fmt::Debug for Spawner<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Spawner").field("pool", &self.pool).finish_non_exhaustive()
    }
}
