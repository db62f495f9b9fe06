//! What version 0.2 adds, as a game uses it.

mod components;
mod languages;
mod rules;
mod stored;
mod tables;
