#[derive(oracle_runtime::PrefabComponent)]
pub struct Chest {
    #[oracle(ref = "items")]
    pub holds: &'static str,
    #[oracle(group = "server")]
    pub password: &'static str,
}
