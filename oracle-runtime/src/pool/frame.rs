//! The slots that were touched in this frame.

use alloc::vec::Vec;

/// A bit for each slot.
#[derive(Default)]
pub(super) struct Frame(Vec<u64>);

impl Frame {
    pub fn make_room(&mut self, slots: usize) {
        self.0.resize(slots.div_ceil(64), 0);
    }

    pub fn listed(&self) -> impl Iterator<Item = u32> {
        (0..).step_by(64).zip(&self.0).flat_map(|(first, &word)| {
            let rests = core::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|rest| *rest != 0).map(move |rest| first + rest.trailing_zeros())
        })
    }

    /// Lists a slot, and says whether it is new to the list.
    #[inline(always)]
    pub fn list(&mut self, at: u32) -> bool {
        let (word, bit) = (&mut self.0[at as usize / 64], 1 << (at % 64));
        core::mem::replace(word, *word | bit) & bit == 0
    }

    pub fn begin(&mut self) {
        self.0.fill(0);
    }
}
