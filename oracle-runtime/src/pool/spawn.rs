//! What to spawn, as the caller asks for it and as the host is told of it.

use crate::{ComponentOf, Components, Content, Handle, Transform};
use core::{any::Any, fmt};

/// A request to [`Pool::spawn`](crate::Pool::spawn). Building one does not allocate.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Spawn<'a, C: Content, O = ()> {
    pub(super) request: Request<'a, C>,
    pub(super) overrides: O,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Request<'a, C: Content> {
    pub prefab: C::Prefab,
    pub transform: Transform,
    pub network_id: Option<u64>,
    pub seed: u64,
    pub conditions: &'a [&'a str],
    /// What a map's placement changes.
    pub placed: Components<C>,
}

impl<C: Content> Spawn<'_, C> {
    /// The prefab as it is, at the origin.
    #[inline]
    pub fn new(prefab: C::Prefab) -> Self {
        Self::__placed(prefab, Components::default())
    }

    #[doc(hidden)]
    #[inline]
    pub fn __placed(prefab: C::Prefab, placed: Components<C>) -> Self {
        let transform = Transform::IDENTITY;
        Self {
            request: Request { prefab, transform, network_id: None, seed: 0, conditions: &[], placed },
            overrides: (),
        }
    }
}

impl<'a, C: Content, O: Overrides> Spawn<'a, C, O> {
    /// Sets the position.
    #[inline]
    pub fn at(mut self, position: impl Into<[f32; 3]>) -> Self {
        self.request.transform.position = position.into();
        self
    }

    /// Sets the position, rotation and scale.
    #[inline]
    pub fn transform(mut self, transform: Transform) -> Self {
        self.request.transform = transform;
        self
    }

    /// Sets the id by which peers know the object.
    #[inline]
    pub fn network_id(mut self, id: u64) -> Self {
        self.request.network_id = Some(id);
        self
    }

    /// Spawns this variant of the prefab; if there is none, variant 0, or else the prefab itself.
    #[inline]
    pub fn variant(mut self, variant: i32) -> Self {
        let prefab = self.request.prefab;
        self.request.prefab = C::variant(prefab, variant).or_else(|| C::variant(prefab, 0)).unwrap_or(prefab);
        self
    }

    /// Sets the seed that a composite's chances, rotations and scales are drawn from. The default is 0.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.request.seed = seed;
        self
    }

    /// Sets the conditions that hold, for attachments with `requiredConditions`.
    #[inline]
    pub fn conditions(mut self, conditions: &'a [&'a str]) -> Self {
        self.request.conditions = conditions;
        self
    }

    /// Gives this instance `component`, in place of the prefab's or besides. The last of a type wins.
    #[inline]
    pub fn with<T: ComponentOf<C> + Clone>(self, component: T) -> Spawn<'a, C, (O, T)> {
        Spawn { request: self.request, overrides: (self.overrides, component) }
    }
}

/// The components given to [`Spawn::with`].
pub trait Overrides {
    /// Fills `slot`, an `Option<T>`, if there is a `T`.
    #[doc(hidden)]
    fn fill(&self, slot: &mut dyn Any);
}

impl Overrides for () {
    #[inline]
    fn fill(&self, _: &mut dyn Any) {}
}

impl<O: Overrides, T: Clone + 'static> Overrides for (O, T) {
    #[inline]
    fn fill(&self, slot: &mut dyn Any) {
        match slot.downcast_mut::<Option<T>>() {
            Some(slot) => *slot = Some(self.1.clone()),
            None => self.0.fill(slot),
        }
    }
}

/// An object that is being spawned, as [`Host::on_spawned`](crate::Host::on_spawned) sees it.
#[derive(Clone, Copy)]
pub struct Instance<'a, C: Content> {
    pub(super) handle: Handle,
    pub(super) prefab: C::Prefab,
    pub(super) request: &'a Request<'a, C>,
    pub(super) overrides: &'a dyn Overrides,
}

impl<C: Content> Instance<'_, C> {
    /// The handle that the object now has.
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

    /// Its component of type `T`: the spawn's, else the placement's, else the prefab's.
    /// A `shared` component stays on the prefab, so an instance has one only from the first two.
    #[inline]
    pub fn component<T: ComponentOf<C>>(&self) -> Option<T> {
        let mut given = None::<T>;
        self.overrides.fill(&mut given);
        let inherited = || if T::SHARED { None } else { C::prefab(self.prefab).components.get() };
        given.or_else(|| self.request.placed.get()).or_else(inherited)
    }
}

impl<C: Content> fmt::Debug for Instance<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Instance").field("handle", &self.handle).field("prefab", &self.prefab).finish_non_exhaustive()
    }
}
