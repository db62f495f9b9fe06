//! After any changes, a workspace gives what a clean build gives, and it redoes only what they reach.

mod edits;
mod equality;
mod names;
mod outcome;
mod reach;
mod rules;
