//! Generated code for content with structure.

mod lists;
mod tables;
