//! What an entity holds through spawns, releases and switches.

use crate::{count, plugin, pool, world};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_transform::components::{GlobalTransform, Transform};
use consumer_pool::components::{Body, Elite, Health, Hostile, Lamp, Skin, Voice};
use consumer_pool::content::prefabs::{CART, FLAG, GRUNT, GRUNT_V1, GRUNT_V2, LABEL, SPARK};
use consumer_pool::content::{Content, maps};
use oracle_bevy::{AttachPoint, Container, PrefabError, PrefabWorld, Spawned};
use oracle_runtime::{Leases, PoolError, PrefabRef, Refresh, Spawn, Switched, Unavailable};

#[derive(Component, Debug, PartialEq)]
struct Poisoned;

#[derive(Component, Debug, PartialEq)]
struct Texture(String);

#[derive(Component, Debug, PartialEq)]
struct Glow(u32);

/// Its number tells which call of the conversion made it.
#[derive(Component, Debug, PartialEq)]
#[require(Velocity)]
struct Collider(u32);

#[derive(Component, Debug, Default, PartialEq)]
struct Velocity(i32);

#[derive(Resource, Default)]
struct Built(u32);

fn collider(_: &Body, world: &mut World) -> Collider {
    world.get_resource_or_init::<Built>().0 += 1;
    Collider(world.resource::<Built>().0)
}

fn switch(world: &mut World, spawned: Spawned<Content>, variant: i32) -> (Switched, Entity) {
    let handle = spawned.handle();
    let switched = world.with_pool::<Content, _>(|pool, host| pool.switch_variant(host, handle, variant));
    (switched.unwrap().unwrap(), *pool(world).get(handle).unwrap())
}

#[test]
fn components_tags_and_the_transform_arrive_in_one_move() {
    let mut world = world(plugin());
    let before = world.archetypes().len();
    let grunt = world.spawn_prefab(Spawn::new(GRUNT).at([1.0, 2.0, 3.0]).with(Health { points: 4 })).unwrap();
    let entity = world.entity(grunt.entity());
    assert_eq!((entity.get(), entity.get()), (Some(&Health { points: 4 }), Some(&Skin { texture: "green" })));
    assert_eq!((entity.get(), entity.get()), (Some(&Transform::from_xyz(1.0, 2.0, 3.0)), Some(&grunt)));
    assert!(entity.contains::<Hostile>() && !entity.contains::<Elite>());
    assert_eq!(world.archetypes().len(), before + 1, "a step on the way would have an archetype of its own");

    // No prefab has this set of components, so it has no shape.
    let lit = world.spawn_prefab(Spawn::new(GRUNT).with(Lamp { reach: 1 }).with(Lamp { reach: 2 })).unwrap();
    assert_eq!(world.get(lit.entity()), Some(&Lamp { reach: 2 }));
    assert!(world.entity(lit.entity()).contains::<Hostile>() && world.archetypes().len() == before + 2);
}

#[test]
fn a_reused_entity_equals_a_fresh_one() {
    let mut world = world(plugin());
    let first = world.spawn_prefab(GRUNT).unwrap();
    let (entity, archetype) = (first.entity(), world.entity(first.entity()).archetype().id());
    let child = world.spawn(ChildOf(entity)).id();
    let moved = GlobalTransform::from_xyz(9.0, 9.0, 9.0);
    world.entity_mut(entity).insert((Poisoned, Health { points: 0 }, moved)).remove::<Hostile>();
    world.release_prefab(first).unwrap();
    assert!(world.entity(entity).contains::<Disabled>() && count::<Body>(&mut world) == 0);
    assert!(world.get_entity(child).is_err());

    world.clear_trackers();
    let second = world.spawn_prefab(GRUNT).unwrap();
    assert_eq!((second.entity(), world.entity(entity).archetype().id()), (entity, archetype));
    assert_eq!(
        (world.get(entity), world.get(entity)),
        (Some(&Health { points: 10 }), Some(&GlobalTransform::IDENTITY))
    );
    assert_eq!(world.query_filtered::<(), (Added<Health>, Added<Hostile>)>().iter(&world).count(), 1);
    assert_eq!(world.release_prefab(first), Err(PrefabError::Pool(PoolError::Stale)));
    assert_eq!(count::<Health>(&mut world), 1);
}

