//! What a pool keeps of one object. A spawn's time goes with the bytes that it writes, so a slot
//! holds what every object has, and its details what only some have.

use super::stamp::Stamp;
use crate::{Transform, Unavailable};

/// The end of a chain of slots.
pub(super) const END: u32 = u32::MAX;

/// The object has been spawned before.
pub(super) const USED: u8 = 1;
/// A spawn gave the object physics of its own, so it would not equal a fresh one.
pub(super) const ALTERED: u8 = 1 << 1;
/// The object's prefab has been refreshed since it was made.
pub(super) const OUTDATED: u8 = 1 << 2;
/// This life began in the frame that lists the slot.
pub(super) const CREATED: u8 = 1 << 3;
/// This life has [`Details`] other than the default.
pub(super) const DETAILED: u8 = 1 << 4;

pub(super) struct Slot<P, O> {
    pub object: Option<O>,
    pub prefab: P,
    pub stamp: Stamp,
    /// For an idle or a vacant slot, the next such.
    pub next: u32,
    pub position: [f32; 3],
    pub marks: u8,
}

impl<P, O> Slot<P, O> {
    #[inline]
    pub fn is_live(&self) -> bool {
        self.stamp.is_live()
    }

    #[inline]
    pub fn has_any(&self, marks: u8) -> bool {
        self.marks & marks != 0
    }
}

pub(super) struct Details<P> {
    /// For a part, its parent's slot; else `END`.
    pub parent: u32,
    /// For a part, its index in the expansion.
    pub ordinal: u32,
    /// For a composite and its parts, the next part, latest first; else `END`.
    pub next_part: u32,
    pub network_id: Option<u64>,
    pub seed: u64,
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
    /// What was asked for and could not be made.
    pub stands_for: Option<(P, Unavailable)>,
}

impl<P> Default for Details<P> {
    fn default() -> Self {
        let Transform { rotation, scale, .. } = Transform::IDENTITY;
        Self { parent: END, ordinal: 0, next_part: END, network_id: None, seed: 0, rotation, scale, stands_for: None }
    }
}
