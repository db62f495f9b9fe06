//! The compiler, tested through its public API on projects in memory.

mod generated;
mod inheritance;
mod input;
mod prefabs;
mod schemas;
mod support;
