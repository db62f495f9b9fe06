pub(crate) use crate::components::units::*;
pub(crate) use crate::game::content::tags;
pub(crate) use oracle_runtime::{PrefabComponent as Data, PrefabTag as Label, PrefabValue};
pub(crate) use std::time::Duration;
