//! The `oracle` binary, run as users run it.

mod inspect;
mod support;
