//! The pool's storage: a slot for each object, and generations that tell its lives apart.

use super::frame::Frame;
use super::slot::{ALTERED, CREATED, DETAILED, Details, END, Slot, USED};
use super::stamp::Stamp;
use crate::Transform;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};
use core::sync::atomic::{AtomicU32, Ordering};

/// One life of one object in one [`Pool`](crate::Pool). It is dead once the object is released.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(C)]
pub struct Handle {
    pub(super) slot: u32,
    pub(super) stamp: Stamp,
}

impl Handle {
    /// A small number for side arrays, which no other object of the pool has while this one is in play.
    #[inline]
    pub fn index(self) -> usize {
        self.slot as usize
    }
}

/// A slot that is not live, looked up once for all that a spawn does to it.
pub(super) struct Place<'a, P, O> {
    /// That of its next life.
    pub handle: Handle,
    pub slot: &'a mut Slot<P, O>,
    frame: &'a mut Frame,
}

impl<P, O> Place<'_, P, O> {
    #[inline(always)]
    pub fn begin_life(self, position: [f32; 3], is_altered: bool) -> Handle {
        (self.slot.stamp, self.slot.position) = (self.handle.stamp, position);
        self.slot.marks = USED | CREATED | if is_altered { ALTERED } else { 0 };
        self.frame.list(self.handle.slot);
        self.handle
    }
}

/// A host that panics may leave an object behind, whose handle must not become another's.
struct SkipLife<'a>(&'a mut Stamp);

impl Drop for SkipLife<'_> {
    fn drop(&mut self) {
        let later = self.0.next().next();
        if !later.is_spent() {
            *self.0 = later;
        }
    }
}

pub(super) struct Slots<P, O> {
    pub pool: u32,
    slots: Vec<Slot<P, O>>,
    /// The default, unless the slot is marked `DETAILED`.
    details: Vec<Details<P>>,
    vacant: u32,
    pub frame: Frame,
}

