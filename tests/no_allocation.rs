//! Tables are read without allocating. This has no harness, so that nothing else runs before it.
//! Nor can they open a file: `consumers/awkward` compiles the generated code without `std`.

use oracle_runtime::RecordId;
use pool_oracle::components::{Health, Loot};
use pool_oracle::content::{harvestables, items, maps, prefabs, spawn_tables, tags};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use std::alloc::System;
use std::fmt::{self, Write};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The standard library notes the main thread's name and stack before `main`.
const STANDARD_LIBRARYS_BYTES: usize = 1024;

/// Counts what is formatted into it.
struct Sink(usize);

impl Write for Sink {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.len();
        Ok(())
    }
}

/// `Debug` calls every accessor.
fn read_all<I: RecordId>(ids: impl Iterator<Item = I>, sink: &mut Sink) {
    for id in ids {
        assert_eq!([I::find(id.as_str()), I::from_stable(id.stable())], [Some(id); 2]);
        write!(sink, "{:?}", id.get()).unwrap();
    }
}

fn main() {
    let at_start = ALLOCATOR.stats();
    assert!(at_start.bytes_allocated <= STANDARD_LIBRARYS_BYTES, "{at_start:?}");

    let mut sink = Sink(0);
    read_all(items::all(), &mut sink);
    read_all(harvestables::all(), &mut sink);
    read_all(prefabs::all(), &mut sink);
    read_all(tags::all(), &mut sink);
    read_all(spawn_tables::all(), &mut sink);
    read_all(maps::all(), &mut sink);
    let fighters = prefabs::query()
        .with_any_tag([tags::HOSTILE, tags::FRIENDLY])
        .without_tag(tags::HEAVY)
        .with_label("Pool/Combat");
    for prefab in fighters.iter().map(prefabs::Id::get) {
        write!(sink, "{:?}", (prefab.component::<Health>(), prefab.component::<Loot>())).unwrap();
    }
    let mut rng = rand_pcg::Pcg32::new(1, 1);
    for table in spawn_tables::all() {
        write!(sink, "{:?}", table.get().roll(&mut rng)).unwrap();
    }
    for prefab in prefabs::all() {
        prefab.expand(1, &["shaded"], |part| write!(sink, "{part:?}").unwrap());
    }
    assert!(fighters.count() > 3 && sink.0 > 50_000, "{}", sink.0);
    assert_eq!(ALLOCATOR.stats(), at_start);

    drop(std::hint::black_box(prefabs::SLIME.to_string()));
    assert_ne!(ALLOCATOR.stats(), at_start, "the allocator counts");
}
