//! Records in a form that means the same in every build: what packs hold, and what hot reload sends.
//!
//! Everything is in postcard's wire format. A pack carries the [`Schema`] that it was made with, and its values follow
//! that schema. Released packs must load for ever, so a change to this module or to `schema` needs a new [`FORMAT`].
//!
//! | Type | A value is |
//! |---|---|
//! | A bool, a float, text, bytes | Itself |
//! | Localized text | The source text, a count, then each translation's language tag and text |
//! | An integer | An `i128` |
//! | A time | Seconds and nanoseconds, as `(i64, i32)` |
//! | An enum | The position of its value |
//! | Flags, a list, an array | A count, then the elements |
//! | A map | A count, then each key and its value |
//! | An optional | A bool, then the value if that is true |
//! | A message | A count, then each field's position and its value as bytes. A field that is left out is zero. |
//! | A reference to a record | A [`Reference`] |
//! | A reference to an element | Its id as text, which is empty if it is unset |
//! | A dynamic value | A tag from `format::dynamic`, then a bool, a double, text, a list or a map |

mod game;
mod schema;

pub use game::{Bound, FieldLayout, Game, Loop, MessageLayout, SpawnFields, Storage, TableLayout, Target, Unique};
pub use schema::{Enum, Field, Kind, Member, Message, Schema, Table, Type};

use crate::format::Fingerprint;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// A pack starts with this, a format of four bytes and a checksum of eight. A [`Pack`] follows.
pub const MAGIC: &[u8; 8] = b"ORACLEPK";
pub const FORMAT: u32 = 1;

/// The most that one stack of packs may have.
pub const MAX_BYTES: usize = 256 << 20;
pub const MAX_RECORDS: usize = 1_000_000;
pub const MAX_PACKS: usize = 4096;
/// A stack's records may take this many times its size in memory, and some bytes more.
pub const MAX_GROWTH: usize = 32;
pub const SPARE_BYTES: usize = 16 << 20;
/// How deep values may nest. Content that compiles stays far below it.
pub const MAX_DEPTH: usize = 512;

/// The most parts that a composite prefab may have, and how deep they may nest.
pub const PART_LIMIT: usize = 10_000;
pub const PART_DEPTH_LIMIT: usize = 256;

#[derive(Serialize, Deserialize)]
pub struct Pack<'a> {
    /// A hash of the changes to every group's fields, so that a client's pack and a server's have the same.
    pub identity: u64,
    pub group: Option<&'a str>,
    #[serde(borrow)]
    pub schema: Schema<'a>,
    /// For each of the schema's tables.
    pub records: Vec<Vec<Record<'a>>>,
}

#[derive(Serialize, Deserialize)]
pub struct Record<'a> {
    /// Empty for the registry.
    pub id: &'a str,
    /// Names that it gains.
    pub aliases: Vec<&'a str>,
    /// Whether it is new. A field that is in none of its units is then zero.
    pub is_whole: bool,
    /// For a prefab, whether its pool key finds it, if that has changed.
    pub owns_pool_key: Option<bool>,
    pub units: Vec<Unit<'a>>,
}

/// What takes effect together or not at all. None stands for a value that is taken away.
#[derive(Serialize, Deserialize)]
pub enum Unit<'a> {
    /// Top-level fields, by their positions.
    Fields(#[serde(borrow)] Vec<(usize, Option<&'a [u8]>)>),
    /// One component in the top-level field `field`.
    Component { field: usize, component: usize, value: Option<&'a [u8]> },
}

#[derive(Serialize, Deserialize)]
pub struct Reference<'a> {
    /// The position of the record's table among the reference's, and its id. None if it is unset or dangles.
    pub target: Option<(usize, &'a str)>,
    /// What a game sees of it besides, unless that is the id: the text of a weak reference, or a key.
    pub written: Option<&'a str>,
}

/// Why some bytes are no pack that this version can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    NoPack,
    NewerFormat,
    Damaged,
}

impl core::fmt::Display for Unreadable {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(match self {
            Self::NoPack => "it is not a pack",
            Self::NewerFormat => "it was made by a newer version of Pool Oracle",
            Self::Damaged => "it is truncated or damaged",
        })
    }
}

impl<'a> Pack<'a> {
    pub fn to_file(&self) -> Vec<u8> {
        let mut body = Vec::new();
        put(&mut body, self);
        [MAGIC, &FORMAT.to_le_bytes()[..], &checksum(&body).to_le_bytes(), &body].concat()
    }

    /// The checksum and the body of a pack's file, if the two agree.
    pub fn body(file: &[u8]) -> Result<(u64, &[u8]), Unreadable> {
        let rest = file.strip_prefix(MAGIC).ok_or(Unreadable::NoPack)?;
        let (format, rest) = rest.split_first_chunk().ok_or(Unreadable::Damaged)?;
        if u32::from_le_bytes(*format) > FORMAT {
            return Err(Unreadable::NewerFormat);
        }
        let (expected, body) = rest.split_first_chunk().ok_or(Unreadable::Damaged)?;
        let sum = checksum(body);
        if (u32::from_le_bytes(*format), u64::from_le_bytes(*expected)) == (FORMAT, sum) {
            Ok((sum, body))
        } else {
            Err(Unreadable::Damaged)
        }
    }

    /// Reads a [`body`](Self::body). Every position in its schema is then within bounds.
    pub fn parse(body: &'a [u8]) -> Result<Self, Unreadable> {
        let is_sound = |pack: &Self| pack.schema.is_sound() && pack.records.len() == pack.schema.tables.len();
        take_all(body).filter(is_sound).ok_or(Unreadable::Damaged)
    }
}

pub fn checksum(body: &[u8]) -> u64 {
    let (words, rest) = body.as_chunks();
    let mix = |hash: u64, word: &[u8; 8]| {
        (hash.rotate_left(29) ^ u64::from_le_bytes(*word)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    Fingerprint::of("pack").number(words.iter().fold(body.len() as u64, mix)).bytes(rest).finish()
}

pub fn put(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    *out = postcard::to_extend(value, core::mem::take(out)).expect("a vector has room for any value");
}

/// Takes a value from the front of `bytes`.
#[inline]
pub fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(value)
}

/// The value that fills `bytes`.
pub fn take_all<'a, T: Deserialize<'a>>(mut bytes: &'a [u8]) -> Option<T> {
    take(&mut bytes).filter(|_| bytes.is_empty())
}
