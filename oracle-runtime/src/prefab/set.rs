//! The sets that queries combine. Each gives the word of its bitset at a position.

use crate::content::Memberships;
use crate::{Content, Map, RecordId};
use oracle_schema::format::stable_id;

/// The word at `at` of the set of all prefabs, or `None` past the last prefab.
#[inline]
pub(super) fn everything<C: Content>(at: u32) -> Option<u64> {
    let left = C::Prefab::TABLE.count().checked_sub(at * 64).filter(|left| *left > 0)?;
    Some(!0 >> 64u32.saturating_sub(left) & !reloaded::<C>(at).1)
}

#[inline]
pub(super) fn tagged<C: Content>(tag: C::Tag) -> impl Fn(u32) -> u64 + Copy {
    current::<C>(C::sets().by_tag.get(tag.index()), move |prefab| prefab.tags.contains(&tag))
}

#[inline]
pub(super) fn in_category<C: Content>(category: C::Category) -> impl Fn(u32) -> u64 + Copy {
    current::<C>(C::sets().by_category.get(&category.into()), move |prefab| prefab.category == Some(category))
}

#[inline]
pub(super) fn labelled<C: Content>(label: &str) -> impl Fn(u32) -> u64 + Copy + use<C> {
    // Keep a hash, because the query may outlive `label`.
    let hash = if cfg!(feature = "packs") { stable_id(label) } else { 0 };
    current::<C>(C::sets().by_label.get(label), move |prefab| prefab.labels.iter().any(|own| stable_id(own) == hash))
}

/// The set as it is now: the built set, with `has` deciding for each prefab that a reload changed.
#[inline]
fn current<C: Content>(
    baked: Option<Map<u32, u64>>,
    has: impl Fn(Memberships<C>) -> bool + Copy,
) -> impl Fn(u32) -> u64 + Copy {
    let baked = baked.unwrap_or_default();
    move |at| {
        let (differing, removed) = reloaded::<C>(at);
        let (mut word, mut to_ask) = (word(baked, at) & !differing, differing & !removed);
        while to_ask != 0 {
            let bit = to_ask.trailing_zeros();
            word |= u64::from(has(C::memberships(C::Prefab::from_index(at * 64 + bit)))) << bit;
            to_ask &= to_ask - 1;
        }
        word
    }
}

/// Looks up one word. A dense set stores every word, so try its index before a binary search.
#[inline]
fn word(set: Map<u32, u64>, at: u32) -> u64 {
    match set.entries.get(at as usize) {
        Some((position, word)) if position == at => word,
        _ => set.get(&at).unwrap_or(0),
    }
}

/// The prefabs that differ from the build's, and those that were removed.
#[cfg(feature = "packs")]
#[inline(always)]
fn reloaded<C: Content>(at: u32) -> (u64, u64) {
    C::Prefab::TABLE.live.word(at)
}

#[cfg(not(feature = "packs"))]
#[inline(always)]
#[expect(clippy::extra_unused_type_parameters, reason = "it has the signature that it has with the feature")]
fn reloaded<C: Content>(_: u32) -> (u64, u64) {
    (0, 0)
}
