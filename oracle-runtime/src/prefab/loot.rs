//! Rolling a spawn table.

use crate::Content;
use crate::random::below;
use rand_core::Rng;

/// What a spawn table gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Roll<C: Content> {
    /// The entry's prefab.
    pub prefab: C::Prefab,
    /// How many: from the entry's `min` to its `max`, both included.
    pub count: u32,
}

/// Rolls a table, given its total weight and its entries.
pub fn roll<C: Content, R: Rng + ?Sized>((total, entries): (u64, crate::List<C::Entry>), rng: &mut R) -> Roll<C> {
    let ticket = below(rng, total);
    let mut sum = 0;
    for entry in entries.iter().map(C::entry) {
        sum += u64::from(entry.weight);
        if ticket < sum {
            let extra = below(rng, u64::from(entry.max - entry.min) + 1);
            return Roll { prefab: entry.prefab, count: entry.min + extra as u32 };
        }
    }
    panic!("the compiler refuses a table whose weights add up to zero")
}
