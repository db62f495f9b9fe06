//! Integer types, and the bounds of numbers.

use std::ops::RangeInclusive;

/// A bound. Whole numbers are kept exact, since `f64` cannot hold every `i64`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Whole(i128),
    Real(f64),
}

impl Number {
    pub fn parse(text: &str) -> Option<Self> {
        let real = || text.parse().ok().filter(|real: &f64| !real.is_nan()).map(Self::Real);
        text.parse().ok().map(Self::Whole).or_else(real)
    }

    pub fn as_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }

    /// Whether `self <= other`. Nothing compares with NaN.
    pub fn is_at_most(self, other: Self) -> bool {
        match (self, other) {
            (Self::Whole(left), Self::Whole(right)) => left <= right,
            _ => self.as_f64() <= other.as_f64(),
        }
    }
}

impl std::fmt::Display for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Real(real) => real.fmt(f),
        }
    }
}

/// An integer type, by its Rust name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Int {
    pub name: &'static str,
    pub size: usize,
}

impl Int {
    pub const I32: Self = Self { name: "i32", size: 4 };
    pub const U32: Self = Self { name: "u32", size: 4 };
    pub const I64: Self = Self { name: "i64", size: 8 };
    pub const U64: Self = Self { name: "u64", size: 8 };

    /// `usize` and `isize` take four bytes, so that a value means the same on every target.
    pub fn named(name: &str) -> Option<Self> {
        const SIZES: [(&str, usize); 12] = [
            ("i8", 1),
            ("u8", 1),
            ("i16", 2),
            ("u16", 2),
            ("i32", 4),
            ("u32", 4),
            ("i64", 8),
            ("u64", 8),
            ("i128", 16),
            ("u128", 16),
            ("isize", 4),
            ("usize", 4),
        ];
        let &(name, size) = SIZES.iter().find(|(known, _)| *known == name)?;
        Some(Self { name, size })
    }

    pub fn is_signed(self) -> bool {
        self.name.starts_with('i')
    }

    pub fn range(self) -> RangeInclusive<i128> {
        let unused = 128 - 8 * self.size;
        if self.is_signed() {
            i128::MIN >> unused..=i128::MAX >> unused
        } else {
            0..=i128::MAX >> unused.saturating_sub(1)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integer_ranges_are_rusts() {
        let range = |name| Int::named(name).unwrap().range();
        assert_eq!(range("u8"), 0..=255);
        assert_eq!(range("i16"), -32768..=32767);
        assert_eq!(range("u64"), 0..=i128::from(u64::MAX));
        assert_eq!(range("usize"), 0..=i128::from(u32::MAX));
        assert_eq!(range("u128"), 0..=i128::MAX);
    }
}
