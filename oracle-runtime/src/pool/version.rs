//! A slot's version, which makes stale handles and those of other pools detectable.

use core::fmt;

/// A pool's number and a generation, in one word so that one comparison checks a handle.
/// The generation is odd while the object is live; it rises at each spawn and each release.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(C, packed(4))]
pub(super) struct Version(u64);

impl Version {
    pub fn new(pool: u32, generation: u32) -> Self {
        Self(u64::from(pool) << 32 | u64::from(generation))
    }

    #[inline]
    pub fn pool(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    #[inline]
    pub fn is_live(self) -> bool {
        self.generation() % 2 == 1
    }

    /// Whether another spawn would make the generation wrap, and so make old handles valid again.
    #[inline]
    pub fn is_exhausted(self) -> bool {
        self.generation() >= u32::MAX - 1
    }

    #[inline]
    fn generation(self) -> u32 {
        self.0 as u32
    }
}

impl fmt::Debug for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "generation {} of pool {}", self.generation(), self.pool())
    }
}
