//! The reference world, used as a game would use it.

mod account;
mod harvest;
mod lod;
mod tables;
