//! Repeated fields.

use super::{PrefabValue, Row};
use alloc::vec::Vec;
use core::{fmt, iter::FusedIterator, marker::PhantomData, ops::Range};
use oracle_schema::format::{Fingerprint, SPAN_SIZE};

/// A list in the static tables. It is `Copy`, and reads an element when asked for it.
pub struct List<T> {
    elements: Row,
    len: usize,
    element: PhantomData<fn() -> T>,
}

impl<T: PrefabValue> List<T> {
    #[doc(hidden)]
    #[inline]
    pub const fn __read(row: Row, at: usize) -> Self {
        let len = row.usize(at + 4);
        // With the exact size known, reading an element needs no check of its own.
        Self { elements: row.pooled_exactly(at, len * T::__SIZE), len, element: PhantomData }
    }

    /// The number of elements.
    #[inline]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The element at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        (index < self.len).then(|| self.at(index))
    }

    /// The first element.
    #[inline]
    pub fn first(&self) -> Option<T> {
        self.get(0)
    }

    /// The last element.
    #[inline]
    pub fn last(&self) -> Option<T> {
        self.iter().next_back()
    }

    /// Whether an element equals `value`.
    pub fn contains(&self, value: &T) -> bool
    where
        T: PartialEq,
    {
        self.iter().any(|element| element == *value)
    }

    /// The elements, in the order written.
    #[inline]
    pub fn iter(&self) -> Iter<T> {
        Iter { list: *self, left: 0..self.len }
    }

    #[inline]
    pub(crate) fn at(&self, index: usize) -> T {
        T::__decode(self.elements.slice(index * T::__SIZE, T::__SIZE), 0)
    }

    /// The element for which `order` is `Equal`, in a list that is sorted by it.
    #[inline]
    pub(crate) fn search(&self, order: impl Fn(&T) -> core::cmp::Ordering) -> Option<T> {
        let mut range = 0..self.len;
        while !range.is_empty() {
            let middle = range.start + range.len() / 2;
            let element = self.at(middle);
            match order(&element) {
                core::cmp::Ordering::Less => range.start = middle + 1,
                core::cmp::Ordering::Greater => range.end = middle,
                core::cmp::Ordering::Equal => return Some(element),
            }
        }
        None
    }
}

impl<T: PrefabValue> PrefabValue for List<T> {
    const __SIZE: usize = SPAN_SIZE;
    const __FINGERPRINT: u64 = Fingerprint::of("list").number(T::__FINGERPRINT).finish();

    #[inline]
    fn __decode(row: Row, at: usize) -> Self {
        Self::__read(row, at)
    }
}

impl<T: PrefabValue> PrefabValue for Vec<T> {
    const __SIZE: usize = SPAN_SIZE;
    const __FINGERPRINT: u64 = List::<T>::__FINGERPRINT;

    #[inline]
    fn __decode(row: Row, at: usize) -> Self {
        List::__decode(row, at).iter().collect()
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}

impl<T> Default for List<T> {
    #[inline]
    fn default() -> Self {
        Self { elements: Row::EMPTY, len: 0, element: PhantomData }
    }
}

impl<T: PrefabValue + PartialEq> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: PrefabValue + Eq> Eq for List<T> {}

impl<T: PrefabValue + fmt::Debug> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl<T: PrefabValue> IntoIterator for List<T> {
    type Item = T;
    type IntoIter = Iter<T>;

    #[inline]
    fn into_iter(self) -> Iter<T> {
        self.iter()
    }
}

impl<T: PrefabValue> IntoIterator for &List<T> {
    type Item = T;
    type IntoIter = Iter<T>;

    #[inline]
    fn into_iter(self) -> Iter<T> {
        self.iter()
    }
}

/// The elements of a [`List`], or the entries of a [`Map`](crate::Map).
#[must_use]
pub struct Iter<T> {
    list: List<T>,
    left: Range<usize>,
}

impl<T: PrefabValue> Iterator for Iter<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.left.next().map(|index| self.list.at(index))
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<T> {
        self.left.nth(n).map(|index| self.list.at(index))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }
}

impl<T: PrefabValue> DoubleEndedIterator for Iter<T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        self.left.next_back().map(|index| self.list.at(index))
    }
}

impl<T: PrefabValue> ExactSizeIterator for Iter<T> {}

impl<T: PrefabValue> FusedIterator for Iter<T> {}

impl<T> Clone for Iter<T> {
    fn clone(&self) -> Self {
        Self { list: self.list, left: self.left.clone() }
    }
}

impl<T: PrefabValue + fmt::Debug> fmt::Debug for Iter<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
