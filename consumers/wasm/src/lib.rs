//! Reads tables, spawns composites, rolls loot and applies a pack, and tells all that came of it.

#![no_std]

extern crate alloc;

use alloc::{format, string::String};
use consumer_pool::components::Health;
use consumer_pool::content::{Content, FINGERPRINT, maps, prefabs, spawn_tables, tags};
use oracle_runtime::rand_core::SeedableRng;
use oracle_runtime::{Host, Instance, Pool, PoolError, Spawn, Unavailable};

struct Log(String);

impl Host<Content> for Log {
    type Object = ();

    fn create(&mut self, _: prefabs::Id) -> Result<(), Unavailable> {
        Ok(())
    }

    fn on_spawned(&mut self, (): &mut (), spawned: &Instance<'_, Content>) {
        let (position, health) = (spawned.transform().position, spawned.component::<Health>());
        self.0 += &format!("{} at {position:?} with {health:?}\n", spawned.prefab());
    }
}

/// The same text on every platform.
pub fn play() -> Result<String, PoolError<Content>> {
    let (hostile, goon) = (prefabs::query().with_tag(tags::HOSTILE).count(), prefabs::find("goon"));
    let mut log = Log(format!("{FINGERPRINT:x}: {hostile} are hostile, and goon is {goon:?}\n"));
    let (mut pool, mut dice) = (Pool::<Content, ()>::new(), rand_pcg::Pcg32::seed_from_u64(7));
    pool.prewarm(&mut log);
    pool.spawn_map(&mut log, maps::CAMP)?;
    for seed in 0..4 {
        let cart = pool.spawn(&mut log, Spawn::new(prefabs::CART).seed(seed).network_id(seed))?;
        pool.spawn_roll(&mut log, spawn_tables::SPARKS, &mut dice, [0.0; 3], [9.0; 3], |_| {})?;
        pool.release(&mut log, cart)?;
    }
    let applied = oracle_runtime::apply_packs::<Content>(&[include_bytes!("../frost.pack")]);
    log.0 += &format!("{applied:?}\n");
    for prefab in prefabs::find("yeti").into_iter().chain([prefabs::GRUNT]) {
        pool.spawn(&mut log, prefab)?;
    }
    Ok(log.0 + &format!("{pool:?}"))
}

/// A panic handler links only if nothing has brought in `std`.
#[cfg(target_arch = "wasm32")]
mod module {
    #[global_allocator]
    static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
        core::arch::wasm32::unreachable()
    }

    /// The text, which ends with a NUL.
    #[allow(unsafe_code, reason = "Node calls it by name")]
    #[unsafe(no_mangle)]
    extern "C" fn play() -> *const u8 {
        (super::play().unwrap() + "\0").leak().as_ptr()
    }
}
