//! The keys of a table's indexes.
//!
//! An index is three arrays.
//!
//! - The entries: a record's index for each of its keys, sorted by key and then by id.
//! - A hash table, at most half full. A slot has eight bytes for each column of the key, which are a number or the
//!   span of a text. Then come the position of the key's first entry and the number of entries; zero is vacant.
//! - For an index on one number, the keys in order, and the position of each one's first entry.

pub const COLUMN_SIZE: usize = 8;

/// The most fields that one index may have.
pub const MAX_COLUMNS: usize = 4;

pub const fn slot_size(columns: usize) -> usize {
    columns * COLUMN_SIZE + 8
}

/// One column of a key. Numbers are stored so that their order is that of the values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key<'a> {
    Number(u64),
    Text(&'a str),
}

impl Key<'_> {
    #[inline]
    pub const fn signed(number: i64) -> Self {
        Self::Number(number as u64 ^ 1 << 63)
    }

    /// Zero and negative zero are one key, and every NaN is above infinity.
    #[inline]
    pub fn float(number: f64) -> Self {
        let bits = if number.is_nan() { u64::MAX >> 1 } else { (number + 0.0).to_bits() };
        Self::Number(if bits >> 63 == 0 { bits | 1 << 63 } else { !bits })
    }

    /// A record in the `arm`th of a reference's tables.
    #[inline]
    pub const fn record(arm: usize, index: usize) -> Self {
        Self::Number((arm as u64) << 32 | index as u64)
    }
}

/// Where linear probing for `key` starts. Numbers that follow each other get slots that are evenly apart.
#[inline]
pub fn home_slot(key: &[Key], capacity: usize) -> usize {
    let mut hash = 0u64;
    // A multiplication only carries upwards, and the keys of floats differ in their high bits.
    let mut add = |bits: u64| hash = (hash.rotate_left(29) ^ bits ^ bits >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    for column in key {
        match *column {
            Key::Number(number) => add(number),
            Key::Text(text) => {
                let (words, rest) = text.as_bytes().as_chunks();
                for word in words {
                    add(u64::from_le_bytes(*word));
                }
                match text.as_bytes().last_chunk() {
                    Some(last) => add(u64::from_le_bytes(*last)),
                    None => add(rest.iter().fold(0, |bits, byte| bits << 8 | u64::from(*byte))),
                }
            }
        }
    }
    (((hash >> 32) * capacity as u64) >> 32) as usize
}

#[cfg(test)]
mod tests {
    use super::Key;

    #[test]
    fn keys_are_ordered_as_their_numbers_are() {
        assert!([i64::MIN, -1, 0, 1, i64::MAX].map(Key::signed).is_sorted_by(|a, b| a < b));
        let floats = [f64::NEG_INFINITY, -1.5, -1e-300, 0.0, 1e-300, 2.0, f64::INFINITY, -f64::NAN];
        assert!(floats.map(Key::float).is_sorted_by(|a, b| a < b));
        assert_eq!(Key::float(-0.0), Key::float(0.0));
    }
}
