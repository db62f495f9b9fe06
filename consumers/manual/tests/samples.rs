//! The manual's Rust samples, each with the reference world in scope.

#![allow(unused, reason = "a sample shows a value, and seldom goes on to use it")]

use oracle_bevy::{Packs, PacksPlugin, ReloadPlugin};
use oracle_runtime::rand_core::SeedableRng;
use oracle_runtime::{
    LodBudget, LodLevel, LodProfile, Pool, PoolKey, PrefabComponent, PrefabRef, Refresh, RenderMask, Spawn,
};
use pool_oracle::components::*;
use pool_oracle::content::prefabs::layers::*;
use pool_oracle::content::types::world::{CharacterType, PoolCategory};
use pool_oracle::content::{self, Content, items, maps, people, prefabs, quests, settings, spawn_tables, tags};
use pool_oracle::scene::{Node, Scene};

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn setting() -> (Pool<Content, Node>, Scene, rand_pcg::Pcg32, bevy_app::App) {
    (Pool::new(), Scene::default(), rand_pcg::Pcg32::seed_from_u64(7), bevy_app::App::new())
}

include!(concat!(env!("OUT_DIR"), "/samples.rs"));
