#[derive(oracle_runtime::PrefabComponent)]
pub(in crate::game) struct Brain {
    pub wits: u8,
}