#[test]
fn physics_is_built_once_and_the_rest_for_each_life() {
    let plugin = plugin().convert(collider).convert(|skin: &Skin, _| Texture(format!("{}.png", skin.texture)));
    let mut world = world(plugin.keep::<Glow>().on_reset(|entity, _| _ = entity.insert(Velocity(0))));
    world.with_pool::<Content, _>(|pool, host| pool.prewarm_only(host, [GRUNT])).unwrap();
    assert_eq!((world.resource::<Built>().0, count::<Collider>(&mut world)), (3, 0));

    let first = world.spawn_prefab(Spawn::new(GRUNT).with(Skin { texture: "gold" })).unwrap();
    assert_eq!(world.get(first.entity()), Some(&Texture("gold.png".into())));
    world.entity_mut(first.entity()).insert((Velocity(5), Glow(1)));
    world.release_prefab(first).unwrap();
    let entity = world.spawn_prefab(GRUNT).unwrap().entity();
    assert_eq!((world.get(entity), world.get(entity)), (Some(&Collider(3)), Some(&Texture("green.png".into()))));
    assert_eq!((world.get(entity), world.get(entity)), (Some(&Velocity(0)), Some(&Glow(1))));
}

#[test]
fn an_entity_that_cannot_be_made_as_new_is_despawned() {
    #[derive(Component)]
    #[relationship(relationship_target = Pets)]
    struct PetOf(Entity);
    #[derive(Component)]
    #[relationship_target(relationship = PetOf, linked_spawn)]
    struct Pets(Vec<Entity>);

    let mut world = world(plugin());
    let all @ [bodiless, owner, _] = [GRUNT, GRUNT, SPARK].map(|prefab| world.spawn_prefab(prefab).unwrap());
    world.entity_mut(bodiless.entity()).remove::<Body>();
    let pet = world.spawn(PetOf(owner.entity())).id();
    for spawned in all {
        world.release_prefab(spawned).unwrap();
        assert!(world.get_entity(spawned.entity()).is_err());
    }
    assert!(world.get_entity(pet).is_err() && pool(&world).idle_count() == 0);
}

#[test]
fn a_composite_is_a_tree() {
    let mut world = world(plugin());
    for _ in 0..2 {
        let cart = world.spawn_prefab(Spawn::new(CART).conditions(&["fair"])).unwrap();
        let mast = world.get::<Children>(cart.entity()).unwrap()[0];
        let flag = world.get::<Children>(mast).unwrap()[0];
        assert_eq!([mast, flag].map(|part| world.get::<AttachPoint>(part).unwrap().0), ["deck", "top"]);
        assert_eq!(world.get::<Transform>(mast).unwrap().translation.y, 2.0);
        let part = *world.get::<Spawned<Content>>(flag).unwrap();
        assert_eq!(world.release_prefab(part), Err(PrefabError::Pool(PoolError::Part)));

        let size = pool(&world).active_count();
        world.release_prefab(cart).unwrap();
        assert_eq!((count::<Transform>(&mut world), pool(&world).idle_count()), (0, size));
        assert!(world.get::<ChildOf>(flag).is_none());
    }
}

#[test]
fn a_switch_in_place_changes_components_tags_and_what_they_were_converted_to() {
    let mut world = world(plugin().convert(collider).convert(|lamp: &Lamp, _| Glow(lamp.reach)));
    let grunt = world.spawn_prefab(Spawn::new(GRUNT).with(Health { points: 2 })).unwrap();
    let entity = world.entity_mut(grunt.entity()).insert(Poisoned).id();
    assert_eq!(switch(&mut world, grunt, 1), (Switched::InPlace, entity));
    assert_eq!((world.get(entity), world.get(entity)), (Some(&Glow(8)), Some(&Elite)));
    assert_eq!(world.get::<Spawned<Content>>(entity).unwrap().prefab(), GRUNT_V1);

    assert_eq!(switch(&mut world, grunt, 0), (Switched::InPlace, entity));
    assert_eq!([count::<Glow>, count::<Lamp>, count::<Elite>].map(|count| count(&mut world)), [0; 3]);
    assert_eq!((world.get(entity), world.get(entity)), (Some(&Health { points: 2 }), Some(&Poisoned)));
    assert_eq!((world.get(entity), world.get(entity)), (Some(&Collider(1)), Some(&Skin { texture: "green" })));
}

#[test]
fn a_replacement_keeps_the_transform_and_the_parent() {
    let mut world = world(plugin());
    let (grunt, boat) = (world.spawn_prefab(GRUNT).unwrap(), world.spawn_empty().id());
    let moved = Transform::from_xyz(4.0, 5.0, 6.0);
    world.entity_mut(grunt.entity()).insert((moved, ChildOf(boat)));
    let (switched, new) = switch(&mut world, grunt, 2);
    assert_eq!((switched, world.get(new), world.get(new)), (Switched::Replaced, Some(&moved), Some(&ChildOf(boat))));
    assert_eq!(world.get::<Children>(boat).unwrap().len(), 1);
    world.release_prefab(*world.get::<Spawned<Content>>(new).unwrap()).unwrap();
}

