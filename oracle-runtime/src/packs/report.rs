//! What a stack of packs did.

use super::{Changes, Reload};
use alloc::string::String;
use core::fmt;

/// What [`apply_packs`](crate::apply_packs) did.
#[derive(Clone)]
pub struct PackReport<C> {
    pub(super) changes: Changes<C>,
    pub(super) conflicts: &'static [Conflict],
    pub(super) skipped: &'static [Skipped],
}

impl<C: Reload> PackReport<C> {
    /// How the content differs from what it was before the call. Give it to [`Pool::reload`](crate::Pool::reload).
    pub fn changes(&self) -> &Changes<C> {
        &self.changes
    }

    /// Each unit that two packs of the stack set.
    pub fn conflicts(&self) -> &[Conflict] {
        self.conflicts
    }

    /// All that the packs have and this game could not take.
    pub fn skipped(&self) -> &[Skipped] {
        self.skipped
    }

    /// A hash of the built content and of the packs in their order. It is the same for every group, so a client and a
    /// server can compare it. With no packs it is the content's `FINGERPRINT`.
    pub fn fingerprint(&self) -> u64 {
        self.changes.fingerprint()
    }
}

impl<C: Reload> fmt::Debug for PackReport<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { changes, conflicts, skipped } = self;
        f.debug_struct("PackReport")
            .field("changes", changes)
            .field("conflicts", conflicts)
            .field("skipped", skipped)
            .finish()
    }
}

/// The changes, and then a line for each conflict and each skip.
impl<C: Reload> fmt::Display for PackReport<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.changes.is_empty() {
            f.write_str("nothing changed")?
        } else {
            self.changes.fmt(f)?
        }
        self.conflicts.iter().try_for_each(|conflict| write!(f, "\n{conflict}"))?;
        self.skipped.iter().try_for_each(|skipped| write!(f, "\n{skipped}"))
    }
}

/// A unit that two packs set. The later one has won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    pub(super) table: &'static str,
    pub(super) id: String,
    pub(super) unit: String,
    pub(super) packs: [usize; 2],
}

impl Conflict {
    /// The name of the record's table.
    pub fn table(&self) -> &str {
        self.table
    }

    /// The record's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The name of the field, the oneof or the component. For a prefab's other keys it is `keys`.
    pub fn unit(&self) -> &str {
        &self.unit
    }

    /// The position in the stack of the pack that lost.
    pub fn earlier(&self) -> usize {
        self.packs[0]
    }

    /// The position in the stack of the pack that won.
    pub fn later(&self) -> usize {
        self.packs[1]
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (record, [earlier, later]) = (RecordName(self.table, &self.id), self.packs);
        write!(f, "{record}: packs {earlier} and {later} both set `{}`, and pack {later} wins", self.unit)
    }
}

/// A record, a field or a value that a pack has and the game has not, or does not allow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    pub(super) pack: usize,
    pub(super) table: String,
    pub(super) id: String,
    pub(super) reason: String,
}

impl Skipped {
    /// The position of the pack in the stack.
    pub fn pack(&self) -> usize {
        self.pack
    }

    /// The name of the record's table, as the pack has it.
    pub fn table(&self) -> &str {
        &self.table
    }

    /// The record's id, as the pack has it.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// What was skipped and why, as a sentence for people.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: skipped in pack {}: {}", RecordName(&self.table, &self.id), self.pack, self.reason)
    }
}

/// A table's name and an id. The registry has no id.
pub(super) struct RecordName<'a>(pub &'a str, pub &'a str);

impl fmt::Display for RecordName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.0, if self.1.is_empty() { "" } else { "/" }, self.1)
    }
}
