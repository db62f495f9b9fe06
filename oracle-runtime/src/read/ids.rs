//! Going through a table.

use crate::RecordId;
use core::{fmt, iter::FusedIterator, marker::PhantomData, ops::Range};

/// Every id of a table, sorted by its text.
#[derive(Clone)]
#[must_use]
pub struct Ids<I> {
    left: Range<u32>,
    /// The index at each position, once a pack or a reload has added or removed a record.
    #[cfg(feature = "packs")]
    pub(crate) order: Option<super::live::Order>,
    id: PhantomData<I>,
}

impl<I: RecordId> Ids<I> {
    #[inline]
    pub(crate) fn new() -> Self {
        #[cfg(feature = "packs")]
        if let Some(order) = I::TABLE.live.difference().and_then(|difference| difference.order) {
            return Self { left: 0..order.len(), order: Some(order), id: PhantomData };
        }
        Self {
            left: 0..I::TABLE.baked.count(),
            #[cfg(feature = "packs")]
            order: None,
            id: PhantomData,
        }
    }

    #[inline]
    fn at(&self, position: u32) -> I {
        #[cfg(feature = "packs")]
        let position = self.order.map_or(position, |order| order.index_at(position));
        I::from_index(position)
    }
}

impl<I: RecordId> Iterator for Ids<I> {
    type Item = I;

    #[inline]
    fn next(&mut self) -> Option<I> {
        self.left.next().map(|position| self.at(position))
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<I> {
        self.left.nth(n).map(|position| self.at(position))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }
}

impl<I: RecordId> DoubleEndedIterator for Ids<I> {
    #[inline]
    fn next_back(&mut self) -> Option<I> {
        self.left.next_back().map(|position| self.at(position))
    }
}

impl<I: RecordId> ExactSizeIterator for Ids<I> {}

impl<I: RecordId> FusedIterator for Ids<I> {}

impl<I: RecordId> fmt::Debug for Ids<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
