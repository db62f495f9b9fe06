//! A resolved record.

use crate::diagnostic::Problems;
use crate::ident;
use crate::read::{Authored, Name};
use crate::value::Node;
use foldhash::HashSet;
use std::sync::Arc;

/// A record with all that it inherits.
#[derive(Clone)]
pub struct Record {
    pub id: Name,
    pub aliases: Vec<Name>,
    pub parents: Vec<Name>,
    pub owner: Option<Arc<str>>,
    pub is_abstract: bool,
    pub is_keyed: bool,
    /// Whether its ancestry has an error. Its missing fields are then not reported.
    pub is_broken: bool,
    /// Made by a prefab's `dataOverrides`.
    pub is_derived: bool,
    /// For a prefab, whether it is the one that its pool key finds.
    pub owns_pool_key: bool,
    pub value: Node,
    /// What the record's own page says, before inheritance.
    pub written: Node,
    /// The value before its operators were worked out, if it has any.
    pub with_operators: Option<Box<Node>>,
    /// What the highest overlay says of it, if one is laid over it.
    pub top: Option<Box<Authored>>,
    /// A problem for each required field that it lacks, even if a parent lacks it too.
    pub missing: Problems,
}

impl Record {
    pub fn new(authored: &Authored, is_broken: bool, value: Node) -> Self {
        let Authored { id, aliases, parents, owner, is_abstract, is_keyed, value: written, .. } = authored.clone();
        let (is_derived, owns_pool_key, missing) = (false, false, Vec::new());
        Self {
            id,
            aliases,
            parents,
            owner,
            is_abstract,
            is_keyed,
            is_broken,
            is_derived,
            owns_pool_key,
            value,
            written,
            with_operators: None,
            top: None,
            missing,
        }
    }

    /// The aliases that give another constant than the id and the aliases before them do.
    pub fn aliases_with_own_constants(&self) -> impl Iterator<Item = &Name> {
        let mut taken = HashSet::from_iter([ident::constant(&self.id.text)]);
        self.aliases.iter().filter(move |alias| taken.insert(ident::constant(&alias.text)))
    }

    /// Whether the two have the same values from the same places, so that nothing which reads one can tell.
    pub(crate) fn is_identical(&self, other: &Self) -> bool {
        let flags = |one: &Self| [one.is_abstract, one.is_keyed, one.is_broken, one.is_derived];
        (&self.id, &self.aliases, &self.parents, &self.owner)
            == (&other.id, &other.aliases, &other.parents, &other.owner)
            && flags(self) == flags(other)
            && self.value.is_identical(&other.value)
            && self.written.is_identical(&other.written)
            && self.top.as_ref().map(|top| &top.id) == other.top.as_ref().map(|top| &top.id)
            && match (&self.with_operators, &other.with_operators) {
                (Some(own), Some(theirs)) => own.is_identical(theirs),
                (own, theirs) => own.is_none() && theirs.is_none(),
            }
    }
}
