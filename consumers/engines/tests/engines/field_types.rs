//! Components with foreign and standard types, spawned in each engine.

use bevy_app::App;
use bevy_ecs::prelude::Component;
use consumer_types::components::{Defence, Element, Elements, Motion, Projectile, Stance};
use consumer_types::content::{Content, items, maps, prefabs};
use glam::{Quat, Vec2, Vec3};
use oracle_bevy::{OraclePlugin, PrefabWorld};
use oracle_runtime::{Overrides, Spawn, hecs::Spawner};
use std::f32::consts::{FRAC_PI_2, PI};
use std::fmt::Debug;
use std::time::Duration;

/// The component of a spawn, which both engines must agree on.
fn spawned<T: Component + Clone + PartialEq + Debug, V: Overrides<Content>>(
    spawn: impl Fn() -> Spawn<'static, Content, V>,
) -> T {
    let mut world = hecs::World::new();
    let entity = Spawner::<Content>::new().spawn(&mut world, spawn()).unwrap();
    let in_hecs = T::clone(&world.get::<&T>(entity).unwrap());

    let mut app = App::new();
    app.add_plugins(OraclePlugin::<Content>::new());
    let entity = app.world_mut().spawn_prefab(spawn()).unwrap().entity();
    assert_eq!(app.world().get::<T>(entity), Some(&in_hecs));
    in_hecs
}

#[test]
fn each_field_has_its_own_type() {
    let arrow: Projectile = spawned(|| Spawn::new(prefabs::ARROW));
    assert_eq!((arrow.offset, arrow.target, arrow.owner), (Vec2::new(1.0, 2.0), None, None));
    assert!(arrow.turn.abs_diff_eq(Quat::from_rotation_y(FRAC_PI_2), 1e-6));
    assert_eq!(arrow.path.iter().collect::<Vec<_>>(), [[0.0, 1.0, 0.0], [0.0, 0.0, 5.0]]);
    assert_eq!((arrow.immune, arrow.ammo), (Elements::FIRE | Elements::POISON, "bolt"));
    assert_eq!((arrow.lifetime, arrow.damage), (Duration::from_millis(1500), 2..=6));
    assert_eq!((arrow.on_hit.name(), arrow.on_hit.lasts().unwrap().as_secs_f64(), arrow.on_miss), ("burn", 0.5, None));

    let golem: Defence = spawned(|| Spawn::new(prefabs::GOLEM));
    assert_eq!(golem.resist, [(Element::Fire, -1), (Element::Ice, 3)].into());
    assert_eq!((golem.drops[&items::BOLT].get(), &*golem.notes["lore"], golem.wards), (2, "old", Some(0b10)));
    assert_eq!(golem.pause, Duration::from_secs(1)..Duration::from_secs(60));
    assert_eq!((golem.grip, golem.limbs.get(), golem.core.unwrap().name()), ((3, true), 4, "hum"));
    assert_eq!((golem.aim, golem.eyes), (Some(Vec2::X), vec![Vec3::Z]));
}

#[test]
fn an_enum_is_a_component() {
    assert_eq!(spawned::<Stance, _>(|| Spawn::new(prefabs::ARROW)), Stance::Guarding);
    assert_eq!(spawned::<Stance, _>(|| Spawn::new(prefabs::GOLEM)), Stance::Idle);
    assert_eq!(spawned::<Motion, _>(|| Spawn::new(prefabs::GOLEM)), Motion::Orbit { radius: 2.0, centre: Vec2::ONE });
}

#[test]
fn a_child_and_a_spawn_override_parts_of_them() {
    let child: Projectile = spawned(|| Spawn::new(prefabs::FIRE_ARROW));
    assert_eq!((child.offset, child.damage.clone(), child.immune), (Vec2::new(1.0, 9.0), 2..=8, Elements::FIRE));
    assert_eq!((child.on_hit.name(), child.on_hit.strength()), ("burn", 7));
    assert_ne!(child.on_hit, spawned::<Projectile, _>(|| Spawn::new(prefabs::ARROW)).on_hit);

    let aimed = Projectile { target: Some(hecs::Entity::DANGLING), ..child };
    assert_eq!(spawned::<Projectile, _>(|| Spawn::new(prefabs::ARROW).with(aimed.clone())), aimed);
}

#[test]
fn tiled_properties_set_parts_of_them() {
    let placement = |position| move || Spawn::from(maps::RANGE.get().placements().get(position).unwrap());
    let arrow: Projectile = spawned(placement(0));
    assert_eq!((arrow.offset, arrow.immune), (Vec2::new(4.0, 2.0), Elements::ICE | Elements::POISON));
    assert!(arrow.turn.abs_diff_eq(Quat::from_rotation_y(PI), 1e-6));
    assert_eq!((arrow.ammo, arrow.lifetime, arrow.damage), ("arrow", Duration::from_millis(250), 2..=20));
    assert_eq!((arrow.on_hit.name(), arrow.on_hit.strength()), ("burn", 9));
    assert_eq!(spawned::<Stance, _>(placement(0)), Stance::Fleeing);

    let golem: Defence = spawned(placement(1));
    assert_eq!(golem.resist, [(Element::Fire, -1), (Element::Ice, 3), (Element::Poison, 5)].into());
    assert_eq!((golem.grip, golem.limbs.get()), ((7, false), 2));
    assert_eq!(spawned::<Motion, _>(placement(1)), Motion::Still);
}

#[test]
fn plain_data_spawns_with_no_allocation() {
    let (mut world, mut spawner, mut app) = (hecs::World::new(), Spawner::<Content>::new(), App::new());
    app.add_plugins(OraclePlugin::<Content>::new());
    let mut round = || {
        let entity = spawner.spawn(&mut world, prefabs::ARROW).unwrap();
        spawner.release(&mut world, entity).unwrap();
        let arrow = app.world_mut().spawn_prefab(prefabs::ARROW).unwrap();
        app.world_mut().release_prefab(arrow).unwrap();
        app.world_mut().clear_trackers();
    };
    assert!(allocation_counter::measure(|| (0..3).for_each(|_| round())).count_total > 0, "the allocator counts");
    assert_eq!(allocation_counter::measure(|| (0..100).for_each(|_| round())).count_total, 0);
}
