//! `cargo run --example hecs_arena`: the knight clears the first level three times, with no window.
//! Each wave reuses the pool's slots and the world's storage.

use hecs::{Entity, Or, With, World};
use oracle_runtime::hecs::Spawner;
use oracle_runtime::rand_core::SeedableRng;
use oracle_runtime::{PoolError, Transform};
use pool_oracle::components::{Health, Hostile, Loot, Pickup};
use pool_oracle::content::{Content, items, maps, prefabs, tags};
use rand_pcg::Pcg32;
use std::collections::BTreeMap;
use std::error::Error;

const WAVES: u32 = 3;
/// How far the hero walks in a frame, and how far he reaches.
const STRIDE: f32 = 24.0;
const BLOW: i32 = 2;

struct Arena {
    world: World,
    spawner: Spawner<Content>,
    dice: Pcg32,
    defeated: u32,
    loot: BTreeMap<items::Id, u32>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (world, spawner, dice) = (World::new(), Spawner::new(), Pcg32::seed_from_u64(7));
    let mut arena = Arena { world, spawner, dice, defeated: 0, loot: BTreeMap::new() };
    let (pool, mut host) = arena.spawner.split(&mut arena.world);
    let level = pool.spawn_map(&mut host, maps::LEVEL_01)?;
    println!("Level    {} placements make {} entities", level.handles().len(), pool.active_count());
    let hero = pool.iter().find(|(handle, _)| pool.prefab(*handle) == Some(prefabs::CHAR_KNIGHT_V0));
    let hero = *hero.ok_or("the level has no knight")?.1;

    for wave in 1..=WAVES {
        while let Some(here) = arena.walk(hero) {
            arena.strike(here)?;
            arena.gather(here)?;
        }
        let (pool, mut host) = arena.spawner.split(&mut arena.world);
        let slimes = pool.stats(prefabs::SLIME).peak;
        println!(
            "Wave {wave}   {} defeated so far; {} entities in play, at most {slimes} slimes",
            arena.defeated,
            pool.active_count()
        );
        if wave < WAVES {
            let placements = maps::LEVEL_01.get().placements().iter();
            pool.spawn_group(&mut host, placements.filter(|one| one.prefab().get().has_tag(tags::HOSTILE)))?;
        }
    }
    let loot: Vec<_> = arena.loot.iter().map(|(item, count)| format!("{count} × {}", item.get().name())).collect();
    println!("Loot     {}", loot.join(", "));

    let (pool, mut host) = arena.spawner.split(&mut arena.world);
    let released = pool.release_group(&mut host, &level)?;
    println!("Release  {released} placements were left; the world now has {} entities", arena.world.len());
    Ok(())
}

impl Arena {
    /// Takes a step towards the nearest enemy or pickup, if there is one, and gives the new place.
    fn walk(&mut self, hero: Entity) -> Option<[f32; 3]> {
        let here = self.world.get::<&Transform>(hero).ok()?.position;
        let goals = self.world.query_mut::<With<&Transform, Or<&Hostile, &Pickup>>>().into_iter();
        let goal = goals.map(|goal| goal.position).min_by(|a, b| distance(here, *a).total_cmp(&distance(here, *b)))?;
        let share = (STRIDE / distance(here, goal)).min(1.0);
        let there = [0, 1, 2].map(|axis| here[axis] + (goal[axis] - here[axis]) * share);
        self.world.get::<&mut Transform>(hero).ok()?.position = there;
        Some(there)
    }

    fn strike(&mut self, here: [f32; 3]) -> Result<(), PoolError<Content>> {
        let mut fallen = Vec::new();
        for (enemy, at, health, loot) in
            self.world.query_mut::<With<(Entity, &Transform, &mut Health, &Loot), &Hostile>>()
        {
            health.current -= if distance(here, at.position) <= STRIDE { BLOW } else { 0 };
            if health.current <= 0 {
                fallen.push((enemy, at.position, loot.table_id));
            }
        }
        for (enemy, position, table) in fallen {
            self.spawner.release(&mut self.world, enemy)?;
            let (pool, mut host) = self.spawner.split(&mut self.world);
            pool.spawn_roll(&mut host, table, &mut self.dice, position, [32.0, 32.0, 0.0], |_| {})?;
            self.defeated += 1;
        }
        Ok(())
    }

    fn gather(&mut self, here: [f32; 3]) -> Result<(), PoolError<Content>> {
        let pickups = self.world.query_mut::<(Entity, &Transform, &Pickup)>().into_iter();
        let near = pickups.filter(|(_, at, _)| distance(here, at.position) <= STRIDE);
        for (drop, pickup) in near.map(|(drop, _, pickup)| (drop, *pickup)).collect::<Vec<_>>() {
            *self.loot.entry(pickup.item).or_default() += pickup.amount;
            self.spawner.release(&mut self.world, drop)?;
        }
        Ok(())
    }
}

fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}
