//! Map fields.

use super::{Iter, List, PrefabValue, Row};
use core::fmt;
use oracle_schema::format::{Fingerprint, SPAN_SIZE};

/// A map in the static tables, sorted by key. It is `Copy`, and a lookup is a binary search.
pub struct Map<K, V> {
    pub(crate) entries: List<(K, V)>,
}

impl<K: PrefabValue, V: PrefabValue> Map<K, V> {
    #[doc(hidden)]
    #[inline]
    pub const fn __read(row: Row, at: usize) -> Self {
        Self { entries: List::__read(row, at) }
    }

    /// The number of entries.
    #[inline]
    pub const fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no entries.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The entries, by rising key.
    #[inline]
    pub fn iter(&self) -> Iter<(K, V)> {
        self.entries.iter()
    }

    /// The keys, rising.
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = K> + ExactSizeIterator + Clone + use<K, V> {
        self.iter().map(|(key, _)| key)
    }

    /// The values, by rising key.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = V> + ExactSizeIterator + Clone + use<K, V> {
        self.iter().map(|(_, value)| value)
    }

    /// The value under `key`. A map with text keys takes any `&str`.
    #[inline]
    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<V>
    where
        K: Key<Q>,
    {
        self.entries.search(|(own, _)| own.key().cmp(key)).map(|(_, value)| value)
    }

    /// Whether there is a value under `key`.
    pub fn contains_key<Q: Ord + ?Sized>(&self, key: &Q) -> bool
    where
        K: Key<Q>,
    {
        self.get(key).is_some()
    }
}

/// Like `Borrow`, but `&str` also lends `str`, so that a key of any lifetime can be looked up.
pub trait Key<Q: ?Sized> {
    fn key(&self) -> &Q;
}

impl<K> Key<K> for K {
    #[inline]
    fn key(&self) -> &K {
        self
    }
}

impl Key<str> for &'static str {
    #[inline]
    fn key(&self) -> &str {
        self
    }
}

impl<K: PrefabValue, V: PrefabValue> PrefabValue for Map<K, V> {
    const __SIZE: usize = SPAN_SIZE;
    const __FINGERPRINT: u64 = Fingerprint::of("map").number(K::__FINGERPRINT).number(V::__FINGERPRINT).finish();

    #[inline]
    fn __decode(row: Row, at: usize) -> Self {
        Self::__read(row, at)
    }
}

impl<K, V> Clone for Map<K, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, V> Copy for Map<K, V> {}

impl<K, V> Default for Map<K, V> {
    #[inline]
    fn default() -> Self {
        Self { entries: List::default() }
    }
}

impl<K: PrefabValue + PartialEq, V: PrefabValue + PartialEq> PartialEq for Map<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl<K: PrefabValue + Eq, V: PrefabValue + Eq> Eq for Map<K, V> {}

impl<K: PrefabValue + fmt::Debug, V: PrefabValue + fmt::Debug> fmt::Debug for Map<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<K: PrefabValue, V: PrefabValue> IntoIterator for Map<K, V> {
    type Item = (K, V);
    type IntoIter = Iter<(K, V)>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<K: PrefabValue, V: PrefabValue> IntoIterator for &Map<K, V> {
    type Item = (K, V);
    type IntoIter = Iter<(K, V)>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
