//! Lists with the rule `id` or `weight`. Each derefs to the [`List`] that it is.

use super::{Iter, List, PrefabValue, Row};
use core::{fmt, ops::Deref};
use oracle_schema::chances::{self, ENTRY_SIZE};
use oracle_schema::format::SPAN_SIZE;
use rand_core::Rng;

/// A list whose elements have ids of the type `K`.
pub struct IdList<T, K = &'static str> {
    list: List<T>,
    id: fn(T) -> Option<K>,
}

impl<T: PrefabValue, K> IdList<T, K> {
    #[doc(hidden)]
    #[inline]
    pub const fn __new(list: List<T>, id: fn(T) -> Option<K>) -> Self {
        Self { list, id }
    }

    /// The element with this id. It compares the ids in turn.
    #[inline]
    pub fn find<Q>(&self, id: Q) -> Option<T>
    where
        K: PartialEq<Q>,
    {
        self.list.get(self.position(id)?)
    }

    /// The position of the element with this id.
    #[inline]
    pub fn position<Q>(&self, id: Q) -> Option<usize>
    where
        K: PartialEq<Q>,
    {
        self.list.iter().position(|element| (self.id)(element).is_some_and(|own| own == id))
    }
}

impl<T, K> Clone for IdList<T, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, K> Copy for IdList<T, K> {}

/// A list whose elements have weights. `L` is a [`List`], or an [`IdList`] if they have ids too.
#[derive(Clone, Copy)]
pub struct Weighted<L> {
    list: L,
    /// The field, which has the list's span and then the offset of its chances.
    field: Row,
}

impl<L: Copy + IntoIterator> Weighted<L> {
    #[doc(hidden)]
    #[inline]
    pub const fn __new(list: L, row: Row, at: usize) -> Self {
        Self { list, field: row.slice(at, SPAN_SIZE + 4) }
    }

    /// Draws an element, with a chance in proportion to its weight. None if the list is empty.
    ///
    /// It takes constant time and one `next_u64`, and a seed draws the same elements on every platform and in every release.
    #[inline]
    pub fn pick<R: Rng + ?Sized>(&self, rng: &mut R) -> Option<L::Item> {
        let table = self.field.pooled_exactly(SPAN_SIZE, self.field.usize(4) * ENTRY_SIZE);
        self.list.into_iter().nth(chances::draw(table.as_bytes(), rng.next_u64())?)
    }
}

impl<T, K> Deref for IdList<T, K> {
    type Target = List<T>;

    #[inline]
    fn deref(&self) -> &List<T> {
        &self.list
    }
}

impl<L> Deref for Weighted<L> {
    type Target = L;

    #[inline]
    fn deref(&self) -> &L {
        &self.list
    }
}

impl<T: PrefabValue, K> IntoIterator for IdList<T, K> {
    type Item = T;
    type IntoIter = Iter<T>;

    #[inline]
    fn into_iter(self) -> Iter<T> {
        self.list.iter()
    }
}

impl<T: PrefabValue, K> IntoIterator for &IdList<T, K> {
    type Item = T;
    type IntoIter = Iter<T>;

    #[inline]
    fn into_iter(self) -> Iter<T> {
        self.list.iter()
    }
}

impl<L: IntoIterator> IntoIterator for Weighted<L> {
    type Item = L::Item;
    type IntoIter = L::IntoIter;

    #[inline]
    fn into_iter(self) -> L::IntoIter {
        self.list.into_iter()
    }
}

impl<L: Copy + IntoIterator> IntoIterator for &Weighted<L> {
    type Item = L::Item;
    type IntoIter = L::IntoIter;

    #[inline]
    fn into_iter(self) -> L::IntoIter {
        self.list.into_iter()
    }
}

impl<T: PrefabValue + PartialEq, K> PartialEq for IdList<T, K> {
    fn eq(&self, other: &Self) -> bool {
        self.list == other.list
    }
}

impl<T: PrefabValue + Eq, K> Eq for IdList<T, K> {}

impl<L: Eq> Eq for Weighted<L> {}

impl<L: PartialEq> PartialEq for Weighted<L> {
    fn eq(&self, other: &Self) -> bool {
        self.list == other.list
    }
}

impl<T: PrefabValue + fmt::Debug, K> fmt::Debug for IdList<T, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.list.fmt(f)
    }
}

impl<L: fmt::Debug> fmt::Debug for Weighted<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.list.fmt(f)
    }
}
