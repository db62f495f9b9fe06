use oracle_runtime::{PrefabComponent, PrefabTag, PrefabValue};

#[derive(PrefabComponent)]
struct Generic<T>(T);

#[derive(PrefabComponent)]
enum NotAStruct {
    One,
}

#[derive(PrefabTag)]
struct WithData(u8);

#[derive(PrefabValue)]
enum Empty {}

fn main() {}
