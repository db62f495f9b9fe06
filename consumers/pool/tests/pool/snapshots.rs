//! Following a server.

use crate::{Pool, empty};
use consumer_pool::components::Health;
use consumer_pool::content::prefabs::{self, Category, FLAG, GRUNT, GRUNT_V1, GRUNT_V2};
use consumer_pool::content::types::kinds::Unit;
use consumer_pool::stage::Stage;
use oracle_runtime::{PoolError, PoolKey, PrefabRef, Unavailable};

fn grunt(variant: i32) -> PoolKey {
    PoolKey::new(Category::Unit, Unit::Grunt, variant)
}

/// Applies a whole snapshot of grunts, given their network ids and variants.
fn apply(pool: &mut Pool, stage: &mut Stage, sequence: u64, entries: &[(u64, i32)]) {
    let mut snapshot = pool.begin_snapshot(stage, sequence).unwrap();
    for (id, variant) in entries {
        snapshot.put(*id, grunt(*variant), |spawn| spawn).unwrap();
    }
    snapshot.release_unlisted();
}

fn networked(pool: &Pool) -> Vec<(u64, prefabs::Id)> {
    pool.networked().map(|(id, handle)| (id, pool.prefab(handle).unwrap())).collect()
}

#[test]
fn a_snapshot_spawns_switches_and_releases_by_network_id() {
    let (mut pool, mut stage) = empty();
    let local = pool.spawn(&mut stage, FLAG).unwrap();
    apply(&mut pool, &mut stage, 0, &[(10, 0), (20, 0), (30, 0), (40, 0)]);
    pool.begin_frame();
    apply(&mut pool, &mut stage, 1, &[(40, 1), (50, 77), (10, 2), (30, 0)]);
    assert_eq!(networked(&pool), [(40, GRUNT_V1), (50, GRUNT), (10, GRUNT_V2), (30, GRUNT)]);
    assert_eq!([pool.by_dense_index(2), pool.by_dense_index(4)], [pool.by_network_id(10), None]);
    let mut created: Vec<_> = pool.spawned().filter_map(|handle| pool.network_id(handle)).collect();
    created.sort();
    assert_eq!((created, pool.updated().count(), pool.contains(local)), (vec![10, 50], 4, true));
}

#[test]
fn an_update_sets_what_the_entry_says_and_no_more() {
    let (mut pool, mut stage) = empty();
    let stable = PrefabRef::Stable(GRUNT.stable());
    let handle = pool.begin_snapshot(&mut stage, 1).unwrap().put(7, stable, |spawn| spawn.at([1.0; 3])).unwrap();
    pool.begin_snapshot(&mut stage, 2).unwrap().put(7, stable, |spawn| spawn.with(Health { points: 4 })).unwrap();
    assert_eq!(pool.get(handle).unwrap().life.transform.position, [1.0; 3]);
    pool.begin_snapshot(&mut stage, 3).unwrap().put(7, stable, |spawn| spawn.at([2.0; 3])).unwrap();
    let actor = pool.get(handle).unwrap();
    assert_eq!((actor.life.transform.position, actor.life.health), ([2.0; 3], Some(Health { points: 4 })));
    assert_eq!((stage.created, actor.bodies_built), (1, 1));
}

#[test]
fn a_repeated_or_older_snapshot_is_refused() {
    let (mut pool, mut stage) = empty();
    apply(&mut pool, &mut stage, 5, &[(1, 0)]);
    for sequence in [5, 4] {
        assert_eq!(pool.begin_snapshot(&mut stage, sequence).err(), Some(PoolError::OldSnapshot { latest: 5 }));
    }
    assert_eq!(networked(&pool), [(1, GRUNT)]);
    pool.restart_snapshots();
    apply(&mut pool, &mut stage, 0, &[]);
    assert_eq!(pool.active_count(), 0);
}

#[test]
fn a_bad_entry_is_reported_and_the_rest_applied() {
    let (mut pool, mut stage) = empty();
    apply(&mut pool, &mut stage, 1, &[(1, 0)]);
    stage.refused = vec![(FLAG, Unavailable::Failed)];
    let mut snapshot = pool.begin_snapshot(&mut stage, 2).unwrap();
    let entries = [
        (1, PrefabRef::Stable(0xBAD)),
        (2, PoolKey::new(Category::Unit, 9, 0).into()),
        (3, PrefabRef::Stable(FLAG.stable())),
        (4, grunt(1).into()),
        (4, grunt(2).into()),
    ];
    let errors = entries.map(|(id, name)| snapshot.put(id, name, |spawn| spawn).err().map(|error| error.to_string()));
    let expected = [
        Some("no prefab has the stable id 0x0000000000000bad"),
        Some("no prefab has category 0, type 9 and variant 0"),
        Some("cannot spawn `flag`: the host cannot make it"),
        None,
        Some("the snapshot lists the network id 4 twice"),
    ];
    assert_eq!(errors.each_ref().map(Option::as_deref), expected);
    assert_eq!((snapshot.release_unlisted(), networked(&pool)), (0, vec![(1, GRUNT), (4, GRUNT_V1)]));
}

#[test]
fn a_snapshot_of_changes_leaves_the_rest() {
    let (mut pool, mut stage) = empty();
    apply(&mut pool, &mut stage, 1, &[(1, 0), (2, 0), (3, 0)]);
    let mut snapshot = pool.begin_snapshot(&mut stage, 2).unwrap();
    for id in [4, 5, 6] {
        snapshot.put(id, grunt(1), |spawn| spawn).unwrap();
    }
    assert_eq!([2, 4, 9].map(|id| snapshot.release(id)), [true, true, false]);
    assert_eq!(networked(&pool)[..2], [(5, GRUNT_V1), (6, GRUNT_V1)]);
    assert_eq!([1, 2, 3, 4].map(|id| pool.by_network_id(id).is_some()), [true, false, true, false]);
}

#[test]
fn a_stand_in_gives_way_once_the_asset_is_ready() {
    let (mut pool, mut stage) = empty();
    stage.refused = vec![(GRUNT_V2, Unavailable::NotReady)];
    for sequence in 1..4 {
        apply(&mut pool, &mut stage, sequence, &[(1, 2)]);
    }
    assert_eq!((networked(&pool), stage.created), (vec![(1, GRUNT_V1)], 1));
    stage.refused.clear();
    apply(&mut pool, &mut stage, 4, &[(1, 2)]);
    assert_eq!(networked(&pool), [(1, GRUNT_V2)]);
}

#[test]
fn an_object_that_the_game_destroyed_comes_back() {
    let (mut pool, mut stage) = empty();
    apply(&mut pool, &mut stage, 1, &[(1, 0), (2, 0), (3, 0)]);
    stage.killed = vec![1];
    apply(&mut pool, &mut stage, 2, &[(3, 0), (2, 0), (1, 0)]);
    assert_eq!(pool.networked().map(|(_, handle)| pool.get(handle).unwrap().serial).collect::<Vec<_>>(), [2, 3, 0]);
}
