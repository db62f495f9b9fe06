//! That this compiles is most of the test: generated code must name each type by a path that it may use.

#![allow(dead_code)]

mod components;
mod game;
#[cfg(feature = "editor")]
mod gizmos;
mod prelude;
#[path = "misc/odd_name.rs"]
mod weather;

#[cfg(test)]
mod tests;
