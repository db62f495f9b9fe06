//! The engine-neutral pool, through its public API.

mod allocation;
mod compounds;
mod leases;
mod lives;
mod model;
mod snapshots;
mod stock;
mod switches;

use consumer_pool::content::{Content, prefabs};
use consumer_pool::stage::{Actor, Stage};

type Pool = oracle_runtime::Pool<Content, Actor>;

fn empty() -> (Pool, Stage) {
    (Pool::new(), Stage::default())
}

/// A prefab's active and idle objects.
fn counts(pool: &Pool, prefab: prefabs::Id) -> (u32, u32) {
    (pool.stats(prefab).active, pool.stats(prefab).idle)
}
