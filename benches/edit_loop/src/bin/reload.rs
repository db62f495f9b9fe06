//! Saves a page of a watched project again and again, and prints the milliseconds from each save
//! until `get()` has the new value.

use bench_edit_loop::content::{Content, items};
use oracle_runtime::Reloader;
use std::time::{Duration, Instant};
use std::{fs, path::PathBuf, thread::sleep};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let project = PathBuf::from(std::env::args_os().nth(1).expect("name the project"));
    let (page, mut reloader) = (project.join("content/items/0/item-0.mdx"), Reloader::<Content>::for_project(&project));
    reloader.poll()?;
    let original = fs::read_to_string(&page)?;
    let line = format!("price: {}\n", items::ITEM_0.get().price());
    for price in 20_000..20_021 {
        sleep(Duration::from_millis(400));
        let saved = Instant::now();
        fs::write(&page, original.replace(&line, &format!("price: {price}\n")))?;
        while items::ITEM_0.get().price() != price {
            assert!(saved.elapsed().as_secs() < 30, "is `oracle watch` running?");
            sleep(Duration::from_millis(1));
            reloader.poll()?;
        }
        println!("{}", saved.elapsed().as_secs_f64() * 1e3);
    }
    Ok(fs::write(page, original)?)
}
