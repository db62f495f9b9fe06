//! Spawns and pools Pool Oracle's prefabs in Bevy.
//!
//! ```
//! # use bevy_ecs::prelude::*;
//! # use oracle_bevy::{OraclePlugin, PrefabCommands, Spawned};
//! # use oracle_runtime::Spawn;
//! # use pool_oracle::{components::Health, content::{Content, prefabs}};
//! # let mut app = bevy_app::App::new();
//! app.add_plugins(OraclePlugin::<Content>::new());
//!
//! fn ambush(mut commands: Commands) {
//!     commands.spawn_prefab(Spawn::new(prefabs::SLIME).at([4.0, 2.0, 0.0]));
//! }
//!
//! fn bury(mut commands: Commands, creatures: Query<(&Spawned<Content>, &Health)>) {
//!     for (creature, health) in &creatures {
//!         if health.current == 0 {
//!             commands.release_prefab(*creature);
//!         }
//!     }
//! }
//! ```
//!
//! Each derived tag, and each component that is not `shared`, must derive Bevy's `Component` too.
//! Put that behind a feature, and a server that shares the content crate builds no Bevy:
//!
//! ```
//! # use oracle_runtime::PrefabComponent;
//! # mod bevy { pub use bevy_ecs as ecs; }
//! #[derive(PrefabComponent)]
//! #[cfg_attr(feature = "bevy", derive(bevy::ecs::component::Component))]
//! pub struct Health { pub current: i32 }
//! ```
//!
//! An idle entity is `Disabled`, and holds its `physics` components and nothing else. So a reused
//! one passes `Added` filters and triggers observers as a new one does, but for its physics.

mod batch;
mod commands;
mod components;
mod error;
mod host;
#[cfg(feature = "packs")]
mod packs;
mod plugin;
mod recipes;
#[cfg(feature = "reload")]
mod reload;
mod resource;
mod strip;
mod world;

pub use commands::{PrefabCommands, PrefabEntityCommands};
pub use components::{AttachPoint, Container, Spawned, to_bevy_transform, to_pool_transform};
pub use error::PrefabError;
pub use host::WorldHost;
#[cfg(feature = "packs")]
pub use packs::{Packs, PacksApplied, PacksPlugin};
pub use plugin::{OraclePlugin, PoolUpkeep};
#[cfg(feature = "reload")]
pub use reload::{ReloadPlugin, Reloaded};
pub use resource::Prefabs;
pub use world::PrefabWorld;
