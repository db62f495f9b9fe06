//! Plays a minute of Neaped from its compiled tables, and tells what happened.

use oracle_runtime::rand_core::SeedableRng;
use oracle_runtime::{Handle, LodBudget, LodProfile, Pool, RenderMask};
use pool_oracle::components::{ContactDamage, Health, Loot, Pickup};
use pool_oracle::content::locales::{self, Locale};
use pool_oracle::content::prefabs::layers::{collision, rendering};
use pool_oracle::content::types::world::step::Goal;
use pool_oracle::content::types::world::{CharacterType, PoolCategory, Season};
use pool_oracle::content::{Content, harvestables, items, maps, people, prefabs, quests, settings, spawn_tables, tags};
use pool_oracle::scene::{Node, Scene};
use pool_oracle::{harvest, story};
use rand_pcg::Pcg32;
use std::error::Error;
use std::fmt::Display;

type Outcome = Result<(), Box<dyn Error>>;

/// Read while compiling: a page's value is a constant like any other.
const SWORD_WEIGHT: Option<f32> = items::IRON_SWORD.baked().weight();

struct Game {
    pool: Pool<Content, Node>,
    scene: Scene,
    rng: Pcg32,
    locale: Locale,
    /// What is in play, without the parts of composites.
    spawned: Vec<Handle>,
}

fn main() -> Outcome {
    let (mut packs, mut locale): (Vec<_>, _) = (std::env::args().skip(1).collect(), locales::SOURCE);
    if let Some(at) = packs.iter().position(|argument| argument == "--locale") {
        let name = packs.drain(at..packs.len().min(at + 2)).nth(1).unwrap_or_default();
        locale = locales::find(&name).ok_or_else(|| format!("`--locale` takes one of {}", listed(locales::all())))?;
    }
    if !packs.is_empty() {
        apply_packs(&packs)?;
    }
    let mut game =
        Game { pool: Pool::new(), scene: Scene::default(), rng: Pcg32::seed_from_u64(7), spawned: Vec::new(), locale };
    describe_tables(locale);
    describe_variants(locale)?;
    describe_layers(prefabs::SLIME);
    describe_touch(prefabs::WOLF)?;
    describe_detail(prefabs::ENV_TREE_OAK_V0, 40.0)?;
    game.load(maps::LEVEL_01)?;
    game.describe_composite(prefabs::SHIP)?;
    game.defeat_small_enemies()?;
    game.gather(prefabs::ENV_TREE_OAK_V0, items::STONE_AXE, Season::Autumn);
    game.gather(prefabs::ENV_ROCK_IRON_V0, items::STONE_AXE, Season::Autumn);
    describe_uses(items::OAK_LOG, locale);
    game.talk_to(people::PURSER)?;
    game.unload()
}

#[cfg(feature = "packs")]
fn apply_packs(paths: &[String]) -> Outcome {
    let read = |path| std::fs::read(path).map_err(|error| format!("cannot read {path}: {error}"));
    let files = paths.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    let report = oracle_runtime::apply_packs::<Content>(&files.iter().map(Vec::as_slice).collect::<Vec<_>>());
    println!("Packs     {}", report.map_err(|error| error.to_string())?);
    Ok(())
}

#[cfg(not(feature = "packs"))]
fn apply_packs(_: &[String]) -> Outcome {
    Err("to play with packs, run with `--features packs`".into())
}

fn describe_tables(locale: Locale) {
    let (prefabs, items, harvestables) = (prefabs::all().len(), items::all().len(), harvestables::all().len());
    let (tags, loot) = (tags::all().len(), spawn_tables::all().len());
    println!(
        "Tables    {prefabs} prefabs, {items} items, {harvestables} harvestables, {tags} tags, {loot} loot tables"
    );
    let sword = items::IRON_SWORD.get();
    let recipe = sword.recipe().iter().map(|part| format!("{} × {}", part.amount(), part.item().get().name_in(locale)));
    let (name, price, weight) = (sword.name_in(locale), sword.price(), SWORD_WEIGHT.unwrap_or(0.0));
    println!("Item      {name} sells for {price}, weighs {weight} kg, and takes {}", listed(recipe));
}

