//! The pool's data for one object.
//!
//! A spawn is faster the fewer bytes it writes. So `Slot` holds only what every object needs, and
//! the rest is in `Details`.

use super::version::Version;
use crate::{Transform, Unavailable};

/// The end of a chain of slots.
pub(super) const END: u32 = u32::MAX;

/// The object has been spawned before.
pub(super) const USED: u8 = 1;
/// A spawn gave the object physics of its own, so it would not equal a fresh one.
pub(super) const ALTERED: u8 = 1 << 1;
/// The object's prefab has been refreshed since it was made.
pub(super) const OUTDATED: u8 = 1 << 2;
/// The object was spawned in the frame in which the slot was last touched.
pub(super) const CREATED: u8 = 1 << 3;
/// The object has [`Details`] other than the default.
pub(super) const DETAILED: u8 = 1 << 4;

pub(super) struct Slot<P, O> {
    pub object: Option<O>,
    pub prefab: P,
    pub version: Version,
    /// The next slot in the list of idle or vacant slots that this one is in.
    pub next: u32,
    pub position: [f32; 3],
    pub flags: u8,
}

impl<P, O> Slot<P, O> {
    #[inline]
    pub fn is_live(&self) -> bool {
        self.version.is_live()
    }

    #[inline]
    pub fn has_any(&self, flags: u8) -> bool {
        self.flags & flags != 0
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
    /// For a fallback, the prefab that was asked for and why it could not be made.
    pub fallback_for: Option<(P, Unavailable)>,
}

impl<P> Default for Details<P> {
    fn default() -> Self {
        let Transform { rotation, scale, .. } = Transform::IDENTITY;
        Self { parent: END, ordinal: 0, next_part: END, network_id: None, seed: 0, rotation, scale, fallback_for: None }
    }
}
