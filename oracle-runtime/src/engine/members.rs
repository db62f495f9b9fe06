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

/// A member that `E` can take, or one that this build lacks.
pub trait Offer<E> {
    fn offer(engine: &mut E);
}

/// Stands for a member whose module is left out by a `cfg`.
pub struct Absent;

impl<E> Offer<E> for Absent {
    fn offer(_: &mut E) {}
}

impl<T, E: TakesMember<Self>> Offer<E> for AsComponent<T> {
    fn offer(engine: &mut E) {
        engine.take_member();
    }
}

impl<T, E: TakesMember<Self>> Offer<E> for AsTag<T> {
    fn offer(engine: &mut E) {
        engine.take_member();
    }
}

pub trait TakesShape<S> {
    fn take_shape(&mut self);
}

/// A component that is not `shared`, or a derived tag.
pub trait Member<C: Content>: 'static {
    type Value;

    fn key() -> Key;

    /// A prefab's value, whose fields are `at` this offset.
    fn decode(pool: Row, at: u32) -> Self::Value;

    /// The value that a spawn gives in place of the prefab's.
    fn given(values: &Values<'_, C>) -> Option<Self::Value>;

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
    fn decode(pool: Row, at: u32) -> T {
        T::__decode(pool.slice(at as usize, T::__SIZE), 0)
    }

    fn given(values: &Values<'_, C>) -> Option<T> {
        values.given()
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
    fn decode(_: Row, _: u32) -> T {
        T::VALUE
    }

    fn given(_: &Values<'_, C>) -> Option<T> {
        None
    }

    fn changed(values: &Values<'_, C>) -> Option<T> {
        let must_write = match values.occasion {
            Occasion::Created | Occasion::Updated => false,
            Occasion::Spawned | Occasion::Fresh | Occasion::Refreshed => true,
            Occasion::Switched(from) => !C::prefab(from).tags.contains(&T::ID),
        };
        must_write.then_some(T::VALUE)
    }
}

/// Where the fields of each member of a shape are. They all lie in one pack's pool.
#[derive(Clone, Copy)]
pub struct Rows {
    pool: Row,
    offsets: [u32; 14],
}

impl Rows {
    /// Each row must extend to the end of the pool, so that its length gives its offset.
    pub(super) fn new(rows: &[Row]) -> Self {
        let pool = rows.iter().copied().max_by_key(|row| row.len()).unwrap_or(Row::EMPTY);
        Self { pool, offsets: core::array::from_fn(|at| rows.get(at).map_or(0, |row| (pool.len() - row.len()) as u32)) }
    }
}

/// A tuple of members.
pub trait Shape<C: Content>: 'static {
    /// Their values.
    type Values;
    /// Their values and a transform, in one flat tuple.
    type Placed;

    fn keys() -> impl IntoIterator<Item = Key>;

    fn read(rows: &Rows, values: &Values<'_, C>) -> Self::Values;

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
            fn read(rows: &Rows, values: &Values<'_, C>) -> Self::Values {
                let Rows { pool, offsets: [$($value,)* ..] } = *rows;
                if values.gives_any() {
                    ($($member::given(values).unwrap_or_else(|| $member::decode(pool, $value)),)*)
                } else {
                    ($($member::decode(pool, $value),)*)
                }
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
