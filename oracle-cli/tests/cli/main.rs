//! The `oracle` binary, run as users run it.

mod delivery;
mod inspect;
mod support;
mod watch;
