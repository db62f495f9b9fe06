//! Reads of the compiled tables beside reads of plain structs, and `find` beside a phf map.

#[allow(dead_code, reason = "the pool's benchmark uses the rest")]
#[path = "../../../pool/race.rs"]
mod race;

use bench_edit_loop::content::items;
use race::{Rival, race};
use std::hint::black_box;

static PHF: phf::Map<&'static str, u32> = include!(concat!(env!("OUT_DIR"), "/phf.rs"));

type Bonus = (i32, i32, Option<f32>);
/// The generator's item has ten of each of these, which no page sets.
type Spares = [(Option<u32>, Option<f32>, Option<&'static str>, Option<Bonus>); 10];

/// An item as a struct literal would have it. It is filled at run time, which changes nothing
/// about a read, since rustc takes minutes over that many literals.
struct Literal {
    price: u32,
    name: &'static str,
    bonus: Option<Bonus>,
    recipe: &'static [(u32, u32)],
    _rest: ([&'static str; 4], [u32; 5], Spares),
}

fn literal(id: items::Id) -> Literal {
    let item = id.get();
    Literal {
        price: item.price(),
        name: item.name(),
        bonus: item.bonus().map(|bonus| (bonus.attack(), bonus.defence(), bonus.speed())),
        recipe: item.recipe().iter().map(|part| (part.item().index() as u32, part.amount())).collect::<Vec<_>>().leak(),
        _rest: Default::default(),
    }
}

fn compare<T: Copy>(title: &str, inputs: &[T], peer: (&str, impl Fn(T) -> u64), ours: impl Fn(T) -> u64) {
    let by_peer = || black_box(inputs).iter().map(|input| peer.1(*input)).sum::<u64>();
    let by_tables = || black_box(inputs).iter().map(|input| ours(*input)).sum::<u64>();
    assert_eq!(by_peer(), by_tables());
    race(title, || [Rival::batch(peer.0, inputs.len(), by_peer), Rival::batch("Pool Oracle", inputs.len(), by_tables)]);
}

fn main() {
    let literals: &[Literal] = items::all().map(literal).collect::<Vec<_>>().leak();
    let mut shuffled: Vec<_> = items::all().collect();
    shuffled.sort_by_key(|id| id.stable().wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let few: Vec<_> = shuffled.iter().take(64).copied().cycle().take(shuffled.len()).collect();

    let mixed_literal = |id: items::Id| {
        let item = &literals[id.index()];
        let amounts: u32 = item.recipe.iter().map(|(_, amount)| amount).sum();
        let attack = item.bonus.map_or(0, |(attack, ..)| attack.unsigned_abs());
        u64::from(item.price + u32::from(item.name.as_bytes()[0]) + attack + amounts)
    };
    let mixed = |id: items::Id| {
        let item = id.get();
        let amounts: u32 = item.recipe().iter().map(|part| part.amount()).sum();
        let attack = item.bonus().map_or(0, |bonus| bonus.attack().unsigned_abs());
        u64::from(item.price() + u32::from(item.name().as_bytes()[0]) + attack + amounts)
    };
    for (which, ids) in [("every item in random order", &shuffled), ("64 items, again and again", &few)] {
        let scalar_literal = |id: items::Id| u64::from(literals[id.index()].price);
        compare(&format!("A scalar of {which}"), ids, ("a struct", scalar_literal), |id| id.get().price().into());
        compare(&format!("A mixed read of {which}"), ids, ("a struct", mixed_literal), mixed);
    }

    let names: Vec<_> = shuffled.iter().map(|id| &*id.to_string().leak()).collect();
    let by_phf = |name: &str| u64::from(PHF[name]);
    compare("Finding an item by its id", &names, ("phf", by_phf), |name| items::find(name).unwrap().index() as u64);
}
