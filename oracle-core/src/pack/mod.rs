//! Records as the bytes that a game reads, and the hashes that tell when those change.

mod digest;
mod entry;
pub mod fingerprint;
mod index;
mod packer;
pub mod portable;
mod scopes;

pub use digest::digests;
pub use entry::Entry;
pub use index::PackedIndex;
pub use packer::Packer;
