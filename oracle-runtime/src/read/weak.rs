//! References that may dangle.

use super::{PrefabValue, Row};
use oracle_schema::format::{Fingerprint, SPAN_SIZE};

/// A reference declared `weak`: what the author wrote, and the record if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WeakRef<I> {
    text: &'static str,
    id: Option<I>,
}

impl<I: Copy> WeakRef<I> {
    #[doc(hidden)]
    #[inline]
    pub const fn __new(text: &'static str, id: Option<I>) -> Self {
        Self { text, id }
    }

    /// What the author wrote; empty if nothing.
    #[inline]
    pub const fn text(self) -> &'static str {
        self.text
    }

    /// The record, unless the reference is absent, dangles or names a draft.
    #[inline]
    pub const fn id(self) -> Option<I> {
        self.id
    }
}

impl<I: PrefabValue> PrefabValue for WeakRef<I> {
    const __SIZE: usize = SPAN_SIZE + Option::<I>::__SIZE;
    const __FINGERPRINT: u64 = Fingerprint::of("weak").number(I::__FINGERPRINT).finish();

    #[inline]
    fn __decode(row: Row, at: usize) -> Self {
        Self { text: row.str(at), id: PrefabValue::__decode(row, at + SPAN_SIZE) }
    }
}
