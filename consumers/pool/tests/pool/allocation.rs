//! A prewarmed pool does not allocate.

use crate::empty;
use consumer_pool::components::Health;
use consumer_pool::content::prefabs::{CART, GRUNT, GRUNT_V1};
use oracle_runtime::{PrefabRef, Spawn};

#[test]
fn nothing_is_allocated_after_prewarming() {
    let (mut pool, mut stage) = empty();
    let prewarming = allocation_counter::measure(|| _ = pool.prewarm(&mut stage));
    assert!(prewarming.count_total > 0, "the allocator counts");

    let created = stage.created;
    let playing = allocation_counter::measure(|| {
        for round in 0..2000 {
            let spawn = Spawn::new(GRUNT).at([1.0; 3]).network_id(round).with(Health { points: 1 }).payload("Gob");
            let grunt = pool.spawn(&mut stage, spawn).unwrap();
            let cart = pool.spawn(&mut stage, Spawn::new(CART).seed(round).conditions(&["fair"])).unwrap();
            for variant in [1, 0, 2] {
                pool.switch_variant(&mut stage, grunt, variant).unwrap();
            }
            pool.release(&mut stage, cart).unwrap();

            let mut snapshot = pool.begin_snapshot(&mut stage, round).unwrap();
            snapshot.put(u64::MAX - round, PrefabRef::Stable(GRUNT_V1.stable()), |spawn| spawn).unwrap();
            snapshot.release_unlisted();
            if round % 100 == 99 {
                pool.begin_frame();
            }
        }
    });
    assert_eq!((playing.count_total, stage.created), (0, created));
}
