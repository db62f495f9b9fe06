//! The components, which cannot see the generated ids.

mod chest;

pub use chest::Chest;
