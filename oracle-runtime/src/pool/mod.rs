//! The object pool.

mod compound;
mod error;
mod host;
mod slots;
mod spawn;
mod stock;

pub use error::{ReleaseError, SpawnError};
pub use host::{Host, Unavailable};
pub use slots::Handle;
pub use spawn::{Instance, Overrides, Spawn};
pub use stock::Stats;

use crate::Content;
use alloc::vec::Vec;
use core::fmt;
use slots::{END, Slots};
use spawn::Request;

/// Keeps released objects of type `O`, by prefab, to spawn them again.
///
/// ```text
/// let mut pool = Pool::<Content, Node>::new();
/// pool.prewarm(&mut scene);
/// let slime = pool.spawn(&mut scene, Spawn::new(prefabs::SLIME).at([4.0, 0.0, 2.0]))?;
/// pool.release(&mut scene, slime)?;
/// ```
///
/// While idle objects last, neither spawning nor releasing allocates.
pub struct Pool<C: Content, O> {
    slots: Slots<C::Prefab, O>,
    /// By prefab index; grown on first use.
    shelves: Vec<stock::Shelf>,
}

impl<C: Content, O> Pool<C, O> {
    /// An empty pool. It allocates nothing yet.
    pub fn new() -> Self {
        Self { slots: Slots::new(), shelves: Vec::new() }
    }

    /// Brings an idle object into play, or a new one if none is idle. A composite comes with its
    /// parts. If the host cannot make the prefab, its fallbacks are tried in turn, and
    /// [`prefab`](Self::prefab) tells which one was made.
    #[inline]
    pub fn spawn<H>(&mut self, host: &mut H, spawn: Spawn<'_, C, impl Overrides>) -> Result<Handle, SpawnError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        let handle = self.spawn_one(host, &spawn.request, &spawn.overrides)?;
        if !C::prefab(self.slots[handle.slot].prefab).attachments.is_empty() {
            self.spawn_parts(host, handle, &spawn.request)?;
        }
        Ok(handle)
    }

    /// Takes an object out of play, with its parts. It is kept idle unless its prefab has
    /// `maxPoolSize` idle objects already.
    #[inline]
    pub fn release<H>(&mut self, host: &mut H, handle: Handle) -> Result<(), ReleaseError>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        if self.slots.live(handle)?.part.is_some() {
            return Err(ReleaseError::Part);
        }
        self.release_whole(host, handle.slot);
        Ok(())
    }

    /// Whether the handle's object is in play.
    #[inline]
    pub fn contains(&self, handle: Handle) -> bool {
        self.slots.live(handle).is_ok()
    }

    /// The handle's object, while it is in play.
    #[inline]
    pub fn get(&self, handle: Handle) -> Option<&O> {
        self.slots.live(handle).ok()?.object.as_ref()
    }

    /// The handle's object, while it is in play.
    #[inline]
    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut O> {
        self.slots.live(handle).ok()?;
        self.slots[handle.slot].object.as_mut()
    }

    /// The prefab that the handle's object was made from.
    #[inline]
    pub fn prefab(&self, handle: Handle) -> Option<C::Prefab> {
        self.slots.live(handle).ok().map(|slot| slot.prefab)
    }

    /// The network id that the handle's object was spawned with.
    #[inline]
    pub fn network_id(&self, handle: Handle) -> Option<u64> {
        self.slots.live(handle).ok()?.network_id
    }

    /// Every object in play, parts included.
    pub fn iter(&self) -> impl Iterator<Item = (Handle, &O)> {
        self.slots.iter_live()
    }

    #[inline]
    fn spawn_one<H>(
        &mut self,
        host: &mut H,
        request: &Request<'_, C>,
        overrides: &dyn Overrides,
    ) -> Result<Handle, SpawnError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        let at = self.take(host, request.prefab)?;
        let slot = &mut self.slots[at];
        let was_used = core::mem::replace(&mut slot.used, true);
        (slot.next, slot.part, slot.network_id) = (END, None, request.network_id);
        slot.generation += 1;
        let instance = Instance { prefab: slot.prefab, handle: self.slots.handle(at), request, overrides };
        if let Some(object) = &mut self.slots[at].object {
            if was_used {
                host.reset(object, instance.prefab);
            }
            host.on_spawned(object, &instance);
        }
        Ok(instance.handle)
    }

    #[inline]
    fn release_whole<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, root: u32) {
        let mut part = self.slots[root].next;
        while part != END {
            let next = self.slots[part].next;
            self.release_one(host, part);
            part = next;
        }
        self.release_one(host, root);
    }

    #[inline]
    fn release_one<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, at: u32) {
        let slot = &mut self.slots[at];
        slot.generation += 1;
        if let Some(object) = &mut slot.object {
            host.on_despawned(object, slot.prefab);
        }
        self.put_back(host, at);
    }
}

impl<C: Content, O> Default for Pool<C, O> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Content, O> fmt::Debug for Pool<C, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool").field("active", &self.active()).field("idle", &self.idle()).finish_non_exhaustive()
    }
}
