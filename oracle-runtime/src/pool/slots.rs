//! The pool's storage: a slot for each object, and generations that tell its lives apart.

use super::Request;
use crate::{Content, Transform, Unavailable};
use alloc::vec::Vec;
use core::num::NonZeroU32;
use core::ops::{Index, IndexMut};
use core::sync::atomic::{AtomicU32, Ordering};

/// The end of a chain of slots.
pub(super) const END: u32 = u32::MAX;

/// One life of one object in one [`Pool`](crate::Pool). It is dead once the object is released.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Handle {
    pub(super) pool: NonZeroU32,
    pub(super) slot: u32,
    pub(super) generation: u32,
}

impl Handle {
    /// A small number for side arrays, which no other object of the pool has while this one is in play.
    #[inline]
    pub fn index(self) -> usize {
        self.slot as usize
    }
}

/// An object, and what stays true of it from one life to the next.
pub(super) struct Body<P, O> {
    pub object: Option<O>,
    pub prefab: P,
    /// It has been spawned before.
    pub used: bool,
    /// A spawn gave it physics of its own, so it would not equal a fresh one.
    pub altered: bool,
    /// Its prefab has been refreshed since it was made.
    pub outdated: bool,
}

impl<P, O> Body<P, O> {
    #[inline]
    pub fn new(prefab: P, object: Option<O>) -> Self {
        Self { object, prefab, used: false, altered: false, outdated: false }
    }
}

pub(super) struct Slot<P, O> {
    pub body: Body<P, O>,
    /// Odd while the object is live; it rises at each spawn and each release.
    pub generation: u32,
    /// Idle or vacant: the next such slot. Live: the composite's next part, latest first.
    pub next: u32,
    /// For a part, its parent's slot; else `END`.
    pub parent: u32,
    /// For a part, its index in the expansion.
    pub ordinal: u32,
    pub network_id: Option<u64>,
    pub seed: u64,
    pub transform: Transform,
    /// What was asked for and could not be made.
    pub stands_for: Option<(P, Unavailable)>,
    /// Whether the slot is in the frame's list, which makes a live one updated.
    pub listed: bool,
    pub created: bool,
}

impl<P, O> Slot<P, O> {
    #[inline]
    pub fn is_live(&self) -> bool {
        self.generation % 2 == 1
    }

    /// Brings the object into play. `at` is this slot's place, and `frame` the frame's list.
    #[inline(always)]
    pub fn begin_life(&mut self, at: u32, frame: &mut Vec<u32>, request: &Request<'_, impl Content>, altered: bool) {
        self.generation += 1;
        (self.body.used, self.body.altered) = (true, altered);
        (self.next, self.parent, self.stands_for, self.created) = (END, END, None, true);
        (self.transform, self.seed) = (request.transform, request.seed);
        self.list(at, frame);
    }

    #[inline(always)]
    fn list(&mut self, at: u32, frame: &mut Vec<u32>) {
        if !core::mem::replace(&mut self.listed, true) {
            frame.push(at);
        }
    }

    /// Whether another life would make the generation wrap, and so revive old handles.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.generation >= u32::MAX - 1
    }
}

pub(super) struct Slots<P, O> {
    pub pool: NonZeroU32,
    slots: Vec<Slot<P, O>>,
    vacant: u32,
    /// The slots that were touched in this frame. Each is there once, so it cannot outgrow `slots`.
    pub frame: Vec<u32>,
}

impl<P, O> Slots<P, O> {
    pub fn new() -> Self {
        static NEXT_POOL: AtomicU32 = AtomicU32::new(1);
        let pool = NEXT_POOL.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |pool| pool.checked_add(1));
        let pool = pool.ok().and_then(NonZeroU32::new).expect("a program can make at most 2^32 - 2 pools");
        Self { pool, slots: Vec::new(), vacant: END, frame: Vec::new() }
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.slots.len() as u32
    }

    /// The slot that [`fill`](Self::fill) takes next.
    #[inline]
    pub fn vacant(&mut self, prefab: P) -> u32 {
        if self.vacant == END {
            self.grow(prefab);
        }
        self.vacant
    }

    /// Adds a vacant slot. Its prefab is only there to be overwritten.
    #[cold]
    fn grow(&mut self, prefab: P) {
        let at = self.len();
        self.slots.push(Slot {
            body: Body::new(prefab, None),
            generation: 0,
            next: core::mem::replace(&mut self.vacant, at),
            parent: END,
            ordinal: 0,
            network_id: None,
            seed: 0,
            transform: Transform::IDENTITY,
            stands_for: None,
            listed: false,
            created: false,
        });
        self.frame.reserve(self.slots.len() - self.frame.len());
    }

    #[inline]
    pub fn fill(&mut self, prefab: P, object: O) -> u32
    where
        P: Copy,
    {
        let at = self.vacant(prefab);
        let slot = &mut self.slots[at as usize];
        (self.vacant, slot.body) = (slot.next, Body::new(prefab, Some(object)));
        at
    }

    #[inline]
    pub fn empty(&mut self, at: u32) -> Option<O> {
        let slot = &mut self.slots[at as usize];
        if !slot.is_spent() {
            slot.next = core::mem::replace(&mut self.vacant, at);
        }
        slot.body.object.take()
    }

    /// Lists a slot as updated in this frame.
    #[inline]
    pub fn touch(&mut self, at: u32) {
        self.slots[at as usize].list(at, &mut self.frame);
    }

    #[inline(always)]
    pub fn with_frame(&mut self, at: u32) -> (&mut Slot<P, O>, &mut Vec<u32>) {
        (&mut self.slots[at as usize], &mut self.frame)
    }

    pub fn begin_frame(&mut self) {
        for at in self.frame.drain(..) {
            let slot = &mut self.slots[at as usize];
            (slot.listed, slot.created) = (false, false);
        }
    }

    /// The handle of the slot's life, or of its next one if it is not live.
    #[inline]
    pub fn handle(&self, at: u32) -> Handle {
        Handle { pool: self.pool, slot: at, generation: self[at].generation | 1 }
    }

    #[inline]
    pub fn live(&self, handle: Handle) -> Option<&Slot<P, O>> {
        self.slots.get(handle.index()).filter(|slot| slot.generation == handle.generation && handle.pool == self.pool)
    }

    pub fn both(&mut self, a: u32, b: u32) -> [&mut Slot<P, O>; 2] {
        self.slots.get_disjoint_mut([a as usize, b as usize]).expect("two objects have two slots")
    }

    /// The parts of a live composite, latest first.
    pub fn parts(&self, root: u32) -> impl Iterator<Item = u32> {
        let link = |at: u32| Some(self[at].next).filter(|next| *next != END);
        core::iter::successors(link(root), move |at| link(*at))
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
        let (spent, fresh) = (slots.fill((), 'a'), slots.fill((), 'b'));
        slots[spent].generation = u32::MAX - 1;
        assert_eq!((slots.empty(fresh), slots.empty(spent)), (Some('b'), Some('a')));
        assert_eq!([slots.fill((), 'c'), slots.fill((), 'd')], [fresh, 2]);
    }
}
