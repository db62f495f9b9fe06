//! Hot reload in an app.

use crate::{PoolUpkeep, PrefabWorld, Prefabs};
use bevy_app::{App, First, Plugin};
use bevy_ecs::prelude::*;
use oracle_runtime::{Changes, Refresh, Reload, ReloadError, Reloader};
use std::marker::PhantomData;
use std::path::PathBuf;

/// Brings what `oracle watch` compiles into the app, at the start of a frame, and refreshes the
/// pool if the app has one. Each reload, and each refusal, is logged and written as [`Reloaded`].
///
/// ```
/// # use oracle_bevy::{OraclePlugin, ReloadPlugin};
/// # use oracle_runtime::Refresh;
/// # use pool_oracle::content::Content;
/// # let mut app = bevy_app::App::new();
/// app.add_plugins((OraclePlugin::<Content>::new(), ReloadPlugin::<Content>::new().refresh(Refresh::Active)));
/// ```
#[derive(Debug)]
#[must_use]
pub struct ReloadPlugin<C> {
    project: Option<PathBuf>,
    reach: Refresh,
    content: PhantomData<fn() -> C>,
}

/// What a reload changed, or why the content stayed as it was.
#[derive(Message, Debug)]
#[non_exhaustive]
pub struct Reloaded<C: Reload> {
    /// As from [`Reloader::poll`].
    pub outcome: Result<Changes<C>, ReloadError>,
}

impl<C: Reload> ReloadPlugin<C> {
    /// Follows the project that the content was built from, and leaves entities in play as they are.
    pub fn new() -> Self {
        Self { project: None, reach: Refresh::Idle, content: PhantomData }
    }

    /// Follows the project in `folder`, for a game that runs elsewhere than it was built.
    pub fn project(self, folder: impl Into<PathBuf>) -> Self {
        Self { project: Some(folder.into()), ..self }
    }

    /// Sets which entities take a changed prefab's values.
    pub fn refresh(self, reach: Refresh) -> Self {
        Self { reach, ..self }
    }
}

impl<C: Reload> Default for ReloadPlugin<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Reload> Plugin for ReloadPlugin<C> {
    fn build(&self, app: &mut App) {
        let mut reloader = self.project.as_ref().map_or_else(Reloader::<C>::new, Reloader::for_project);
        let reach = self.reach;
        // It takes the whole world, so that no system sees the content change under it.
        let poll = move |world: &mut World| -> Result {
            let Some(outcome) = reloader.poll().transpose() else { return Ok(()) };
            match &outcome {
                Ok(changes) => {
                    if world.contains_resource::<Prefabs<C>>() {
                        world.with_pool(|pool, host| pool.reload(host, changes, reach))?;
                    }
                    log::info!("reloaded: {changes}");
                }
                Err(error @ ReloadError::Io(cause)) => log::warn!("{error}: {cause}"),
                Err(error) => log::warn!("{error}"),
            }
            world.write_message(Reloaded { outcome });
            Ok(())
        };
        app.add_message::<Reloaded<C>>().add_systems(First, poll.before(PoolUpkeep));
    }
}
