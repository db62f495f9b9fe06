use oracle_runtime::PrefabComponent;

#[derive(PrefabComponent, Clone, Copy, Debug)]
pub struct Lock {
    pub label: &'static str,
    #[oracle(group = "server", default = "secret default code")]
    pub code: &'static str,
}
