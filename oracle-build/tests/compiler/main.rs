//! The compiler, tested through its public API on projects in memory.

mod field_types;
mod generated;
mod inheritance;
mod input;
mod modules;
mod prefabs;
mod schemas;
mod support;
