//! What to spawn, as the caller asks for it.

use super::overrides::{Overrides, Payload, With};
use crate::{ComponentOf, Components, Content, InContent, Transform};

/// A request to [`Pool::spawn`](crate::Pool::spawn). Building one does not allocate.
///
/// A prefab's id and a map's placement convert into one.
///
/// ```
/// # use oracle_runtime::{Pool, Spawn};
/// # use pool_oracle::{components::Health, content::{Content, prefabs}, scene::{Node, Scene}};
/// # let (mut pool, mut scene) = (Pool::<Content, Node>::new(), Scene::default());
/// let wounded = Spawn::new(prefabs::SLIME).at([4.0, 0.0, 2.0]).network_id(7).with(Health { current: 1, max: 3 });
/// let slime = pool.spawn(&mut scene, wounded)?;
/// assert_eq!(pool.by_network_id(7), Some(slime));
/// # Ok::<(), oracle_runtime::PoolError<Content>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Spawn<'a, C: Content, V = ()> {
    pub(super) request: Request<'a, C>,
    pub(super) overrides: V,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Request<'a, C: Content> {
    pub prefab: C::Prefab,
    pub transform: Transform,
    pub network_id: Option<u64>,
    pub seed: u64,
    pub conditions: &'a [&'a str],
    pub container: Option<&'static str>,
    /// The components that a map's placement overrides.
    pub placed: Components<C>,
    /// Whether to create a new object even if one is idle.
    pub fresh: bool,
}

impl<C: Content> Request<'_, C> {
    /// Whether it has a seed, a rotation or a scale for the pool to keep.
    #[inline]
    pub fn has_details(&self) -> bool {
        let (Transform { rotation, scale, .. }, plain) = (self.transform, Transform::IDENTITY);
        self.seed != 0 || rotation != plain.rotation || scale != plain.scale
    }
}

impl<C: Content> Spawn<'_, C> {
    /// The prefab as it is, at the origin.
    #[inline]
    pub fn new<P: InContent<Content = C>>(prefab: P) -> Self
    where
        C: Content<Prefab = P>,
    {
        Self::__placed(prefab, Components::default())
    }

    #[doc(hidden)]
    #[inline]
    pub fn __placed(prefab: C::Prefab, placed: Components<C>) -> Self {
        let request = Request {
            prefab,
            transform: Transform::IDENTITY,
            network_id: None,
            seed: 0,
            conditions: &[],
            container: None,
            placed,
            fresh: false,
        };
        Self { request, overrides: () }
    }
}

impl<'a, C: Content, V: Overrides<C>> Spawn<'a, C, V> {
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

    /// Sets the id by which peers know the object. No two objects in play can share one.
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

    /// Names the group of the scene that the host should put the object in.
    #[inline]
    pub fn container(mut self, name: &'static str) -> Self {
        self.request.container = Some(name);
        self
    }

    /// Gives this instance `component`, in place of the prefab's or besides. The last of a type wins.
    ///
    /// An object that is given a `physics` component is destroyed on release, and not reused.
    #[inline]
    pub fn with<T: ComponentOf<C> + Clone>(self, component: T) -> Spawn<'a, C, With<V, T>> {
        self.with_some(Some(component))
    }

    /// As [`with`](Self::with), if there is a component.
    #[inline]
    pub fn with_some<T: ComponentOf<C> + Clone>(self, component: Option<T>) -> Spawn<'a, C, With<V, T>> {
        Spawn { request: self.request, overrides: With(self.overrides, component) }
    }

    /// Passes any value to the host, which reads it with [`Instance::payload`](crate::Instance::payload).
    #[inline]
    pub fn payload<T: 'static>(self, payload: T) -> Spawn<'a, C, Payload<V, T>> {
        Spawn { request: self.request, overrides: Payload(self.overrides, payload) }
    }

    #[inline(always)]
    pub(super) fn gives_components(&self) -> bool {
        self.overrides.any(&mut |_| true) || !self.request.placed.is_empty()
    }

    #[inline(always)]
    pub(super) fn alters_physics(&self) -> bool {
        let is_physics = |index| C::PHYSICS_COMPONENTS.contains(&index);
        self.overrides.any(&mut |index| is_physics(index))
            || self.request.placed.rows().any(|(index, _)| is_physics(index))
    }

    /// Copies the request for the slow path to borrow, so that the fast path can keep the original
    /// in registers.
    #[inline(always)]
    pub(super) fn copied(self) -> Self {
        Spawn { request: self.request, overrides: self.overrides }
    }

    /// Has the host make an object even if one is idle.
    #[doc(hidden)]
    #[inline]
    pub fn __fresh(mut self) -> Self {
        self.request.fresh = true;
        self
    }
}
