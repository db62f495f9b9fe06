// The content compiler read `max` as an `i32`.
mod components {
    #[derive(oracle_runtime::PrefabComponent, Clone)]
    pub struct Health {
        pub max: f32,
    }
}
mod content {
    oracle_runtime::include_content!();
}

fn main() {}
