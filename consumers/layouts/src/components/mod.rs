mod health;
mod light;
#[path = "../misc/armour_v2.rs"]
mod protection;
pub(crate) mod units;

pub(crate) use self::protection::Armour as Plating;
pub use health::Health;
pub use light::*;

use crate::prelude::*;

#[cfg(target_pointer_width = "64")]
const SLOTS: usize = 2 * HANDS;
#[cfg(not(target_pointer_width = "64"))]
const SLOTS: usize = 4;

#[cfg(feature = "editor")]
const HISTORY: usize = 64;
#[cfg(not(feature = "editor"))]
const HISTORY: usize = 1;

#[derive(Data)]
pub(super) struct Belt {
    pub slots: [u8; SLOTS],
    pub reach: Metres,
    pub draw: Duration,
    pub fits: Option<tags::Id>,
}

/// Its layout depends on the build, so it is left out.
#[derive(Data)]
pub struct Trail {
    pub points: [f32; HISTORY],
}

#[cfg(feature = "editor")]
mod inspector;

#[cfg(test)]
mod tests {
    /// It has the name of another, and is passed over.
    #[derive(oracle_runtime::PrefabComponent)]
    pub struct Health;
}
