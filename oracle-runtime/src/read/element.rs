//! References to the elements of a list in the same record.

use super::{PrefabValue, Row};
use core::{fmt, hash, marker::PhantomData};
use oracle_schema::format::{ELEMENT_SIZE, Fingerprint, SPAN_SIZE};

/// An element of a list that a field refers to, such as the next node of a dialogue.
///
/// Two are equal if their ids are.
pub struct Element<T> {
    reference: Row,
    element: PhantomData<fn() -> T>,
}

impl<T> Element<T> {
    #[doc(hidden)]
    #[inline]
    pub const fn __read(row: Row, at: usize) -> Self {
        Self { reference: row.slice(at, ELEMENT_SIZE), element: PhantomData }
    }

    /// The element itself. It takes no search.
    #[inline]
    pub fn get(self) -> T
    where
        T: PrefabValue,
    {
        T::__decode(self.reference.pooled(SPAN_SIZE), 0)
    }

    /// The element's id. Store this, and give it to the list's `find` later. An integer id needs `parse` first.
    #[inline]
    pub const fn as_str(self) -> &'static str {
        self.reference.str(0)
    }

    /// The element's position in its list. It changes when the list is edited, so do not store it.
    #[inline]
    pub const fn index(self) -> usize {
        self.reference.usize(SPAN_SIZE + 4)
    }
}

impl<T: 'static> PrefabValue for Element<T> {
    const __SIZE: usize = ELEMENT_SIZE;
    const __FINGERPRINT: u64 = Fingerprint::of("element").finish();

    #[inline]
    fn __decode(row: Row, at: usize) -> Self {
        Self::__read(row, at)
    }
}

impl<T> Clone for Element<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Element<T> {}

impl<T> PartialEq for Element<T> {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl<T> Eq for Element<T> {}

impl<T> hash::Hash for Element<T> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl<T> fmt::Display for Element<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

// Only the id, since elements may refer to each other in a circle.
impl<T> fmt::Debug for Element<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Element").field(&self.as_str()).finish()
    }
}
