//! The pool's storage: a slot for each object, and generations that tell its lives apart.

use crate::ReleaseError;
use alloc::vec::Vec;
use core::num::NonZeroU32;
use core::ops::{Index, IndexMut};
use core::sync::atomic::{AtomicU32, Ordering};

/// The end of a chain of slots.
pub(super) const END: u32 = u32::MAX;

/// One life of one object in one [`Pool`](crate::Pool). It is dead once the object is released.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Handle {
    pool: NonZeroU32,
    pub(super) slot: u32,
    generation: u32,
}

pub(super) struct Slot<P, O> {
    pub object: Option<O>,
    pub prefab: P,
    /// Odd while the object is live; it rises at each spawn and each release.
    pub generation: u32,
    /// Idle or vacant: the next such slot. Live: the composite's next part, latest first.
    pub next: u32,
    /// For a part: its parent's slot, and its index in the expansion.
    pub part: Option<(u32, u32)>,
    pub network_id: Option<u64>,
    /// Whether the object has been spawned before.
    pub used: bool,
}

impl<P, O> Slot<P, O> {
    pub fn is_live(&self) -> bool {
        self.generation % 2 == 1
    }

    /// Whether another life would make the generation wrap, and so revive old handles.
    pub fn is_spent(&self) -> bool {
        self.generation >= u32::MAX - 1
    }
}

pub(super) struct Slots<P, O> {
    pool: NonZeroU32,
    slots: Vec<Slot<P, O>>,
    vacant: u32,
}

impl<P, O> Slots<P, O> {
    pub fn new() -> Self {
        static NEXT_POOL: AtomicU32 = AtomicU32::new(1);
        let pool = NEXT_POOL.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |pool| pool.checked_add(1));
        let pool = pool.ok().and_then(NonZeroU32::new).expect("a program can make at most 2^32 - 2 pools");
        Self { pool, slots: Vec::new(), vacant: END }
    }

    pub fn insert(&mut self, prefab: P, object: O) -> u32 {
        let at = self.vacant;
        let mut slot =
            Slot { object: Some(object), prefab, generation: 0, next: END, part: None, network_id: None, used: false };
        match self.slots.get_mut(at as usize) {
            Some(vacant) => {
                (self.vacant, slot.generation) = (vacant.next, vacant.generation);
                *vacant = slot;
                at
            }
            None => {
                self.slots.push(slot);
                self.slots.len() as u32 - 1
            }
        }
    }

    pub fn remove(&mut self, at: u32) -> Option<O> {
        let slot = &mut self.slots[at as usize];
        if !slot.is_spent() {
            slot.next = core::mem::replace(&mut self.vacant, at);
        }
        slot.object.take()
    }

    #[inline]
    pub fn handle(&self, at: u32) -> Handle {
        Handle { pool: self.pool, slot: at, generation: self[at].generation }
    }

    #[inline]
    pub fn live(&self, handle: Handle) -> Result<&Slot<P, O>, ReleaseError> {
        if handle.pool != self.pool {
            return Err(ReleaseError::OtherPool);
        }
        let slot = self.slots.get(handle.slot as usize);
        slot.filter(|slot| slot.generation == handle.generation).ok_or(ReleaseError::Stale)
    }

    pub fn both(&mut self, a: u32, b: u32) -> Option<(&mut O, &mut O)> {
        let [a, b] = self.slots.get_disjoint_mut([a as usize, b as usize]).ok()?;
        a.object.as_mut().zip(b.object.as_mut())
    }

    pub fn iter_live(&self) -> impl Iterator<Item = (Handle, &O)> {
        let live = self.slots.iter().zip(0..).filter(|(slot, _)| slot.is_live());
        live.filter_map(|(slot, at)| Some((self.handle(at), slot.object.as_ref()?)))
    }
}

impl<P, O> Index<u32> for Slots<P, O> {
    type Output = Slot<P, O>;

    #[inline]
    fn index(&self, at: u32) -> &Slot<P, O> {
        &self.slots[at as usize]
    }
}

impl<P, O> IndexMut<u32> for Slots<P, O> {
    #[inline]
    fn index_mut(&mut self, at: u32) -> &mut Slot<P, O> {
        &mut self.slots[at as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_whose_generation_would_wrap_is_never_used_again() {
        let mut slots = Slots::new();
        let (spent, fresh) = (slots.insert((), 'a'), slots.insert((), 'b'));
        slots[spent].generation = u32::MAX - 1;
        assert_eq!((slots.remove(fresh), slots.remove(spent)), (Some('b'), Some('a')));
        assert_eq!([slots.insert((), 'c'), slots.insert((), 'd')], [fresh, 2]);
    }
}
