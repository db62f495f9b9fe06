//! The slots that were touched in this frame.

use alloc::vec::Vec;

/// A set of slot indexes, with one bit for each slot.
#[derive(Default)]
pub(super) struct TouchedSlots(Vec<u64>);

impl TouchedSlots {
    pub fn resize(&mut self, slots: usize) {
        self.0.resize(slots.div_ceil(64), 0);
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        (0..).step_by(64).zip(&self.0).flat_map(|(first, &word)| {
            let rests = core::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|rest| *rest != 0).map(move |rest| first + rest.trailing_zeros())
        })
    }

    /// Adds a slot. Returns `true` if it was not in the set.
    #[inline(always)]
    pub fn insert(&mut self, at: u32) -> bool {
        let (word, bit) = (&mut self.0[at as usize / 64], 1 << (at % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }
}
