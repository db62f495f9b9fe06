//! Finding a prefab by what a server knows of it.

use crate::{Content, RecordId};

/// A category, a type and a variant, as the numbers of their proto enums.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PoolKey {
    /// A value of the registry's `categories`.
    pub category: i32,
    /// A value of the route's `types`.
    pub type_number: i32,
    /// The `variantId`.
    pub variant_id: i32,
}

impl PoolKey {
    /// A key from generated enums, or from their numbers.
    #[inline]
    pub fn new(category: impl Into<i32>, type_number: impl Into<i32>, variant_id: i32) -> Self {
        Self { category: category.into(), type_number: type_number.into(), variant_id }
    }

    /// The prefab that owns this key, or else variant 0 of its type. Takes constant time.
    #[inline]
    pub fn find<C: Content>(self) -> Option<C::Prefab> {
        self.find_exact::<C>().or_else(|| Self { variant_id: 0, ..self }.find_exact::<C>())
    }

    /// The prefab that owns this very key.
    #[inline]
    pub fn find_exact<C: Content>(self) -> Option<C::Prefab> {
        C::Prefab::TABLE.by_pool_key(self.category, self.type_number, self.variant_id).map(C::Prefab::from_index)
    }
}
