//! Spawning, releasing, handles and fallbacks.

use crate::{Pool, counts, empty};
use consumer_pool::components::{Body, Health, Lamp, Skin};
use consumer_pool::content::prefabs::{self, FLAG, GRUNT, GRUNT_V1, GRUNT_V2, SPARK};
use consumer_pool::stage::Actor;
use oracle_runtime::{PoolError, Spawn, Unavailable};

#[test]
fn spawn_data_reaches_the_host() {
    let (mut pool, mut stage) = empty();
    let spawn = Spawn::new(GRUNT).variant(1).at([1.0, 2.0, 3.0]).network_id(7).payload("Gob").payload(5u8);
    let spawn = spawn.with(Health { points: 1 }).with(Health { points: 2 }).with_some(None::<Health>);
    let grunt = pool.spawn(&mut stage, spawn).unwrap();
    let Actor { prefab, life, .. } = pool.get(grunt).unwrap();
    assert_eq!((*prefab, life.transform.position), (GRUNT_V1, [1.0, 2.0, 3.0]));
    assert_eq!((life.network_id, life.name), (Some(7), Some("Gob")));
    assert_eq!((life.health, life.skin), (Some(Health { points: 2 }), Some(Skin { texture: "red" })));
    assert_eq!((pool.by_network_id(7), pool.network_id(grunt)), (Some(grunt), Some(7)));
}

#[test]
fn a_reused_object_equals_a_fresh_one_and_its_physics_is_not_rebuilt() {
    let (mut pool, mut stage) = empty();
    let first = pool.spawn(&mut stage, GRUNT).unwrap();
    let fresh = pool.get(first).cloned().unwrap();
    pool.release(&mut stage, first).unwrap();
    let odd = Spawn::new(GRUNT).at([9.0; 3]).network_id(1).with(Lamp { reach: 3 }).payload("Gob");
    let second = pool.spawn(&mut stage, odd).unwrap();
    pool.release(&mut stage, second).unwrap();

    let third = pool.spawn(&mut stage, GRUNT).unwrap();
    assert_eq!(pool.get(third), Some(&Actor { handle: Some(third), bodies_built: 1, ..fresh }));
    assert_eq!((pool.network_id(third), pool.by_network_id(1), stage.created), (None, None, 1));
}

#[test]
fn an_object_with_physics_of_its_own_is_not_reused() {
    let (mut pool, mut stage) = empty();
    let giant = pool.spawn(&mut stage, Spawn::new(GRUNT).with(Body { radius: 99 })).unwrap();
    assert_eq!(pool.get(giant).unwrap().body, Some(Body { radius: 99 }));
    pool.release(&mut stage, giant).unwrap();
    assert_eq!((counts(&pool, GRUNT), stage.destroyed), ((0, 0), 1));
}

#[test]
fn a_stale_or_foreign_handle_touches_nothing() {
    let ((mut pool, mut stage), (mut other, _)) = (empty(), empty());
    let old = pool.spawn(&mut stage, GRUNT).unwrap();
    pool.release(&mut stage, old).unwrap();
    assert_eq!(pool.release(&mut stage, old), Err(PoolError::Stale));

    let new = pool.spawn(&mut stage, GRUNT).unwrap();
    assert_eq!(new.index(), old.index());
    assert_eq!(pool.release(&mut stage, old), Err(PoolError::Stale));
    assert_eq!(pool.switch_variant(&mut stage, old, 1), Err(PoolError::Stale));
    assert!(pool.get(old).is_none() && pool.get_mut(old).is_none());

    // The other pool's first handle has the slot and generation of `old`.
    let foreign = other.spawn(&mut stage, GRUNT).unwrap();
    assert_eq!(other.release(&mut stage, old), Err(PoolError::OtherPool));
    assert_eq!(pool.release(&mut stage, foreign), Err(PoolError::OtherPool));
    assert!(pool.contains(new) && other.contains(foreign) && !other.contains(old));
}

