//! Prints one item's price from the compiled tables, all of which are in the binary.

use bench_edit_loop::content::{creatures, items, prefabs};
use std::hint::black_box;

fn main() {
    black_box((creatures::all().next().map(|id| id.get()), prefabs::PREFAB_0.get()));
    println!("{}", black_box(items::ITEM_0).get().price());
}
