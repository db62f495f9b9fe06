//! `cargo bench --bench packs`: a pack of 100 changed records, beside serde_json on those records.

#[path = "../pool/race.rs"]
#[expect(dead_code, reason = "only the pool's benchmark spawns crowds")]
mod race;

mod small {
    include!(concat!(env!("OUT_DIR"), "/small/content.rs"));
}

mod large {
    include!(concat!(env!("OUT_DIR"), "/large/content.rs"));
}

use oracle_runtime::{Reload, apply_packs};
use oracle_schema::portable::Pack;
use race::{Rival, race};
use serde::Deserialize;
use std::cell::Cell;

#[derive(Deserialize, Default)]
#[serde(default)]
struct Item {
    id: String,
    number: u32,
    name: String,
    description: String,
    rarity: Rarity,
    price: u32,
    level: u32,
    weight: f32,
    stats: Option<Stats>,
    recipe: Vec<Part>,
    labels: Vec<String>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "UPPERCASE")]
enum Rarity {
    #[default]
    Common,
    Rare,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Stats {
    attack: u32,
    defence: u32,
    speed: f32,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Part {
    item: String,
    amount: u32,
}

/// More than one rival runs in a race.
const COPIES: u64 = 256;

fn main() {
    let (json, made) = (include_str!(concat!(env!("OUT_DIR"), "/large.json")), Cell::new(0));
    println!("{} and {} records", small::items::all().len(), large::items::all().len());
    race("A hundred changed records", || {
        [
            Rival::batch("serde_json, into structs", 1, || {
                assert_eq!(serde_json::from_str::<Vec<Item>>(json).expect("it is JSON").len(), 100)
            }),
            rival::<small::Content>(
                "apply_packs, on the small game",
                include_bytes!(concat!(env!("OUT_DIR"), "/small.pack")),
                &made,
            ),
            rival::<large::Content>(
                "apply_packs, on the large game",
                include_bytes!(concat!(env!("OUT_DIR"), "/large.pack")),
                &made,
            ),
        ]
    });
    assert_eq!(large::items::by_key(0).map(|item| item.get().price()), Some(7));
}

/// A stack that was applied before costs next to nothing, so each round gets a pack with another identity.
fn rival<'a, C: Reload>(name: &'a str, file: &[u8], made: &Cell<u64>) -> Rival<'a> {
    let mut pack = Pack::body(file).and_then(|(_, body)| Pack::parse(body)).expect("the build made it");
    let first = made.replace(made.get() + COPIES);
    let mut copy = |identity| {
        pack.identity = identity;
        pack.to_file()
    };
    let mut files: Vec<_> = (first..first + COPIES).map(&mut copy).collect();
    Rival::batch(name, 1, move || {
        apply_packs::<C>(&[&files.pop().expect("there is one for each round")]).expect("it fits")
    })
}
