//! The races in Bevy.

use crate::components::{Hull, by_hand};
use crate::content::{Content, prefabs};
use crate::prefab;
use crate::race::{CROWD, Rival, race};
use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use oracle_bevy::{OraclePlugin, PrefabWorld};
use oracle_runtime::Spawn;

/// Stands for an engine's collider: a regular polygon.
#[derive(Component)]
struct Collider(#[allow(dead_code, reason = "only its making is timed")] Vec<(f32, f32)>);

fn collider(hull: &Hull, _: &mut World) -> Collider {
    let step = std::f32::consts::TAU / hull.corners as f32;
    Collider((0..hull.corners).map(|corner| (corner as f32 * step).sin_cos()).collect())
}

fn unpooled() -> OraclePlugin<Content> {
    OraclePlugin::new().pooling_only(|_| false)
}

fn from_prefab(name: &str, plugin: OraclePlugin<Content>, prefab: prefabs::Id) -> Rival<'_> {
    Rival::crowd(
        name,
        std::mem::take(App::new().add_plugins(plugin).world_mut()),
        move |world, at| world.spawn_prefab(Spawn::new(prefab).at(at)).unwrap(),
        |world, spawned| world.release_prefab(spawned).unwrap(),
        |world| {
            world.with_pool::<Content, _>(|pool, _| pool.begin_frame()).unwrap();
            world.clear_trackers();
        },
    )
}

/// As a map or a snapshot spawns: the pool is lent once for the whole crowd.
fn in_one_loan(name: &str, prefab: prefabs::Id) -> Rival<'_> {
    let (mut world, mut crowd) = (std::mem::take(App::new().add_plugins(unpooled()).world_mut()), Vec::new());
    Rival::batch(name, CROWD.into(), move || {
        let round = world.with_pool(|pool, host| {
            crowd.extend((0..CROWD).map(|x| pool.spawn(host, Spawn::new(prefab).at([x.into(), 0.0, 0.0])).unwrap()));
            for handle in crowd.drain(..) {
                pool.release(host, handle).unwrap();
            }
            pool.begin_frame();
        });
        round.unwrap();
        world.clear_trackers();
    })
}

fn from_code<'a>(name: &'a str, spawn: impl Fn(&mut World, Transform) -> Entity + 'a) -> Rival<'a> {
    let spawn = move |world: &mut World, at: [f32; 3]| spawn(world, Transform::from_translation(at.into()));
    Rival::crowd(name, World::new(), spawn, |world, entity| _ = world.despawn(entity), World::clear_trackers)
}

/// The least that reuse costs in Bevy: two moves to enable and fill an entity, and two to strip and disable it.
fn pooled_by_hand(name: &str) -> Rival<'_> {
    fn strip<B: Bundle>(entity: &mut EntityWorldMut<'_>, _: fn() -> B) {
        entity.remove_with_requires::<(B, Transform)>().insert(Disabled);
    }
    Rival::crowd(
        name,
        (World::new(), Vec::new()),
        |(world, idle), at| {
            let entity = idle.pop().unwrap_or_else(|| world.spawn(Disabled).id());
            world
                .entity_mut(entity)
                .remove::<Disabled>()
                .insert((by_hand(), Transform::from_translation(at.into())))
                .id()
        },
        |(world, idle), entity| {
            strip(&mut world.entity_mut(entity), by_hand);
            idle.push(entity);
        },
        |(world, _)| world.clear_trackers(),
    )
}

pub fn spawning() {
    let rivals = || {
        [
            from_code("a bundle written by hand", |world, at| world.spawn((by_hand(), at)).id()),
            from_prefab("spawn_prefab, with pooled: false", unpooled(), prefab("flat")),
            in_one_loan("the same, all in one with_pool", prefab("flat")),
            from_prefab("spawn_prefab, pooled through Disabled", OraclePlugin::new(), prefab("flat")),
            pooled_by_hand("by hand, pooled through Disabled"),
            from_code("an insert for each component", |world, at| {
                let (a, b, c, d, e) = by_hand();
                world.spawn(at).insert(a).insert(b).insert(c).insert(d).insert(e).id()
            }),
            from_code("by hand, with no transform", |world, _| world.spawn(by_hand()).id()),
        ]
    };
    race("Bevy: spawn and despawn five components and a transform", rivals);
}

pub fn pooling() {
    let cases = [
        ("a composite of three such entities", "composite"),
        ("one with a collider of 16 corners", "hull_16"),
        ("one with a collider of 256 corners", "hull_256"),
    ];
    for (title, id) in cases {
        let rivals = || {
            [
                from_prefab("pooled: false", unpooled().convert(collider), prefab(id)),
                from_prefab("pooled", OraclePlugin::new().convert(collider), prefab(id)),
            ]
        };
        race(&format!("Bevy: {title}"), rivals);
    }
}
