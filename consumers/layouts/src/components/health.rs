use super::*;

#[derive(Data)]
pub struct Health {
    pub max: u32,
}

/// Nothing re-exports it, so it is left out.
#[derive(Data)]
pub struct Wound;

/// It gives way to the listed file's.
#[derive(Data)]
pub struct Brain;
