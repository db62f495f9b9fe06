//! Hot reload, from the compiler's publisher to what a game reads.

mod damage;
mod edits;
mod equality;
mod memory;
mod packs;
mod support;
