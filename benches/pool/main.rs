//! `cargo bench --bench pool`: the pool, the engine layers and a tag query, each beside its peers.
//! To run some of them, name them after `--`.

mod bevy;
#[allow(dead_code, reason = "the engines store the fields, and nothing reads them")]
mod components;
mod race;

mod content {
    oracle_runtime::include_content!();
}

use components::by_hand;
use content::{Content, prefabs, tags};
use oracle_runtime::{Host, Pool, Spawn, Transform, Unavailable, hecs::Spawner};
use race::{Rival, race};
use std::collections::HashSet;
use std::hint::black_box;

fn main() {
    let parts: [(&str, fn()); 5] =
        [("trivial", trivial), ("hecs", hecs), ("bevy", bevy::spawning), ("pooling", bevy::pooling), ("query", query)];
    let named: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, run) in parts {
        if named.is_empty() || named.iter().any(|one| one == name) {
            run();
        }
    }
}

fn prefab(id: &str) -> prefabs::Id {
    black_box(prefabs::find(id).expect("prefabs.yaml has it"))
}

struct Trivial;

impl Host<Content> for Trivial {
    type Object = u64;

    fn create(&mut self, _: prefabs::Id) -> Result<u64, Unavailable> {
        Ok(1)
    }
}

fn trivial() {
    let flat = prefab("flat");
    let rivals = || {
        [
            Rival::crowd(
                "slotmap",
                slotmap::SlotMap::new(),
                |map, _| map.insert(1u64),
                |map, key| _ = map.remove(key),
                |_| {},
            ),
            Rival::crowd(
                "Pool",
                Pool::<Content, u64>::new(),
                |pool, at| pool.spawn(&mut Trivial, Spawn::new(flat).at(at)).unwrap(),
                |pool, handle| pool.release(&mut Trivial, handle).unwrap(),
                Pool::begin_frame,
            ),
        ]
    };
    race("Spawn and release, with a trivial host", rivals);
}

fn hecs() {
    let (flat, despawn) = (prefab("flat"), |world: &mut hecs::World, entity| world.despawn(entity).unwrap());
    let with_transform = |world: &mut hecs::World, at| {
        let (a, b, c, d, e) = by_hand();
        world.spawn((a, b, c, d, e, Transform::at(at)))
    };
    let built = |(world, builder): &mut (hecs::World, hecs::EntityBuilder), at| {
        let (a, b, c, d, e) = by_hand();
        world.spawn(builder.add(a).add(b).add(c).add(d).add(e).add(Transform::at(at)).build())
    };
    let rivals = || {
        [
            Rival::crowd("a bundle written by hand", hecs::World::new(), with_transform, despawn, |_| {}),
            Rival::crowd(
                "Spawner",
                (hecs::World::new(), Spawner::<Content>::new()),
                |(world, spawner), at| spawner.spawn(world, Spawn::new(flat).at(at)).unwrap(),
                |(world, spawner), entity| spawner.release(world, entity).unwrap(),
                |(world, spawner)| spawner.split(world).0.begin_frame(),
            ),
            Rival::crowd(
                "EntityBuilder",
                Default::default(),
                built,
                |(world, _), entity| despawn(world, entity),
                |_| {},
            ),
            Rival::crowd(
                "by hand, with no transform",
                hecs::World::new(),
                |world, _| world.spawn(by_hand()),
                despawn,
                |_| {},
            ),
        ]
    };
    race("hecs: spawn and despawn five components and a transform", rivals);
}

fn query() {
    let names = |prefab: prefabs::Id| prefab.get().tags().iter().map(|tag| tag.to_string()).collect::<HashSet<_>>();
    let sets: Vec<_> = prefabs::all().map(|prefab| (prefab, names(prefab))).collect();
    let by_query = || {
        let [a, b, c] = black_box([tags::TAG_1, tags::TAG_2, tags::TAG_3]);
        prefabs::query().with_tag(a).with_tag(b).without_tag(c).iter().collect::<Vec<_>>()
    };
    let by_scan = || {
        let [a, b, c] = black_box(["tag-1", "tag-2", "tag-3"]);
        let matches = sets.iter().filter(|(_, tags)| tags.contains(a) && tags.contains(b) && !tags.contains(c));
        matches.map(|(prefab, _)| *prefab).collect::<Vec<_>>()
    };
    assert_eq!(by_query(), by_scan());
    let title = format!("List the {} of {} prefabs that have two tags and lack a third", by_query().len(), sets.len());
    race(&title, || [Rival::batch("Query", 1, by_query), Rival::batch("a scan of HashSet<String>", 1, by_scan)]);
}
