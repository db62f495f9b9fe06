//! Writes the content into the current folder, in each loader's format.

use bench_edit_loop::loaded::Loaded;
use std::fs::write;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let loaded = Loaded::from_tables();
    write("content.json", serde_json::to_vec(&loaded)?)?;
    write("content.ron", ron::to_string(&loaded)?)?;
    Ok(write("content.postcard", postcard::to_allocvec(&loaded).map_err(|error| error.to_string())?)?)
}
