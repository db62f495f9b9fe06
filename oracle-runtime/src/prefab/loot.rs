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
    let (ticket, mut sum) = (below(rng, total), 0);
    let mut entries = entries.iter().map(C::entry);
    let entry = entries.find(|entry| {
        sum += u64::from(entry.weight);
        ticket < sum
    });
    let entry = entry.expect("the compiler refuses a table whose weights add up to zero");
    let extra = below(rng, u64::from(entry.max - entry.min) + 1);
    Roll { prefab: entry.prefab, count: entry.min + extra as u32 }
}
