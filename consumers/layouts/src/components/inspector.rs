#[derive(oracle_runtime::PrefabComponent)]
pub struct Selected;
