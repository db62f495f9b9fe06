//! Prefabs from a `World`.

use crate::{PrefabError, Prefabs, Spawned, WorldHost};
use bevy_ecs::prelude::*;
use oracle_runtime::{Content, Overrides, Pool, PoolError, Refresh, Spawn};

/// Spawns and releases prefabs in a `World`. Each method panics if the app has no
/// [`OraclePlugin`](crate::OraclePlugin) for that content.
///
/// ```
/// # use oracle_bevy::{OraclePlugin, PrefabWorld};
/// # use pool_oracle::{components::Health, content::{Content, prefabs}};
/// # let mut app = bevy_app::App::new();
/// let world = app.add_plugins(OraclePlugin::<Content>::new()).world_mut();
/// let slime = world.spawn_prefab(prefabs::SLIME)?;
/// assert!(world.get::<Health>(slime.entity()).is_some());
/// world.release_prefab(slime)?;
/// # Ok::<(), oracle_bevy::PrefabError<Content>>(())
/// ```
pub trait PrefabWorld: sealed::IsWorld {
    /// Spawns a prefab's id, a map's placement or a [`Spawn`], on an idle entity if there is one.
    #[inline]
    fn spawn_prefab<'a, C: Content, V: Overrides<C>>(
        &mut self,
        spawn: impl Into<Spawn<'a, C, V>>,
    ) -> Result<Spawned<C>, PrefabError<C>> {
        let spawn = spawn.into();
        self.with_pool(|pool, host| spawn_in(pool, host, &spawn))?
    }

    /// Spawns on an entity that exists already. It is the pool's from then on, and so is released
    /// if it is a composite and one of its parts cannot be made.
    fn insert_prefab<'a, C: Content, V: Overrides<C>>(
        &mut self,
        entity: Entity,
        spawn: impl Into<Spawn<'a, C, V>>,
    ) -> Result<Spawned<C>, PrefabError<C>> {
        if !self.world().get_entity(entity).is_ok_and(|entity| !entity.contains::<Spawned<C>>()) {
            return Err(PrefabError::Unfit(entity));
        }
        self.with_pool(|pool, host| {
            host.adopted = Some(entity);
            spawn_in(pool, host, &spawn.into().__fresh())
        })?
    }

    /// Takes an entity out of play, with its parts. Children that the game gave it are despawned.
    #[inline]
    fn release_prefab<C: Content>(&mut self, spawned: Spawned<C>) -> Result<(), PrefabError<C>> {
        Ok(self.with_pool::<C, _>(|pool, host| pool.release(host, spawned.handle))??)
    }

    /// As [`Pool::refresh`].
    fn refresh_prefabs<C: Content>(
        &mut self,
        prefabs: impl IntoIterator<Item = C::Prefab>,
        reach: Refresh,
    ) -> Result<(), PrefabError<C>> {
        self.with_pool(|pool, host| pool.refresh(host, prefabs, reach))
    }

    /// Lends the pool and its host, for all that a pool can do: maps, loot, snapshots, switches and
    /// leases.
    #[inline]
    fn with_pool<C: Content, R>(
        &mut self,
        work: impl FnOnce(&mut Pool<C, Entity>, &mut WorldHost<'_, C>) -> R,
    ) -> Result<R, PrefabError<C>> {
        Prefabs::lend(self.world(), work)
    }
}

impl PrefabWorld for World {}

#[inline]
fn spawn_in<C: Content>(
    pool: &mut Pool<C, Entity>,
    host: &mut WorldHost<'_, C>,
    spawn: &Spawn<'_, C, impl Overrides<C>>,
) -> Result<Spawned<C>, PrefabError<C>> {
    let handle = pool.__spawn(host, spawn)?;
    let (&entity, prefab) = pool.get(handle).zip(pool.prefab(handle)).ok_or(PoolError::Stale)?;
    Ok(Spawned { entity, handle, prefab })
}

mod sealed {
    use bevy_ecs::world::World;

    pub trait IsWorld {
        fn world(&mut self) -> &mut World;
    }

    impl IsWorld for World {
        #[inline]
        fn world(&mut self) -> &mut World {
            self
        }
    }
}
