//! Bringing objects into play.

use super::bucket::Bucket;
use super::error::Failure;
use super::slot::USED;
use super::{Handle, Host, Instance, Occasion, Overrides, Pool, PoolError, Request, Spawn};
use crate::{Content, RecordId};

impl<C: Content, O> Pool<C, O> {
    /// Brings an idle object into play, or a new one if none is idle. A composite comes with its
    /// parts, or not at all. If the host cannot make the prefab or a part, its fallbacks are tried
    /// in turn, and [`stands_in_for`](Self::stands_in_for) reports the fallback.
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
            && self.buckets.get(prefab.index()).is_some_and(Bucket::allows_fast_path)
            && let Some(handle) = self.reuse(host, prefab, &spawn, None)
        {
            return Ok(handle);
        }
        let at = self.spawn_slow(host, &spawn.copied())?;
        Ok(self.slots.handle(at))
    }

    /// The slow path of [`spawn`](Self::spawn). It is kept out of line so that only the fast path is inlined.
    #[inline(never)]
    fn spawn_slow<H>(&mut self, host: &mut H, spawn: &Spawn<'_, C, impl Overrides<C>>) -> Result<u32, PoolError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        self.__spawn(host, spawn).map(|handle| handle.slot)
    }

    /// As [`spawn`](Self::spawn), without the fast path.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __spawn<H>(&mut self, host: &mut H, spawn: &Spawn<'_, C, impl Overrides<C>>) -> Result<Handle, PoolError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        if let Some(id) = spawn.request.network_id
            && self.live_network_index(host, id).is_some()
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

    /// Spawns the prefab, or the first of its fallbacks that the host can make. `with_parts` is false
    /// for a part, because the outer composite's expansion already includes nested parts.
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
        for prefab in fallback_chain::<C>(wanted).skip(1) {
            if let Ok(handle) = self.spawn_exactly(host, prefab, spawn, None, with_parts) {
                self.slots.details_mut(handle.slot).fallback_for = Some((wanted, failure.cause));
                return Ok(handle);
            }
        }
        Err(failure)
    }

    /// Spawns `prefab` without trying its fallbacks. If a part fails, the composite is released.
    /// When the object replaces another, the host sees the handle `replaced`.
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
        let is_composite = self.bucket(prefab).is_composite;
        self.drop_dead_idle(host, prefab);
        let handle = match self.reuse(host, prefab, spawn, replaced) {
            Some(handle) => {
                self.buckets[prefab.index()].record_reuse();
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
        let bucket = self.buckets.get_mut(prefab.index())?;
        let target = self.slots.inactive(bucket.first_idle).filter(|_| !spawn.request.fresh)?;
        let is_used = target.slot.has_any(USED);
        let object = target.slot.object.as_mut().filter(|object| host.is_alive(object))?;
        if is_used {
            host.reset(object, prefab);
        }
        host.on_spawned(object, &Instance::new(replaced.unwrap_or(target.handle), prefab, Occasion::Spawned, spawn));
        bucket.pop(target.slot.next);
        Some(target.activate(spawn.request.transform.position, spawn.alters_physics()))
    }

    #[inline(always)]
    fn create<E>(
        &mut self,
        prefab: C::Prefab,
        spawn: &Spawn<'_, C, impl Overrides<C>>,
        make: impl FnOnce(Handle) -> Result<O, E>,
    ) -> Result<Handle, E> {
        // Read these before calling the host. After that call the optimiser must load them from memory.
        let (position, is_altered) = (spawn.request.transform.position, spawn.alters_physics());
        let target = self.slots.fill(prefab, make)?;
        let bucket = &mut self.buckets[prefab.index()];
        bucket.misses += 1;
        bucket.add_object();
        Ok(target.activate(position, is_altered))
    }

    #[inline(always)]
    pub(super) fn keep_details(&mut self, at: u32, request: &Request<'_, C>) {
        self.slots.set_transform(at, &request.transform);
        self.slots.details_mut(at).seed = request.seed;
    }
}

/// A prefab and then its fallbacks. The content compiler rejects cycles, so this ends.
pub(super) fn fallback_chain<C: Content>(prefab: C::Prefab) -> impl Iterator<Item = C::Prefab> {
    core::iter::successors(Some(prefab), |prefab| C::prefab(*prefab).fallback)
}
