//! A stack of packs reaches the pool of each engine. Content is the process's, so this has one of its own.

use bevy_app::App;
use bevy_ecs::prelude::*;
use oracle_bevy::{OraclePlugin, Packs, PacksApplied, PacksPlugin, PrefabWorld};
use oracle_core::Project;
use oracle_runtime::{PackErrorKind, Refresh, hecs::Spawner};
use pool_oracle::components::Health;
use pool_oracle::content::{Content, prefabs};

fn project(folder: &str) -> Project {
    Project::new(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))
}

fn pack(old: &Project, new: &Project) -> Vec<u8> {
    oracle_tools::pack::make(old.compile().model().unwrap(), new.compile().model().unwrap(), None).unwrap().file
}

fn frame(app: &mut App) -> Vec<Result<usize, PackErrorKind>> {
    app.update();
    let mut messages = app.world_mut().resource_mut::<Messages<PacksApplied<Content>>>();
    let outcomes = messages.drain().map(|message| message.outcome.map_err(|error| error.kind()));
    outcomes.map(|outcome| outcome.map(|report| report.changes().added::<prefabs::Id>().count())).collect()
}

#[test]
fn the_winter_pack_in_bevy_and_in_hecs() {
    let winter = pack(&project("../.."), &project("../..").overlay("winter"));
    let mut app = App::new();
    app.add_plugins((OraclePlugin::<Content>::new(), PacksPlugin::<Content>::new().refresh(Refresh::Active)));
    assert_eq!(frame(&mut app), []);
    let wolf = app.world_mut().spawn_prefab(prefabs::WOLF).unwrap().entity();
    for (files, outcome, health) in
        [(vec![winter.clone()], Ok(1), 8), (vec![vec![1]], Err(PackErrorKind::Damaged), 8), (vec![], Ok(0), 5)]
    {
        app.insert_resource(Packs::<Content>::new(files));
        assert_eq!((frame(&mut app), frame(&mut app)), (vec![outcome], vec![]));
        assert_eq!(app.world().get::<Health>(wolf).unwrap().max, health);
    }

    let (mut world, mut spawner) = (hecs::World::new(), Spawner::<Content>::new());
    let wolf = spawner.spawn(&mut world, prefabs::WOLF).unwrap();
    spawner.apply_packs(&mut world, &[&winter], Refresh::Active).unwrap();
    let slime = spawner.spawn(&mut world, prefabs::find("frost_slime").unwrap()).unwrap();
    assert_eq!([wolf, slime].map(|entity| world.get::<&Health>(entity).unwrap().max), [8, 6]);
}

/// A pack that has every record whole must leave each value as it was built.
#[test]
fn every_type_of_field_comes_through_a_pack() {
    use consumer_types::components::{Defence, Motion, Projectile, Stance};
    use consumer_types::content::{Content, items, maps, prefabs};
    let read = || {
        let mut all = format!(
            "{:?}",
            (items::all().map(items::Id::get).collect::<Vec<_>>(), maps::all().map(maps::Id::get).collect::<Vec<_>>())
        );
        for prefab in prefabs::all().map(prefabs::Id::get) {
            all += &format!(
                "{prefab:?} {:?}",
                (prefab.component::<Projectile>(), prefab.component::<Motion>(), prefab.component::<Stance>())
            );
        }
        (all, prefabs::all().map(|id| id.get().component::<Defence>()).collect::<Vec<_>>())
    };
    let (before, whole) = (read(), pack(&Project::in_memory([("oracle.toml", "")]), &project("../types")));
    let report = oracle_runtime::apply_packs::<Content>(&[&whole]).unwrap();
    assert_eq!((report.changes().changed::<prefabs::Id>().count(), report.skipped()), (prefabs::all().len(), &[][..]));
    assert_eq!(read(), before);
}
