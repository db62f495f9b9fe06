//! Records as the bytes that a game reads, and the hashes that tell when those change.

mod digest;
mod entry;
pub mod fingerprint;
mod packer;

pub use digest::digests;
pub use entry::Entry;
pub use packer::Packer;
