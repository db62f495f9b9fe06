//! Tag queries: 64 prefabs a step, over bitsets that the compiler laid out.

use super::set;
use crate::{Content, RecordId};
use core::{borrow::Borrow, fmt, iter::FusedIterator, marker::PhantomData};

/// A search of the prefabs, from `prefabs::query()`. Each step narrows it, and none allocates.
///
/// ```
/// # use pool_oracle::content::{prefabs, tags};
/// let raiders = prefabs::query().with_tag(tags::HOSTILE).without_tag(tags::HEAVY);
/// assert!(raiders.contains(prefabs::SLIME));
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Query<C, F = ()> {
    filter: F,
    content: PhantomData<C>,
}

impl<C: Content> Query<C> {
    /// Matches every prefab.
    pub const fn new() -> Self {
        Self { filter: (), content: PhantomData }
    }
}

impl<C: Content> Default for Query<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Content, F: Filter> Query<C, F> {
    /// Keeps the prefabs that have `tag`.
    #[inline]
    pub fn with_tag(self, tag: C::Tag) -> Query<C, impl Filter + use<C, F>> {
        self.and(set::tagged::<C>(tag))
    }

    /// Keeps the prefabs that do not have `tag`.
    #[inline]
    pub fn without_tag(self, tag: C::Tag) -> Query<C, impl Filter + use<C, F>> {
        let word = set::tagged::<C>(tag);
        self.and(move |at| !word(at))
    }

    /// Keeps the prefabs that have at least one of `tags`: an array, a slice or a [`List`](crate::List).
    #[inline]
    pub fn with_any_tag<T>(self, tags: T) -> Query<C, impl Filter + use<C, F, T>>
    where
        T: IntoIterator<Item: Borrow<C::Tag>> + Copy,
    {
        self.and(move |at| words::<C>(tags, at).fold(0, |any, word| any | word))
    }

    /// Keeps the prefabs that have every one of `tags`.
    #[inline]
    pub fn with_all_tags<T>(self, tags: T) -> Query<C, impl Filter + use<C, F, T>>
    where
        T: IntoIterator<Item: Borrow<C::Tag>> + Copy,
    {
        self.and(move |at| words::<C>(tags, at).fold(!0, |all, word| all & word))
    }

    /// Keeps the prefabs that have none of `tags`.
    #[inline]
    pub fn without_tags<T>(self, tags: T) -> Query<C, impl Filter + use<C, F, T>>
    where
        T: IntoIterator<Item: Borrow<C::Tag>> + Copy,
    {
        self.and(move |at| words::<C>(tags, at).fold(!0, |none, word| none & !word))
    }

    /// Keeps the prefabs of `category`.
    #[inline]
    pub fn in_category(self, category: C::Category) -> Query<C, impl Filter + use<C, F>> {
        self.and(set::in_category::<C>(category))
    }

    /// Keeps the prefabs that have `label`, written or given by a route or a label group.
    #[inline]
    pub fn with_label(self, label: &str) -> Query<C, impl Filter + use<C, F>> {
        self.and(set::labelled::<C>(label))
    }

    /// The matches, sorted by id.
    #[inline]
    pub fn iter(&self) -> Matches<C, F> {
        Matches {
            query: *self,
            next_word: 0,
            bits: 0,
            #[cfg(feature = "packs")]
            reordered: Some(C::Prefab::all()).filter(|ids| ids.order.is_some()),
        }
    }

    /// The match with the first id.
    #[inline]
    pub fn first(&self) -> Option<C::Prefab> {
        self.iter().next()
    }

    /// The number of matches.
    #[inline]
    pub fn count(&self) -> usize {
        (0..).map_while(|at| self.word(at)).map(|word| word.count_ones() as usize).sum()
    }

    /// Whether `prefab` matches.
    #[inline]
    pub fn contains(&self, prefab: C::Prefab) -> bool {
        self.word((prefab.index() / 64) as u32).is_some_and(|word| word >> (prefab.index() % 64) & 1 == 1)
    }

    #[inline]
    fn and<W: Fn(u32) -> u64 + Copy>(self, word: W) -> Query<C, And<F, W>> {
        Query { filter: And(self.filter, word), content: PhantomData }
    }

    #[inline]
    fn word(&self, at: u32) -> Option<u64> {
        Some(set::everything::<C>(at)? & self.filter.word(at))
    }
}

impl<C: Content, F: Filter> IntoIterator for Query<C, F> {
    type Item = C::Prefab;
    type IntoIter = Matches<C, F>;

    #[inline]
    fn into_iter(self) -> Matches<C, F> {
        self.iter()
    }
}

impl<C: Content, F: Filter> fmt::Debug for Query<C, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// The conditions of a [`Query`]. Name it to pass a query around: `Query<Content, impl Filter>`.
pub trait Filter: Copy {
    #[doc(hidden)]
    fn word(&self, at: u32) -> u64;
}

impl Filter for () {
    #[inline]
    fn word(&self, _: u32) -> u64 {
        !0
    }
}

#[derive(Clone, Copy)]
struct And<F, W>(F, W);

impl<F: Filter, W: Fn(u32) -> u64 + Copy> Filter for And<F, W> {
    #[inline]
    fn word(&self, at: u32) -> u64 {
        self.0.word(at) & self.1(at)
    }
}

#[inline]
fn words<C: Content>(tags: impl IntoIterator<Item: Borrow<C::Tag>>, at: u32) -> impl Iterator<Item = u64> {
    tags.into_iter().map(move |tag| set::tagged::<C>(*tag.borrow())(at))
}

/// The prefabs that match a [`Query`].
#[derive(Clone)]
#[must_use]
pub struct Matches<C: Content, F> {
    query: Query<C, F>,
    next_word: u32,
    bits: u64,
    /// Once a reload has added or removed a prefab, the order of ids is not that of the bits.
    #[cfg(feature = "packs")]
    reordered: Option<crate::Ids<C::Prefab>>,
}

impl<C: Content, F: Filter> Iterator for Matches<C, F> {
    type Item = C::Prefab;

    #[inline]
    fn next(&mut self) -> Option<C::Prefab> {
        #[cfg(feature = "packs")]
        if let Some(ids) = &mut self.reordered {
            return ids.find(|prefab| {
                let at = (prefab.index() / 64) as u32;
                if self.next_word != at + 1 {
                    (self.next_word, self.bits) = (at + 1, self.query.word(at).unwrap_or(0));
                }
                self.bits >> (prefab.index() % 64) & 1 == 1
            });
        }
        while self.bits == 0 {
            self.bits = self.query.word(self.next_word)?;
            self.next_word += 1;
        }
        let index = (self.next_word - 1) * 64 + self.bits.trailing_zeros();
        self.bits &= self.bits - 1;
        Some(C::Prefab::from_index(index))
    }
}

impl<C: Content, F: Filter> FusedIterator for Matches<C, F> {}

impl<C: Content, F: Filter> fmt::Debug for Matches<C, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
