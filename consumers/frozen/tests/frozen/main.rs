//! What the game does with version 0.1, and must do with every later one.

mod spawning;
mod stored;
mod tables;
