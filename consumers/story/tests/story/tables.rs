//! Indexes, single tables, enums of ids, and ids of several keys.

use consumer_story::content::items::{self, AXE, LOG, ORE, SAW};
use consumer_story::content::types::story::{Rarity, item::MakerRef};
use consumer_story::content::{matchups, nothing, npcs, prefabs, settings, tech};
use std::ops::Bound;

#[track_caller]
fn assert_finds(found: oracle_runtime::IndexIds<items::Id>, expected: &[items::Id]) {
    assert_eq!((found.len(), found.clone().collect::<Vec<_>>()), (expected.len(), expected.to_vec()));
    assert!(found.clone().rev().eq(expected.iter().rev().copied()));
    assert_eq!(found.clone().nth(1), expected.get(1).copied());
}

#[test]
fn an_index_takes_a_key_of_each_kind() {
    assert_finds(items::by_rarity(Rarity::Common), &[LOG, SAW]);
    assert_finds(items::by_rarity(Rarity::Cursed), &[ORE]);
    assert_finds(items::by_level(5), &[AXE, SAW]);
    assert_finds(items::by_level(6), &[]);
    assert_finds(items::by_type(&String::from("tool")), &[AXE, SAW]);
    assert_finds(items::by_type(""), &[LOG, ORE]);
    assert_finds(items::by_cursed(true), &[ORE]);
    assert_finds(items::by_serial(u64::MAX), &[LOG]);
    assert_finds(items::by_weight(0.1), &[ORE]);
    assert_finds(items::by_secret(8), &[SAW]);
    assert_finds(items::by_rival(LOG), &[ORE]);
    assert_finds(items::by_maker(MakerRef::Npcs(npcs::SMITH)), &[ORE]);
    assert_finds(items::by_maker(MakerRef::Tech(tech::FIRE)), &[AXE]);
    assert_eq!(prefabs::by_pool_size(3).collect::<Vec<_>>(), [prefabs::CAPTAIN, prefabs::GUARD]);
    assert_eq!((nothing::by_level(0).len(), nothing::by_level_range(..).len()), (0, 0));
}

#[test]
fn what_is_unset_is_in_no_index() {
    assert_finds(items::by_weight(0.0), &[AXE]);
    assert_finds(items::by_bonus_attack(0), &[]);
}

#[test]
fn a_list_or_a_map_gives_a_record_each_of_its_keys_once() {
    assert_finds(items::by_notes("wood"), &[LOG]);
    assert_finds(items::by_notes("old"), &[LOG, SAW]);
    assert_finds(items::by_parts_item(LOG), &[AXE, SAW]);
    assert_finds(items::by_stock(LOG), &[AXE]);
}

#[test]
fn an_index_of_several_fields_needs_them_all() {
    assert_finds(items::by_bonus_attack_and_bonus_defence(1, -4), &[AXE]);
    assert_finds(items::by_bonus_attack_and_bonus_defence(1, 0), &[ORE]);
    assert_finds(items::by_parts_item_and_type(ORE, "tool"), &[AXE]);
    assert_finds(items::by_parts_item_and_type(ORE, ""), &[]);
}

#[test]
fn a_range_is_sorted_by_key_and_then_by_id() {
    assert_finds(items::by_level_range(..), &[LOG, ORE, AXE, SAW]);
    assert_finds(items::by_level_range(-2..5), &[LOG, ORE]);
    assert_finds(items::by_level_range(0..=5), &[ORE, AXE, SAW]);
    assert_finds(items::by_level_range((Bound::Excluded(0), Bound::Unbounded)), &[AXE, SAW]);
    assert_finds(items::by_level_range((Bound::Included(5), Bound::Excluded(-2))), &[]);
    assert_finds(items::by_weight_range(0.0..=0.1), &[AXE, ORE]);
    assert_finds(items::by_parts_amount_range(1..), &[AXE, SAW, AXE]);
}

#[test]
fn a_single_table_is_read_without_an_id() {
    const LIVES: u32 = settings::baked().lives();
    assert_eq!((settings::get().lives(), LIVES), (3, 3));
}

#[test]
fn each_built_id_is_a_variant() {
    use tech::Known::{_1_12, _11_2, Bow_, Bow__, Fire, IronAge, Self_};
    let known: Vec<_> = tech::all().filter_map(tech::Id::known).collect();
    assert_eq!(known, [_1_12, _11_2, Bow_, Bow__, Fire, IronAge, Self_]);
    assert!(tech::Known::all().iter().map(|known| known.id()).eq(tech::all()));
    assert!(nothing::Known::all().is_empty());
}

#[test]
fn an_id_is_made_of_its_keys() {
    assert_eq!((matchups::EPIC_WOOD.as_str(), matchups::EPIC_WOOD.get().factor()), ("epic-wood", 2.0));
}
