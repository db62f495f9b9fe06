//! Composites, maps and loot.

use crate::{Pool, counts, empty};
use consumer_pool::components::{Body, Health};
use consumer_pool::content::prefabs::{self, CART, FLAG, GRUNT, MAST, SPARK};
use consumer_pool::content::{maps, spawn_tables};
use oracle_runtime::rand_core::SeedableRng;
use oracle_runtime::{Handle, PoolError, Spawn, Unavailable};

/// Each part that has a point, with its parent's prefab. The host and the pool must agree on the parent.
pub fn mounts(pool: &Pool, composite: Handle) -> Vec<(prefabs::Id, &'static str, prefabs::Id)> {
    let mount = |part| {
        let (actor, parent) = (pool.get(part).unwrap(), pool.get(pool.parent(part).unwrap()).unwrap());
        let (serial, point) = actor.life.mount.unwrap();
        assert_eq!(serial, parent.serial);
        Some((actor.prefab, point?, parent.prefab))
    };
    pool.parts(composite).filter_map(mount).collect()
}

#[test]
fn a_composite_spawns_and_is_released_as_one() {
    let (mut pool, mut stage) = empty();
    let cart = pool.spawn(&mut stage, Spawn::new(CART).conditions(&["fair"])).unwrap();
    assert_eq!(mounts(&pool, cart), [(FLAG, "banner", CART), (FLAG, "top", MAST), (MAST, "deck", CART)]);
    let part = pool.parts(cart).next().unwrap();
    assert_eq!(pool.release(&mut stage, part), Err(PoolError::Part));
    pool.release(&mut stage, cart).unwrap();
    assert_eq!((pool.active_count(), pool.idle_count(), pool.contains(part)), (0, stage.created as usize, false));
}

#[test]
fn a_composite_with_a_part_that_cannot_be_made_leaves_nothing() {
    let (mut pool, mut stage) = empty();
    stage.refused = vec![(FLAG, Unavailable::Failed)];
    let outcome = pool.spawn(&mut stage, Spawn::new(CART).network_id(1));
    assert_eq!(outcome, Err(PoolError::Unavailable { prefab: FLAG, cause: Unavailable::Failed }));
    assert_eq!((pool.active_count(), pool.by_network_id(1)), (0, None));
}

#[test]
fn a_destroyed_part_takes_what_hung_from_it() {
    let (mut pool, mut stage) = empty();
    let cart = pool.spawn(&mut stage, Spawn::new(CART).conditions(&["fair"])).unwrap();
    stage.killed = vec![pool.get(pool.parts(cart).last().unwrap()).unwrap().serial];
    assert_eq!((pool.sweep(&mut stage), mounts(&pool, cart)), (2, vec![(FLAG, "banner", CART)]));
    assert_eq!((counts(&pool, MAST), pool.stats(FLAG).idle), ((0, 0), 1));
}

#[test]
fn a_map_spawns_and_is_released_as_one() {
    let ((mut pool, mut stage), (mut other, _)) = (empty(), empty());
    let camp = pool.spawn_map(&mut stage, maps::CAMP).unwrap();
    let [plain, weak, wide] = [0, 1, 2].map(|at| pool.get(camp.handles()[at]).unwrap());
    assert_eq!(plain.life.transform.position, [8.0, 16.0, 0.0]);
    assert_eq!((weak.life.health, wide.body), (Some(Health { points: 3 }), Some(Body { radius: 9 })));

    // One dies, and its object comes back as something that is not the map's.
    pool.release(&mut stage, camp.handles()[0]).unwrap();
    let stranger = pool.spawn(&mut stage, GRUNT).unwrap();
    pool.switch_variant(&mut stage, camp.handles()[3], 1).unwrap();
    assert_eq!(other.release_group(&mut stage, &camp), Err(PoolError::OtherPool));
    assert_eq!(pool.release_group(&mut stage, &camp), Ok(3));
    assert_eq!((pool.iter().map(|(handle, _)| handle).collect(), counts(&pool, GRUNT)), (vec![stranger], (1, 1)));
}

#[test]
fn a_map_with_a_placement_that_cannot_be_made_leaves_nothing() {
    let (mut pool, mut stage) = empty();
    stage.refused = vec![(CART, Unavailable::NotReady)];
    assert!(pool.spawn_map(&mut stage, maps::CAMP).is_err());
    assert_eq!((pool.active_count(), stage.created), (0, 3));
}

#[test]
fn loot_is_scattered_within_its_bounds() {
    let ((mut pool, mut stage), mut rng, mut drops) = (empty(), rand_pcg::Pcg32::seed_from_u64(1), Vec::new());
    let (centre, scatter) = ([10.0, 0.0, 5.0], [2.0, 2.0, 0.0]);
    let roll = pool.spawn_roll(&mut stage, spawn_tables::SPARKS, &mut rng, centre, scatter, |drop| drops.push(drop));
    assert_eq!(roll.map(|roll| (roll.prefab, roll.count as usize)), Ok((SPARK, drops.len())));
    let places: Vec<_> = drops.iter().map(|drop| pool.get(*drop).unwrap().life.transform.position).collect();
    assert!(places.iter().all(|[x, y, z]| (x - 10.0).abs() <= 2.0 && y.abs() <= 2.0 && *z == 5.0));
    assert_ne!(places[0], places[1]);
}
