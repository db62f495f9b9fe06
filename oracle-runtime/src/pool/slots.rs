//! The pool's storage: a slot for each object, and generations that tell its lives apart.

use super::slot::{ALTERED, CREATED, DETAILED, Details, END, Slot, USED};
use super::touched::TouchedSlots;
use super::version::Version;
use crate::Transform;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};
use core::sync::atomic::{AtomicU32, Ordering};

/// One life of one object in one [`Pool`](crate::Pool). It is dead once the object is released.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(C)]
pub struct Handle {
    pub(super) slot: u32,
    pub(super) version: Version,
}

impl Handle {
    /// A small number for side arrays, which no other object of the pool has while this one is in play.
    #[inline]
    pub fn index(self) -> usize {
        self.slot as usize
    }
}

/// A borrowed slot that is not live yet. It lets a spawn look the slot up only once.
pub(super) struct InactiveSlot<'a, P, O> {
    /// The handle that the object will have once it is live.
    pub handle: Handle,
    pub slot: &'a mut Slot<P, O>,
    touched: &'a mut TouchedSlots,
}

impl<P, O> InactiveSlot<'_, P, O> {
    #[inline(always)]
    pub fn activate(self, position: [f32; 3], is_altered: bool) -> Handle {
        self.slot.version = self.handle.version;
        self.slot.position = position;
        self.slot.flags = USED | CREATED | if is_altered { ALTERED } else { 0 };
        self.touched.insert(self.handle.slot);
        self.handle
    }
}

/// Skips a version of the slot if the host panics. The host may have stored the handle already,
/// so no later object may get the same one.
struct SkipVersion<'a>(&'a mut Version);

impl Drop for SkipVersion<'_> {
    fn drop(&mut self) {
        let later = self.0.next().next();
        if !later.is_exhausted() {
            *self.0 = later;
        }
    }
}

pub(super) struct Slots<P, O> {
    pub pool: u32,
    slots: Vec<Slot<P, O>>,
    /// One for each slot. It has the default value unless the slot has the flag `DETAILED`.
    details: Vec<Details<P>>,
    /// The first slot that holds no object, or `END`.
    vacant: u32,
    pub touched: TouchedSlots,
}

impl<P, O> Slots<P, O> {
    pub fn new() -> Self {
        static NEXT_POOL: AtomicU32 = AtomicU32::new(1);
        let pool = NEXT_POOL.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |pool| pool.checked_add(1));
        let pool = pool.expect("a program can make at most 2^32 - 2 pools");
        Self { pool, slots: Vec::new(), details: Vec::new(), vacant: END, touched: TouchedSlots::default() }
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.slots.len() as u32
    }

    /// Adds a vacant slot. `prefab` is a placeholder, which `fill` overwrites.
    #[cold]
    fn grow(&mut self, prefab: P) {
        let at = self.len();
        let next = core::mem::replace(&mut self.vacant, at);
        let version = Version::new(self.pool, 0);
        self.slots.push(Slot { object: None, prefab, version, next, position: [0.0; 3], flags: 0 });
        self.details.push(Details::default());
        self.touched.resize(self.slots.len());
    }

    /// Puts the object that `make` returns in a vacant slot. `make` gets the object's future handle.
    #[inline(always)]
    pub fn fill<E>(&mut self, prefab: P, make: impl FnOnce(Handle) -> Result<O, E>) -> Result<InactiveSlot<'_, P, O>, E>
    where
        P: Copy,
    {
        if self.vacant == END {
            self.grow(prefab);
        }
        let slot = &mut self.slots[self.vacant as usize];
        let handle = Handle { slot: self.vacant, version: slot.version.next() };
        let on_panic = SkipVersion(&mut slot.version);
        let made = make(handle);
        core::mem::forget(on_panic);
        slot.object = Some(made?);
        slot.prefab = prefab;
        slot.flags = 0;
        self.vacant = slot.next;
        Ok(InactiveSlot { handle, slot, touched: &mut self.touched })
    }

    /// Takes the object out. The slot becomes vacant, unless it has no versions left.
    #[inline]
    pub fn empty(&mut self, at: u32) -> Option<O> {
        let slot = &mut self.slots[at as usize];
        if !slot.version.is_exhausted() {
            slot.next = core::mem::replace(&mut self.vacant, at);
        }
        slot.object.take()
    }

    /// Marks a slot as updated in this frame.
    #[inline]
    pub fn touch(&mut self, at: u32) {
        if self.touched.insert(at) {
            self[at].flags &= !CREATED;
        }
    }

    #[inline(always)]
    pub fn inactive(&mut self, at: u32) -> Option<InactiveSlot<'_, P, O>> {
        let slot = self.slots.get_mut(at as usize)?;
        let handle = Handle { slot: at, version: slot.version.next() };
        Some(InactiveSlot { handle, slot, touched: &mut self.touched })
    }

    pub fn begin_frame(&mut self) {
        self.touched.clear();
    }

    #[inline]
    pub fn details(&self, at: u32) -> &Details<P> {
        &self.details[at as usize]
    }

    #[inline]
    pub fn details_mut(&mut self, at: u32) -> &mut Details<P> {
        self[at].flags |= DETAILED;
        &mut self.details[at as usize]
    }

    /// Takes the slot's details, and leaves the default.
    pub fn take_details(&mut self, at: u32) -> Details<P> {
        self[at].flags &= !DETAILED;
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
        details.rotation = transform.rotation;
        details.scale = transform.scale;
    }

    /// The handle of a live slot.
    #[inline]
    pub fn handle(&self, at: u32) -> Handle {
        Handle { slot: at, version: self[at].version }
    }

    #[inline]
    pub fn live(&self, handle: Handle) -> Option<&Slot<P, O>> {
        self.slots.get(handle.index()).filter(|slot| slot.version == handle.version)
    }

    pub fn pair_mut(&mut self, a: u32, b: u32) -> [&mut Slot<P, O>; 2] {
        self.slots.get_disjoint_mut([a as usize, b as usize]).expect("two objects have two slots")
    }

    /// Swaps the objects of two live slots, with their parts. Each slot keeps its handle.
    pub fn swap(&mut self, a: u32, b: u32) {
        let [one, other] = self.pair_mut(a, b);
        core::mem::swap(&mut one.object, &mut other.object);
        core::mem::swap(&mut one.prefab, &mut other.prefab);
        core::mem::swap(&mut one.flags, &mut other.flags);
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
        slots[spent].version = Version::new(slots.pool, u32::MAX - 1);
        assert_eq!((slots.empty(fresh), slots.empty(spent)), (Some('b'), Some('a')));
        assert_eq!([fill(&mut slots, 'c'), fill(&mut slots, 'd')], [fresh, 2]);
    }
}
