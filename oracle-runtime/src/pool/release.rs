//! Taking objects out of play.

use super::slot::{ALTERED, DETAILED, Details, OUTDATED};
use super::{END, Handle, Host, Pool, PoolError};
use crate::{Content, RecordId};

impl<C: Content, O> Pool<C, O> {
    /// Takes an object out of play, with its parts. It is kept idle unless its prefab has
    /// `maxPoolSize` idle objects already, or is not `pooled`.
    ///
    /// # Errors
    ///
    /// If the handle is stale, of another pool, or a composite's part.
    #[inline]
    pub fn release<H>(&mut self, host: &mut H, handle: Handle) -> Result<(), PoolError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        // Fast path: most objects have none of these flags.
        if self.slots.live(handle).is_some_and(|slot| !slot.has_any(DETAILED | ALTERED | OUTDATED)) {
            self.release_one(host, handle.slot);
        } else {
            self.release_with_parts(host, self.root(handle)?);
        }
        Ok(())
    }

    /// Takes every object out of play.
    pub fn release_all<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H) {
        for at in 0..self.slots.len() {
            if self.slots[at].is_live() && !self.slots.is_part(at) {
                self.release_with_parts(host, at);
            }
        }
    }

    #[inline(never)]
    pub(super) fn release_with_parts<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, root: u32) {
        let mut part = self.drop_details(root);
        while part != END {
            part = self.release_part(host, part);
        }
        self.release_one(host, root);
    }

    /// Releases one part, and returns the composite's next part.
    pub(super) fn release_part<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, part: u32) -> u32 {
        let next = self.drop_details(part);
        self.release_one(host, part);
        next
    }

    /// Resets the slot's details and frees its network id. Returns the composite's next part.
    pub(super) fn drop_details(&mut self, at: u32) -> u32 {
        let Details { network_id, next_part, .. } = self.slots.take_details(at);
        if let Some(id) = network_id {
            self.network.swap_remove(&id);
        }
        next_part
    }

    #[inline(always)]
    fn release_one<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, at: u32) {
        let slot = &mut self.slots[at];
        slot.version = slot.version.next();
        let prefab = slot.prefab;
        let bucket = &mut self.buckets[prefab.index()];

        let is_kept = bucket.has_room() && !(slot.has_any(ALTERED | OUTDATED) || slot.version.is_exhausted());
        match &mut slot.object {
            Some(object) if is_kept && host.is_alive(object) => {
                host.on_despawned(object, prefab);
                // The host may have destroyed the object in `on_despawned`, if it cannot be reused.
                if host.is_alive(object) { slot.next = bucket.push(at) } else { self.destroy(host, at) }
            }
            _ => {
                bucket.remove_object();
                if let Some(object) = self.slots.empty(at) {
                    host.destroy_spawned(object, prefab);
                }
            }
        }
    }

    /// Whether the host still has the slot's object.
    #[inline]
    pub(super) fn is_alive<H: Host<C, Object = O> + ?Sized>(&self, host: &H, at: u32) -> bool {
        self.slots[at].object.as_ref().is_some_and(|object| host.is_alive(object))
    }
}
