//! The resource that holds a world's pool, and lends it out.

use crate::host::State;
use crate::{PrefabError, WorldHost};
use bevy_ecs::prelude::*;
use bevy_ecs::world::CommandQueue;
use bevy_platform::cell::SyncCell;
use oracle_runtime::{Content, Pool, Prewarm, Progress};
use std::fmt;

/// The pool of a world, and its prewarming. [`OraclePlugin`](crate::OraclePlugin) inserts it.
#[derive(Resource)]
pub struct Prefabs<C: Content> {
    /// None while it is lent out. Boxed, so that lending moves one pointer.
    inner: Option<Box<Inner<C>>>,
    /// Commands that came while it was lent out.
    waiting: CommandQueue,
    pub(crate) job: Option<(Prewarm<C>, usize)>,
    pub(crate) progress: Option<Progress>,
}

struct Inner<C: Content> {
    pool: Pool<C, Entity>,
    state: SyncCell<State<C>>,
}

impl<C: Content> Prefabs<C> {
    pub(crate) fn new(pool: Pool<C, Entity>, state: State<C>) -> Self {
        let inner = Some(Box::new(Inner { pool, state: SyncCell::new(state) }));
        Self { inner, waiting: CommandQueue::default(), job: None, progress: None }
    }

    /// The pool, for lookups and statistics. It can be None only in an observer or a hook that a
    /// call of the pool has set off.
    pub fn pool(&self) -> Option<&Pool<C, Entity>> {
        self.inner.as_ref().map(|inner| &inner.pool)
    }

    /// Works on `job` from the next frame on, making at most `budget` entities a frame. It takes the
    /// place of an unfinished one.
    pub fn prewarm(&mut self, job: Prewarm<C>, budget: usize) {
        self.job = Some((job, budget));
        self.progress = None;
    }

    /// How far the latest prewarming has got; none before its first frame.
    pub fn progress(&self) -> Option<Progress> {
        self.progress
    }

    /// The prefabs that the latest prewarming found it cannot make.
    pub fn failed(&self) -> &[C::Prefab] {
        self.job.as_ref().map_or(&[], |(job, _)| job.failed())
    }

    /// Takes the pool out of the world for as long as `work` runs, since that needs the whole world.
    #[inline]
    pub(crate) fn lend<R>(
        world: &mut World,
        work: impl FnOnce(&mut Pool<C, Entity>, &mut WorldHost<'_, C>) -> R,
    ) -> Result<R, PrefabError<C>> {
        let mut loan = Loan { inner: Self::of(world).inner.take(), world };
        let Inner { pool, state } = &mut **loan.inner.as_mut().ok_or(PrefabError::Busy)?;
        let outcome = work(pool, &mut WorldHost { world: loan.world, state: state.get(), adopted: None });
        if let Some(mut waiting) = loan.end() {
            waiting.apply(loan.world);
        }
        Ok(outcome)
    }

    /// Runs a command now, or as soon as the pool is back.
    pub(crate) fn when_free(world: &mut World, command: impl Command<Out = ()>) {
        let prefabs = Self::of(world);
        if prefabs.inner.is_some() { command.apply(world) } else { prefabs.waiting.push(command) }
    }

    #[inline]
    pub(crate) fn of(world: &mut World) -> &mut Self {
        world.get_resource_mut::<Self>().expect("add `OraclePlugin` to the app before using its prefabs").into_inner()
    }
}

impl<C: Content> fmt::Debug for Prefabs<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prefabs").field("pool", &self.pool()).field("progress", &self.progress).finish_non_exhaustive()
    }
}

/// A guard that puts the pool back in the world, even if a hook panics.
struct Loan<'a, C: Content> {
    world: &'a mut World,
    inner: Option<Box<Inner<C>>>,
}

impl<C: Content> Loan<'_, C> {
    /// Puts the pool back, and returns the commands that were deferred meanwhile.
    #[inline]
    fn end(&mut self) -> Option<CommandQueue> {
        let inner = self.inner.take()?;
        let prefabs = self.world.get_resource_mut::<Prefabs<C>>()?.into_inner();
        prefabs.inner = Some(inner);
        (!prefabs.waiting.is_empty()).then(|| std::mem::take(&mut prefabs.waiting))
    }
}

impl<C: Content> Drop for Loan<'_, C> {
    #[inline]
    fn drop(&mut self) {
        self.end();
    }
}
