//! `cargo run --example bevy_arena`: the knight clears the first level three times, with no window.
//! Each wave is spawned on the entities that the one before gave back.

use bevy_app::{App, AppExit, Startup, Update};
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use oracle_bevy::{OraclePlugin, PrefabCommands, PrefabWorld, Prefabs, Spawned};
use oracle_runtime::rand_core::SeedableRng;
use oracle_runtime::{Pool, Spawn};
use pool_oracle::components::{Friendly, Health, Hostile, Inventory, Loot, Pickup, Sprite};
use pool_oracle::content::{Content, items, maps, prefabs, tags};
use rand_pcg::Pcg32;
use std::collections::BTreeMap;

const WAVES: u32 = 3;
/// How far the hero walks in a frame, and how far he reaches.
const STRIDE: f32 = 24.0;
const BLOW: i32 = 2;

#[derive(Component)]
struct Hero;

/// Stands for a renderer's handle of an image.
#[derive(Component)]
struct Texture(usize);

#[derive(Resource, Default)]
struct Atlas(Vec<&'static str>);

#[derive(Resource)]
struct Dice(Pcg32);

#[derive(Resource, Default)]
struct Tally {
    waves: u32,
    defeated: u32,
    loot: BTreeMap<items::Id, u32>,
}

fn main() {
    let mut app = App::new();
    app.add_plugins(OraclePlugin::<Content>::new().convert(load_texture))
        .init_resource::<Atlas>()
        .init_resource::<Tally>()
        .insert_resource(Dice(Pcg32::seed_from_u64(7)))
        .add_systems(Startup, load_level)
        .add_systems(Update, (crown, walk, strike, bury, gather, next_wave).chain());
    while app.should_exit().is_none() {
        app.update();
    }
}

fn load_texture(sprite: &Sprite, world: &mut World) -> Texture {
    let Atlas(sheets) = &mut *world.resource_mut();
    Texture(sheets.iter().position(|sheet| *sheet == sprite.texture).unwrap_or_else(|| {
        sheets.push(sprite.texture);
        sheets.len() - 1
    }))
}

fn load_level(world: &mut World) -> Result {
    world.with_pool::<Content, _>(|pool, host| {
        println!("Prewarm  {} entities", pool.prewarm(host));
        let level = pool.spawn_map(host, maps::LEVEL_01)?;
        println!("Level    {} placements make {} entities", level.handles().len(), pool.active_count());
        Ok(())
    })?
}

fn crown(mut commands: Commands, arrivals: Query<&Spawned<Content>, (Added<Friendly>, With<Inventory>)>) {
    for knight in arrivals.iter().filter(|spawned| spawned.prefab() == prefabs::CHAR_KNIGHT_V0) {
        commands.entity(knight.entity()).insert(Hero);
    }
}

type Goal = (Without<Hero>, Or<(With<Hostile>, With<Pickup>)>);

fn walk(mut hero: Single<&mut Transform, With<Hero>>, goals: Query<&Transform, Goal>) {
    let here = hero.translation;
    let nearest =
        goals.iter().map(|goal| goal.translation).min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)));
    hero.translation = here.move_towards(nearest.unwrap_or(here), STRIDE);
}

fn strike(hero: Single<&Transform, With<Hero>>, mut enemies: Query<(&Transform, &mut Health), With<Hostile>>) {
    for (_, mut health) in enemies.iter_mut().filter(|(at, _)| at.translation.distance(hero.translation) <= STRIDE) {
        health.current -= BLOW;
    }
}

fn bury(
    mut commands: Commands,
    enemies: Query<(&Spawned<Content>, &Transform, &Health, &Loot)>,
    mut dice: ResMut<Dice>,
    mut tally: ResMut<Tally>,
) {
    for (enemy, at, _, loot) in enemies.iter().filter(|(_, _, health, _)| health.current <= 0) {
        let roll = loot.table_id.get().roll(&mut dice.0);
        for _ in 0..roll.count {
            commands.spawn_prefab(Spawn::new(roll.prefab).at(at.translation));
        }
        commands.release_prefab(*enemy);
        tally.defeated += 1;
    }
}

fn gather(
    mut commands: Commands,
    hero: Single<&Transform, With<Hero>>,
    pickups: Query<(&Spawned<Content>, &Transform, &Pickup)>,
    mut tally: ResMut<Tally>,
) {
    for (drop, _, pickup) in pickups.iter().filter(|(_, at, _)| at.translation.distance(hero.translation) <= STRIDE) {
        *tally.loot.entry(pickup.item).or_default() += pickup.amount;
        commands.release_prefab(*drop);
    }
}

fn next_wave(
    mut commands: Commands,
    goals: Query<(), Goal>,
    hero: Single<&Texture, With<Hero>>,
    (prefabs, atlas): (Res<Prefabs<Content>>, Res<Atlas>),
    mut tally: ResMut<Tally>,
) {
    let Some(pool) = prefabs.pool().filter(|_| goals.is_empty()) else { return };
    tally.waves += 1;
    println!("Wave {}   {} defeated so far; {}", tally.waves, tally.defeated, stock(pool));
    if tally.waves < WAVES {
        for placement in maps::LEVEL_01.get().placements() {
            if placement.prefab().get().has_tag(tags::HOSTILE) {
                commands.spawn_prefab(placement);
            }
        }
    } else {
        let loot: Vec<_> = tally.loot.iter().map(|(item, count)| format!("{count} × {}", item.get().name())).collect();
        println!("Loot     {}", loot.join(", "));
        println!("Textures {} loaded; the hero's is {}", atlas.0.len(), atlas.0[hero.0]);
        commands.write_message(AppExit::Success);
    }
}

fn stock(pool: &Pool<Content, Entity>) -> String {
    let misses: u64 = prefabs::all().map(|prefab| pool.stats(prefab).misses).sum();
    format!("{} entities in play, {} idle, {misses} made after prewarming", pool.active_count(), pool.idle_count())
}
