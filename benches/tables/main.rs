//! `cargo bench --bench tables`: each lookup beside the structure that a game would otherwise build at start-up.

#[path = "../pool/race.rs"]
#[expect(dead_code, reason = "only the pool's benchmark spawns crowds")]
mod race;

mod content {
    oracle_runtime::include_content!();
}

use content::{hoard, items, locales, words};
use race::{Rival, race};
use rand::distr::{Distribution, weighted::WeightedIndex};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

const LOOKUPS: usize = 4096;

fn main() {
    translated();
    let all: Vec<_> = items::all().collect();
    println!("{} records", all.len());
    lookup("by_level", &all, |item| item.get().level(), items::by_level);
    lookup("by_family", &all, |item| item.get().family(), items::by_family);
    lookup(
        "by_recipe_item",
        &all,
        |item| item.get().recipe().first().expect("each has a part").item(),
        items::by_recipe_item,
    );
    range(&all);
    pick_from_each(&all);
    pick_from_one();
}

fn rng() -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(1)
}

/// A rival that does `work` for inputs drawn from `inputs`, other ones in each round.
fn rival<'a, T: Copy>(name: &'a str, inputs: &'a [T], mut work: impl FnMut(T) -> usize + 'a) -> Rival<'a> {
    let mut rng = rng();
    Rival::batch(name, LOOKUPS, move || {
        (0..LOOKUPS).map(|_| work(inputs[rng.random_range(..inputs.len())])).sum::<usize>()
    })
}

/// Each text is copied out, as it is to be shown, or else only measured.
fn translated() {
    let (all, locale): (Vec<_>, _) = (words::all().collect(), std::hint::black_box(locales::PL));
    let copy = |line: &mut String, text| {
        line.clear();
        line.push_str(text);
        std::hint::black_box(line).len()
    };
    race("A text in one of 12 languages, copied", || {
        let (mut plain, mut own) = (String::new(), String::new());
        [
            rival("name", &all, move |word| copy(&mut plain, word.get().name())),
            rival("name_in", &all, move |word| copy(&mut own, word.get().name_in(locale))),
        ]
    });
    race("Only its length", || {
        [
            rival("name", &all, |word| word.get().name().len()),
            rival("name_in", &all, |word| word.get().name_in(locale).len()),
        ]
    });
}

fn total(ids: impl Iterator<Item = items::Id>) -> usize {
    ids.map(items::Id::index).sum()
}

fn lookup<K: Copy + Eq + Hash>(
    name: &str,
    all: &[items::Id],
    key: impl Fn(items::Id) -> K,
    indexed: impl Fn(K) -> oracle_runtime::IndexIds<items::Id>,
) {
    let (keys, mut map): (Vec<_>, _) =
        (all.iter().map(|item| key(*item)).collect(), HashMap::<K, Vec<items::Id>>::new());
    for (key, item) in keys.iter().zip(all) {
        map.entry(*key).or_default().push(*item);
    }
    assert!(map.iter().all(|(key, ids)| indexed(*key).eq(ids.iter().copied())));
    race(&format!("Finding the records with a key, and going through them: {name}"), || {
        [
            rival("HashMap<K, Vec<Id>>", &keys, |key| map.get(&key).map_or(0, |ids| total(ids.iter().copied()))),
            rival("the index", &keys, |key| total(indexed(key))),
        ]
    });
}

fn range(all: &[items::Id]) {
    let mut map = BTreeMap::<u32, Vec<items::Id>>::new();
    for item in all {
        map.entry(item.get().level()).or_default().push(*item);
    }
    let levels: Vec<_> = map.keys().copied().collect();
    let peer = |level: u32| map.range(level..level + 5).flat_map(|(_, ids)| ids).copied();
    assert!(levels.iter().all(|level| items::by_level_range(*level..level + 5).eq(peer(*level))));
    race("Going through the records in a range of five levels", || {
        [
            rival("BTreeMap<K, Vec<Id>>", &levels, |level| total(peer(level))),
            rival("the index", &levels, |level| total(items::by_level_range(level..level + 5))),
        ]
    });
}

fn prebuilt(item: items::Record) -> (WeightedIndex<u32>, Vec<[u32; 2]>) {
    let weights =
        WeightedIndex::new(item.loot().iter().map(|entry| entry.weight())).expect("the compiler checked them");
    (weights, item.loot().iter().map(|entry| [entry.weight(), entry.prize()]).collect())
}

fn pick_from_each(all: &[items::Id]) {
    let tables: Vec<_> = all.iter().map(|item| prebuilt(item.get())).collect();
    race("Drawing from a record's list of eight", || {
        let (mut own, mut theirs, tables) = (rng(), rng(), &tables);
        [
            rival("WeightedIndex", all, move |item| {
                let (weights, entries) = &tables[item.index()];
                entries[weights.sample(&mut theirs)][1] as usize
            }),
            rival("pick", all, move |item| item.get().loot().pick(&mut own).map_or(0, |entry| entry.prize() as usize)),
        ]
    });
}

fn pick_from_one() {
    let (weights, entries) = &prebuilt(hoard::get());
    race(&format!("Drawing from one list of {}", entries.len()), || {
        let (mut own, mut theirs) = (rng(), rng());
        [
            rival("WeightedIndex", &[()], move |()| entries[weights.sample(&mut theirs)][1] as usize),
            rival("pick", &[()], move |()| {
                hoard::get().loot().pick(&mut own).map_or(0, |entry| entry.prize() as usize)
            }),
        ]
    });
}
