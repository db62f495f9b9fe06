//! The types that an entity is made of, as generated code hands them to an engine.

use crate::pool::{Occasion, Values};
use crate::read::Row;
use crate::{ComponentOf, Content, RecordId, TagOf, Transform};
use core::marker::PhantomData;

/// A component or a tag, by index. Members, shapes and prefabs all list theirs in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Component(u32),
    Tag(u32),
}

/// Content whose members and shapes the engine `E` can all take.
pub trait Members<E>: Content {
    fn offer(engine: &mut E);
}

pub trait TakesMember<M> {
    fn take_member(&mut self);
}

pub trait TakesShape<S> {
    fn take_shape(&mut self);
}

/// A component that is not `shared`, or a derived tag.
pub trait Member<C: Content>: 'static {
    type Value;

    fn key() -> Key;

    /// The value for a new object whose prefab has this member, with these fields.
    fn fresh(fields: &Row, values: &Values<'_, C>) -> Self::Value;

    /// The value, unless the object has it already.
    fn changed(values: &Values<'_, C>) -> Option<Self::Value>;
}

pub struct AsComponent<T>(PhantomData<T>);

impl<C: Content, T: ComponentOf<C>> Member<C> for AsComponent<T> {
    type Value = T;

    fn key() -> Key {
        Key::Component(T::INDEX)
    }

    #[inline(always)]
    fn fresh(fields: &Row, values: &Values<'_, C>) -> T {
        values.given().unwrap_or_else(|| T::__decode(fields.slice(0, T::__SIZE), 0))
    }

    fn changed(values: &Values<'_, C>) -> Option<T> {
        values.changed()
    }
}

pub struct AsTag<T>(PhantomData<T>);

impl<C: Content, T: TagOf<C>> Member<C> for AsTag<T> {
    type Value = T;

    fn key() -> Key {
        Key::Tag(T::ID.index() as u32)
    }

    #[inline(always)]
    fn fresh(_: &Row, _: &Values<'_, C>) -> T {
        T::VALUE
    }

    fn changed(values: &Values<'_, C>) -> Option<T> {
        let is_news = match values.occasion {
            Occasion::Created | Occasion::Updated => false,
            Occasion::Spawned | Occasion::Fresh | Occasion::Refreshed => true,
            Occasion::Switched(from) => !C::prefab(from).tags.contains(&T::ID),
        };
        is_news.then_some(T::VALUE)
    }
}

/// A tuple of members.
pub trait Shape<C: Content>: 'static {
    /// Their values.
    type Values;
    /// Their values and a transform, in one flat tuple.
    type Placed;

    fn keys() -> impl IntoIterator<Item = Key>;

    /// `rows` has the fields of each member.
    fn read(rows: &[Row], values: &Values<'_, C>) -> Self::Values;

    fn place(values: Self::Values, transform: Transform) -> Self::Placed;
}

macro_rules! shapes {
    () => {};
    ($first:ident $first_value:ident $($rest:ident)*) => {
        shapes!(@one $first $first_value $($rest)*);
        shapes!($($rest)*);
    };
    (@one $($member:ident $value:ident)*) => {
        impl<C: Content, $($member: Member<C>),*> Shape<C> for ($($member,)*) {
            type Values = ($($member::Value,)*);
            type Placed = ($($member::Value,)* Transform,);

            fn keys() -> impl IntoIterator<Item = Key> {
                [$($member::key()),*]
            }

            #[inline(always)]
            fn read(rows: &[Row], values: &Values<'_, C>) -> Self::Values {
                let [$($value),*] = rows else { unreachable!("a plan has a row for each member of its shape") };
                ($($member::fresh($value, values),)*)
            }

            #[inline(always)]
            fn place(($($value,)*): Self::Values, transform: Transform) -> Self::Placed {
                ($($value,)* transform,)
            }
        }
    };
}

// With the transform these are fifteen, the longest tuple that hecs takes.
shapes!(A a B b D d E e F f G g H h I i J j K k L l M m N n O o);
