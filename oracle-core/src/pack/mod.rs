//! Records as the bytes that a game reads, and the hashes that tell when those change.

mod digest;
pub mod fingerprint;
mod packer;
mod shelf;

pub use digest::digests;
pub use packer::Packer;
pub use shelf::{Entry, Shelf, shelves};