impl<P, O> Slots<P, O> {
    pub fn new() -> Self {
        static NEXT_POOL: AtomicU32 = AtomicU32::new(1);
        let pool = NEXT_POOL.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |pool| pool.checked_add(1));
        let pool = pool.expect("a program can make at most 2^32 - 2 pools");
        Self { pool, slots: Vec::new(), details: Vec::new(), vacant: END, frame: Frame::default() }
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.slots.len() as u32
    }

    /// Adds a vacant slot. Its prefab is only there to be overwritten.
    #[cold]
    fn grow(&mut self, prefab: P) {
        let at = self.len();
        let next = core::mem::replace(&mut self.vacant, at);
        let stamp = Stamp::new(self.pool, 0);
        self.slots.push(Slot { object: None, prefab, stamp, next, position: [0.0; 3], marks: 0 });
        self.details.push(Details::default());
        self.frame.make_room(self.slots.len());
    }

    /// Puts the object that `make` gives, if any, in a vacant slot. It is told the handle of that slot's next life.
    #[inline(always)]
    pub fn fill<E>(&mut self, prefab: P, make: impl FnOnce(Handle) -> Result<O, E>) -> Result<Place<'_, P, O>, E>
    where
        P: Copy,
    {
        if self.vacant == END {
            self.grow(prefab);
        }
        let slot = &mut self.slots[self.vacant as usize];
        let handle = Handle { slot: self.vacant, stamp: slot.stamp.next() };
        let on_panic = SkipLife(&mut slot.stamp);
        let made = make(handle);
        core::mem::forget(on_panic);
        (slot.object, slot.prefab, slot.marks, self.vacant) = (Some(made?), prefab, 0, slot.next);
        Ok(Place { handle, slot, frame: &mut self.frame })
    }

    #[inline]
    pub fn empty(&mut self, at: u32) -> Option<O> {
        let slot = &mut self.slots[at as usize];
        if !slot.stamp.is_spent() {
            slot.next = core::mem::replace(&mut self.vacant, at);
        }
        slot.object.take()
    }

    /// Lists a slot as updated in this frame.
    #[inline]
    pub fn touch(&mut self, at: u32) {
        if self.frame.list(at) {
            self[at].marks &= !CREATED;
        }
    }

    #[inline(always)]
    pub fn place(&mut self, at: u32) -> Option<Place<'_, P, O>> {
        let slot = self.slots.get_mut(at as usize)?;
        let handle = Handle { slot: at, stamp: slot.stamp.next() };
        Some(Place { handle, slot, frame: &mut self.frame })
    }

    pub fn begin_frame(&mut self) {
        self.frame.begin();
    }

    #[inline]
    pub fn details(&self, at: u32) -> &Details<P> {
        &self.details[at as usize]
    }

    #[inline]
    pub fn details_mut(&mut self, at: u32) -> &mut Details<P> {
        self[at].marks |= DETAILED;
        &mut self.details[at as usize]
    }

    /// Leaves the slot with the default.
    pub fn take_details(&mut self, at: u32) -> Details<P> {
        self[at].marks &= !DETAILED;
        core::mem::take(&mut self.details[at as usize])
    }

    #[inline]
    pub fn is_part(&self, at: u32) -> bool {
        self[at].has_any(DETAILED) && self.details(at).parent != END
    }

    pub fn transform(&self, at: u32) -> Transform {
        let Details { rotation, scale, .. } = *self.details(at);
        Transform { position: self[at].position, rotation, scale }
    }

    #[inline]
    pub fn set_transform(&mut self, at: u32, transform: &Transform) {
        self[at].position = transform.position;
        let details = self.details_mut(at);
        (details.rotation, details.scale) = (transform.rotation, transform.scale);
    }

    /// The handle of a live slot.
    #[inline]
    pub fn handle(&self, at: u32) -> Handle {
        Handle { slot: at, stamp: self[at].stamp }
    }

    #[inline]
    pub fn live(&self, handle: Handle) -> Option<&Slot<P, O>> {
        self.slots.get(handle.index()).filter(|slot| slot.stamp == handle.stamp)
    }

    pub fn both(&mut self, a: u32, b: u32) -> [&mut Slot<P, O>; 2] {
        self.slots.get_disjoint_mut([a as usize, b as usize]).expect("two objects have two slots")
    }

    /// Trades the objects of two live slots, with their parts. Each slot keeps its handle.
    pub fn trade(&mut self, a: u32, b: u32) {
        let [one, other] = self.both(a, b);
        core::mem::swap(&mut one.object, &mut other.object);
        core::mem::swap(&mut one.prefab, &mut other.prefab);
        core::mem::swap(&mut one.marks, &mut other.marks);
        for (root, former, mut part) in [(a, b, self.details(b).next_part), (b, a, self.details(a).next_part)] {
            self.details_mut(root).next_part = part;
            while part != END {
                let details = self.details_mut(part);
                if details.parent == former {
                    details.parent = root;
                }
                part = details.next_part;
            }
        }
    }

    /// The parts of a live composite, latest first.
    pub fn parts(&self, root: u32) -> impl Iterator<Item = u32> {
        let link = |at: u32| Some(self.details(at).next_part).filter(|next| *next != END);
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
        let fill = |slots: &mut Slots<(), char>, object| slots.fill((), |_| Ok::<_, ()>(object)).unwrap().handle.slot;
        let mut slots = Slots::new();
        let (spent, fresh) = (fill(&mut slots, 'a'), fill(&mut slots, 'b'));
        slots[spent].stamp = Stamp::new(slots.pool, u32::MAX - 1);
        assert_eq!((slots.empty(fresh), slots.empty(spent)), (Some('b'), Some('a')));
        assert_eq!([fill(&mut slots, 'c'), fill(&mut slots, 'd')], [fresh, 2]);
    }
}
