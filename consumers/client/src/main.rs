//! Prints all the content that it has, so that the linker drops none of it.

mod components;
mod content {
    oracle_runtime::include_content!();
}

use content::{items, maps, prefabs, wire};

fn main() {
    for item in items::all().map(items::Id::get) {
        println!("{item:?}\n{:?}", wire::shop::Item::from(item));
    }
    if let Some(components::Lock { label, code }) = prefabs::CHEST.get().component() {
        println!("{label} opens with {code:?}");
    }
    println!("{:?}", maps::CELLAR.get());
}
