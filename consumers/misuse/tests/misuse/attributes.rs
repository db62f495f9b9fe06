use oracle_runtime::{PrefabComponent, PrefabTag, PrefabValue};

#[derive(PrefabComponent)]
#[oracle(physic)]
struct UnknownKey;

#[derive(PrefabComponent)]
struct Fields {
    #[oracle(default = 300)]
    too_large: u8,
    #[oracle(default = i32::MAX)]
    not_a_literal: i32,
    #[oracle(min = 5, max = 1)]
    crossed: i32,
    #[oracle(required, required)]
    twice: i32,
}

#[derive(PrefabTag)]
#[oracle(category = "sematic")]
struct UnknownCategory;

#[derive(PrefabValue)]
#[oracle(shared)]
struct NotAComponent;

fn main() {}
