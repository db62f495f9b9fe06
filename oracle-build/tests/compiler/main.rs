//! The compiler, tested through its public API on projects in memory.

mod inheritance;
mod support;