/// "What can I make from this?"
fn describe_uses(item: items::Id, locale: Locale) {
    let made = items::by_recipe_item(item).map(|made| made.get().name_in(locale));
    println!("Crafting  {} goes into {}", item.get().name_in(locale), listed(made));
    let purse = settings::get().starting_pennies();
    let dearest = items::by_price_range(..=purse).rev().take(3).map(|item| item.get().name_in(locale));
    println!("Trade     the best that {purse} pennies buy: {}", listed(dearest));
}

/// A server names a prefab by three numbers.
fn describe_variants(locale: Locale) -> Outcome {
    let knight = prefabs::by_pool_key(PoolCategory::Character, CharacterType::Knight, 0).ok_or("there is no knight")?;
    let others = knight.get().family().values().filter(|variant| *variant != knight).map(prefabs::Id::get);
    let in_place =
        others.filter(|variant| knight.get().can_become(*variant)).map(|variant| variant.variant_name_in(locale));
    println!("Variants  {knight} changes in place to {}", listed(in_place));
    Ok(())
}

fn describe_layers(prefab: prefabs::Id) {
    const MAIN_VIEW: RenderMask = RenderMask::ALL.without(rendering::SHADOW_ONLY);
    let own = prefab.get().layer_settings();
    let layers = prefabs::registry().layers().physics().iter();
    let hit = layers.filter(|(_, layer)| collision::COMBAT.collides(own.physics_layer(), *layer)).map(|(name, _)| name);
    let seen = if MAIN_VIEW.intersects(own.rendering_layer_mask()) { "shows" } else { "hides" };
    println!("Layers    the main view {seen} {prefab}, which collides with {}", listed(hit));
}

fn describe_touch(prefab: prefabs::Id) -> Outcome {
    let ContactDamage { damage, cooldown, knockback } = prefab.get().component().ok_or("this prefab does no harm")?;
    println!(
        "Touch     {prefab} takes {damage} hp every {cooldown:?}, and throws a hero {} pixels",
        knockback.length()
    );
    Ok(())
}

fn describe_detail(prefab: prefabs::Id, distance: f32) -> Outcome {
    let level = |profile, memory_used| {
        let lod = prefab.get().lod_for(profile).ok_or("this prefab has no LOD");
        lod.map(|lod| lod.level_at(distance, None, LodBudget::for_memory_pressure(memory_used)))
    };
    let (desktop, web) = (level(LodProfile::Standard, 0.3)?, level(LodProfile::WebGl, 0.3)?);
    let strained = level(LodProfile::WebGl, 0.9)?;
    println!("Detail    {prefab} at {distance} m: {desktop:?}; in a browser {web:?}; short of memory {strained:?}");
    Ok(())
}

impl Game {
    fn load(&mut self, map: maps::Id) -> Outcome {
        println!("Prewarm   {} objects", self.pool.prewarm(&mut self.scene));
        self.spawned.extend(self.pool.spawn_map(&mut self.scene, map)?.handles());
        println!(
            "Level     {map} has {} placements, which make {} objects",
            self.spawned.len(),
            self.pool.active_count()
        );
        Ok(())
    }

    fn describe_composite(&self, prefab: prefabs::Id) -> Outcome {
        let composite = self.in_play(prefab).next().ok_or("the level has no such composite")?;
        let parts = self.pool.parts(composite).filter_map(|part| {
            let (prefab, node) = self.pool.prefab(part).zip(self.pool.get(part))?;
            Some(format!("{} ({})", prefab.get().display_name_in(self.locale), node.mount?))
        });
        println!("Composite {} carries {}", prefab.get().display_name_in(self.locale), listed(parts));
        Ok(())
    }