#[test]
fn a_network_id_names_one_object() {
    let (mut pool, mut stage) = empty();
    let first = pool.spawn(&mut stage, Spawn::new(GRUNT).network_id(7)).unwrap();
    assert_eq!(pool.spawn(&mut stage, Spawn::new(FLAG).network_id(7)), Err(PoolError::NetworkIdInUse(7)));
    stage.killed.push(pool.get(first).unwrap().serial);
    let second = pool.spawn(&mut stage, Spawn::new(FLAG).network_id(7)).unwrap();
    assert_eq!((pool.by_network_id(7), pool.active_count()), (Some(second), 1));
}

#[test]
fn the_fallback_chain_is_followed_and_the_caller_told() {
    let (mut pool, mut stage) = empty();
    stage.refused = vec![(GRUNT_V2, Unavailable::NotReady), (GRUNT_V1, Unavailable::Failed)];
    let grunt = pool.spawn(&mut stage, GRUNT_V2).unwrap();
    assert_eq!(pool.prefab(grunt), Some(GRUNT));
    assert_eq!(pool.stands_in_for(grunt), Some((GRUNT_V2, Unavailable::NotReady)));

    stage.refused.push((GRUNT, Unavailable::Failed));
    let error = pool.spawn(&mut stage, GRUNT_V2).unwrap_err();
    assert_eq!(error.to_string(), "cannot spawn `grunt_v2`: its asset is not ready");

    pool.release(&mut stage, grunt).unwrap();
    let idle = pool.spawn(&mut stage, GRUNT).unwrap();
    assert_eq!(pool.stands_in_for(idle), None);
}

#[test]
fn max_pool_size_caps_idle_objects_alone() {
    let (mut pool, mut stage) = empty();
    for prefab in [GRUNT, FLAG, SPARK] {
        for _ in 0..60 {
            pool.spawn(&mut stage, prefab).unwrap();
        }
    }
    pool.release_all(&mut stage);
    assert_eq!([GRUNT, FLAG, SPARK].map(|prefab| counts(&pool, prefab)), [(0, 5), (0, 60), (0, 0)]);
    assert_eq!((pool.stats(GRUNT).peak, pool.stats(GRUNT).misses, stage.destroyed), (60, 60, 115));
}

#[test]
fn a_game_can_opt_prefabs_out_of_pooling() {
    let (mut pool, mut stage) = (Pool::pooling_only(|prefab| prefab != GRUNT), empty().1);
    pool.prewarm(&mut stage);
    let grunt = pool.spawn(&mut stage, GRUNT).unwrap();
    pool.release(&mut stage, grunt).unwrap();
    assert_eq!([GRUNT, prefabs::FLAG].map(|prefab| counts(&pool, prefab)), [(0, 0), (0, 4)]);
}

#[test]
fn a_frame_lists_what_was_created_and_updated() {
    let (mut pool, mut stage) = empty();
    let [old, quiet] = [GRUNT, GRUNT].map(|prefab| pool.spawn(&mut stage, prefab).unwrap());
    pool.begin_frame();
    let gone = pool.spawn(&mut stage, FLAG).unwrap();
    pool.release(&mut stage, gone).unwrap();
    let new = pool.spawn(&mut stage, FLAG).unwrap();
    pool.switch_variant(&mut stage, old, 1).unwrap();
    assert_eq!((pool.spawned().collect(), pool.updated().collect()), (vec![new], vec![old, new]));
    pool.begin_frame();
    assert!(pool.updated().next().is_none() && pool.contains(quiet));
}

#[test]
fn a_frame_lists_objects_from_all_over_a_large_pool() {
    let (mut pool, mut stage) = empty();
    let all: Vec<_> = (0..300).map(|_| pool.spawn(&mut stage, GRUNT).unwrap()).collect();
    assert_eq!(pool.spawned().collect::<Vec<_>>(), all);
    pool.begin_frame();
    let switched = [0, 63, 64, 65, 255, 299].map(|at| all[at]);
    for handle in switched.into_iter().rev() {
        pool.switch_variant(&mut stage, handle, 1).unwrap();
    }
    assert_eq!(pool.updated().collect::<Vec<_>>(), switched);
}
