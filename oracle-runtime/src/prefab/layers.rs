//! Physics and rendering layers.

use core::ops::{BitAnd, BitOr};

/// Which of the 32 physics layers collide. It is symmetric.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CollisionMatrix([u32; 32]);

impl CollisionMatrix {
    #[doc(hidden)]
    pub const fn __new(masks: [u32; 32]) -> Self {
        Self(masks)
    }

    /// A bit for each layer that `layer` collides with. A layer above 31 collides with none.
    pub const fn mask(&self, layer: u8) -> u32 {
        if layer < 32 { self.0[layer as usize] } else { 0 }
    }

    /// Whether the two layers collide.
    pub const fn collides(&self, a: u8, b: u8) -> bool {
        b < 32 && self.mask(a) >> b & 1 == 1
    }
}

/// A set of rendering layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RenderMask(u32);

impl RenderMask {
    /// Every layer.
    pub const ALL: Self = Self(!0);

    /// The set with these bits.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The set as bits.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// What remains when `excluded` is taken away.
    #[must_use]
    pub const fn without(self, excluded: Self) -> Self {
        Self(self.0 & !excluded.0)
    }

    /// Whether the sets share a layer, as when a view shows an object.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for RenderMask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for RenderMask {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
