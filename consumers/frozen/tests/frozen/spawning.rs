//! The pool, alone and in the engines.

use consumer_frozen::content::{maps, prefabs, spawn_tables, Content};
use consumer_frozen::parts::{Health, Hostile, Voice};
use oracle_bevy::{OraclePlugin, PrefabCommands, PrefabWorld, ReloadPlugin};
use oracle_runtime::hecs::Spawner;
use oracle_runtime::rand_core::SeedableRng;
use oracle_runtime::{Host, Instance, Leases, Pool, PoolError, PrefabRef, Refresh, Reloader, Spawn, Unavailable};
use std::error::Error;
use std::time::Duration;

/// An object is its health.
struct Scene;

impl Host<Content> for Scene {
    type Object = Option<Health>;

    fn create(&mut self, _: prefabs::Id) -> Result<Self::Object, Unavailable> {
        Ok(None)
    }

    fn on_spawned(&mut self, object: &mut Self::Object, instance: &Instance<'_, Content>) {
        *object = instance.component();
    }
}

#[test]
fn a_host_of_its_own() -> Result<(), Box<dyn Error>> {
    let mut pool = Pool::<Content, Option<Health>>::new();
    assert_eq!(pool.prewarm(&mut Scene), 6);
    let guard =
        pool.spawn(&mut Scene, Spawn::new(prefabs::GUARD).at([1.0; 3]).network_id(7).with(Health { points: 1 }))?;
    assert_eq!((pool.get(guard), pool.by_network_id(7)), (Some(&Some(Health { points: 1 })), Some(guard)));
    pool.switch_variant(&mut Scene, guard, 1)?;
    assert_eq!(pool.prefab(guard), Some(prefabs::GUARD_V1));

    let mut scene = Scene;
    let mut snapshot = pool.begin_snapshot(&mut scene, 1)?;
    snapshot.put(8, PrefabRef::Stable(prefabs::GUARD.stable()), |spawn| spawn)?;
    snapshot.release_unlisted();
    assert_eq!(pool.release(&mut Scene, guard), Err(PoolError::Stale));

    let gate = pool.spawn_map(&mut Scene, maps::GATE)?;
    assert_eq!(pool.release_group(&mut Scene, &gate), Ok(1));
    let mut plumes = Leases::new("plumes");
    plumes.hold(&mut pool, &mut Scene, "owner", prefabs::PLUME)?;
    assert_eq!(pool.active_count(), 2);
    (0..2).for_each(|_| plumes.tick(&mut pool, &mut Scene, Duration::from_secs(1)));
    assert_eq!((pool.active_count(), pool.stats(prefabs::PLUME).peak), (1, 1));
    assert!(Reloader::<Content>::new().poll()?.is_none());
    Ok(())
}

/// A save or a peer may hold only the seed.
#[test]
fn a_seed_gives_what_it_gave() {
    let parts = |seed| {
        let mut parts = Vec::new();
        prefabs::CAPTAIN.expand(seed, &[], |part| parts.push(part.transform.scale[0]));
        parts
    };
    assert_eq!([parts(1), parts(2)], [[1.0, 0.9090514, 0.909194], [1.0, 1.0684421, 1.0551901]]);
    let mut rng = rand_pcg::Pcg32::seed_from_u64(7);
    let rolls =
        [(); 4].map(|()| spawn_tables::WATCH.get().roll(&mut rng)).map(|roll| (roll.prefab.as_str(), roll.count));
    assert_eq!(rolls, [("guard", 4), ("guard", 4), ("captain", 1), ("captain", 1)]);
}

#[test]
fn in_bevy() -> Result<(), Box<dyn Error>> {
    #[derive(bevy_ecs::component::Component)]
    struct Cry(&'static str);

    let plugin = OraclePlugin::<Content>::new().prewarm_budget(1).convert(|voice: &Voice, _| Cry(voice.cry));
    let mut app = bevy_app::App::new();
    app.add_plugins((plugin, ReloadPlugin::<Content>::new().refresh(Refresh::Active))).update();
    let world = app.world_mut();
    let guard = world.spawn_prefab(prefabs::GUARD)?;
    assert_eq!(world.get::<Cry>(guard.entity()).unwrap().0, "Halt");
    world.commands().release_prefab(guard);
    world.flush();
    assert!(world.get::<Hostile>(guard.entity()).is_none());
    Ok(())
}

#[test]
fn in_hecs() -> Result<(), Box<dyn Error>> {
    let (mut world, mut spawner) =
        (hecs::World::new(), Spawner::<Content>::new().convert(|voice: &Voice, _| (voice.cry,)));
    let guard = spawner.spawn(&mut world, prefabs::GUARD)?;
    assert_eq!(*world.get::<&&str>(guard)?, "Halt");
    spawner.release(&mut world, guard)?;
    assert!(world.is_empty());
    Ok(())
}
