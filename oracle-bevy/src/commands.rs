//! Prefabs from `Commands`.

use crate::host::edit;
use crate::{PrefabError, PrefabWorld, Prefabs, Spawned, WorldHost};
use bevy_ecs::prelude::*;
use oracle_runtime::{Content, Overrides, Pool, PoolError, Spawn};

/// Queues what [`PrefabWorld`] does. A refusal, such as a second release, is logged as a warning.
/// A command panics if the app has no [`OraclePlugin`](crate::OraclePlugin) for that content.
pub trait PrefabCommands: sealed::IsCommands {
    /// Spawns a prefab's id, a map's placement or a [`Spawn`].
    ///
    /// Which idle entity it takes is known only when the command runs. To add to it, use
    /// [`spawn_prefab_then`](Self::spawn_prefab_then); to have its id now,
    /// [`insert_prefab`](PrefabEntityCommands::insert_prefab).
    fn spawn_prefab<C: Content, V: Overrides<C> + Send + 'static>(&mut self, spawn: impl Into<Spawn<'static, C, V>>) {
        let spawn = spawn.into();
        queue(self.commands(), |world| world.spawn_prefab(spawn).map(drop));
    }

    /// Spawns, and then hands the entity to `then`.
    fn spawn_prefab_then<C: Content, V: Overrides<C> + Send + 'static>(
        &mut self,
        spawn: impl Into<Spawn<'static, C, V>>,
        then: impl FnOnce(&mut EntityWorldMut<'_>) + Send + 'static,
    ) {
        let spawn = spawn.into();
        queue(self.commands(), |world| {
            let spawned = world.spawn_prefab(spawn)?;
            edit(world, spawned.entity, then);
            Ok(())
        });
    }

    /// As [`PrefabWorld::release_prefab`].
    fn release_prefab<C: Content>(&mut self, spawned: Spawned<C>) {
        queue(self.commands(), move |world| world.release_prefab(spawned));
    }

    /// As [`PrefabWorld::with_pool`].
    fn with_pool<C: Content>(
        &mut self,
        work: impl FnOnce(&mut Pool<C, Entity>, &mut WorldHost<'_, C>) -> Result<(), PoolError<C>> + Send + 'static,
    ) {
        queue(self.commands(), |world| Ok(world.with_pool(work)??));
    }
}

impl PrefabCommands for Commands<'_, '_> {}

/// Spawns a prefab on an existing entity: `commands.spawn(Player).insert_prefab(prefabs::KNIGHT).id()`.
pub trait PrefabEntityCommands: sealed::IsEntityCommands {
    /// As [`PrefabWorld::insert_prefab`].
    fn insert_prefab<C: Content, V: Overrides<C> + Send + 'static>(
        &mut self,
        spawn: impl Into<Spawn<'static, C, V>>,
    ) -> &mut Self {
        let (spawn, (commands, entity)) = (spawn.into(), self.parts());
        queue(commands, move |world| world.insert_prefab(entity, spawn).map(drop));
        self
    }
}

impl PrefabEntityCommands for EntityCommands<'_> {}

/// Queues a command that needs the pool. An observer's commands run while the pool is still in
/// use, so they are deferred until it is free.
fn queue<C: Content>(
    mut commands: Commands<'_, '_>,
    command: impl FnOnce(&mut World) -> Result<(), PrefabError<C>> + Send + 'static,
) {
    commands
        .queue(|world: &mut World| Prefabs::<C>::when_free(world, command.handle_error_with(bevy_ecs::error::warn)));
}

mod sealed {
    use bevy_ecs::prelude::*;

    pub trait IsCommands {
        fn commands(&mut self) -> Commands<'_, '_>;
    }

    impl IsCommands for Commands<'_, '_> {
        fn commands(&mut self) -> Commands<'_, '_> {
            self.reborrow()
        }
    }

    pub trait IsEntityCommands {
        fn parts(&mut self) -> (Commands<'_, '_>, Entity);
    }

    impl IsEntityCommands for EntityCommands<'_> {
        fn parts(&mut self) -> (Commands<'_, '_>, Entity) {
            let entity = self.id();
            (self.commands(), entity)
        }
    }
}
