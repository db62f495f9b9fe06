#[derive(crate::prelude::Label)]
pub struct Windy;
