//! The compiler, tested through its public API on projects in memory.

mod generated;
mod incremental;
mod inheritance;
mod input;
mod prefabs;
mod schemas;
mod support;
