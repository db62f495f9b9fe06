//! The components and payloads that a spawn carries, as a list of types that needs no allocation.

use crate::{ComponentOf, Content};
use core::any::{Any, TypeId};

/// What was given to [`Spawn::with`](crate::Spawn::with) and [`Spawn::payload`](crate::Spawn::payload).
/// Name it to pass a request around: `Spawn<'_, Content, impl Overrides<Content>>`.
pub trait Overrides<C> {
    /// Fills `slot`, an `Option<T>`, if there is a component of type `T`.
    #[doc(hidden)]
    fn fill(&self, slot: &mut dyn Any);

    #[doc(hidden)]
    fn payload(&self, of: TypeId) -> Option<&dyn Any>;

    /// Whether the index of any component passes `test`.
    #[doc(hidden)]
    fn any(&self, test: &mut dyn FnMut(u32) -> bool) -> bool;
}

impl<C> Overrides<C> for () {
    #[inline]
    fn fill(&self, _: &mut dyn Any) {}

    #[inline]
    fn payload(&self, _: TypeId) -> Option<&dyn Any> {
        None
    }

    #[inline]
    fn any(&self, _: &mut dyn FnMut(u32) -> bool) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug)]
pub struct With<V, T>(pub(super) V, pub(super) Option<T>);

impl<C: Content, V: Overrides<C>, T: ComponentOf<C> + Clone> Overrides<C> for With<V, T> {
    #[inline]
    fn fill(&self, slot: &mut dyn Any) {
        match slot.downcast_mut::<Option<T>>() {
            Some(slot) if self.1.is_some() => slot.clone_from(&self.1),
            _ => self.0.fill(slot),
        }
    }

    #[inline]
    fn payload(&self, of: TypeId) -> Option<&dyn Any> {
        self.0.payload(of)
    }

    #[inline]
    fn any(&self, test: &mut dyn FnMut(u32) -> bool) -> bool {
        (self.1.is_some() && test(T::INDEX)) || self.0.any(test)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Payload<V, T>(pub(super) V, pub(super) T);

impl<C, V: Overrides<C>, T: 'static> Overrides<C> for Payload<V, T> {
    #[inline]
    fn fill(&self, slot: &mut dyn Any) {
        self.0.fill(slot);
    }

    #[inline]
    fn payload(&self, of: TypeId) -> Option<&dyn Any> {
        if of == TypeId::of::<T>() { Some(&self.1) } else { self.0.payload(of) }
    }

    #[inline]
    fn any(&self, test: &mut dyn FnMut(u32) -> bool) -> bool {
        self.0.any(test)
    }
}
