//! Loads from packed bytes. Each is bounds-checked, so no offset can read outside its pack.

use super::Locale;

/// The pools that rows point into.
#[doc(hidden)]
pub struct Pack {
    pub(crate) strings: &'static str,
    pub(crate) pool: &'static [u8],
    /// What packs or a reload have added. Their offsets go on where the built ones end.
    #[cfg(feature = "packs")]
    added: (&'static str, &'static [u8]),
}

#[doc(hidden)]
impl Pack {
    pub const fn new(strings: &'static str, pool: &'static [u8]) -> Self {
        Self {
            strings,
            pool,
            #[cfg(feature = "packs")]
            added: ("", &[]),
        }
    }

    #[cfg(feature = "packs")]
    pub(crate) fn extended(&self, strings: &'static str, pool: &'static [u8]) -> Self {
        Self { added: (strings, pool), ..*self }
    }

    /// The strings that have the offset `start`, and the offset within them.
    #[inline(always)]
    const fn strings_at(&self, start: usize) -> (&'static str, usize) {
        #[cfg(feature = "packs")]
        if start >= self.strings.len() {
            return (self.added.0, start - self.strings.len());
        }
        (self.strings, start)
    }

    /// The pool from `start` on.
    #[inline(always)]
    const fn pool_from(&self, start: usize) -> &'static [u8] {
        #[cfg(feature = "packs")]
        if start >= self.pool.len() {
            return self.added.1.split_at(start - self.pool.len()).1;
        }
        self.pool.split_at(start).1
    }

    #[inline(always)]
    pub(crate) const fn bytes(&self, start: usize, size: usize) -> &'static [u8] {
        self.pool_from(start).split_at(size).0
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
        let (strings, start) = self.strings(at);
        strings.split_at(start + self.usize(at + 4)).0.split_at(start).1
    }

    #[inline(always)]
    pub const fn str_in(self, at: usize, locale: Locale) -> &'static str {
        let (strings, start) = self.strings(at);
        match locale.translation(strings, start) {
            Some(text) => text,
            None => self.str(at),
        }
    }

    /// The strings that have the text whose span is at `at`, and where it starts in them.
    #[inline(always)]
    pub(super) const fn strings(self, at: usize) -> (&'static str, usize) {
        self.pack.strings_at(self.usize(at))
    }

    #[inline(always)]
    pub const fn bytes(self, at: usize) -> &'static [u8] {
        self.pooled_exactly(at, self.usize(at + 4)).bytes
    }

    /// The index of the record that is referred to at `at`.
    #[inline(always)]
    pub const fn index(self, at: usize) -> u32 {
        self.u32(at)
    }

    /// Whether equal bytes mean equal values in both rows.
    #[inline]
    pub(crate) fn shares_pools(self, _other: Self) -> bool {
        #[cfg(feature = "packs")]
        if !self.pack.added.1.is_empty() && !_other.pack.added.1.is_empty() {
            return core::ptr::eq(self.pack, _other.pack);
        }
        true
    }

    /// Other bytes that point into the same pools.
    #[cfg(feature = "packs")]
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
        Self { bytes: self.pack.pool_from(self.usize(at)), pack: self.pack }
    }

    /// `size` bytes of the pool, from the offset that is stored at `at`.
    #[inline(always)]
    pub(crate) const fn pooled_exactly(self, at: usize, size: usize) -> Self {
        Self::new(self.pack.bytes(self.usize(at), size), self.pack)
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