#[test]
fn hooks_see_payloads_shared_components_and_releases() {
    let plugin = plugin()
        .availability(|prefab, _| if prefab == GRUNT_V2 { Err(Unavailable::NotReady) } else { Ok(()) })
        .convert(|voice: &Voice, _| Texture(voice.cry.into()))
        .on_spawned(|entity, instance| {
            if let Some(glow) = instance.payload() {
                entity.insert(Glow(*glow));
            }
        })
        .on_despawned(|entity, _| entity.resource_mut::<Built>().0 += entity.get::<Lamp>().unwrap().reach);
    let mut world = world(plugin);
    world.init_resource::<Built>();
    let [grunt, spark] = [GRUNT_V2, SPARK].map(|prefab| world.spawn_prefab(Spawn::new(prefab).payload(7u32)).unwrap());
    assert_eq!(grunt.prefab(), GRUNT_V1);
    assert_eq!(
        (world.get(grunt.entity()), world.get(grunt.entity())),
        (Some(&Glow(7)), Some(&Texture("grunt".into())))
    );
    for spawned in [grunt, spark] {
        world.release_prefab(spawned).unwrap();
    }
    assert_eq!(world.resource::<Built>().0, 9);
}

#[test]
fn maps_snapshots_and_refreshes_reach_the_world() {
    let mut world = world(plugin());
    let camp = world.with_pool::<Content, _>(|pool, host| pool.spawn_map(host, maps::CAMP)).unwrap().unwrap();
    let weak = *pool(&world).get(camp.handles()[1]).unwrap();
    assert_eq!(world.get(weak), Some(&Health { points: 3 }));
    world.refresh_prefabs::<Content>([GRUNT], Refresh::Active).unwrap();
    assert_eq!(
        (world.get(weak), world.get(weak)),
        (Some(&Health { points: 10 }), Some(&Transform::from_xyz(24.0, 16.0, 0.0)))
    );

    for x in [1, 2] {
        let put = world.with_pool::<Content, _>(|pool, host| {
            let name = PrefabRef::Stable(FLAG.stable());
            pool.begin_snapshot(host, x)?
                .put(7, name, |spawn| spawn.at([x as f32, 0.0, 0.0]).with(Lamp { reach: x as u32 }))
        });
        let flag = world.entity(*pool(&world).get(put.unwrap().unwrap()).unwrap());
        assert_eq!(
            (flag.get(), flag.get()),
            (Some(&Transform::from_xyz(x as f32, 0.0, 0.0)), Some(&Lamp { reach: x as u32 }))
        );
    }
}

#[test]
fn views_are_children_of_their_container() {
    let (mut world, mut labels) = (world(plugin()), Leases::new("labels"));
    for owner in [1, 2] {
        world.with_pool::<Content, _>(|pool, host| labels.hold(pool, host, owner, LABEL)).unwrap().unwrap();
    }
    world.with_pool::<Content, _>(|pool, host| labels.end(pool, host, &1)).unwrap();
    let (container, children) = world.query::<(&Container, &Children)>().single(&world).unwrap();
    assert_eq!((container.0, &children[..]), ("labels", &[*pool(&world).get(labels.get(&2).unwrap()).unwrap()][..]));
}

#[test]
fn a_game_can_give_containers_a_component() {
    /// Stands for Bevy's own, which comes with the renderer.
    #[derive(Component, Default)]
    struct Visibility;

    let mut app = crate::app(plugin());
    let world = app.register_required_components::<Container, Visibility>().world_mut();
    let label = world.spawn_prefab(Spawn::new(LABEL).container("labels")).unwrap();
    let container = world.get::<ChildOf>(label.entity()).unwrap().parent();
    assert!(world.entity(container).contains::<Visibility>());
}

#[test]
fn a_warm_world_does_not_allocate() {
    let mut world = world(plugin());
    let mut frame = || {
        let crowd = [GRUNT, GRUNT, FLAG, SPARK].map(|prefab| world.spawn_prefab(prefab).unwrap());
        for spawned in crowd {
            world.release_prefab(spawned).unwrap();
        }
        world.clear_trackers();
    };
    let mut frames = || {
        for _ in 0..1000 {
            frame();
        }
    };
    assert!(allocation_counter::measure(&mut frames).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut frames).count_total, 0);
}
