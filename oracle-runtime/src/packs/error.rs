//! Why a stack of packs was refused.

use alloc::string::String;
use core::fmt;

/// Why [`apply_packs`](crate::apply_packs) left the content as it was. Its text names the record and the field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackError {
    kind: PackErrorKind,
    pack: Option<usize>,
    reason: String,
}

/// The kinds of [`PackError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PackErrorKind {
    /// The bytes are no pack, or a truncated or damaged one.
    Damaged,
    /// The pack has a format that only a later version of Pool Oracle reads.
    NewerFormat,
    /// The pack was made for another group than the game was built for.
    WrongGroup,
    /// The stack is past a limit on size, count or depth.
    TooLarge,
    /// A field has another type than it had when the pack was made.
    ChangedType,
    /// The game needs a value that the pack does not have.
    MissingValue,
    /// A reference names a record or an element that is not there.
    DanglingReference,
    /// Two records would share a name, a key or a value that must be unique.
    RepeatedKey,
    /// References that must not come back would do so.
    Cycle,
}

impl PackError {
    pub(super) fn new(kind: PackErrorKind, pack: Option<usize>, reason: String) -> Self {
        Self { kind, pack, reason }
    }

    /// What is wrong.
    pub fn kind(&self) -> PackErrorKind {
        self.kind
    }

    /// The position in the stack of the pack that is at fault, counted from zero. None if it is the stack as a whole.
    pub fn pack(&self) -> Option<usize> {
        self.pack
    }
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pack {
            Some(pack) => write!(f, "pack {pack} is refused: {}", self.reason),
            None => write!(f, "the packs are refused: {}", self.reason),
        }
    }
}

impl core::error::Error for PackError {}
