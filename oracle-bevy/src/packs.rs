//! Packs in an app.

use crate::{PoolUpkeep, PrefabWorld, Prefabs};
use bevy_app::{App, First, Plugin};
use bevy_ecs::prelude::*;
use oracle_runtime::{PackError, PackReport, Refresh, Reload, apply_packs};
use std::marker::PhantomData;
use std::sync::Arc;

/// Applies the [`Packs`] at the start of each frame in which they have changed, and refreshes the pool if the app has one.
/// Each outcome is logged and written as [`PacksApplied`].
///
/// ```
/// # use oracle_bevy::{OraclePlugin, Packs, PacksPlugin};
/// # use pool_oracle::content::Content;
/// # let (mut app, winter) = (bevy_app::App::new(), Vec::<u8>::new());
/// app.add_plugins((OraclePlugin::<Content>::new(), PacksPlugin::<Content>::new()));
/// app.insert_resource(Packs::<Content>::new([winter]));
/// ```
#[derive(Debug)]
#[must_use]
pub struct PacksPlugin<C> {
    reach: Refresh,
    content: PhantomData<fn() -> C>,
}

/// The stack of packs that the app wants. Insert another to change it, and an empty one to bring back the built content.
#[derive(Resource, Debug)]
pub struct Packs<C: Reload> {
    files: Vec<Arc<[u8]>>,
    is_applied: bool,
    content: PhantomData<fn() -> C>,
}

impl<C: Reload> Packs<C> {
    /// The bytes of each pack. Of two that set the same unit, the later wins.
    pub fn new<B: Into<Arc<[u8]>>>(files: impl IntoIterator<Item = B>) -> Self {
        Self { files: files.into_iter().map(Into::into).collect(), is_applied: false, content: PhantomData }
    }
}

impl<C: Reload> Default for Packs<C> {
    fn default() -> Self {
        Self::new::<Vec<u8>>([])
    }
}

/// What a new stack changed, or why the content stayed as it was.
#[derive(Message, Debug)]
#[non_exhaustive]
pub struct PacksApplied<C: Reload> {
    /// As from [`apply_packs`].
    pub outcome: Result<PackReport<C>, PackError>,
}

impl<C: Reload> PacksPlugin<C> {
    /// Leaves entities in play as they are.
    pub fn new() -> Self {
        Self { reach: Refresh::Idle, content: PhantomData }
    }

    /// Sets which entities take a changed prefab's values.
    pub fn refresh(self, reach: Refresh) -> Self {
        Self { reach, ..self }
    }
}

impl<C: Reload> Default for PacksPlugin<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Reload> Plugin for PacksPlugin<C> {
    fn build(&self, app: &mut App) {
        let reach = self.reach;
        // It takes the whole world, so that no system sees the content change under it.
        let apply = move |world: &mut World| -> Result {
            let Some(mut packs) = world.get_resource_mut::<Packs<C>>().filter(|packs| !packs.is_applied) else {
                return Ok(());
            };
            packs.is_applied = true;
            let outcome = apply_packs::<C>(&packs.files.iter().map(|file| &**file).collect::<Vec<_>>());
            match &outcome {
                Ok(report) => {
                    if world.contains_resource::<Prefabs<C>>() {
                        world.with_pool(|pool, host| pool.reload(host, report.changes(), reach))?;
                    }
                    log::info!("packs: {report}");
                }
                Err(error) => log::warn!("{error}"),
            }
            world.write_message(PacksApplied { outcome });
            Ok(())
        };
        app.add_message::<PacksApplied<C>>().add_systems(First, apply.before(PoolUpkeep));
    }
}
