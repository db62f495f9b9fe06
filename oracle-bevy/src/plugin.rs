//! The plugin, its hooks, and its work in each frame.

use crate::batch::Inserter;
use crate::host::{State, edit};
use crate::recipes::{Conversion, Hooks, Recipes, Register, is_physics, register};
use crate::strip::Stripper;
use crate::{PrefabWorld, Prefabs, Spawned};
use bevy_app::{App, First, Plugin};
use bevy_ecs::bundle::NoBundleEffect;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use oracle_runtime::__private::{Key, Members, Plans};
use oracle_runtime::{ComponentOf, Content, Instance, Pool, Prewarm, Unavailable};
use std::{fmt, sync::Arc};

/// Gives an app a pool of the content `C`, and the resource [`Prefabs`].
#[must_use]
pub struct OraclePlugin<C: Content> {
    recipes: fn() -> Recipes<C>,
    hooks: Hooks<C>,
    kept: Vec<Register>,
    prewarm_budget: usize,
    is_pooled: fn(C::Prefab) -> bool,
}

/// The plugin's system, in `First`. It begins the pool's frame, lets go of entities that the game
/// has despawned, and takes a step of prewarming.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PoolUpkeep;

impl<C: Content> OraclePlugin<C> {
    /// A plugin with no hooks. This compiles only if every derived tag, and every component that is
    /// not `shared`, is a Bevy `Component`.
    pub fn new() -> Self
    where
        // Here and not on the impl, so that rustc gives Bevy's own advice on a missing derive.
        C: Members<Recipes<C>>,
    {
        let recipes = || {
            let mut recipes = Recipes { plans: Plans::default(), physics: Vec::new() };
            C::offer(&mut recipes);
            recipes
        };
        Self { recipes, hooks: Hooks::default(), kept: Vec::new(), prewarm_budget: 256, is_pooled: |_| true }
    }

    /// Gives each entity that has a `T`, even a `shared` one, the bundle that `convert` makes of it.
    /// The bundle follows the component through switches, snapshots and refreshes.
    ///
    /// It runs at each spawn; but for a `physics` component, once for each entity, when that is made.
    pub fn convert<T, B>(mut self, convert: impl Fn(&T, &mut World) -> B + Send + Sync + 'static) -> Self
    where
        T: ComponentOf<C>,
        B: Bundle<Effect: NoBundleEffect>,
    {
        self.hooks.conversions.push(Conversion {
            source: Key::Component(T::INDEX),
            insert: Arc::new(move |world, entity, values| {
                if let Some(component) = values.changed::<T>() {
                    let bundle = convert(&component, world);
                    edit(world, entity, |entity| _ = entity.insert(bundle));
                }
            }),
            remove: |entity| _ = entity.remove::<B>(),
            register: register::<B>,
        });
        self
    }

    /// Asks `check` before an entity is made or switched. On an error the prefab's fallback is tried.
    pub fn availability(
        mut self,
        check: impl Fn(C::Prefab, &World) -> Result<(), Unavailable> + Send + Sync + 'static,
    ) -> Self {
        self.hooks.availability = Some(Arc::new(check));
        self
    }

    /// Calls `hook` at each spawn, once the entity has its components. It can read the spawn's payload.
    pub fn on_spawned(
        mut self,
        hook: impl Fn(&mut EntityWorldMut<'_>, &Instance<'_, C>) + Send + Sync + 'static,
    ) -> Self {
        self.hooks.on_spawned.push(Arc::new(hook));
        self
    }

    /// Calls `hook` before an entity is used again, to undo what its physics kept, such as a velocity.
    pub fn on_reset(mut self, hook: impl Fn(&mut EntityWorldMut<'_>, C::Prefab) + Send + Sync + 'static) -> Self {
        self.hooks.on_reset.push(Arc::new(hook));
        self
    }

    /// Calls `hook` at each release, while the entity still has its components.
    pub fn on_despawned(mut self, hook: impl Fn(&mut EntityWorldMut<'_>, C::Prefab) + Send + Sync + 'static) -> Self {
        self.hooks.on_despawned.push(Arc::new(hook));
        self
    }

    /// Leaves these components on an entity from one life to the next, such as those that a physics
    /// engine adds by itself.
    pub fn keep<B: Bundle>(mut self) -> Self {
        self.kept.push(register::<B>);
        self
    }

    /// Sets how many entities are prewarmed a frame, from the first on. The default is 256, and 0
    /// turns it off.
    pub fn prewarm_budget(self, prewarm_budget: usize) -> Self {
        Self { prewarm_budget, ..self }
    }

    /// Treats the prefabs that fail `test` as if they had `pooled: false`.
    pub fn pooling_only(self, test: fn(C::Prefab) -> bool) -> Self {
        Self { is_pooled: test, ..self }
    }
}

impl<C: Members<Recipes<C>>> Default for OraclePlugin<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Content> Plugin for OraclePlugin<C> {
    fn build(&self, app: &mut App) {
        let (recipes, world) = ((self.recipes)(), app.world_mut());
        let converted = self.hooks.conversions.iter().map(|conversion| (conversion.source, conversion.register));
        let physics = recipes.physics.iter().copied().chain(converted.filter(|(key, _)| is_physics::<C>(*key)));
        let physics = physics.map(|(key, register)| (key, register(world))).collect();
        let kept = self.kept.iter().flat_map(|register| register(world)).collect();
        let state = State {
            stripper: Stripper::new(physics, kept),
            recipes,
            hooks: self.hooks.clone(),
            containers: Vec::new(),
            inserter: Inserter::new(world),
        };
        let mut prefabs = Prefabs::new(Pool::pooling_only(self.is_pooled), state);
        if self.prewarm_budget > 0 {
            prefabs.prewarm(Prewarm::all(), self.prewarm_budget);
        }
        app.insert_resource(prefabs).add_systems(First, upkeep::<C>.in_set(PoolUpkeep));
    }
}

impl<C: Content> fmt::Debug for OraclePlugin<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OraclePlugin").field("prewarm_budget", &self.prewarm_budget).finish_non_exhaustive()
    }
}

fn upkeep<C: Content>(
    world: &mut World,
    in_play: &mut QueryState<(), (With<Spawned<C>>, Allow<Disabled>)>,
    mut has_run: Local<'_, bool>,
) -> Result {
    // Counting only adds up archetype sizes. Entities are visited only if the game despawned one.
    let in_play = in_play.query(world).count();
    world.with_pool::<C, _>(|pool, host| {
        // What `Startup` spawned belongs to the first frame.
        if *has_run {
            pool.begin_frame();
        }
        *has_run = true;
        if in_play != pool.active_count() {
            pool.sweep(host);
        }
        if let Some((mut job, budget)) = Prefabs::<C>::of(host.world).job.take() {
            let progress = pool.prewarm_step(host, &mut job, budget);
            // A hook may have asked for another job meanwhile.
            let prefabs = Prefabs::<C>::of(host.world);
            if prefabs.job.is_none() {
                prefabs.job = Some((job, budget));
                prefabs.progress = Some(progress);
            }
        }
    })?;
    Ok(())
}
