#[derive(oracle_runtime::PrefabComponent)]
pub struct Outline(pub u8);

#[derive(oracle_runtime::PrefabTag)]
pub struct Pinned;
