#[derive(oracle_runtime::PrefabComponent, Clone)]
pub struct Health {
    pub max: i32,
}
