//! Prefabs in hecs.

use consumer_pool::components::{Elite, Health, Hostile, Lamp, Skin, Voice};
use consumer_pool::content::prefabs::{CART, FLAG, GRUNT, GRUNT_V1, GRUNT_V2, LABEL, MAST};
use consumer_pool::content::{Content, maps};
use hecs::{Component, Entity, World};
use oracle_runtime::hecs::{Attached, Container, Spawner};
use oracle_runtime::{Leases, PoolError, PrefabRef, Refresh, Spawn, Switched, Transform, Unavailable};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Glow(u32);

fn empty() -> (World, Spawner<Content>) {
    (World::new(), Spawner::new())
}

fn get<T: Component + Copy>(world: &World, entity: Entity) -> Option<T> {
    world.get::<&T>(entity).ok().map(|component| *component)
}

#[test]
fn components_tags_and_the_transform_arrive_in_one_move() {
    let (mut world, mut spawner) = empty();
    let grunt = spawner.spawn(&mut world, Spawn::new(GRUNT).at([1.0; 3]).with(Health { points: 4 })).unwrap();
    assert_eq!((get(&world, grunt), get(&world, grunt)), (Some(Health { points: 4 }), Some(Skin { texture: "green" })));
    assert_eq!((get(&world, grunt), get(&world, grunt)), (Some(Transform::at([1.0; 3])), Some(Hostile)));
    assert_eq!((get::<Voice>(&world, grunt), spawner.prefab(grunt)), (None, Some(GRUNT)));

    let lit = spawner.spawn(&mut world, Spawn::new(GRUNT).with(Lamp { reach: 2 })).unwrap();
    assert_eq!((get(&world, lit), get(&world, lit)), (Some(Lamp { reach: 2 }), Some(Hostile)));
    assert_eq!(world.archetypes().len(), 3, "the empty one, and one for each");
}

#[test]
fn a_release_despawns_the_parts_too_and_only_once() {
    let (mut world, mut spawner) = empty();
    let cart = spawner.spawn(&mut world, CART).unwrap();
    let mut parts =
        world.query::<(Entity, &Attached)>().iter().map(|(part, on)| (on.point, part, on.parent)).collect::<Vec<_>>();
    parts.retain(|(point, ..)| point.is_some());
    parts.sort();
    let [(Some("deck"), mast, base), (Some("top"), _, top)] = parts[..] else { panic!("{parts:?}") };
    assert_eq!((base, top, spawner.prefab(mast)), (cart, mast, Some(MAST)));
    assert_eq!(spawner.release(&mut world, mast), Err(PoolError::Part));

    spawner.release(&mut world, cart).unwrap();
    let next = spawner.spawn(&mut world, FLAG).unwrap();
    assert_eq!((next.id(), spawner.release(&mut world, cart), world.len()), (cart.id(), Err(PoolError::Stale), 1));
}

#[test]
fn hooks_and_conversions_follow_switches() {
    let mut world = World::new();
    let mut spawner = Spawner::<Content>::new()
        .convert(|lamp: &Lamp, _| (Glow(lamp.reach),))
        .availability(|prefab, _| if prefab == GRUNT_V2 { Err(Unavailable::Failed) } else { Ok(()) })
        .on_spawned(|world, entity, instance| _ = world.insert_one(entity, *instance.payload::<char>().unwrap()))
        .on_despawned(|world, entity, _| _ = world.spawn((get::<char>(world, entity).unwrap(), 0u8)));
    let grunt = spawner.spawn(&mut world, Spawn::new(GRUNT_V2).payload('g').with(Health { points: 2 })).unwrap();
    assert_eq!(
        (spawner.prefab(grunt), get(&world, grunt), get(&world, grunt)),
        (Some(GRUNT_V1), Some(Glow(8)), Some(Elite))
    );

    let handle = spawner.handle(grunt).unwrap();
    let (pool, mut host) = spawner.split(&mut world);
    assert_eq!(pool.switch_variant(&mut host, handle, 0), Ok(Switched::InPlace));
    assert_eq!(
        (get::<Glow>(&world, grunt), get::<Lamp>(&world, grunt), get::<Elite>(&world, grunt)),
        (None, None, None)
    );
    assert_eq!((get(&world, grunt), get(&world, grunt)), (Some(Health { points: 2 }), Some(Skin { texture: "green" })));
    spawner.release(&mut world, grunt).unwrap();
    assert_eq!(world.query::<(&char, &u8)>().iter().collect::<Vec<_>>(), [(&'g', &0)]);
}

