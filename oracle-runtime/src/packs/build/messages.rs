//! Writes messages, enums with data, and lists of components.

use super::matching::{Match, changed_type};
use super::values::out_of_range;
use super::{Builder, Built, Fault, Scalar, Types, damaged, number_at, take, take_count};
use crate::packs::PackErrorKind;
use alloc::{format, vec::Vec};
use oracle_schema::chances;
use oracle_schema::format::{SPAN_SIZE, TAGGED_SIZE};
use oracle_schema::portable::{Kind, Type};

/// Each component's position among the game's, and the offset of its row, sorted.
pub(super) type Components = Vec<(usize, usize)>;

pub(super) fn missing() -> Fault {
    Fault::Refuse(PackErrorKind::MissingValue, "needs a value in this game, and the pack has none".into())
}

impl<'a> Builder<'a> {
    pub(super) fn message(&mut self, at: usize, from: usize, to: usize, bytes: &mut &'a [u8], has_base: bool) -> Built {
        let (matched, count) = (self.matching(from, to)?, take_count(bytes)?);
        match self.game.schema.messages[to].kind {
            Kind::Fields => self.fields(at, &matched, count, bytes, has_base),
            Kind::Union if count == 1 => {
                let (variant, value) = take(bytes)?;
                let Some(own) = *matched.fields.get::<usize>(variant).ok_or_else(damaged)? else {
                    let name = self.source.schema.messages[from].fields[variant].member.name;
                    return Err(Fault::Skip(format!("is `{name}`, which is no variant of this game")));
                };
                let row = self.payload(&matched, variant, own, value, None)?;
                self.arena.put_pair(at, own, row);
                Ok(())
            }
            Kind::Union => Err(damaged()),
            Kind::Components => {
                let mut all = Components::new();
                for _ in 0..count {
                    let (component, value) = take(bytes)?;
                    self.component(&mut all, &matched, component, Some(value))?;
                }
                self.put_components(at, &all)
            }
        }
    }

    fn fields(&mut self, at: usize, matched: &Match, count: usize, bytes: &mut &'a [u8], has_base: bool) -> Built {
        let (layout, mark, mut next) = (&self.game.messages[matched.to], self.pending.len(), 0);
        for _ in 0..count {
            let (field, value): (usize, _) = take(bytes)?;
            if !(next..matched.fields.len()).contains(&field) {
                return Err(damaged());
            }
            for left_out in next..field {
                self.field(at, matched, left_out, None, has_base)?;
            }
            self.field(at, matched, field, Some(value), has_base)?;
            next = field + 1;
        }
        // A message that gives nothing still costs a look at each of its fields.
        self.arena.charge(matched.fields.len() / 8)?;
        for left_out in next..matched.fields.len() {
            self.field(at, matched, left_out, None, has_base)?;
        }
        for (own, field) in layout.fields.iter().enumerate() {
            // What is joined to a list would point into the old one.
            if !matched.is_known[own] && (!has_base || field.is_joined) {
                self.default(at, matched.to, own)?;
            }
        }
        let end = |field| self.arena.field(self.game, matched.to, self.arena.bytes(at, layout.size), field);
        if layout.is_range && end(0) > end(1) {
            return Err(out_of_range("a range that falls"));
        }
        self.close(mark, at, matched.to)
    }

    /// Writes the source's `field` into the row at `at`. None makes it zero.
    #[inline]
    pub(super) fn field(
        &mut self,
        at: usize,
        matched: &Match,
        field: usize,
        value: Option<&'a [u8]>,
        has_base: bool,
    ) -> Built {
        let old = &self.source.schema.messages[matched.from].fields[field];
        match matched.fields[field] {
            Some(own) => self.own_field(at, matched.to, own, value.map(|value| (old.ty, value)), has_base),
            None if value.is_some() => self.skip_lost(old.member.name, "field"),
            None => Ok(()),
        }
    }

