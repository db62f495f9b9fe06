//! A component with rules on its lists.

use oracle_runtime::{PrefabComponent, PrefabValue};

/// A machine of named states.
#[derive(PrefabComponent, Clone, Debug, PartialEq)]
pub struct Brain {
    /// The first state.
    #[oracle(ref = "Brain.states")]
    pub start: &'static str,
    /// All states.
    #[oracle(id = "name", weight = "odds")]
    pub states: Vec<State>,
    /// The health at which each phase begins.
    #[oracle(ascending, unique)]
    pub phases: [u8; 2],
}

/// One state of a [`Brain`].
#[derive(PrefabValue, Clone, Debug, PartialEq)]
pub struct State {
    /// Its name.
    pub name: &'static str,
    /// Its weight.
    #[oracle(default = 1)]
    pub odds: u8,
    /// The state that follows.
    #[oracle(ref = "Brain.states", acyclic)]
    pub then: Option<&'static str>,
}
