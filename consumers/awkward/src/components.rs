use crate::content::types::kinds::Mood;
use crate::content::{core as cores, r#type};
use crate::parts::{self, Facing as Direction, Shape};
use alloc::{string::String, vec::Vec};
use oracle_runtime::{List, PrefabComponent, PrefabTag, WeakRef};

#[derive(PrefabComponent, Clone, Debug, PartialEq)]
pub struct Numbers {
    pub byte: u8,
    pub short: i16,
    pub huge: i128,
    pub size: usize,
    #[oracle(default = -0.5)]
    pub real: f64,
    #[oracle(default = true)]
    pub flag: bool,
}

#[derive(PrefabComponent, Clone, Debug, PartialEq)]
pub struct Holder {
    pub r#type: r#type::Id,
    pub maybe: Option<cores::Id>,
    pub weak: WeakRef<cores::Id>,
    pub ids: List<cores::Id>,
    #[oracle(default = "nameless")]
    pub owned: String,
    pub nested: Vec<Vec<Option<&'static str>>>,
    #[oracle(default = [1, 2])]
    pub pair: [u16; 2],
    pub mood: Mood,
    pub facing: Direction,
    pub shapes: Vec<Shape>,
    pub shape: Shape,
    pub at: Option<parts::Point>,
}

#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
pub struct Speed(#[oracle(default = 3.0)] pub f32);

#[derive(PrefabComponent, Clone, Copy, Debug, PartialEq)]
#[oracle(requires(Speed))]
pub struct Content;

#[derive(PrefabTag, Clone, Copy)]
pub struct Type;
