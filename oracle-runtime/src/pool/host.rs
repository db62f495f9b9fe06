//! What a game implements so that a pool can make its objects.

use crate::{Content, Instance, Transform, Unavailable};

/// The scene or engine whose objects a [`Pool`](crate::Pool) keeps. Only `create` is required.
///
/// An object is created once. Each time it is spawned it gets [`on_spawned`](Self::on_spawned),
/// after [`reset`](Self::reset) if it has been used before; each time it is released,
/// [`on_despawned`](Self::on_despawned).
///
/// ```
/// # use oracle_runtime::{Host, Instance, Pool, Spawn, Unavailable};
/// # use pool_oracle::content::{Content, prefabs};
/// struct Positions;
///
/// impl Host<Content> for Positions {
///     type Object = [f32; 3];
///
///     fn create(&mut self, _: prefabs::Id) -> Result<[f32; 3], Unavailable> {
///         Ok([0.0; 3])
///     }
///
///     fn on_spawned(&mut self, object: &mut [f32; 3], instance: &Instance<'_, Content>) {
///         *object = instance.transform().position;
///     }
/// }
///
/// let mut pool = Pool::new();
/// let slime = pool.spawn(&mut Positions, Spawn::new(prefabs::SLIME).at([4.0, 0.0, 2.0]))?;
/// assert_eq!(pool.get(slime), Some(&[4.0, 0.0, 2.0]));
/// # Ok::<(), oracle_runtime::PoolError<Content>>(())
/// ```
#[allow(unused_variables)]
pub trait Host<C: Content> {
    /// A scene node, an entity, or whatever stands for one.
    type Object;

    /// Makes an idle object. Build the prefab's physics here: it lasts through all of the object's
    /// lives. On an error the pool tries the prefab's fallback.
    fn create(&mut self, prefab: C::Prefab) -> Result<Self::Object, Unavailable>;

    /// Undoes what an earlier life left on the object, and leaves its physics as it is.
    #[inline]
    fn reset(&mut self, object: &mut Self::Object, prefab: C::Prefab) {}

    /// Brings the object into play.
    #[inline]
    fn on_spawned(&mut self, object: &mut Self::Object, instance: &Instance<'_, C>) {}

    /// Attaches a composite's part, which has just been spawned, to its parent.
    #[inline]
    fn on_attached(&mut self, part: &mut Self::Object, parent: &mut Self::Object, point: Option<&'static str>) {}

    /// Gives an object in play a snapshot's values, or those of a refreshed prefab.
    /// [`Instance::changed`] has the components to write.
    #[inline]
    fn on_updated(&mut self, object: &mut Self::Object, instance: &Instance<'_, C>) {}

    /// Takes the object out of play. A composite's parts go before their parents.
    #[inline]
    fn on_despawned(&mut self, object: &mut Self::Object, prefab: C::Prefab) {}

    /// Disposes of an object that the pool will not keep, or that is not [alive](Self::is_alive).
    #[inline]
    fn destroy(&mut self, object: Self::Object, prefab: C::Prefab) {}

    /// Turns an object in play from the prefab `from` into the instance's, which has the same
    /// physics and parts, and says whether it did. If not, the pool replaces the object.
    #[inline]
    fn switch_in_place(&mut self, object: &mut Self::Object, from: C::Prefab, instance: &Instance<'_, C>) -> bool {
        false
    }

    /// Carries over what a replacement must keep besides its transform, such as its parent in the
    /// scene. `new` has just been spawned, and `old` is about to be released.
    #[inline]
    fn on_replaced(&mut self, new: &mut Self::Object, old: &mut Self::Object) {}

    /// Where the object is now. With `None`, the pool uses the transform that it last gave it.
    #[inline]
    fn transform(&self, object: &Self::Object) -> Option<Transform> {
        None
    }

    /// Whether the object still exists. One that the game destroyed itself gets no hook but `destroy`.
    #[inline]
    fn is_alive(&self, object: &Self::Object) -> bool {
        true
    }

    /// Drops what the host has cached of a prefab whose content has changed.
    #[inline]
    fn on_refreshed(&mut self, prefab: C::Prefab) {}

    /// `create` and then `on_spawned`, for a host that is quicker at both in one step.
    #[inline]
    fn create_spawned(&mut self, instance: &Instance<'_, C>) -> Result<Self::Object, Unavailable> {
        let mut object = self.create(instance.prefab())?;
        self.on_spawned(&mut object, instance);
        Ok(object)
    }

    /// `on_despawned` and then `destroy`, for a host that is quicker at both in one step.
    #[inline]
    fn destroy_spawned(&mut self, mut object: Self::Object, prefab: C::Prefab) {
        if self.is_alive(&object) {
            self.on_despawned(&mut object, prefab);
        }
        self.destroy(object, prefab);
    }
}
