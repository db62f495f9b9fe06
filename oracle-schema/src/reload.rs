//! The files through which `oracle watch` reaches a running game. They last for one run of it.
//!
//! A number is eight little-endian bytes, and a block is a number of bytes and then those bytes.
//!
//! - [`RECORDS`] only grows. Each record in it is a checksum and then six blocks: its row, its
//!   entry among the ids, its slots, its links, its pool and its strings. Where a row that is built
//!   in has a record's index, this one has a position among the links.
//! - [`PACK`] is replaced whole. It is a checksum, a number for the watcher's run, the hash of the
//!   schema, the fingerprint, and a block of [`Listing`]s for each table, sorted by id.

use crate::format::Fingerprint;

/// Below the project's folder.
pub const FOLDER: &str = ".oracle";
pub const PACK: &str = "reload.pack";
pub const RECORDS: &str = "reload.records";
/// Locked for as long as the watcher runs.
pub const LOCK: &str = "watch.lock";

/// A record's stable id, its digest, and its start and size in [`RECORDS`].
pub type Listing = [u64; 4];
/// A table's number and a stable id.
pub type Link = [u64; 2];
/// A [`Lookup`], a key, and the detail that confirms a match.
pub type Slot = [u64; 3];

/// A table's hash tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookup {
    Name,
    Key,
    PoolKey,
}

pub fn pack_checksum(rest: &[u8]) -> u64 {
    Fingerprint::of("pack").bytes(rest).finish()
}

/// It covers the digest, so that a whole record in the wrong place is refused too.
pub fn record_checksum(digest: u64, rest: &[u8]) -> u64 {
    Fingerprint::of("record").number(digest).bytes(rest).finish()
}

/// Takes a number from the front of `bytes`.
pub fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    let (number, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(u64::from_le_bytes(*number))
}

/// Takes a block from the front of `bytes`.
pub fn take_block<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let size = take_number(bytes)?.try_into().ok()?;
    bytes.split_off(..size)
}

/// The groups of `N` numbers that fill `block`.
pub fn groups<const N: usize>(block: &[u8]) -> Option<impl ExactSizeIterator<Item = [u64; N]> + Clone> {
    let (numbers, []) = block.as_chunks() else { return None };
    let (groups, []) = numbers.as_chunks::<N>() else { return None };
    Some(groups.iter().map(|group| group.map(u64::from_le_bytes)))
}
