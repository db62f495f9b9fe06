//! The files through which `oracle watch` reaches a running game. They last for one run of it.
//!
//! A number is eight little-endian bytes.
//!
//! - [`RECORDS`] only grows. It holds records and steps.
//!   - A record is a checksum and then a whole `portable::Record`, under the game's own schema.
//!   - A step is a checksum, the [`Extent`] of the step before it, and a [`Listing`] for each record
//!     that differs from that step. One with no step before it lists every record.
//! - [`PACK`] is replaced whole. It is a checksum, a number for the watcher's run, the hash of the
//!   schema, the fingerprint, and the [`Extent`] of the newest step.

use crate::format::Fingerprint;

/// Below the project's folder.
pub const FOLDER: &str = ".oracle";
pub const PACK: &str = "reload.pack";
pub const RECORDS: &str = "reload.records";
/// Locked for as long as the watcher runs.
pub const LOCK: &str = "watch.lock";

/// Part of the hash of the schema, so that a game refuses files that are laid out otherwise.
pub const LAYOUT: u64 = 3;

/// A start and a size in [`RECORDS`].
pub type Extent = [u64; 2];
/// The [`Extent`] of a record that was removed, and of the step before the first.
pub const NOWHERE: Extent = [0, 0];
/// A table's number, and a record's stable id, digest and [`Extent`].
pub type Listing = [u64; 5];
/// A [`Lookup`], a key, and the detail that confirms a match.
pub type Slot = [u64; 3];

/// A table's hash tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookup {
    Name,
    Key,
    PoolKey,
}

impl Lookup {
    pub fn from_number(number: u64) -> Option<Self> {
        [Self::Name, Self::Key, Self::PoolKey].into_iter().find(|lookup| *lookup as u64 == number)
    }
}

pub fn pack_checksum(rest: &[u8]) -> u64 {
    Fingerprint::of("pack").bytes(rest).finish()
}

/// It covers the digest, so that a whole record in the wrong place is refused too.
pub fn record_checksum(digest: u64, rest: &[u8]) -> u64 {
    Fingerprint::of("record").number(digest).bytes(rest).finish()
}

/// It covers the run, so that a pack is never read with the steps of another watcher.
pub fn step_checksum(run: u64, rest: &[u8]) -> u64 {
    Fingerprint::of("step").number(run).bytes(rest).finish()
}

/// Takes a number from the front of `bytes`.
pub fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    let (number, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(u64::from_le_bytes(*number))
}

/// The groups of `N` numbers that fill `block`.
pub fn groups<const N: usize>(block: &[u8]) -> Option<impl ExactSizeIterator<Item = [u64; N]> + Clone> {
    let (numbers, []) = block.as_chunks() else { return None };
    let (groups, []) = numbers.as_chunks::<N>() else { return None };
    Some(groups.iter().map(|group| group.map(u64::from_le_bytes)))
}
