//! Which component values an object gets, and from where.

use super::Overrides;
use crate::{ComponentOf, Components, Content};

/// What is happening to an object. It decides which of its prefab's components must be written.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion<P> {
    /// Made ahead, with its physics alone.
    Created,
    /// Brought into play, having its physics already.
    Spawned,
    /// Made and brought into play in one step.
    Fresh,
    /// Given a snapshot's entry.
    Updated,
    /// Turned from this prefab into another.
    Switched(P),
    /// Given its prefab's new values.
    Refreshed,
}

/// The components of one object: the spawn's, else the placement's, else the prefab's.
#[derive(Clone, Copy)]
pub struct Values<'a, C: Content> {
    pub prefab: C::Prefab,
    pub occasion: Occasion<C::Prefab>,
    /// None if neither the spawn nor the placement gives a component.
    given: Option<(&'a dyn Overrides<C>, Components<C>)>,
}

impl<'a, C: Content> Values<'a, C> {
    #[inline]
    pub fn of(prefab: C::Prefab, occasion: Occasion<C::Prefab>) -> Self {
        Self { prefab, occasion, given: None }
    }

    #[inline]
    pub(super) fn with(self, overrides: &'a dyn Overrides<C>, placed: Components<C>) -> Self {
        Self { given: Some((overrides, placed)), ..self }
    }

    #[inline]
    pub fn gives_any(&self) -> bool {
        self.given.is_some()
    }

    #[inline]
    pub fn given<T: ComponentOf<C>>(&self) -> Option<T> {
        let ((overrides, placed), mut given) = (self.given?, None::<T>);
        overrides.fill(&mut given);
        given.or_else(|| placed.get())
    }

    /// Whether the index of any given component passes `test`.
    #[inline]
    pub fn any_given(&self, mut test: impl FnMut(u32) -> bool) -> bool {
        self.given
            .is_some_and(|(overrides, placed)| overrides.any(&mut test) || placed.rows().any(|(index, _)| test(index)))
    }

    /// The component, shared or not, unless the object has that value already.
    #[inline]
    pub fn changed<T: ComponentOf<C>>(&self) -> Option<T> {
        self.given().or_else(|| {
            let own = || C::prefab(self.prefab).components;
            let must_write = match self.occasion {
                Occasion::Created => T::PHYSICS,
                Occasion::Spawned => !T::PHYSICS,
                Occasion::Fresh | Occasion::Refreshed => true,
                Occasion::Updated => false,
                Occasion::Switched(from) => !own().agrees_on::<T>(&C::prefab(from).components),
            };
            if must_write { own().get() } else { None }
        })
    }
}