    fn defeat_small_enemies(&mut self) -> Outcome {
        let small = prefabs::query().with_tag(tags::HOSTILE).without_tag(tags::HEAVY);
        println!("Query     hostile and not heavy: {}", listed(small));
        let enemies: Vec<_> =
            small.iter().flat_map(|prefab| self.in_play(prefab).map(move |enemy| (prefab, enemy))).collect();
        for (prefab, enemy) in enemies {
            let Node { position, health, .. } = self.pool.get(enemy).cloned().unwrap_or_default();
            self.pool.release(&mut self.scene, enemy)?;
            self.spawned.retain(|handle| *handle != enemy);

            let Some(Loot { table_id }) = prefab.get().component() else { continue };
            let keep = |drop| self.spawned.push(drop);
            let roll =
                self.pool.spawn_roll(&mut self.scene, table_id, &mut self.rng, position, [8.0, 8.0, 0.0], keep)?;
            let pickup: Pickup = roll.prefab.get().component().ok_or("this loot cannot be picked up")?;
            let (name, health) = (prefab.get().display_name_in(self.locale), health.map_or(0, |health| health.max));
            println!(
                "Loot      {name} ({health} hp) drops {} × {}",
                roll.count * pickup.amount,
                pickup.item.get().name_in(self.locale)
            );
        }
        Ok(())
    }

    fn gather(&mut self, prefab: prefabs::Id, tool: items::Id, season: Season) {
        let Some(source) = prefab.get().data().harvestables() else { return };
        let outcome = match harvest::roll(source, Some(tool), season, &mut self.rng) {
            Ok(haul) => {
                listed(haul.iter().map(|(item, count)| format!("{count} × {}", item.get().name_in(self.locale))))
            }
            Err(needs_tool) => needs_tool.to_string(),
        };
        println!(
            "Harvest   {} with a {} in {season:?}: {outcome}",
            source.get().display_name_in(self.locale),
            tool.get().name_in(self.locale)
        );
    }

    /// Gives the first reply to each line.
    fn talk_to(&mut self, person: people::Id) -> Outcome {
        let dialogue = person.get().dialogue().ok_or("this person has nothing to say")?;
        for (line, reply) in story::talk(dialogue, |line| line.replies().first()) {
            let reply = reply.map(|reply| format!(" You: \"{}\"", reply.text_in(self.locale))).unwrap_or_default();
            println!("Dialogue  {}: \"{}\"{reply}", person.get().name_in(self.locale), line.text_in(self.locale));
            let mut next = line.starts();
            while let Some(quest) = next {
                self.finish(quest)?;
                next = quests::all().find(|other| other.get().after().contains(&quest));
            }
        }
        Ok(())
    }

    fn finish(&mut self, quest: quests::Id) -> Outcome {
        let steps = quest.get().steps().iter().filter_map(|step| match step.goal()? {
            Goal::Bring(item) => Some(format!("bring {} × {}", step.count(), item.get().name_in(self.locale))),
            Goal::Defeat(prefab) => {
                let health: Health = prefab.get().component()?;
                Some(format!("defeat {} ({} hp)", prefab.get().display_name_in(self.locale), health.max))
            }
        });
        let (item, amount) = story::reward(quest, &mut self.rng).ok_or("this quest pays nothing")?;
        let ending = if story::is_last(quest) { ", and the ship sails" } else { "" };
        println!(
            "Quest     {}: {}, for {amount} × {}{ending}",
            quest.get().name_in(self.locale),
            listed(steps),
            item.get().name_in(self.locale)
        );
        Ok(())
    }

    fn unload(mut self) -> Outcome {
        let active = self.pool.active_count();
        for handle in &self.spawned {
            self.pool.release(&mut self.scene, *handle)?;
        }
        println!(
            "Release   {active} objects; {} of the {} ever made are idle",
            self.pool.idle_count(),
            self.scene.created
        );
        Ok(())
    }

    fn in_play(&self, prefab: prefabs::Id) -> impl Iterator<Item = Handle> {
        self.spawned.iter().copied().filter(move |handle| self.pool.prefab(*handle) == Some(prefab))
    }
}

fn listed(things: impl IntoIterator<Item: Display>) -> String {
    things.into_iter().map(|thing| thing.to_string()).collect::<Vec<_>>().join(", ")
}
