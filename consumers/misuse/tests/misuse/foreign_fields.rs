use oracle_runtime::{PrefabComponent, PrefabValue};

struct Position;

struct Handle;

#[derive(PrefabValue)]
enum Nine { A, B, C, D, E, F, G, H, I }

#[derive(PrefabValue)]
enum WithData { A(u8) }

#[derive(PrefabComponent)]
struct NoFrom {
    #[oracle(from = [f32; 2])]
    at: Position,
}

#[derive(PrefabComponent)]
struct NoDefault {
    #[oracle(skip)]
    handle: Handle,
}

#[derive(PrefabComponent)]
struct TooManyFlags {
    #[oracle(flags = Nine)]
    bits: u8,
}

#[derive(PrefabComponent)]
struct FlagsWithData {
    #[oracle(flags = WithData)]
    bits: u8,
}

#[derive(PrefabComponent)]
struct SkippedDefault {
    #[oracle(skip, default = 1)]
    count: u8,
}

fn main() {}
