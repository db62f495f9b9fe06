//! Which of the game's fields and values stand for those of the build that a pack was made for.

use super::{Builder, Built, Fault, damaged};
use crate::packs::PackErrorKind;
use alloc::{format, rc::Rc, vec, vec::Vec};
use oracle_schema::portable::{Member, Schema};

/// The schema that records were written with.
pub(crate) struct Source<'a> {
    pub schema: &'a Schema<'a>,
    /// By the game's message, the last one that was matched to it.
    matches: Vec<Option<Rc<Match>>>,
}

pub(super) struct Match {
    pub from: usize,
    pub to: usize,
    /// For each of the source's fields, the game's.
    pub fields: Vec<Option<usize>>,
    /// For each of the game's fields, whether the source has it.
    pub is_known: Vec<bool>,
}

impl<'a> Source<'a> {
    pub fn new(schema: &'a Schema<'a>) -> Self {
        Self { schema, matches: Vec::new() }
    }
}

pub(super) fn changed_type() -> Fault {
    Fault::Refuse(PackErrorKind::ChangedType, "has another type in this game".into())
}

/// The position of the member that is the same as `wanted`, which most often is `likely`.
#[inline]
fn position<'a>(wanted: Member, likely: usize, count: usize, member: impl Fn(usize) -> Member<'a>) -> Option<usize> {
    let is_same = |at: &usize| match (member(*at).number, wanted.number) {
        (Some(own), Some(number)) => own == number,
        _ => member(*at).name == wanted.name,
    };
    (likely..count).take(1).chain(0..count).find(is_same)
}

impl Builder<'_> {
    #[inline]
    pub(super) fn matching(&mut self, from: usize, to: usize) -> Built<Rc<Match>> {
        match self.source.matches.get(to) {
            Some(Some(known)) if known.from == from => Ok(known.clone()),
            _ => self.new_match(from, to),
        }
    }

    fn new_match(&mut self, from: usize, to: usize) -> Built<Rc<Match>> {
        let messages = &self.game.schema.messages;
        let (old, new) = (&self.source.schema.messages[from], &messages[to]);
        // A name that the game has no more was changed. One that it has is another type.
        if old.kind != new.kind || old.name != new.name && messages.iter().any(|other| other.name == old.name) {
            return Err(changed_type());
        }
        self.arena.charge(old.fields.len() * size_of::<Option<usize>>() + new.fields.len())?;
        let (mut fields, mut is_known) = (Vec::with_capacity(old.fields.len()), vec![false; new.fields.len()]);
        for (likely, field) in old.fields.iter().enumerate() {
            let found = position(field.member, likely, new.fields.len(), |at| new.fields[at].member);
            if found.is_some_and(|found| core::mem::replace(&mut is_known[found], true)) {
                return Err(damaged());
            }
            fields.push(found);
        }
        let found = Rc::new(Match { from, to, fields, is_known });
        self.source.matches.resize(messages.len(), None);
        self.source.matches[to] = Some(found.clone());
        Ok(found)
    }

    /// The game's ordinal for a value of the source's enum `from`.
    pub(super) fn ordinal(&self, from: usize, to: usize, ordinal: usize) -> Built<usize> {
        let enums = &self.game.schema.enums;
        let (old, new) = (&self.source.schema.enums[from], &enums[to]);
        if old.name != new.name && enums.iter().any(|other| other.name == old.name) {
            return Err(changed_type());
        }
        let value = *old.values.get(ordinal).ok_or_else(damaged)?;
        let lost = || Fault::Skip(format!("is `{}`, which is no value of this game", value.name));
        position(value, ordinal, new.values.len(), |at| new.values[at]).ok_or_else(lost)
    }
}
