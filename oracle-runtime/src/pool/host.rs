//! What a game implements so that a pool can make its objects.

use crate::{Content, Instance};
use core::fmt;

/// The scene or engine whose objects a [`Pool`](crate::Pool) keeps.
///
/// An object is created once. Each time it is spawned it gets [`on_spawned`](Self::on_spawned),
/// after [`reset`](Self::reset) if it has been used before; each time it is released,
/// [`on_despawned`](Self::on_despawned).
pub trait Host<C: Content> {
    /// A scene node, an entity, or whatever stands for one.
    type Object;

    /// Makes an idle object. On an error the pool tries the prefab's fallback.
    fn create(&mut self, prefab: C::Prefab) -> Result<Self::Object, Unavailable>;

    /// Undoes what an earlier life left on the object.
    #[allow(unused_variables)]
    fn reset(&mut self, object: &mut Self::Object, prefab: C::Prefab) {}

    /// Brings the object into play.
    #[allow(unused_variables)]
    fn on_spawned(&mut self, object: &mut Self::Object, instance: &Instance<'_, C>) {}

    /// Hangs a composite's part, which has just been spawned, on its parent.
    #[allow(unused_variables)]
    fn on_attached(&mut self, part: &mut Self::Object, parent: &mut Self::Object, point: Option<&'static str>) {}

    /// Takes the object out of play. A composite's parts go before their parents.
    #[allow(unused_variables)]
    fn on_despawned(&mut self, object: &mut Self::Object, prefab: C::Prefab) {}

    /// Disposes of an object that the pool will not keep.
    #[allow(unused_variables)]
    fn destroy(&mut self, object: Self::Object, prefab: C::Prefab) {}
}

/// Why a [`Host`] did not make an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unavailable {
    /// Its asset is still loading.
    NotReady,
    /// It cannot be made.
    Failed,
}

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotReady => "its asset is not ready",
            Self::Failed => "the host cannot make it",
        })
    }
}

impl core::error::Error for Unavailable {}
