//! Writes references to the elements of a list. One may come before its list, so each waits until the message that has
//! the list is whole.

use super::references::dangling;
use super::{Builder, Built, Fault, Scalar, damaged};
use crate::packs::{PackErrorKind, graph};
use alloc::{collections::BTreeMap, string::ToString, vec::Vec};
use oracle_schema::format::SPAN_SIZE;

pub(super) struct Pending<'a> {
    pub at: usize,
    ty: usize,
    id: &'a str,
    /// Whether the byte before `at` says if there is an element, and there need be none.
    may_dangle: bool,
    /// For an acyclic reference, the offset of each list that it lies in, and its position there.
    holders: Vec<(usize, usize)>,
}

impl<'a> Builder<'a> {
    /// With `is_optional`, the byte before `at` says whether the reference is set.
    pub(super) fn element(&mut self, mut at: usize, ty: usize, id: &'a str, is_optional: bool) -> Built {
        let storage = &self.game.storage[ty];
        let target = storage.target.as_ref().ok_or_else(damaged)?;
        self.arena.bytes_mut(at, storage.size).fill(0);
        if target.is_plain {
            return self.plain(at, storage, target, id);
        }
        if target.is_weak {
            self.arena.put_text(at, id)?;
            at += SPAN_SIZE + 1;
        }
        let is_unset = id.is_empty() || target.is_number && id == "0";
        self.arena.charge(size_of::<Pending>())?;
        self.pending.push(Pending {
            at,
            ty,
            id,
            may_dangle: target.is_weak || is_optional && is_unset,
            holders: Vec::new(),
        });
        Ok(())
    }

    /// Notes that the references from `mark` on lie in an element of the list at the offset `list`.
    #[inline]
    pub(super) fn mark_holder(&mut self, mark: usize, list: usize, position: usize) {
        for pending in &mut self.pending[mark..] {
            if self.game.storage[pending.ty].target.as_ref().is_some_and(|target| target.is_acyclic) {
                pending.holders.push((list, position));
            }
        }
    }

    /// Completes those of the references from `mark` on that name a list of the `message` at `row`.
    #[inline]
    pub(super) fn close(&mut self, mark: usize, row: usize, message: usize) -> Built {
        if self.pending.len() == mark {
            return Ok(());
        }
        for (field, layout) in
            self.game.messages[message].fields.iter().enumerate().filter(|(_, field)| field.is_target)
        {
            let game = self.game;
            let names_it = |one: &mut Pending| {
                game.storage[one.ty].target.as_ref().is_some_and(|to| to.list == Some((message, field)))
            };
            let own: Vec<_> = self.pending.extract_if(mark.., names_it).collect();
            if !own.is_empty() {
                let described = &game.schema.messages[message].fields[field];
                self.path.push(described.member.name);
                self.complete(&own, row + layout.offset, described.ty, layout.id.ok_or_else(damaged)?)?;
                self.path.pop();
            }
        }
        Ok(())
    }

    /// `list` is the type of the list at `at`, and `id` the field that names its elements.
    fn complete(&mut self, references: &[Pending], at: usize, list: usize, id: usize) -> Built {
        self.arena.charge(self.arena.number(at + 4))?;
        let (message, rows) = self.rows_of(at, list).ok_or_else(damaged)?;
        let mut positions = BTreeMap::new();
        for (position, row) in rows.enumerate() {
            match self.arena.field(self.game, message, row, id) {
                Some(Scalar::Text(text)) if !text.is_empty() => _ = positions.insert(text.to_string(), position),
                Some(Scalar::Whole(number)) => _ = positions.insert(number.to_string(), position),
                _ => {}
            }
        }
        let (start, size) = (self.arena.number(at), self.game.messages[message].size);
        let mut edges = BTreeMap::<_, Vec<_>>::new();
        for reference in references {
            let found = positions.get(reference.id).copied();
            if reference.may_dangle {
                self.arena.put(reference.at - 1, &[found.is_some().into()]);
            }
            let Some(position) = found else {
                if reference.may_dangle { continue } else { return Err(dangling(reference.id)) }
            };
            self.arena.put_text(reference.at, reference.id)?;
            self.arena.put_pair(reference.at + SPAN_SIZE, start + position * size, position);
            if let Some(&(_, holder)) = reference.holders.iter().find(|(list, _)| *list == start) {
                edges.entry((reference.ty, holder)).or_default().push((reference.ty, position));
            }
        }
        let walked =
            graph::walk(edges.keys().copied(), |node| edges.get(&node).cloned().unwrap_or_default(), |_, _| {});
        walked.map_err(|_| Fault::Refuse(PackErrorKind::Cycle, "has references that go round".into()))
    }
}
