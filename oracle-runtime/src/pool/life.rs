//! Bringing objects into play.

use super::error::Failure;
use super::slot::USED;
use super::stock::Shelf;
use super::{Handle, Host, Instance, Occasion, Overrides, Pool, PoolError, Request, Spawn};
use crate::{Content, RecordId};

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
        let (request, prefab) = (&spawn.request, spawn.request.prefab);
        let is_simple = request.network_id.is_none() && !request.has_details();
        if is_simple
            && self.shelves.get(prefab.index()).is_some_and(Shelf::is_reuse_simple)
            && let Some(handle) = self.reuse(host, prefab, &spawn, None)
        {
            return Ok(handle);
        }
        let at = self.spawn_apart(host, &spawn.copied())?;
        Ok(self.slots.handle(at))
    }

    /// So that the simplest reuse is all that [`spawn`](Self::spawn) adds to its caller.
    #[inline(never)]
    fn spawn_apart<H>(&mut self, host: &mut H, spawn: &Spawn<'_, C, impl Overrides<C>>) -> Result<u32, PoolError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        self.__spawn(host, spawn).map(|handle| handle.slot)
    }

    /// As [`spawn`](Self::spawn), with no shortcut.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __spawn<H>(&mut self, host: &mut H, spawn: &Spawn<'_, C, impl Overrides<C>>) -> Result<Handle, PoolError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        if let Some(id) = spawn.request.network_id
            && self.living(host, id).is_some()
        {
            return Err(PoolError::NetworkIdInUse(id));
        }
        let handle = self.spawn_or_fall_back(host, spawn, true)?;
        if let Some(id) = spawn.request.network_id {
            self.slots.details_mut(handle.slot).network_id = Some(id);
            self.network.insert(id, handle.slot);
        }
        Ok(handle)
    }

    /// Spawns the prefab, or the first of its fallbacks that can be had. A part comes without
    /// parts, since the composite's expansion has them.
    #[inline(always)]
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
        self.slots.details_mut(handle.slot).stands_for = Some((wanted, failure.cause));
        Ok(handle)
    }

    /// Spawns this very prefab. If a part cannot be made, the whole is released. A replacement is
    /// told the handle that it will take over.
    #[inline(always)]
    pub(super) fn spawn_exactly<H: Host<C, Object = O> + ?Sized>(
        &mut self,
        host: &mut H,
        prefab: C::Prefab,
        spawn: &Spawn<'_, C, impl Overrides<C>>,
        replaced: Option<Handle>,
        with_parts: bool,
    ) -> Result<Handle, Failure<C>> {
        let (request, has_details) = (&spawn.request, spawn.request.has_details());
        let is_composite = self.shelf(prefab).is_composite;
        self.drop_dead_idle(host, prefab);
        let handle = match self.reuse(host, prefab, spawn, replaced) {
            Some(handle) => {
                self.shelves[prefab.index()].note_reuse();
                handle
            }
            None => {
                let instance = |handle| Instance::new(replaced.unwrap_or(handle), prefab, Occasion::Spawned, spawn);
                let made = self.create(prefab, spawn, |handle| host.create_spawned(&instance(handle)));
                made.map_err(|cause| Failure { prefab, cause })?
            }
        };
        if has_details {
            self.keep_details(handle.slot, request);
        }
        if is_composite && with_parts {
            self.spawn_parts(host, handle.slot, request.seed, request.conditions)?;
        }
        Ok(handle)
    }

    /// Brings the prefab's first idle object into play, if there is one and the host still has it.
    #[inline(always)]
    fn reuse<H: Host<C, Object = O> + ?Sized>(
        &mut self,
        host: &mut H,
        prefab: C::Prefab,
        spawn: &Spawn<'_, C, impl Overrides<C>>,
        replaced: Option<Handle>,
    ) -> Option<Handle> {
        let shelf = self.shelves.get_mut(prefab.index())?;
        let place = self.slots.place(shelf.first_idle).filter(|_| !spawn.request.fresh)?;
        let is_used = place.slot.has_any(USED);
        let object = place.slot.object.as_mut().filter(|object| host.is_alive(object))?;
        if is_used {
            host.reset(object, prefab);
        }
        host.on_spawned(object, &Instance::new(replaced.unwrap_or(place.handle), prefab, Occasion::Spawned, spawn));
        shelf.pop(place.slot.next);
        Some(place.begin_life(spawn.request.transform.position, spawn.alters_physics()))
    }

    #[inline(always)]
    fn create<E>(
        &mut self,
        prefab: C::Prefab,
        spawn: &Spawn<'_, C, impl Overrides<C>>,
        make: impl FnOnce(Handle) -> Result<O, E>,
    ) -> Result<Handle, E> {
        // Read before the host has seen the request, while the compiler still knows what is in it.
        let (position, is_altered) = (spawn.request.transform.position, spawn.alters_physics());
        let place = self.slots.fill(prefab, make)?;
        let shelf = &mut self.shelves[prefab.index()];
        shelf.misses += 1;
        shelf.count_in();
        Ok(place.begin_life(position, is_altered))
    }

    #[inline(always)]
    pub(super) fn keep_details(&mut self, at: u32, request: &Request<'_, C>) {
        self.slots.set_transform(at, &request.transform);
        self.slots.details_mut(at).seed = request.seed;
    }
}

/// A prefab and then its fallbacks. The compiler refuses a loop.
pub(super) fn chain<C: Content>(prefab: C::Prefab) -> impl Iterator<Item = C::Prefab> {
    core::iter::successors(Some(prefab), |prefab| C::prefab(*prefab).fallback)
}