    /// Writes the game's field `own`, given the source's type and the bytes of its value.
    pub(super) fn own_field(
        &mut self,
        row: usize,
        message: usize,
        own: usize,
        value: Option<(usize, &'a [u8])>,
        has_base: bool,
    ) -> Built {
        let (layouts, field) = (&self.game.messages[message].fields, &self.game.schema.messages[message].fields[own]);
        let (layout, at) = (&layouts[own], row + layouts[own].offset);
        // An author writes a tuple of one as its value.
        self.path.push(if layouts.len() == 1 && field.member.name == "0" { "" } else { field.member.name });
        match value {
            None if layout.is_required => return Err(missing()),
            None => self.zero(at, field.ty)?,
            Some((from, mut bytes)) => {
                self.value(at, Types { from, to: field.ty }, &mut bytes, has_base)?;
                if !bytes.is_empty() {
                    return Err(damaged());
                }
                if layout.oneof.is_some() && self.arena.bytes(at, layout.size).iter().any(|byte| *byte != 0) {
                    for arm in layouts.iter().filter(|arm| arm.oneof == layout.oneof && arm.offset != layout.offset) {
                        self.arena.bytes_mut(row + arm.offset, arm.size).fill(0);
                    }
                }
                if let Some(weight) = layout.weight.filter(|_| layout.has_chances) {
                    self.chances(at, field.ty, weight)?;
                }
            }
        }
        self.path.pop();
        Ok(())
    }

    /// Gives the game's field `own` the value that it has where nobody writes one.
    pub(super) fn default(&mut self, row: usize, message: usize, own: usize) -> Built {
        let layout = &self.game.messages[message].fields[own];
        let value = layout.default.as_deref().map(|value| (self.game.schema.messages[message].fields[own].ty, value));
        self.arena.bytes_mut(row + layout.offset, layout.size).fill(0);
        // Under the game's own schema no field is unknown, so this never nests.
        core::mem::swap(&mut self.source, &mut self.other_source);
        let written = self.own_field(row, message, own, value, false);
        core::mem::swap(&mut self.source, &mut self.other_source);
        written
    }

    /// Works out the chances of the list at `at`, whose type is `list`.
    fn chances(&mut self, at: usize, list: usize, weight: usize) -> Built {
        let (message, rows) = self.rows_of(at, list).ok_or_else(damaged)?;
        let weights = rows.map(|row| match self.arena.field(self.game, message, row, weight) {
            Some(Scalar::Whole(whole)) => whole as f64,
            Some(Scalar::Real(real)) => real,
            _ => 0.0,
        });
        let weights: Vec<_> = weights.collect();
        let total: f64 = weights.iter().sum();
        if !(weights.is_empty() || weights.iter().all(|weight| *weight >= 0.0) && total > 0.0 && total.is_finite()) {
            return Err(out_of_range("a list whose weights give no chances"));
        }
        let table = self.arena.append(&chances::table(&weights))?;
        self.arena.put_number(at + SPAN_SIZE, table);
        Ok(())
    }

    /// The message of the list at `at`, whose type is `list`, and the row of each element.
    pub(super) fn rows_of(&self, at: usize, list: usize) -> Option<(usize, impl ExactSizeIterator<Item = &[u8]>)> {
        let types = &self.game.schema.types;
        let Type::List(element) = types[list] else { return None };
        let Type::Message(message) = types[element] else { return None };
        let (start, size) = (self.arena.number(at), self.game.messages[message].size);
        Some((
            message,
            (0..self.arena.number(at + 4)).map(move |position| self.arena.bytes(start + position * size, size)),
        ))
    }

    /// Writes the row of a variant or a component, on a copy of `base` if there is one.
    fn payload(
        &mut self,
        matched: &Match,
        field: usize,
        own: usize,
        mut bytes: &'a [u8],
        base: Option<usize>,
    ) -> Built<usize> {
        let own = &self.game.schema.messages[matched.to].fields[own];
        let (from, to) = (self.source.schema.messages[matched.from].fields[field].ty, self.game.schema.present(own.ty));
        self.path.push(own.member.name);
        if !matches!(self.game.schema.types[to], Type::Message(_)) {
            return Err(changed_type());
        }
        let size = self.game.storage[to].size;
        let row = if let Some(base) = base { self.arena.copy(base, size)? } else { self.arena.reserve(size)? };
        self.value(row, Types { from, to }, &mut bytes, base.is_some())?;
        if !bytes.is_empty() {
            return Err(damaged());
        }
        self.path.pop();
        Ok(row)
    }

    /// Sets one of the source's components among `all`, or for None takes it away.
    pub(super) fn component(
        &mut self,
        all: &mut Components,
        matched: &Match,
        component: usize,
        value: Option<&'a [u8]>,
    ) -> Built {
        let Some(own) = *matched.fields.get(component).ok_or_else(damaged)? else {
            let name = self.source.schema.messages[matched.from].fields[component].member.name;
            return if value.is_some() { self.skip_lost(name, "component") } else { Ok(()) };
        };
        match (all.binary_search_by_key(&own, |(position, _)| *position), value) {
            (Ok(at), Some(value)) => all[at].1 = self.payload(matched, component, own, value, Some(all[at].1))?,
            (Err(at), Some(value)) => all.insert(at, (own, self.payload(matched, component, own, value, None)?)),
            (Ok(at), None) => drop(all.remove(at)),
            (Err(_), None) => {}
        }
        Ok(())
    }

    pub(super) fn components(&self, at: usize) -> Components {
        let entries = self.arena.bytes(self.arena.number(at), self.arena.number(at + 4) * TAGGED_SIZE);
        entries.chunks_exact(TAGGED_SIZE).map(|entry| (number_at(entry, 0), number_at(entry, 4))).collect()
    }

    pub(super) fn put_components(&mut self, at: usize, all: &Components) -> Built {
        let start = self.arena.reserve(all.len() * TAGGED_SIZE)?;
        for (position, &(component, row)) in all.iter().enumerate() {
            self.arena.put_pair(start + position * TAGGED_SIZE, component, row);
        }
        self.arena.put_pair(at, start, all.len());
        Ok(())
    }
}
