//! The layers for Bevy and hecs, through their public API.

mod bevy_lives;
mod bevy_panics;
mod bevy_systems;
mod bevy_unpooled;
mod field_types;
mod hecs_world;

use bevy_app::App;
use bevy_ecs::prelude::*;
use consumer_pool::content::Content;
use oracle_bevy::{OraclePlugin, Prefabs};
use oracle_runtime::Pool;

/// A plugin that leaves prewarming to the test.
fn plugin() -> OraclePlugin<Content> {
    OraclePlugin::new().prewarm_budget(0)
}

fn app(plugin: OraclePlugin<Content>) -> App {
    let mut app = App::new();
    app.add_plugins(plugin);
    app
}

fn world(plugin: OraclePlugin<Content>) -> World {
    std::mem::take(app(plugin).world_mut())
}

fn pool(world: &World) -> &Pool<Content, Entity> {
    world.resource::<Prefabs<Content>>().pool().unwrap()
}

/// How many entities a system would see with a `T`.
fn count<T: Component>(world: &mut World) -> usize {
    world.query::<&T>().iter(world).count()
}
