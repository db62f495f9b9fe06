//! Loads from packed bytes. Each is bounds-checked, so no offset can read outside its pack.

/// The pools that rows point into.
#[doc(hidden)]
pub struct Pack {
    strings: &'static str,
    pool: &'static [u8],
    /// The indexes of the records that a reloaded one refers to.
    #[cfg(feature = "reload")]
    links: &'static [u32],
}

#[doc(hidden)]
impl Pack {
    pub const fn new(strings: &'static str, pool: &'static [u8]) -> Self {
        Self {
            strings,
            pool,
            #[cfg(feature = "reload")]
            links: &[],
        }
    }

    #[cfg(feature = "reload")]
    pub(crate) fn reloaded(strings: &'static str, pool: &'static [u8], links: &'static [u32]) -> Self {
        Self { strings, pool, links }
    }
}

/// Packed fields, with the pools that they point into.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Row {
    bytes: &'static [u8],
    pack: &'static Pack,
}

macro_rules! numbers {
    ($($number:ident)*) => {$(
        #[inline(always)]
        pub const fn $number(self, at: usize) -> $number {
            $number::from_le_bytes(self.array(at))
        }
    )*};
}

#[doc(hidden)]
impl Row {
    pub(crate) const EMPTY: Self = Self { bytes: &[], pack: &Pack::new("", &[]) };

    #[inline(always)]
    pub const fn new(bytes: &'static [u8], pack: &'static Pack) -> Self {
        Self { bytes, pack }
    }

    numbers!(i8 u8 i16 u16 i32 u32 i64 u64 i128 u128 f32 f64);

    #[inline(always)]
    pub const fn bool(self, at: usize) -> bool {
        self.u8(at) != 0
    }

    #[inline(always)]
    pub const fn usize(self, at: usize) -> usize {
        self.u32(at) as usize
    }

    #[inline(always)]
    pub const fn isize(self, at: usize) -> isize {
        self.i32(at) as isize
    }

    #[inline(always)]
    pub const fn str(self, at: usize) -> &'static str {
        let start = self.usize(at);
        self.pack.strings.split_at(start + self.usize(at + 4)).0.split_at(start).1
    }

    #[inline(always)]
    pub const fn bytes(self, at: usize) -> &'static [u8] {
        self.pooled_exactly(at, self.usize(at + 4)).bytes
    }

    /// The index of the record that is referred to at `at`.
    #[inline(always)]
    pub const fn index(self, at: usize) -> u32 {
        #[cfg(feature = "reload")]
        if !self.pack.links.is_empty() {
            return self.pack.links[self.usize(at)];
        }
        self.u32(at)
    }

    /// Other bytes that point into the same pools.
    #[cfg(feature = "reload")]
    pub(crate) fn sibling(self, bytes: &'static [u8]) -> Self {
        Self { bytes, ..self }
    }

    /// The `size` bytes at `at`. With a constant size, this one check covers all of their fields.
    #[inline(always)]
    pub const fn slice(self, at: usize, size: usize) -> Self {
        Self { bytes: self.bytes.split_at(at + size).0.split_at(at).1, pack: self.pack }
    }

    /// The pool, from the offset that is stored at `at`.
    #[inline(always)]
    pub const fn pooled(self, at: usize) -> Self {
        Self { bytes: self.pack.pool.split_at(self.usize(at)).1, pack: self.pack }
    }

    /// `size` bytes of the pool, from the offset that is stored at `at`.
    #[inline(always)]
    pub(crate) const fn pooled_exactly(self, at: usize, size: usize) -> Self {
        Self::new(self.pack.pool, self.pack).slice(self.usize(at), size)
    }

    /// The fields of the enum variant whose ordinal is at `at`.
    #[inline(always)]
    pub const fn payload(self, at: usize) -> Self {
        self.pooled(at + 4)
    }

    #[inline(always)]
    pub(crate) const fn as_bytes(self) -> &'static [u8] {
        self.bytes
    }

    #[inline(always)]
    pub(crate) const fn len(self) -> usize {
        self.bytes.len()
    }

    #[inline(always)]
    const fn array<const N: usize>(self, at: usize) -> [u8; N] {
        match self.bytes.split_at(at).1.first_chunk() {
            Some(bytes) => *bytes,
            None => panic!("a field lies outside its row"),
        }
    }
}
