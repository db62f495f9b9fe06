//! The list of the slots that were touched in this frame.

use super::slot::Slot;
use alloc::vec::Vec;

pub(super) struct Frame {
    /// Never 0, which is what a slot has that no frame has listed.
    number: u32,
    /// As long as there are slots, since each is listed at most once.
    room: Vec<u32>,
    count: usize,
}

impl Frame {
    pub fn new() -> Self {
        Self { number: 1, room: Vec::new(), count: 0 }
    }

    /// Makes room for one more slot.
    pub fn grow(&mut self) {
        self.room.push(0);
    }

    pub fn listed(&self) -> &[u32] {
        &self.room[..self.count]
    }

    /// Lists the slot whose place is `at`, and says whether it is new to the list.
    #[inline(always)]
    pub fn list<P, O>(&mut self, at: u32, slot: &mut Slot<P, O>) -> bool {
        let is_new = slot.listed_in != self.number;
        if is_new {
            (slot.listed_in, self.room[self.count]) = (self.number, at);
            self.count += 1;
        }
        is_new
    }

    pub fn begin<P, O>(&mut self, all: &mut [Slot<P, O>]) {
        self.count = 0;
        self.number = self.number.checked_add(1).unwrap_or_else(|| {
            all.iter_mut().for_each(|slot| slot.listed_in = 0);
            1
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_is_listed_again_after_the_frames_number_wraps() {
        let slot =
            Slot { object: Some(()), prefab: (), generation: 1, next: 0, listed_in: 0, position: [0.0; 3], marks: 0 };
        let (mut frame, mut slots) = (Frame::new(), [slot]);
        frame.grow();
        frame.list(0, &mut slots[0]);
        frame.number = u32::MAX;
        frame.begin(&mut slots);
        frame.list(0, &mut slots[0]);
        assert_eq!(frame.listed(), [0]);
    }
}
