//! Saves a page of a watched project again and again. Prints the median and the longest milliseconds from a save
//! until `get()` has the new value, and then the nanoseconds of a read before and after the reloads.

use bench_edit_loop::content::{Content, items};
use oracle_runtime::Reloader;
use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{fs, path::PathBuf, thread::sleep};

/// The nanoseconds of one read, in the best of many rounds over the items.
fn read_time(ids: &[items::Id]) -> f64 {
    let mut best = Duration::MAX;
    for _ in 0..500 {
        let started = Instant::now();
        black_box(black_box(ids).iter().map(|id| u64::from(id.get().price())).sum::<u64>());
        best = best.min(started.elapsed());
    }
    best.as_secs_f64() * 1e9 / ids.len() as f64
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let project = PathBuf::from(std::env::args_os().nth(1).expect("name the project"));
    let (page, mut reloader) = (project.join("content/items/0/item-0.mdx"), Reloader::<Content>::for_project(&project));
    let item = items::find("item-0").ok_or("the game has no item-0")?;
    let ids: Vec<_> = items::all().cycle().take(70_000).collect();
    let before = read_time(&ids);

    reloader.poll()?;
    let original = fs::read_to_string(&page)?;
    let line = format!("price: {}\n", item.get().price());
    let mut delays = Vec::new();
    for price in 20_000..20_041 {
        sleep(Duration::from_millis(100));
        let saved = Instant::now();
        fs::write(&page, original.replace(&line, &format!("price: {price}\n")))?;
        while item.get().price() != price {
            assert!(saved.elapsed().as_secs() < 30, "is `oracle watch` running?");
            sleep(Duration::from_micros(200));
            reloader.poll()?;
        }
        delays.push(saved.elapsed().as_secs_f64() * 1e3);
    }
    delays.sort_by(f64::total_cmp);
    println!("{} {} {before} {}", delays[delays.len() / 2], delays[delays.len() - 1], read_time(&ids));
    Ok(fs::write(page, original)?)
}
