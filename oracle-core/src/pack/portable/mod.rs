//! Records and schemas in the form of `oracle_schema::portable`.

mod describe;
mod encode;
mod game;
mod units;

pub use describe::Describer;
pub use encode::{EncodedRecord, Encoder};
pub use game::describe_game;
pub use units::{Part, Units};
