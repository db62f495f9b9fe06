//! A game may catch a panic of its own observer or hook. Later spawns must still be whole.

use crate::{plugin, world};
use bevy_ecs::prelude::*;
use consumer_pool::components::{Health, Skin};
use consumer_pool::content::Content;
use consumer_pool::content::prefabs::{FLAG, GRUNT};
use oracle_bevy::{PrefabWorld, Spawned};
use oracle_runtime::{Refresh, Spawn};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The value of `Health` that makes the observer and the hook panic.
const FATAL: i32 = -1;

fn spawn_grunt(world: &mut World, points: i32) -> Spawned<Content> {
    world.spawn_prefab(Spawn::new(GRUNT).with(Health { points })).unwrap()
}

/// Panics twice, since the bundle that is used after the first panic can be damaged too.
fn assert_spawns_outlive_panics(mut world: World) {
    let grunt = spawn_grunt(&mut world, 1);
    let components = world.entity(grunt.entity()).archetype().component_count();
    world.release_prefab(grunt).unwrap();
    for points in [2, 3] {
        assert!(catch_unwind(AssertUnwindSafe(|| spawn_grunt(&mut world, FATAL))).is_err());
        // The first spawn finds what the panic left on the entity, and the second finds it stripped.
        for _ in 0..2 {
            let grunt = spawn_grunt(&mut world, points);
            let entity = world.entity(grunt.entity());
            assert_eq!(entity.get(), Some(&Health { points }));
            assert_eq!(entity.get(), Some(&Skin { texture: "green" }));
            assert_eq!(entity.get(), Some(&grunt));
            world.release_prefab(grunt).unwrap();
        }
    }
    let grunt = spawn_grunt(&mut world, 4);
    assert_eq!(world.entity(grunt.entity()).archetype().component_count(), components);
}

#[test]
fn spawns_are_whole_after_an_observer_has_panicked() {
    let mut world = world(plugin());
    world.add_observer(|insert: On<Insert<Health>>, grunts: Query<(&Health, &Skin, &Spawned<Content>)>| {
        // The query matches only if the components still arrive together.
        let (health, ..) = grunts.get(insert.entity).unwrap();
        assert_ne!(health.points, FATAL);
    });
    assert_spawns_outlive_panics(world);
}

#[test]
fn spawns_are_whole_after_a_component_hook_has_panicked() {
    let mut world = world(plugin());
    world.register_component_hooks::<Health>().on_insert(|world, context| {
        assert_ne!(world.get::<Health>(context.entity).unwrap().points, FATAL);
    });
    assert_spawns_outlive_panics(world);
}

#[test]
fn a_refresh_is_written_after_one_has_panicked() {
    let mut world = world(plugin());
    let flag = world.spawn_prefab(FLAG).unwrap().entity();
    let refresh = |world: &mut World| world.refresh_prefabs::<Content>([FLAG], Refresh::Active).unwrap();
    let observer = world.add_observer(|_: On<Insert<Skin>>| -> () { panic!("the game's own fault") }).id();
    assert!(catch_unwind(AssertUnwindSafe(|| refresh(&mut world))).is_err());
    world.despawn(observer);

    world.get_mut::<Skin>(flag).unwrap().texture = "torn";
    refresh(&mut world);
    assert_eq!(world.get(flag), Some(&Skin { texture: "cloth" }));
}
