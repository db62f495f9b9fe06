//! The harvest roll, against the numbers on the harvestables' pages.

use oracle_runtime::rand_core::SeedableRng;
use pool_oracle::content::harvestables::{self, ENV_BUSH_BRAMBLE, ENV_ROCK_IRON, ENV_TREE_OAK, ENV_TREE_PINE};
use pool_oracle::content::types::world::{Season, Tool};
use pool_oracle::content::{items, prefabs};
use pool_oracle::harvest::{Haul, NeedsTool, roll};
use rand_pcg::Pcg32;

const TRIALS: usize = 10_000;

fn hauls(source: harvestables::Id, tool: items::Id, season: Season) -> Vec<Haul> {
    let mut rng = Pcg32::seed_from_u64(3);
    (0..TRIALS).map(|_| roll(source, Some(tool), season, &mut rng).unwrap()).collect()
}

/// Each count of `item` comes up with its chance, within four standard deviations, and no other does.
#[track_caller]
fn assert_spread(hauls: &[Haul], item: items::Id, chances: &[(u32, f64)]) {
    let mut accounted_for = 0;
    for (count, chance) in chances {
        let hits = hauls.iter().filter(|haul| haul.get(&item).unwrap_or(&0) == count).count();
        let expected = TRIALS as f64 * chance;
        assert!((hits as f64 - expected).abs() <= 4.0 * (expected * (1.0 - chance)).sqrt(), "{count}: {hits} times");
        accounted_for += hits;
    }
    assert_eq!(accounted_for, TRIALS);
}

#[test]
fn the_yield_is_even_over_its_variance_and_drops_keep_their_chances() {
    let hauls = hauls(ENV_TREE_OAK, items::STONE_AXE, Season::Spring);
    assert_spread(&hauls, items::OAK_LOG, &[3, 4, 5, 6, 7].map(|count| (count, 0.2)));
    assert_spread(&hauls, items::ACORN, &[(0, 0.85), (1, 0.075), (2, 0.075)]);
    assert_spread(&hauls, items::BOG_MOSS, &[(0, 0.7), (1, 0.3)]);
}

#[test]
fn a_season_scales_the_yield_or_adds_a_drop() {
    let oak = |season| hauls(ENV_TREE_OAK, items::IRON_AXE, season);
    assert_spread(&oak(Season::Summer), items::OAK_LOG, &[4, 5, 6, 7, 8].map(|count| (count, 0.2)));
    assert_spread(&oak(Season::Winter), items::OAK_LOG, &[(2, 0.4), (3, 0.2), (4, 0.4)]);
    assert_spread(&oak(Season::Autumn), items::ACORN, &[(1, 0.85), (2, 0.075), (3, 0.075)]);
    assert!(hauls(ENV_BUSH_BRAMBLE, items::IRON_AXE, Season::Winter).iter().all(Haul::is_empty));
}

#[test]
fn the_tool_must_be_of_the_kind_and_at_least_the_tier() {
    let refusal = |source, tool| roll(source, tool, Season::Spring, &mut Pcg32::seed_from_u64(3)).err();
    for tool in [None, Some(items::STONE_AXE), Some(items::IRON_PICKAXE), Some(items::ACORN)] {
        assert_eq!(refusal(ENV_TREE_PINE, tool), Some(NeedsTool { kind: Tool::Axe, tier: 2 }));
    }
    assert_eq!(refusal(ENV_ROCK_IRON, Some(items::IRON_PICKAXE)), None);
    assert_eq!(refusal(ENV_BUSH_BRAMBLE, None), None);
}

#[test]
fn a_composite_is_harvested_by_its_overridden_row() {
    let source = prefabs::ENV_ROCK_MOSSY_V0.get().data().harvestables().unwrap();
    let hauls = hauls(source, items::STONE_PICKAXE, Season::Summer);
    assert_spread(&hauls, items::FIELDSTONE, &[2, 3, 4].map(|count| (count, 1.0 / 3.0)));
    assert_spread(&hauls, items::BOG_MOSS, &[(0, 0.2), (1, 0.8 / 3.0), (2, 0.8 / 3.0), (3, 0.8 / 3.0)]);
}
