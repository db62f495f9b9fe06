//! Generated code, compiled and run.

mod components;
mod kinds;
mod names;
mod round_trip;
mod saves;
