//! What reloads keep.

use crate::support::Session;
use consumer_reload::content::spells;
use oracle_schema::reload::PACK;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use std::alloc::System;

#[global_allocator]
pub static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn a_thousand_reloads_keep_only_the_record_that_changed() {
    let mut session = Session::new();
    let packs = [5, 6].map(|cost| {
        session.write("content/spells/heal.yaml", &format!("{{ name: Heal, cost: {cost} }}"));
        session.publish();
        std::fs::read(session.path(PACK)).unwrap()
    });
    let region = Region::new(ALLOCATOR);
    for round in 0..1000 {
        std::fs::write(session.path(PACK), &packs[round % 2]).unwrap();
        session.reloader.poll().unwrap();
        assert_eq!(spells::HEAL.get().cost(), 5 + round as u32 % 2);
    }
    let used = region.change();
    let kept = used.bytes_allocated.saturating_sub(used.bytes_deallocated);
    println!("1,000 reloads of one record kept {kept} bytes");
    // The record has 12 bytes of row and 4 of text; the rest is its id, its slot and the nodes that lead to it.
    assert!(kept < 1000 * 640, "{kept}");
}
