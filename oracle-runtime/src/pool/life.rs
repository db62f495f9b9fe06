//! Spawning and releasing.

use super::error::Failure;
use super::{END, Handle, Host, Instance, Occasion, Overrides, Pool, PoolError, Spawn, Unavailable};
use crate::{Content, RecordId};

/// An object that has just come into play, and has no parts yet.
struct Born {
    handle: Handle,
    is_composite: bool,
}

impl<C: Content, O> Pool<C, O> {
    /// Brings an idle object into play, or a new one if none is idle. A composite comes with its
    /// parts, or not at all. If the host cannot make the prefab or a part, its fallbacks are tried
    /// in turn, and [`stands_in_for`](Self::stands_in_for) tells of it.
    ///
    /// # Errors
    ///
    /// If neither the prefab nor a fallback can be made, or the network id is in use.
    #[inline]
    pub fn spawn<'a, H, V>(&mut self, host: &mut H, spawn: impl Into<Spawn<'a, C, V>>) -> Result<Handle, PoolError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
        V: Overrides<C>,
    {
        let spawn = spawn.into();
        if let Some(id) = spawn.request.network_id
            && self.living(host, id).is_some()
        {
            return Err(PoolError::NetworkIdInUse(id));
        }
        let handle = self.spawn_or_fall_back(host, &spawn, true)?;
        if let Some(id) = spawn.request.network_id {
            self.slots[handle.slot].network_id = Some(id);
            self.network.insert(id, handle.slot);
        }
        Ok(handle)
    }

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
        self.release_whole(host, self.root(handle)?);
        Ok(())
    }

    /// Takes every object out of play.
    pub fn release_all<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H) {
        for at in 0..self.slots.len() {
            if self.slots[at].is_live() && self.slots[at].parent == END {
                self.release_whole(host, at);
            }
        }
    }

    /// Spawns the prefab, or the first of its fallbacks that can be had. A part comes without
    /// parts, since the composite's expansion has them.
    #[inline]
    pub(super) fn spawn_or_fall_back<H: Host<C, Object = O> + ?Sized>(
        &mut self,
        host: &mut H,
        spawn: &Spawn<'_, C, impl Overrides<C>>,
        with_parts: bool,
    ) -> Result<Handle, Failure<C>> {
        self.spawn_exactly(host, spawn.request.prefab, spawn, None, with_parts)
            .or_else(|failure| self.fall_back(host, spawn, with_parts, failure))
    }

    #[cold]
    fn fall_back<H: Host<C, Object = O> + ?Sized>(
        &mut self,
        host: &mut H,
        spawn: &Spawn<'_, C, impl Overrides<C>>,
        with_parts: bool,
        failure: Failure<C>,
    ) -> Result<Handle, Failure<C>> {
        let wanted = spawn.request.prefab;
        let mut others = chain::<C>(wanted).skip(1);
        let handle = others.find_map(|prefab| self.spawn_exactly(host, prefab, spawn, None, with_parts).ok());
        let handle = handle.ok_or(failure)?;
        self.slots[handle.slot].stands_for = Some((wanted, failure.cause));
        Ok(handle)
    }

    /// Spawns this very prefab. If a part cannot be made, the whole is released.
    #[inline(always)]
    pub(super) fn spawn_exactly<H: Host<C, Object = O> + ?Sized>(
        &mut self,
        host: &mut H,
        prefab: C::Prefab,
        spawn: &Spawn<'_, C, impl Overrides<C>>,
        replaced: Option<Handle>,
        with_parts: bool,
    ) -> Result<Handle, Failure<C>> {
        let born = self.spawn_one(host, prefab, spawn, replaced).map_err(|cause| Failure { prefab, cause })?;
        if born.is_composite && with_parts {
            self.spawn_parts(host, born.handle.slot, spawn.request.seed, spawn.request.conditions)?;
        }
        Ok(born.handle)
    }

    /// Spawns one object of this very prefab. A replacement is told the handle that it will take over.
    #[inline(always)]
    fn spawn_one<H: Host<C, Object = O> + ?Sized>(
        &mut self,
        host: &mut H,
        prefab: C::Prefab,
        spawn: &Spawn<'_, C, impl Overrides<C>>,
        replaced: Option<Handle>,
    ) -> Result<Born, Unavailable> {
        let (pool, request) = (self.slots.pool, &spawn.request);
        let instance = |handle| Instance::new(replaced.unwrap_or(handle), prefab, Occasion::Spawned, spawn);
        // The shelf and the slot are each looked up once: this is most of what a spawn costs.
        while let Some(shelf) = self.shelves.get_mut(prefab.index()).filter(|one| one.stats.idle > 0 && !request.fresh)
        {
            let (at, (slot, frame)) = (shelf.first_idle, self.slots.with_frame(shelf.first_idle));
            shelf.pop(slot.next);
            let Some(object) = slot.body.object.as_mut().filter(|object| host.is_alive(object)) else {
                self.destroy(host, at);
                continue;
            };
            let handle = Handle { pool, slot: at, generation: slot.generation + 1 };
            if slot.body.used {
                host.reset(object, prefab);
            }
            host.on_spawned(object, &instance(handle));
            slot.begin_life(at, frame, request, instance(handle).__values().alters_physics());
            shelf.count_in();
            self.active += 1;
            return Ok(Born { handle, is_composite: shelf.is_composite });
        }

        let at = self.slots.vacant(prefab);
        let handle = self.slots.handle(at);
        self.slots.fill(prefab, host.create_spawned(&instance(handle))?);
        let (slot, frame) = self.slots.with_frame(at);
        slot.begin_life(at, frame, request, instance(handle).__values().alters_physics());
        self.active += 1;
        let shelf = self.shelf(prefab);
        shelf.stats.misses += 1;
        shelf.count_in();
        Ok(Born { handle, is_composite: shelf.is_composite })
    }

    #[inline(always)]
    pub(super) fn release_whole<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, root: u32) {
        let slot = &self.slots[root];
        match slot.next == END && slot.network_id.is_none() {
            true => self.release_one(host, root),
            false => self.release_with_belongings(host, root),
        }
    }

    #[inline(never)]
    fn release_with_belongings<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, root: u32) {
        if let Some(id) = self.slots[root].network_id.take() {
            self.network.swap_remove(&id);
        }
        let mut part = self.slots[root].next;
        while part != END {
            let next = self.slots[part].next;
            self.release_one(host, part);
            part = next;
        }
        self.release_one(host, root);
    }

    #[inline(always)]
    pub(super) fn release_one<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, at: u32) {
        let slot = &mut self.slots[at];
        slot.generation += 1;
        let prefab = slot.body.prefab;
        let shelf = &mut self.shelves[prefab.index()];
        shelf.stats.active -= 1;
        self.active -= 1;

        let is_kept = shelf.has_room() && !(slot.body.altered || slot.body.outdated || slot.is_spent());
        match &mut slot.body.object {
            Some(object) if is_kept && host.is_alive(object) => {
                host.on_despawned(object, prefab);
                // A host that finds the object unfit for another life may dispose of it there.
                if host.is_alive(object) { slot.next = shelf.push(at) } else { self.destroy(host, at) }
            }
            _ => self.slots.empty(at).into_iter().for_each(|object| host.destroy_spawned(object, prefab)),
        }
    }

    /// Whether the host still has the slot's object.
    #[inline]
    pub(super) fn is_alive<H: Host<C, Object = O> + ?Sized>(&self, host: &H, at: u32) -> bool {
        self.slots[at].body.object.as_ref().is_some_and(|object| host.is_alive(object))
    }
}

/// A prefab and then its fallbacks. The compiler refuses a loop.
pub(super) fn chain<C: Content>(prefab: C::Prefab) -> impl Iterator<Item = C::Prefab> {
    core::iter::successors(Some(prefab), |prefab| C::prefab(*prefab).fallback)
}
