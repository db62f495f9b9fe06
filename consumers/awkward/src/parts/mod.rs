use oracle_runtime::PrefabValue;

pub type Metres = f32;

pub const CORNERS: usize = 3;

#[derive(PrefabValue, Clone, Copy, Debug, PartialEq)]
pub struct Point(pub i8, pub Metres);

#[derive(PrefabValue, Clone, Copy, Debug, PartialEq)]
pub enum Facing {
    Left,
    Right,
}

#[derive(PrefabValue, Clone, Debug, PartialEq)]
pub enum Shape {
    Dot,
    Circle {
        #[oracle(default = 1.5)]
        radius: Metres,
    },
    Triangle([Point; CORNERS]),
}