#[test]
fn maps_snapshots_leases_and_refreshes_reach_the_world() {
    let ((mut world, mut spawner), mut labels) = (empty(), Leases::new("labels"));
    let (pool, mut host) = spawner.split(&mut world);
    let weak = pool.spawn_map(&mut host, maps::CAMP).unwrap().handles()[1];
    let label = labels.hold(pool, &mut host, weak, LABEL).unwrap().unwrap();
    for (sequence, prefab) in [(1, GRUNT), (2, GRUNT_V2)] {
        let place = |spawn: Spawn<'static, Content>| if sequence == 1 { spawn.at([5.0; 3]) } else { spawn };
        pool.begin_snapshot(&mut host, sequence).unwrap().put(7, PrefabRef::Stable(prefab.stable()), place).unwrap();
    }
    let [weak, label, remote] = [weak, label, pool.by_network_id(7).unwrap()].map(|handle| *pool.get(handle).unwrap());
    assert_eq!((get(&world, weak), get(&world, label)), (Some(Health { points: 3 }), Some(Container("labels"))));
    assert_eq!(
        (get(&world, remote), get(&world, remote)),
        (Some(Health { points: 40 }), Some(Transform::at([5.0; 3])))
    );
    spawner.refresh(&mut world, [GRUNT], Refresh::Active);
    assert_eq!(get(&world, weak), Some(Health { points: 10 }));
    assert_eq!(spawner.release(&mut world, remote), Ok(()));
}

#[test]
fn entities_that_the_game_despawned_do_not_pile_up() {
    for prefab in [GRUNT, MAST, CART] {
        let (mut world, mut spawner) = empty();
        let crowd: Vec<_> = (0..500).map(|_| spawner.spawn(&mut world, LABEL).unwrap()).collect();
        for entity in crowd {
            spawner.release(&mut world, entity).unwrap();
        }
        let kept = spawner.spawn(&mut world, prefab).unwrap();
        for _ in 0..1000 {
            let entity = spawner.spawn(&mut world, prefab).unwrap();
            world.despawn(entity).unwrap();
        }
        assert!(spawner.pool().stats(prefab).peak < 5 && world.len() < 20, "{prefab:?}");
        assert_eq!(spawner.release(&mut world, kept), Ok(()));
    }
}

#[test]
fn a_part_that_the_game_despawned_takes_its_own_parts_and_leaves_the_rest() {
    let (mut world, mut spawner) = empty();
    let cart = spawner.spawn(&mut world, CART).unwrap();
    let mast = world.iter().map(|entity| entity.entity()).find(|entity| spawner.prefab(*entity) == Some(MAST)).unwrap();
    let before = world.len();
    world.despawn(mast).unwrap();
    let grunt = spawner.spawn(&mut world, GRUNT).unwrap();
    assert_eq!(spawner.split(&mut world).0.active_count(), before as usize - 1);
    assert_eq!((world.len(), spawner.prefab(cart), spawner.prefab(grunt)), (before - 1, Some(CART), Some(GRUNT)));
}

#[test]
fn a_warm_world_does_not_allocate() {
    let (mut world, mut spawner) = empty();
    let mut frame = || {
        let crowd = [GRUNT, GRUNT, FLAG, CART].map(|prefab| spawner.spawn(&mut world, prefab).unwrap());
        for entity in crowd {
            spawner.release(&mut world, entity).unwrap();
        }
    };
    assert!(allocation_counter::measure(&mut frame).count_total > 0);
    let frames = || {
        for _ in 0..100 {
            frame();
        }
    };
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
}
