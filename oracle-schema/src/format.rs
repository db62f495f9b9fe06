//! The constants and hashes of the packed format. All numbers are little-endian and unaligned,
//! and a value of all zero bytes is its type's default.

/// The version of the crates, which generated code compares with its compiler's.
pub const VERSION: u64 = stable_id(env!("CARGO_PKG_VERSION"));

/// An offset and a length into a pool.
pub const SPAN_SIZE: usize = 8;
/// An offset into the pool; zero is none.
pub const POINTER_SIZE: usize = 4;
/// A record's index, or an enum value's ordinal.
pub const INDEX_SIZE: usize = 4;
/// An ordinal, then an index or a pointer.
pub const TAGGED_SIZE: usize = 8;
/// Seconds, then nanoseconds.
pub const TIME_SIZE: usize = 12;
/// A [`dynamic`] tag, then a number or a span.
pub const DYNAMIC_SIZE: usize = 9;
/// A span of an element's id, the offset of its row in the pool, and its position in its list.
pub const ELEMENT_SIZE: usize = 16;
/// A span of the id's text, its stable id, and the record's key or zero.
pub const ID_SIZE: usize = 24;
/// A hash table's slot: the key, the index plus one (zero is vacant), and eight bytes of detail.
pub const SLOT_SIZE: usize = 20;

/// The tags of a `google.protobuf.Value`.
pub mod dynamic {
    pub const NULL: u8 = 0;
    pub const BOOL: u8 = 1;
    pub const NUMBER: u8 = 2;
    pub const STRING: u8 = 3;
    pub const LIST: u8 = 4;
    pub const MAP: u8 = 5;
}

/// The id that saves and the network use: 64-bit FNV-1a of the text.
#[inline]
pub const fn stable_id(text: &str) -> u64 {
    Fingerprint::EMPTY.bytes(text.as_bytes()).finish()
}

/// Where linear probing for `key` starts, in a table whose capacity is a power of two.
#[inline]
pub const fn home_slot(key: u64, capacity: usize) -> usize {
    let mixed = (key ^ (key >> 32)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed >> 32) as usize & (capacity - 1)
}

/// The hash table key of a prefab's type and variant. Its category is the slot's detail.
#[inline]
pub const fn pool_key(type_id: i32, variant: i32) -> u64 {
    (type_id as u32 as u64) << 32 | variant as u32 as u64
}

/// A running FNV-1a hash that works in const.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Fingerprint(u64);

impl Fingerprint {
    const EMPTY: Self = Self(0xCBF2_9CE4_8422_2325);

    pub const fn of(kind: &str) -> Self {
        Self::EMPTY.text(kind)
    }

    pub const fn text(self, text: &str) -> Self {
        self.number(text.len() as u64).bytes(text.as_bytes())
    }

    pub const fn number(self, number: u64) -> Self {
        self.bytes(&number.to_le_bytes())
    }

    #[inline]
    pub const fn bytes(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, rest @ ..] = bytes {
            self.0 = (self.0 ^ *byte as u64).wrapping_mul(0x0100_0000_01B3);
            bytes = rest;
        }
        self
    }

    #[inline]
    pub const fn finish(self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stable_ids_are_fnv1a() {
        assert_eq!(stable_id(""), 0xCBF2_9CE4_8422_2325);
        assert_eq!(stable_id("a"), 0xAF63_DC4C_8601_EC8C);
        assert_eq!(stable_id("foobar"), 0x8594_4171_F739_67E8);
    }

    #[test]
    fn fingerprints_keep_texts_apart() {
        let split = |a, b| Fingerprint::of("x").text(a).text(b).finish();
        assert_ne!(split("ab", "c"), split("a", "bc"));
    }
}
