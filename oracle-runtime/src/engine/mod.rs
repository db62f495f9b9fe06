//! What the layers for ECS engines share: the game's types, and what each prefab needs of them.
//!
//! An engine spawns fastest from a tuple whose type it knows. So the compiler lists the commonest
//! sets of components and derived tags as tuple types, the *shapes*. A prefab of any other set,
//! or one that a reload brought, is put together member by member.

mod members;
mod plans;

pub use members::{Absent, AsComponent, AsTag, Key, Member, Members, Offer, Rows, Shape, TakesMember, TakesShape};
pub use plans::Plans;
