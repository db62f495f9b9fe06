//! Changing an object in play: its values, its variant or its whole prefab.

use super::life::fallback_chain;
use super::slot::{ALTERED, OUTDATED};
use super::{Handle, Host, Instance, Occasion, Overrides, Pool, PoolError, Spawn, Unavailable};
use crate::{Content, RecordId};

/// How [`Pool::switch`] got an object to its prefab. The handle stays valid in every case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Switched {
    /// It was that prefab already, or the best fallback for it that can be had.
    Unchanged,
    /// The same object became the other prefab.
    InPlace,
    /// Another object took over its handle, transform, network id and seed.
    Replaced,
}

impl<C: Content, O> Pool<C, O> {
    /// Switches an object to another variant of its prefab; if there is none, to variant 0.
    ///
    /// The pool does not keep a composite's conditions. To pass them again, use [`switch`](Self::switch).
    ///
    /// # Errors
    ///
    /// As [`switch`](Self::switch).
    pub fn switch_variant<H>(&mut self, host: &mut H, handle: Handle, variant: i32) -> Result<Switched, PoolError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        let prefab = self.slots[self.root(handle)?].prefab;
        self.switch(host, handle, prefab, |spawn| spawn.variant(variant))
    }

    /// Makes an object one of `prefab`: in place if the two have the same model, physics and parts
    /// and the host can do it, or else by replacement. Fallbacks are tried as for a spawn.
    ///
    /// `adjust` gets a request with the object's transform and seed, and may add overrides, a
    /// payload or a composite's conditions. The network id cannot be changed.
    ///
    /// # Errors
    ///
    /// If the handle is stale, of another pool or a part, or the prefab cannot be made.
    pub fn switch<'a, H, V>(
        &mut self,
        host: &mut H,
        handle: Handle,
        prefab: C::Prefab,
        adjust: impl FnOnce(Spawn<'a, C>) -> Spawn<'a, C, V>,
    ) -> Result<Switched, PoolError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
        V: Overrides<C>,
    {
        let at = self.root(handle)?;
        if !self.is_alive(host, at) {
            return Err(PoolError::Stale);
        }
        let mut spawn = adjust(self.current_request(host, at, prefab));
        spawn.request.network_id = self.slots.details(at).network_id;

        let (wanted, mut first_failure) = (spawn.request.prefab, None);
        for candidate in fallback_chain::<C>(wanted) {
            let switched = match self.update_in_place(host, at, candidate, &spawn) {
                Some(switched) => switched,
                None => match self.spawn_exactly(host, candidate, &spawn, Some(handle), true) {
                    Ok(new) => self.replace(host, at, new.slot),
                    Err(failure) => {
                        first_failure.get_or_insert(failure);
                        continue;
                    }
                },
            };
            self.slots.set_transform(at, &spawn.request.transform);
            self.slots.details_mut(at).fallback_for = first_failure.map(|failure| (wanted, failure.cause));
            self.slots.touch(at);
            return Ok(switched);
        }
        Err(first_failure.map_or(PoolError::Unavailable { prefab: wanted, cause: Unavailable::Failed }, Into::into))
    }

    /// A request for `prefab` with the transform, seed and network id of the object in `at`.
    pub(super) fn current_request<'a, H>(&self, host: &H, at: u32, prefab: C::Prefab) -> Spawn<'a, C>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        let moved = self.slots[at].object.as_ref().and_then(|object| host.transform(object));
        let details = self.slots.details(at);
        let mut spawn = Spawn::<C>::new(prefab).transform(moved.unwrap_or(self.slots.transform(at))).seed(details.seed);
        spawn.request.network_id = details.network_id;
        spawn
    }

    /// Applies the request to the object in `at`. Returns `None` if it cannot become `prefab` in place.
    fn update_in_place<H: Host<C, Object = O> + ?Sized>(
        &mut self,
        host: &mut H,
        at: u32,
        prefab: C::Prefab,
        spawn: &Spawn<'_, C, impl Overrides<C>>,
    ) -> Option<Switched> {
        let handle = self.slots.handle(at);
        let slot = &mut self.slots[at];
        let is_outdated = slot.has_any(OUTDATED);
        let (from, object) = (slot.prefab, slot.object.as_mut()?);
        let occasion = if from == prefab { Occasion::Updated } else { Occasion::Switched(from) };
        let instance = Instance::new(handle, prefab, occasion, spawn);
        let altered = if spawn.alters_physics() { ALTERED } else { 0 };
        if from == prefab {
            host.on_updated(object, &instance);
            slot.flags |= altered;
            return Some(Switched::Unchanged);
        }
        if is_outdated || !C::can_become(from, prefab) || !host.switch_in_place(object, from, &instance) {
            return None;
        }
        slot.flags |= altered;
        slot.prefab = prefab;
        self.buckets[from.index()].remove_object();
        self.bucket(prefab).add_object();
        Some(Switched::InPlace)
    }

    /// Moves the object in `new` into `at`, so that it takes over the old handle.
    fn replace<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, at: u32, new: u32) -> Switched {
        self.slots.touch(at);
        self.slots.details_mut(at).seed = self.slots.details(new).seed;
        let [kept, spare] = self.slots.pair_mut(at, new);
        if let Some((new, old)) = spare.object.as_mut().zip(kept.object.as_mut()) {
            host.on_replaced(new, old);
        }
        self.slots.swap(at, new);
        self.release_with_parts(host, new);
        Switched::Replaced
    }
}
