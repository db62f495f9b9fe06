//! Rolling spawn tables.

use crate::assert_share;
use consumer_prefabs::content::prefabs::{self, COIN, GEM, STATUE};
use consumer_prefabs::content::spawn_tables::{self, CHEST, VAST};
use oracle_runtime::rand_core::{SeedableRng, TryRng};
use rand_pcg::Pcg32;
use std::collections::BTreeMap;
use std::convert::Infallible;

/// Gives these draws, and no more.
struct Script(std::array::IntoIter<u64, 2>);

impl TryRng for Script {
    type Error = Infallible;

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.0.next().expect("a roll takes two draws"))
    }

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        panic!("a roll draws 64 bits at a time")
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Infallible> {
        panic!("a roll draws 64 bits at a time")
    }
}

fn roll(table: spawn_tables::Id, draws: [u64; 2]) -> (prefabs::Id, u32) {
    let roll = table.get().roll(&mut Script(draws.into_iter()));
    (roll.prefab, roll.count)
}

#[test]
fn each_entry_has_exactly_its_weight_in_tickets() {
    let winners: Vec<_> = (0..100).map(|ticket| roll(CHEST, [u64::MAX / 200 * (2 * ticket + 1), 0]).0).collect();
    assert_eq!(winners, [[COIN; 60].as_slice(), &[GEM; 35], &[STATUE; 5]].concat());
}

#[test]
fn the_ends_of_a_draw_give_min_and_max_and_never_a_weightless_entry() {
    assert_eq!([roll(CHEST, [0, 0]), roll(CHEST, [0, u64::MAX])], [(COIN, 1), (COIN, 3)]);
    assert_eq!(roll(CHEST, [u64::MAX; 2]), (STATUE, 1));
}

#[test]
fn the_largest_weights_and_counts_do_not_overflow() {
    assert_eq!([roll(VAST, [0, u64::MAX]), roll(VAST, [u64::MAX; 2])], [(COIN, u32::MAX), (GEM, u32::MAX)]);
}

#[test]
fn rolls_follow_the_weights_and_counts_are_even() {
    const TRIALS: usize = 60_000;
    let (mut rng, mut seen) = (Pcg32::seed_from_u64(1), BTreeMap::<_, usize>::new());
    for roll in (0..TRIALS).map(|_| CHEST.get().roll(&mut rng)) {
        *seen.entry((roll.prefab, roll.count)).or_default() += 1;
    }
    let expected =
        [(COIN, 1, 0.2), (COIN, 2, 0.2), (COIN, 3, 0.2), (GEM, 0, 0.175), (GEM, 1, 0.175), (STATUE, 1, 0.05)];
    assert_eq!(seen.len(), expected.len());
    for (prefab, count, chance) in expected {
        assert_share(seen[&(prefab, count)], TRIALS, chance);
    }
}
