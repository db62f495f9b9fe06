//! Sheets, operators, field rules and the keys of a table.

use consumer_frozen_0_2::content::types::inn::{Gift, Grade, Line, Tip};
use consumer_frozen_0_2::content::{goods, guests, house, pairings, rooms, skills};
use oracle_runtime::rand_core::SeedableRng;
use oracle_runtime::{Element, IdList, IndexIds, List, Weighted};
use std::collections::HashSet;

#[test]
fn sheets_add_to_pages_and_to_each_other() {
    let (ale, attic, hall) = (goods::ALE.get(), rooms::ATTIC.get(), rooms::HALL.get());
    assert_eq!((ale.name(), ale.price(), ale.weight(), ale.shelf()), ("Ale", 6, 1.5, "cellar"));
    assert_eq!(ale.recipe().iter().map(|part| (part.good(), part.amount())).collect::<Vec<_>>(), [(goods::BARLEY, 2)]);
    assert_eq!((attic.beds(), attic.discount(), hall.beds(), hall.heated()), (1, 0.25, 8, true));
}

#[test]
fn operators_change_what_is_inherited() {
    let mayor = guests::TOWN_MAYOR.get();
    assert_eq!(mayor.purse(), 18);
    assert_eq!(mayor.orders().iter().collect::<Vec<_>>(), [goods::BREAD, goods::ALE]);
    let lines = mayor.talk().unwrap().lines();
    assert_eq!(lines.iter().map(|line| line.text()).collect::<Vec<_>>(), ["Hello, {host}.", "Your best room."]);
}

#[test]
fn ids_come_from_paths_keys_and_parts() {
    assert_eq!([guests::PILGRIM.as_str(), guests::TOWN_MAYOR.as_str()], ["pilgrim", "town/mayor"]);
    assert_eq!(guests::TOWN_MAYOR.get().follows(), Some(guests::PILGRIM));
    assert_eq!(skills::BREWING.get().needs().first(), Some(skills::BAKING));
    assert_eq!((pairings::BREAD_ALE.as_str(), pairings::BREAD_ALE.get().cheer()), ("bread-ale", 4));
}

#[test]
fn an_alias_keeps_a_deprecated_constant() {
    #[expect(deprecated)]
    const OLD: goods::Id = goods::SMALL_BEER;
    assert_eq!(OLD, goods::ALE);
}

#[test]
fn the_single_record_has_the_overlay_that_was_built_in() {
    const RENT: u32 = house::baked().rent();
    assert_eq!((RENT, house::get().rent()), (12, 12));
    assert_eq!(house::get().lease().unwrap().seconds(), 2 * 24 * 3600);
}

#[test]
fn the_enum_of_ids_is_exhaustive() {
    let rank = |skill: skills::Id| match skill.known() {
        Some(skills::Known::Baking) => 1,
        Some(skills::Known::Brewing) => 2,
        None => 0,
    };
    assert_eq!([skills::BAKING, skills::BREWING].map(rank), [1, 2]);
    assert_eq!(skills::Known::all(), [skills::Known::Baking, skills::Known::Brewing]);
    assert_eq!([skills::Known::Brewing.id(), skills::Known::Brewing.into()], [skills::BREWING; 2]);
}

#[test]
fn indexes_give_ids_in_order() {
    let plain: IndexIds<goods::Id> = goods::by_grade(Grade::Plain);
    assert_eq!((plain.len(), plain.clone().nth(1)), (2, Some(goods::BREAD)));
    assert_eq!(plain.collect::<Vec<_>>(), [goods::BARLEY, goods::BREAD]);
    assert_eq!(goods::by_price(3).collect::<Vec<_>>(), [goods::BREAD]);
    assert_eq!(goods::by_price_range(3..=6).rev().collect::<Vec<_>>(), [goods::ALE, goods::BREAD]);
    assert_eq!(goods::by_recipe_good(goods::BARLEY).collect::<Vec<_>>(), [goods::ALE, goods::BREAD]);
    assert_eq!(goods::by_grade_and_price(Grade::Fine, 6).collect::<Vec<_>>(), [goods::ALE]);
}

#[test]
fn elements_are_found_by_id() {
    let talk = guests::PILGRIM.get().talk().unwrap();
    let (start, lines): (Element<Line>, IdList<Line>) = (talk.start(), talk.lines());
    let next = start.get().next().unwrap();
    assert_eq!((next.as_str(), next.index(), next.get().text()), ("ask", 1, "A bed?"));
    assert_eq!((start.to_string(), HashSet::from([start, next, start]).len()), ("greet".to_owned(), 2));
    assert_eq!((lines.len(), lines.position("ask"), lines.position("bye")), (2, Some(1), None));
    assert_eq!(lines.find("ask").unwrap().text(), "A bed?");
    assert_eq!(((&lines).into_iter().len(), lines.into_iter().len()), (2, 2));

    let (tips, usual): (Weighted<IdList<Tip, u32>>, _) = (house::get().tips(), house::get().usual_tip());
    assert_eq!((usual.as_str(), usual.get().chance(), tips.find(1_u32).unwrap().chance()), ("5", 1, 2));
}

#[test]
fn a_seed_picks_the_same_elements() {
    let mut rng = rand_pcg::Pcg32::seed_from_u64(2);
    let gifts: Weighted<List<Gift>> = guests::PILGRIM.get().gifts();
    assert_eq!((gifts.len(), (&gifts).into_iter().len(), gifts.into_iter().len()), (2, 2, 2));
    let given = [(); 8].map(|()| gifts.pick(&mut rng).unwrap().good().as_str());
    let tips = [(); 8].map(|()| house::get().tips().pick(&mut rng).unwrap().coins());
    assert_eq!(given, ["bread", "bread", "bread", "ale", "bread", "bread", "ale", "bread"]);
    assert_eq!(tips, [5, 1, 1, 1, 1, 1, 1, 1]);
}
