//! Entities that are not reused. Hooks must change neither the world nor what observers see.

use crate::{app, count, plugin, pool, world};
use bevy_ecs::prelude::*;
use bevy_transform::components::{GlobalTransform, Transform};
use consumer_pool::components::{Body, Elite, Health, Hostile, Lamp, Skin};
use consumer_pool::content::prefabs::{self, GRUNT, GRUNT_V1, LABEL, SPARK};
use consumer_pool::content::{Content, maps};
use oracle_bevy::{OraclePlugin, PrefabCommands, PrefabError, PrefabWorld, Spawned};
use oracle_runtime::{PoolError, Spawn, Unavailable};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

#[derive(Component, Debug, PartialEq)]
struct Glow(u32);

fn unpooled() -> OraclePlugin<Content> {
    plugin().pooling_only(|_| false)
}

/// All that a game can see of the entities in play and of the pool, without the entities' ids.
fn seen(world: &mut World) -> Vec<String> {
    let mut in_play = world.query::<(EntityRef<'_>, &Spawned<Content>)>();
    let (world, pool) = (&*world, pool(world));
    let describe = |(entity, spawned): (EntityRef<'_>, &Spawned<Content>)| {
        let (at, handle) = (spawned.handle().index(), spawned.handle());
        assert_eq!((pool.get(handle), spawned.entity()), (Some(&entity.id()), entity.id()));
        let values = (entity.get::<Health>(), entity.get::<Skin>(), entity.get::<Body>(), entity.get::<Lamp>());
        let tags = (entity.contains::<Hostile>(), entity.contains::<Elite>(), entity.contains::<ChildOf>());
        let place = (entity.get::<Transform>(), entity.get::<GlobalTransform>(), entity.archetype().component_count());
        let known = (spawned.prefab(), pool.network_id(handle));
        format!("{at} {values:?} {tags:?} {place:?} {known:?}")
    };
    let mut seen: Vec<_> = in_play.iter(world).map(describe).collect();
    seen.sort();
    seen.extend(prefabs::all().map(|prefab| format!("{:?}", pool.stats(prefab))));
    seen.push(format!("{} {} {}", pool.spawned().count(), pool.updated().count(), world.entities().count_spawned()));
    seen
}

/// One random step. It gives the outcome, as text that does not depend on the world.
fn play(world: &mut World, lives: &mut Vec<Spawned<Content>>, random: &mut Pcg32) -> String {
    let mut below = |count: usize| random.next_u32() as usize % count;
    // Often a life that is over.
    let life = lives.iter().rev().nth(below(12)).copied();
    let outcome = match (below(12), life) {
        (0..=4, Some(life)) => world.release_prefab(life),
        (5, Some(life)) => {
            let variant = below(3) as i32;
            let switched =
                world.with_pool::<Content, _>(|pool, host| pool.switch_variant(host, life.handle(), variant));
            switched.unwrap().map(drop).map_err(PrefabError::Pool)
        }
        (6, _) => world.with_pool::<Content, _>(|pool, _| pool.begin_frame()),
        _ => {
            let prefab = prefabs::all().nth(below(prefabs::all().len())).unwrap();
            let placements = maps::CAMP.get().placements();
            let spawn = if below(5) == 0 {
                placements.get(below(placements.len())).unwrap().into()
            } else {
                Spawn::new(prefab)
            };
            let turned =
                oracle_runtime::Transform { position: [1.0; 3], rotation: [0.0, 1.0, 0.0, 0.0], scale: [2.0; 3] };
            let spawn = match below(6) {
                0 => spawn.transform(turned),
                1 => spawn.network_id(below(4) as u64),
                2 => spawn.container("crowd"),
                3 => spawn.seed(below(100) as u64),
                _ => spawn.at([below(100) as f32, 0.0, 0.0]),
            };
            let (health, lamp) = (Health { points: below(9) as i32 }, Lamp { reach: 3 });
            let spawn = spawn.with_some((below(3) == 0).then_some(health)).with_some((below(5) == 0).then_some(lamp));
            world.spawn_prefab(spawn).map(|life| lives.push(life))
        }
    };
    format!("{outcome:?}")
}

#[test]
fn hooks_that_do_nothing_change_nothing() {
    for seed in 0..20 {
        let hooked = unpooled().on_spawned(|_, _| {}).on_despawned(|_, _| {});
        let mut games = [unpooled(), hooked].map(|plugin| (world(plugin), Vec::new(), Pcg32::new(seed, 1)));
        for step in 0..150 {
            let [bare, hooked] =
                games.each_mut().map(|(world, lives, random)| (play(world, lives, random), seen(world)));
            assert_eq!(bare, hooked, "seed {seed}, step {step}");
        }
    }
}

#[test]
fn each_kind_of_hook_runs_by_itself() {
    let glow = |plugin: OraclePlugin<Content>| {
        let mut world = world(plugin);
        world.spawn_prefab(SPARK).map(|spark| world.get::<Glow>(spark.entity()).map(|glow| glow.0))
    };
    assert_eq!(glow(plugin().convert(|lamp: &Lamp, _| Glow(lamp.reach))), Ok(Some(1)));
    assert_eq!(glow(plugin().on_spawned(|entity, _| _ = entity.insert(Glow(2)))), Ok(Some(2)));
    assert_eq!(glow(plugin().convert(|_: &Health, _| Glow(3))), Ok(None));
    assert!(glow(plugin().availability(|_, _| Err(Unavailable::NotReady))).is_err());

    let mut world = world(plugin().on_despawned(|entity, _| _ = entity.world_scope(|world| world.spawn(Glow(4)).id())));
    let spark = world.spawn_prefab(SPARK).unwrap();
    world.release_prefab(spark).unwrap();
    assert_eq!((count::<Glow>(&mut world), count::<Lamp>(&mut world)), (1, 0));
}

#[test]
fn a_second_release_and_one_in_another_world_touch_nothing() {
    let [mut here, mut there] = [(); 2].map(|()| world(unpooled()));
    let [first, other] = [&mut here, &mut there].map(|world| world.spawn_prefab(GRUNT).unwrap());
    assert_eq!(first.entity(), other.entity());
    assert_eq!(here.release_prefab(other), Err(PrefabError::Pool(PoolError::OtherPool)));

    here.release_prefab(first).unwrap();
    let second = here.spawn_prefab(GRUNT).unwrap();
    assert_eq!(here.release_prefab(first), Err(PrefabError::Pool(PoolError::Stale)));
    assert_eq!((here.get(second.entity()), pool(&here).active_count()), (Some(&Health { points: 10 }), 1));
}

#[test]
fn observers_may_spawn_release_and_despawn() {
    let mut app = app(unpooled());
    app.add_observer(|_: On<Add<Hostile>>, mut commands: Commands| commands.spawn_prefab(LABEL));
    app.add_observer(|_: On<Remove<Hostile>>, mut commands: Commands| commands.spawn_prefab(SPARK));
    app.add_observer(
        |add: On<Add<Lamp>>, all: Query<(&Spawned<Content>, Has<Elite>)>, mut commands: Commands| match all
            .get(add.entity)
            .unwrap()
        {
            (spawned, true) => commands.release_prefab(*spawned),
            (_, false) => commands.entity(add.entity).despawn(),
        },
    );
    let elite = app.world_mut().spawn_prefab(GRUNT_V1).unwrap();
    assert_eq!(app.world_mut().release_prefab(elite), Err(PrefabError::Pool(PoolError::Stale)));
    app.update();
    let stats =
        [GRUNT_V1, LABEL, SPARK].map(|prefab| pool(app.world()).stats(prefab)).map(|one| (one.active, one.peak));
    assert_eq!((stats, count::<Spawned<Content>>(app.world_mut())), ([(0, 1), (1, 1), (0, 1)], 1));
}

#[derive(Resource, Default)]
struct Log(Vec<String>);

#[test]
fn a_queued_prefab_command_runs_after_the_call_with_or_without_hooks() {
    let hooked = unpooled().on_spawned(|_, _| {}).on_despawned(|_, _| {});
    for plugin in [unpooled(), hooked, plugin()] {
        let mut world = world(plugin);
        world.init_resource::<Log>();
        let queue_both = |mut commands: Commands| {
            commands.spawn_prefab(SPARK);
            commands.queue(|world: &mut World| world.resource_mut::<Log>().0.push("plain command".to_owned()));
        };
        world.add_observer(move |_: On<Add<Hostile>>, commands: Commands| queue_both(commands));
        world.add_observer(move |_: On<Remove<Hostile>>, commands: Commands| queue_both(commands));
        world.add_observer(|_: On<Add<Lamp>>, mut log: ResMut<Log>| log.0.push("spark".to_owned()));

        let grunt = world.spawn_prefab(GRUNT).unwrap();
        world.release_prefab(grunt).unwrap();
        assert_eq!(world.resource::<Log>().0, ["plain command", "spark", "plain command", "spark"]);
    }
}

#[test]
fn observers_see_one_order_in_a_new_entity_an_empty_one_and_one_that_kept_something() {
    fn log<T: Component>(world: &mut World, name: &'static str) {
        world.add_observer(move |_: On<Add<T>>, mut log: ResMut<Log>| log.0.push(name.to_owned()));
    }
    let mut world = world(plugin().keep::<Glow>());
    world.init_resource::<Log>();
    log::<Skin>(&mut world, "skin");
    log::<Transform>(&mut world, "transform");
    log::<GlobalTransform>(&mut world, "global");
    log::<Spawned<Content>>(&mut world, "spawned");
    let mut entities = Vec::new();
    for life in 0..3 {
        let flag = world.spawn_prefab(prefabs::FLAG).unwrap();
        assert_eq!(std::mem::take(&mut world.resource_mut::<Log>().0), ["skin", "transform", "spawned", "global"]);
        if life == 1 {
            world.entity_mut(flag.entity()).insert(Glow(1));
        }
        entities.push(flag.entity());
        world.release_prefab(flag).unwrap();
    }
    assert_eq!(entities, [entities[0]; 3]);
}
