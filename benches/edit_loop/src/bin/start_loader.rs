//! Prints one item's price from a file that `write_files` wrote.

use bench_edit_loop::loaded::Loaded;

fn main() {
    let path = std::env::args().nth(1).expect("name a file");
    let bytes = std::fs::read(&path).unwrap();
    let loaded: Loaded = match path.rsplit('.').next() {
        Some("json") => serde_json::from_slice(&bytes).unwrap(),
        Some("ron") => ron::de::from_bytes(&bytes).unwrap(),
        _ => postcard::from_bytes(&bytes).unwrap(),
    };
    println!("{}", loaded.items[0].price);
    std::mem::forget(loaded);
}
