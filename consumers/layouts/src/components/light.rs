use oracle_runtime::{PrefabComponent, PrefabTag};

mod lantern;
pub use lantern::Lantern;

#[derive(PrefabTag)]
pub struct Glowing;

/// It gives way to the record in content/tags.
#[derive(PrefabTag)]
pub struct Wet;

#[derive(PrefabComponent)]
pub(super) struct Flicker;
