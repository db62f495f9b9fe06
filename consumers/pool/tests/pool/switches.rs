//! Switching an object in play.

use crate::compounds::mounts;
use crate::{counts, empty};
use consumer_pool::components::{Health, Lamp, Skin};
use consumer_pool::content::prefabs::{CART, CART_V1, FLAG, GRUNT, GRUNT_V1, GRUNT_V2, MAST, SPARK};
use oracle_runtime::{PoolError, Spawn, Switched, Unavailable};

#[test]
fn a_switch_in_place_changes_only_what_differs() {
    let (mut pool, mut stage) = empty();
    let grunt = pool.spawn(&mut stage, Spawn::new(GRUNT).with(Health { points: 2 })).unwrap();
    assert_eq!(pool.switch_variant(&mut stage, grunt, 1), Ok(Switched::InPlace));
    let actor = pool.get(grunt).unwrap();
    assert_eq!((actor.serial, actor.bodies_built, actor.life.health), (0, 1, Some(Health { points: 2 })));
    assert_eq!((actor.life.skin, actor.life.lamp), (Some(Skin { texture: "red" }), Some(Lamp { reach: 8 })));

    assert_eq!(pool.switch_variant(&mut stage, grunt, 1), Ok(Switched::Unchanged));
    pool.release(&mut stage, grunt).unwrap();
    assert_eq!([GRUNT, GRUNT_V1].map(|prefab| counts(&pool, prefab)), [(0, 0), (0, 1)]);
}

#[test]
fn a_replacement_keeps_the_handle_the_network_id_and_where_the_object_has_got_to() {
    let (mut pool, mut stage) = empty();
    let grunt = pool.spawn(&mut stage, Spawn::new(GRUNT).network_id(7)).unwrap();
    pool.get_mut(grunt).unwrap().life.transform.position = [3.0; 3];
    pool.begin_frame();
    assert_eq!(pool.switch_variant(&mut stage, grunt, 2), Ok(Switched::Replaced));
    let actor = pool.get(grunt).unwrap();
    assert_eq!((actor.serial, actor.handle, actor.life.health), (1, Some(grunt), Some(Health { points: 40 })));
    assert_eq!((actor.life.transform.position, actor.life.network_id), ([3.0; 3], Some(7)));
    assert_eq!((pool.by_network_id(7), pool.spawned().collect()), (Some(grunt), vec![grunt]));
    assert_eq!([GRUNT, GRUNT_V2].map(|prefab| counts(&pool, prefab)), [(0, 1), (1, 0)]);
}

#[test]
fn a_replaced_composite_draws_the_same_parts() {
    for seed in 0..8 {
        let (mut pool, mut stage) = empty();
        let cart = pool.spawn(&mut stage, Spawn::new(CART).seed(seed)).unwrap();
        let flags = pool.stats(FLAG).active;
        assert_eq!(pool.switch_variant(&mut stage, cart, 1), Ok(Switched::Replaced));
        assert_eq!(mounts(&pool, cart), [(FLAG, "top", MAST), (MAST, "deck", CART_V1)]);
        assert_eq!((pool.stats(FLAG).active, pool.stats(SPARK).active), (flags, 1));
    }
}

#[test]
fn a_switch_that_fails_leaves_the_object() {
    let (mut pool, mut stage) = empty();
    let cart = pool.spawn(&mut stage, CART).unwrap();
    let (before, active) = (pool.get(cart).cloned(), pool.active_count());
    stage.refused = vec![(SPARK, Unavailable::Failed)];
    let failure = Err(PoolError::Unavailable { prefab: SPARK, cause: Unavailable::Failed });
    assert_eq!(pool.switch(&mut stage, cart, SPARK, |spawn| spawn), failure);
    assert_eq!((pool.get(cart).cloned(), pool.active_count()), (before, active));
}

#[test]
fn a_switch_falls_back() {
    let (mut pool, mut stage) = empty();
    let grunt = pool.spawn(&mut stage, GRUNT).unwrap();
    stage.refused = vec![(GRUNT_V2, Unavailable::NotReady)];
    assert_eq!(pool.switch_variant(&mut stage, grunt, 2), Ok(Switched::InPlace));
    assert_eq!((pool.prefab(grunt), pool.stands_in_for(grunt)), (Some(GRUNT_V1), Some(stage.refused[0])));
    assert_eq!(pool.switch_variant(&mut stage, grunt, 99), Ok(Switched::InPlace));
    assert_eq!((pool.prefab(grunt), pool.get(grunt).unwrap().life.lamp), (Some(GRUNT), None));
}

#[test]
fn a_composite_that_lacks_a_part_falls_back() {
    let (mut pool, mut stage) = empty();
    stage.refused = vec![(SPARK, Unavailable::NotReady)];
    let cart = pool.spawn(&mut stage, CART_V1).unwrap();
    assert_eq!((pool.prefab(cart), pool.stands_in_for(cart)), (Some(CART), Some((CART_V1, Unavailable::NotReady))));
    assert_eq!(pool.switch_variant(&mut stage, cart, 1), Ok(Switched::Unchanged));
    assert_eq!(pool.active_count(), 1 + pool.parts(cart).count());
}
