//! What a game must know of its own types to make rows from portable records. It is built into the game, and is no part
//! of a pack, so it may change with any release.

use super::Schema;
use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};

/// `storage`, `messages` and `tables` have an entry for each of the schema's types, messages and tables.
#[derive(Default, Serialize, Deserialize)]
pub struct Game<'a> {
    #[serde(borrow)]
    pub schema: Schema<'a>,
    pub group: Option<&'a str>,
    /// The language tags, by their numbers. The first is the source's.
    pub locales: Vec<&'a str>,
    pub storage: Vec<Storage>,
    pub messages: Vec<MessageLayout<'a>>,
    pub tables: Vec<TableLayout>,
    /// The first is that of a composite's parts.
    pub loops: Vec<Loop>,
}

/// How one type lies in a row. No two fields share a type, so it has its field's bounds too.
#[derive(Default, Serialize, Deserialize)]
pub struct Storage {
    pub size: usize,
    /// Whether bytes that are all zero are a value of it.
    pub has_zero: bool,
    /// For an optional, whether it is a pointer to a row.
    pub is_pointer: bool,
    pub min: Option<Bound>,
    pub max: Option<Bound>,
    pub non_zero: bool,
    pub non_negative: bool,
    pub target: Option<Target>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Bound {
    Whole(i128),
    Real(f64),
}

/// What a reference leads to, and how that is stored.
#[derive(Serialize, Deserialize)]
pub struct Target {
    pub tables: Vec<usize>,
    /// For a reference to an element, the message that has the list, and the list's position in it.
    pub list: Option<(usize, usize)>,
    pub is_weak: bool,
    /// Whether the row has only its text or number.
    pub is_plain: bool,
    pub is_number: bool,
    pub is_acyclic: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct MessageLayout<'a> {
    pub size: usize,
    /// Whether its second field must not be below its first.
    pub is_range: bool,
    #[serde(borrow)]
    pub fields: Vec<FieldLayout<'a>>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct FieldLayout<'a> {
    pub offset: usize,
    pub size: usize,
    /// Its value where nobody writes one, unless that is zero.
    pub default: Option<Vec<u8>>,
    pub is_required: bool,
    pub oneof: Option<usize>,
    /// Whether it is a list whose elements something refers to.
    pub is_target: bool,
    /// Whether it is such a list, or refers to the elements of one that lies outside it.
    pub is_joined: bool,
    /// The field of its elements that names them.
    pub id: Option<usize>,
    /// The field of its elements that gives their chances.
    pub weight: Option<usize>,
    /// Whether an offset to those chances follows the list's span.
    pub has_chances: bool,
    /// In a table's message, the name of its unit.
    pub unit: &'a str,
}

#[derive(Default, Serialize, Deserialize)]
pub struct TableLayout {
    pub key: Option<usize>,
    /// For a table with `single`, the index of its record.
    pub only_record: Option<u32>,
    pub unique: Vec<Unique>,
    /// For prefabs, the fields of the category, the type and the variant.
    pub pool_key: Option<[usize; 3]>,
    pub spawn: Option<SpawnFields>,
}

/// A scalar field that no two records may share.
#[derive(Serialize, Deserialize)]
pub struct Unique {
    pub field: usize,
    /// The value that many may have, as the number and the text by which the game sorts it.
    pub default: Option<(i128, String)>,
}

/// Where a spawn table has what a roll reads. The last three are fields of the message `entry`.
#[derive(Serialize, Deserialize)]
pub struct SpawnFields {
    pub entries: usize,
    pub total: usize,
    pub entry: usize,
    pub weight: usize,
    pub min: usize,
    pub max: usize,
}

/// A reference to records that must never come back.
#[derive(Serialize, Deserialize)]
pub struct Loop {
    pub message: usize,
    pub field: usize,
    /// For each message, whether it can hold that field.
    pub holders: Vec<bool>,
}
