//! Prewarming, shrinking, refreshing and sweeping.

use crate::{counts, empty};
use consumer_pool::components::Health;
use consumer_pool::content::prefabs::{self, CART, Category, FLAG, GRUNT, GRUNT_V1, LABEL, MAST, SPARK};
use oracle_runtime::{Prewarm, Refresh, Spawn, Switched, Unavailable};

#[test]
fn prewarming_fills_up_to_pool_size_once() {
    let (mut pool, mut stage) = empty();
    pool.spawn(&mut stage, GRUNT).unwrap();
    assert_eq!((pool.prewarm(&mut stage), pool.prewarm(&mut stage)), (16, 0));
    assert_eq!([GRUNT, FLAG, LABEL, SPARK].map(|prefab| counts(&pool, prefab)), [(1, 2), (0, 4), (0, 0), (0, 0)]);
    pool.spawn(&mut stage, FLAG).unwrap();
    assert_eq!((pool.stats(GRUNT).misses, pool.stats(FLAG).misses), (1, 0));
}

#[test]
fn a_category_or_a_label_is_prewarmed_with_its_parts() {
    let (mut pool, mut stage) = empty();
    assert_eq!(pool.prewarm_only(&mut stage, prefabs::query().in_category(Category::Scenery)), 6);
    assert_eq!(pool.clear_idle(&mut stage), 6);
    pool.prewarm_only(&mut stage, prefabs::query().with_label("Caravan"));
    assert_eq!([CART, MAST, FLAG, GRUNT].map(|prefab| pool.stats(prefab).idle), [1, 2, 4, 0]);
}

#[test]
fn a_step_keeps_to_its_budget_and_waits_for_assets() {
    let (mut pool, mut stage) = empty();
    stage.refused = vec![(FLAG, Unavailable::NotReady), (GRUNT_V1, Unavailable::Failed)];
    let mut job = Prewarm::only([FLAG, GRUNT, GRUNT_V1, LABEL]);
    let mut step = |stage: &mut consumer_pool::stage::Stage| {
        let asked = stage.asked;
        let progress = pool.prewarm_step(stage, &mut job, 3);
        assert!(stage.asked - asked <= 3 && progress.total == 14);
        assert_eq!(progress.fraction(), (14 - progress.remaining) as f32 / 14.0);
        (progress.made, progress.remaining)
    };
    assert_eq!([(); 5].map(|()| step(&mut stage)), [(2, 12), (4, 7), (7, 4), (7, 4), (7, 4)]);
    stage.refused.clear();
    assert_eq!([(); 2].map(|()| step(&mut stage)), [(10, 1), (11, 0)]);
    assert_eq!(job.failed(), [GRUNT_V1]);
}

#[test]
fn shrinking_and_clearing_destroy_idle_objects_alone() {
    let (mut pool, mut stage) = empty();
    let flags = pool.spawn_group(&mut stage, [FLAG; 10]).unwrap();
    let kept = pool.spawn(&mut stage, FLAG).unwrap();
    pool.release_group(&mut stage, &flags).unwrap();
    assert_eq!((pool.shrink(&mut stage), counts(&pool, FLAG)), (6, (1, 4)));
    assert_eq!((pool.clear_idle_only(&mut stage, [GRUNT]), pool.clear_idle(&mut stage)), (0, 4));
    assert!(pool.contains(kept) && stage.destroyed == 10);
}

#[test]
fn a_refresh_remakes_idle_objects_and_retires_live_ones() {
    let (mut pool, mut stage) = empty();
    pool.prewarm_only(&mut stage, [GRUNT, FLAG]);
    let [hurt, other] = [(); 2].map(|()| pool.spawn(&mut stage, Spawn::new(GRUNT).with(Health { points: 1 })).unwrap());
    pool.refresh(&mut stage, [GRUNT, GRUNT], Refresh::Idle);
    assert_eq!((stage.created, stage.destroyed, &stage.refreshed), (8, 1, &vec![GRUNT]));
    assert_eq!(pool.get(hurt).unwrap().life.health, Some(Health { points: 1 }));

    pool.release(&mut stage, hurt).unwrap();
    assert_eq!(counts(&pool, GRUNT), (1, 1));
    assert_eq!(pool.switch_variant(&mut stage, other, 1), Ok(Switched::Replaced));
}

#[test]
fn a_live_refresh_rewrites_components_and_keeps_the_place() {
    let (mut pool, mut stage) = empty();
    let [grunt, other] =
        [GRUNT, GRUNT_V1].map(|prefab| pool.spawn(&mut stage, Spawn::new(prefab).with(Health { points: 1 })).unwrap());
    pool.get_mut(grunt).unwrap().life.transform.position = [5.0; 3];
    pool.begin_frame();
    pool.refresh(&mut stage, [GRUNT], Refresh::Active);
    let actor = pool.get(grunt).unwrap();
    assert_eq!((actor.life.health, actor.life.transform.position), (Some(Health { points: 10 }), [5.0; 3]));
    assert_eq!((actor.bodies_built, pool.updated().collect()), (2, vec![grunt]));
    assert_eq!(pool.get(other).unwrap().life.health, Some(Health { points: 1 }));
}

#[test]
fn an_object_that_the_game_destroyed_is_never_spawned_again() {
    let (mut pool, mut stage) = empty();
    pool.prewarm_only(&mut stage, [GRUNT]);
    stage.killed = vec![2];
    let grunt = pool.spawn(&mut stage, GRUNT).unwrap();
    assert_eq!(pool.get(grunt).unwrap().serial, 1);
    stage.killed = vec![1];
    assert_eq!((pool.release(&mut stage, grunt), counts(&pool, GRUNT)), (Ok(()), (0, 1)));

    pool.prewarm_only(&mut stage, [FLAG]);
    let flag = pool.spawn(&mut stage, FLAG).unwrap();
    stage.killed = vec![4, pool.get(flag).unwrap().serial];
    assert_eq!((pool.sweep(&mut stage), counts(&pool, FLAG), stage.destroyed), (2, (0, 2), 4));
    assert_eq!(
        [(); 2].map(|()| pool.spawn(&mut stage, FLAG).map(|flag| pool.get(flag).unwrap().serial)),
        [Ok(5), Ok(3)]
    );
}
