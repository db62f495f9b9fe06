//! An object's spawn data, as the host is told of it.

use super::{Occasion, Overrides, Request, Spawn, Values};
use crate::{ComponentOf, Content, Handle, Transform};
use core::{any::TypeId, fmt};

/// An object that is being spawned, updated or switched, as a [`Host`](crate::Host) sees it.
#[derive(Clone, Copy)]
pub struct Instance<'a, C: Content> {
    handle: Handle,
    prefab: C::Prefab,
    occasion: Occasion<C::Prefab>,
    gives_components: bool,
    request: &'a Request<'a, C>,
    overrides: &'a dyn Overrides<C>,
}

impl<'a, C: Content> Instance<'a, C> {
    #[inline]
    pub(super) fn new(
        handle: Handle,
        prefab: C::Prefab,
        occasion: Occasion<C::Prefab>,
        spawn: &'a Spawn<'a, C, impl Overrides<C>>,
    ) -> Self {
        let (request, overrides) = (&spawn.request, &spawn.overrides);
        Self { handle, prefab, occasion, gives_components: spawn.gives_components(), request, overrides }
    }

    /// The object's handle.
    #[inline]
    pub fn handle(&self) -> Handle {
        self.handle
    }

    /// What the object is: the prefab that was asked for, or its fallback.
    #[inline]
    pub fn prefab(&self) -> C::Prefab {
        self.prefab
    }

    /// Where it is. A composite's part is relative to its parent.
    #[inline]
    pub fn transform(&self) -> Transform {
        self.request.transform
    }

    /// The id by which peers know it. Parts have none.
    #[inline]
    pub fn network_id(&self) -> Option<u64> {
        self.request.network_id
    }

    /// The group of the scene that it belongs in, if the spawn names one.
    #[inline]
    pub fn container(&self) -> Option<&'static str> {
        self.request.container
    }

    /// The spawn's payload of type `T`.
    #[inline]
    pub fn payload<T: 'static>(&self) -> Option<&'a T> {
        self.overrides.payload(TypeId::of::<T>())?.downcast_ref()
    }

    /// Its component of type `T`: the spawn's, else the placement's, else the prefab's.
    /// A `shared` component stays on the prefab, so an instance has one only from the first two.
    #[inline]
    pub fn component<T: ComponentOf<C>>(&self) -> Option<T> {
        self.__values().given().or_else(|| if T::SHARED { None } else { C::prefab(self.prefab()).components.get() })
    }

    /// As [`component`](Self::component), but only if the host has to write it.
    ///
    /// | In | Besides what the spawn gives, the prefab's |
    /// |---|---|
    /// | `on_spawned` | components that are not `physics`, which `create` built |
    /// | `switch_in_place` | components that differ from the old prefab's |
    /// | `on_updated` | every component after a refresh, and none for a snapshot |
    #[inline]
    pub fn changed<T: ComponentOf<C>>(&self) -> Option<T> {
        if T::SHARED { self.__values().given() } else { self.__values().changed() }
    }

    #[doc(hidden)]
    #[inline]
    pub fn __values(&self) -> Values<'a, C> {
        let values = Values::of(self.prefab, self.occasion);
        if self.gives_components { values.with(self.overrides, self.request.placed) } else { values }
    }
}

impl<C: Content> fmt::Debug for Instance<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Instance").field("handle", &self.handle).field("prefab", &self.prefab()).finish_non_exhaustive()
    }
}
