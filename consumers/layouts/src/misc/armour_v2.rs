use crate::prelude::*;

#[derive(PrefabValue)]
pub struct Layer(pub u8);

#[derive(Data)]
pub(crate) struct Armour {
    pub layers: Vec<Layer>,
}
