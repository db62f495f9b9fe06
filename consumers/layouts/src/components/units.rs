pub type Metres = f32;

pub const HANDS: usize = 2;
