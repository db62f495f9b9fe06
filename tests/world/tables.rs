//! Ids, views, components and queries.

use pool_oracle::components::{Health, Hostile, Inventory, Loot, Patrol};
use pool_oracle::content::types::world::{Rarity, Tool};
use pool_oracle::content::{Content, items, prefabs, spawn_tables, tags, wire};

#[test]
fn a_record_is_read_through_its_constant_also_in_const() {
    const PRICE: u32 = items::IRON_SWORD.baked().price();
    let sword = items::IRON_SWORD.get();
    assert_eq!((sword.name(), PRICE, sword.rarity()), ("Iron Sword", 120, Rarity::Rare));
    assert_eq!(sword.tool().map(|tool| tool.kind()), Some(Tool::Sword));
    let recipe: Vec<_> = sword.recipe().iter().map(|part| (part.item(), part.amount())).collect();
    assert_eq!(recipe, [(items::IRON_INGOT, 4), (items::OAK_LOG, 1), (items::PINE_RESIN, 1)]);
}

#[test]
fn every_id_is_found_by_its_text_its_stable_id_and_its_key() {
    assert!(items::all().map(items::Id::as_str).is_sorted());
    for id in items::all() {
        assert_eq!(
            [items::find(id.as_str()), items::from_stable(id.stable()), items::by_key(id.get().number())],
            [Some(id); 3]
        );
    }
    assert_eq!([items::find("Iron-Sword"), items::find("base-tool"), items::find(""), items::by_key(9999)], [None; 4]);
}

#[test]
fn components_are_inherited_replaced_and_typed() {
    let [slime, boss] = [prefabs::SLIME, prefabs::BOSS_SLIME].map(prefabs::Id::get);
    assert_eq!(slime.component(), Some(Health { current: 3, max: 3 }));
    assert_eq!(boss.component(), Some(Loot { table_id: spawn_tables::LOOT_BOSS_SLIME }));
    assert!(slime.has_component::<Patrol>() && !boss.has_component::<Patrol>());
    let hold: Inventory = prefabs::SHIP.get().component().unwrap();
    assert_eq!(hold.items, [items::OAK_LOG, items::RESIN_TORCH, items::MOSS_POULTICE]);
}

#[test]
fn a_derived_tag_is_a_record_like_any_other() {
    assert_eq!(<Hostile as oracle_runtime::TagOf<Content>>::ID, tags::HOSTILE);
    assert!(tags::FRIENDLY.get().incompatible_tags().contains(&tags::HOSTILE));
    assert_eq!(prefabs::query().with_all_tags([tags::HOSTILE, tags::HEAVY]).first(), Some(prefabs::BOSS_SLIME));
}

#[test]
fn a_prefab_without_a_description_takes_its_pages_first_paragraph() {
    assert!(
        prefabs::SHIP_CANNON
            .get()
            .description()
            .starts_with("One of a pair of brass six-pounders, known to the crew as Please and Thank You. The")
    );
    assert_eq!(prefabs::SHIP.get().description(), "Home, storehouse and the only way off the island.");
}

#[test]
fn a_view_converts_to_its_wire_type() {
    let sword = wire::world::Item::from(items::IRON_SWORD.get());
    assert_eq!((sword.name.as_str(), sword.recipe[0].item.as_str()), ("Iron Sword", "iron-ingot"));
}
