#[derive(crate::prelude::Data)]
pub struct Lantern {
    pub radius: crate::prelude::Metres,
}
