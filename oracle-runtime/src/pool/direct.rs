//! Spawns and releases that ask nothing of a host, for an engine that is slow to lend itself as one.

use super::slot::DETAILED;
use super::{Handle, Occasion, Overrides, Pool, Spawn, Values};
use crate::{Content, RecordId, Transform};
use core::convert::Infallible;

#[doc(hidden)]
impl<C: Content, O> Pool<C, O> {
    /// Brings into play an object that the caller is about to make, if making it is all that the spawn needs.
    #[inline(always)]
    pub fn __admit(&mut self, spawn: &Spawn<'_, C, impl Overrides<C>>, object: O) -> Option<Handle> {
        let (request, shelf) = (&spawn.request, self.shelf(spawn.request.prefab));
        if shelf.is_pooled() || shelf.is_composite || request.network_id.is_some() || request.container.is_some() {
            return None;
        }
        let Ok(handle) = self.create(request.prefab, spawn, |_| Ok::<_, Infallible>(object));
        if request.has_details() {
            self.keep_details(handle.slot, request);
        }
        Some(handle)
    }

    /// Gives up an object for the caller to destroy, if that is all that its release needs.
    #[inline(always)]
    pub fn __dismiss(&mut self, handle: Handle) -> Option<O> {
        let (at, slot) = (handle.slot, self.slots.live(handle)?);
        let shelf = self.shelves.get_mut(slot.prefab.index()).filter(|shelf| !shelf.is_pooled())?;
        let is_detailed = slot.has_any(DETAILED);
        if is_detailed && (self.slots.is_part(at) || self.slots.parts(at).next().is_some()) {
            return None;
        }
        shelf.count_out();
        if is_detailed {
            self.drop_details(at);
        }
        self.slots[at].stamp = handle.stamp.next();
        self.slots.empty(at)
    }
}

#[doc(hidden)]
impl<C: Content, V: Overrides<C>> Spawn<'_, C, V> {
    /// The same request in another place. Lend this on a slow path, so that the quick one need not write it to memory.
    #[inline(always)]
    pub fn __apart(self) -> Self {
        Spawn { request: self.request, overrides: self.overrides }
    }

    /// What a new object gets.
    #[inline(always)]
    pub fn __fresh_values(&self) -> (Values<'_, C>, Transform) {
        let values = Values::of(self.request.prefab, Occasion::Fresh);
        // Lending any part of a request, even an empty one, would have it written to memory likewise.
        let overrides: &dyn Overrides<C> = if size_of::<V>() == 0 { &() } else { &self.overrides };
        let values = if self.gives_components() { values.with(overrides, self.request.placed) } else { values };
        (values, self.request.transform)
    }
}
