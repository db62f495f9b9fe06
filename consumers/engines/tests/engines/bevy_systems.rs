//! The plugin among commands, observers and systems.

use crate::{app, count, plugin, pool, world};
use bevy_app::Startup;
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
use consumer_pool::components::{Health, Hostile, Lamp};
use consumer_pool::content::prefabs::{CART, FLAG, GRUNT, GRUNT_V1, LABEL, SPARK};
use consumer_pool::content::{Content, maps};
use oracle_bevy::{PrefabCommands, PrefabEntityCommands, PrefabError, PrefabWorld, Prefabs, Spawned};
use oracle_runtime::{PoolError, Spawn, Unavailable};
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Component)]
struct Player;

#[test]
fn commands_spawn_by_constant() {
    let mut world = world(plugin());
    world.with_pool::<Content, _>(|pool, host| pool.prewarm_only(host, [GRUNT])).unwrap();
    let system = |mut commands: Commands| {
        commands.spawn_prefab(GRUNT);
        commands.spawn_prefab_then(Spawn::new(GRUNT).with(Health { points: 1 }), |entity| _ = entity.insert(Player));
        commands.spawn(Player).insert_prefab(Spawn::new(GRUNT).with(Health { points: 2 })).id()
    };
    let known = world.run_system_once(system).unwrap();
    assert_eq!(world.get(known), Some(&Health { points: 2 }));
    assert_eq!((count::<Hostile>(&mut world), count::<Player>(&mut world), pool(&world).idle_count()), (3, 2, 1));
    assert_eq!(world.insert_prefab(known, FLAG), Err(PrefabError::Unfit(known)));

    world.commands().with_pool::<Content>(|pool, host| pool.spawn_map(host, maps::CAMP).map(drop));
    world.flush();
    assert_eq!(count::<Hostile>(&mut world), 6);
}

#[test]
fn a_second_release_in_a_frame_spares_the_next_life() {
    let mut world = world(plugin());
    let first = world.spawn_prefab(GRUNT).unwrap();
    let mut commands = world.commands();
    commands.release_prefab(first);
    commands.spawn_prefab(GRUNT);
    commands.release_prefab(first);
    world.flush();
    assert!(world.entity(first.entity()).contains::<Hostile>());
}

#[test]
fn an_observer_may_spawn_and_release_within_a_spawn() {
    let mut world = world(plugin());
    world.add_observer(|_: On<Add<Hostile>>, mut commands: Commands| commands.spawn_prefab(LABEL));
    world.add_observer(|add: On<Add<Lamp>>, all: Query<&Spawned<Content>>, mut commands: Commands| {
        commands.release_prefab(*all.get(add.entity).unwrap());
    });
    for life in 1..3 {
        world.spawn_prefab(GRUNT_V1).unwrap();
        assert_eq!((pool(&world).stats(LABEL).active, pool(&world).stats(GRUNT_V1).idle), (life, 1));
    }
}

#[test]
fn a_hook_that_calls_the_pool_is_refused_and_one_that_panics_leaves_it() {
    let mut world = world(plugin().on_spawned(|entity, instance| {
        assert_eq!(entity.world_scope(|world| world.spawn_prefab(FLAG)), Err(PrefabError::Busy));
        assert_ne!(instance.prefab(), SPARK);
    }));
    assert!(catch_unwind(AssertUnwindSafe(|| world.spawn_prefab(SPARK))).is_err());
    let left_behind = *world.query::<&Spawned<Content>>().single(&world).unwrap();
    world.spawn_prefab(GRUNT).unwrap();
    assert_eq!(world.release_prefab(left_behind), Err(PoolError::Stale.into()));
    assert_eq!(pool(&world).active_count(), 1);
}

#[test]
fn entities_that_the_game_despawned_do_not_corrupt_the_pool() {
    let mut app = app(plugin());
    let world = app.world_mut();
    let [live, released, idle] = [GRUNT; 3].map(|prefab| world.spawn_prefab(prefab).unwrap());
    let cart = world.spawn_prefab(Spawn::new(CART).network_id(1)).unwrap();
    world.release_prefab(idle).unwrap();
    for spawned in [live, released, idle, cart] {
        _ = world.despawn(spawned.entity());
    }
    assert_eq!(world.release_prefab(released), Ok(()));
    let next = world.spawn_prefab(GRUNT).unwrap();
    assert_eq!(world.get(next.entity()), Some(&Health { points: 10 }));

    app.update();
    let pool = pool(app.world());
    assert_eq!((pool.active_count(), pool.idle_count(), pool.by_network_id(1)), (1, 0, None));
}

#[test]
fn an_observer_may_despawn_what_is_being_spawned() {
    let mut app = app(plugin().convert(|_: &Health, _| Player));
    app.add_observer(|add: On<Add<Spawned<Content>>>, mut commands: Commands| commands.entity(add.entity).despawn());
    app.world_mut().with_pool::<Content, _>(|pool, host| pool.prewarm_only(host, [GRUNT])).unwrap();
    for prefab in [GRUNT, GRUNT_V1, CART] {
        app.world_mut().spawn_prefab(prefab).unwrap();
    }
    app.update();
    assert_eq!((pool(app.world()).active_count(), count::<Player>(app.world_mut())), (0, 0));
}

#[test]
fn prewarming_takes_a_step_a_frame() {
    let check = |prefab, _: &World| if prefab == FLAG { Err(Unavailable::Failed) } else { Ok(()) };
    let mut app = app(plugin().prewarm_budget(5).availability(check));
    let made = [(); 4].map(|()| {
        app.update();
        pool(app.world()).idle_count()
    });
    let prefabs = app.world().resource::<Prefabs<Content>>();
    assert_eq!((made, prefabs.failed()), ([4, 9, 13, 13], &[FLAG][..]));
    assert!(prefabs.progress().unwrap().is_done());
}

#[test]
fn what_startup_spawns_is_created_in_the_first_frame() {
    let mut app = app(plugin());
    app.add_systems(Startup, |mut commands: Commands| commands.spawn_prefab(GRUNT));
    let created = [(); 2].map(|()| {
        app.update();
        pool(app.world()).spawned().count()
    });
    assert_eq!(created, [1, 0]);
}
