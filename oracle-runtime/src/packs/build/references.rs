//! Writes references to records.

use super::{Builder, Built, Fault, Types, damaged};
use crate::packs::PackErrorKind;
use alloc::format;
use oracle_schema::format::{INDEX_SIZE, SPAN_SIZE};
use oracle_schema::portable::{Reference, Storage, Target, Type, take};

pub(super) fn dangling(name: &str) -> Fault {
    Fault::Refuse(PackErrorKind::DanglingReference, format!("names `{name}`, which neither the game nor a pack has"))
}

/// A record that a reference leads to.
struct Found<'a> {
    /// The position of its table among the reference's.
    arm: usize,
    index: u32,
    id: &'a str,
}

impl<'a> Builder<'a> {
    /// `tables` are those of the source's type.
    pub(super) fn reference(
        &mut self,
        at: usize,
        tables: &[&str],
        storage: &Storage,
        reference: Reference<'a>,
    ) -> Built {
        let target = storage.target.as_ref().ok_or_else(damaged)?;
        let (found, id) = (self.find(tables, target, &reference), reference.target.map(|(_, id)| id));
        if let Some(id) = id.filter(|_| found.is_none() && !target.is_weak) {
            return Err(dangling(id));
        }
        let written = reference.written.or(id).unwrap_or_default();
        self.arena.bytes_mut(at, storage.size).fill(0);
        if target.is_plain {
            return self.plain(
                at,
                storage,
                target,
                found.filter(|_| !target.is_number).map_or(written, |found| found.id),
            );
        }
        let mut at = at;
        if target.is_weak {
            self.arena.put_text(at, written)?;
            self.arena.put(at + SPAN_SIZE, &[found.is_some().into()]);
            at += SPAN_SIZE + 1;
        }
        match found {
            Some(Found { index, .. }) if target.tables.len() == 1 => self.arena.put_number(at, index as usize),
            Some(Found { arm, index, .. }) => {
                self.arena.put_number(at, arm);
                self.arena.put_number(at + INDEX_SIZE, index as usize);
            }
            None if target.is_weak => {}
            None => return Err(dangling(written)),
        }
        Ok(())
    }

    /// Writes a reference that the row has as its text or its number.
    pub(super) fn plain(&mut self, at: usize, storage: &Storage, target: &Target, written: &str) -> Built {
        if !target.is_number {
            return self.arena.put_text(at, written);
        }
        let number =
            if written.is_empty() { 0 } else { written.parse().map_err(|_| super::matching::changed_type())? };
        self.whole(at, storage, number < 0, number)
    }

    fn find(&self, tables: &[&str], target: &Target, reference: &Reference<'a>) -> Option<Found<'a>> {
        let ((arm, id), all) = (reference.target?, &self.game.schema.tables);
        let name = *tables.get(arm)?;
        let in_arm = |arm: usize| self.ids.find(target.tables[arm], id).map(|(index, id)| Found { arm, index, id });
        match target.tables.iter().position(|table| all[*table].name == name) {
            Some(arm) => in_arm(arm),
            None if all.iter().any(|table| table.name == name) => None,
            // The table has another name now.
            None => (0..target.tables.len()).find_map(in_arm),
        }
    }

    /// If `bytes` start with a reference that a row has as an index, the id of its record.
    pub(super) fn id_in(&self, types: Types, mut bytes: &'a [u8]) -> Option<&'a str> {
        let Type::Record(tables) = &self.source.schema.types[types.from] else { return None };
        let target =
            self.game.storage[types.to].target.as_ref().filter(|target| !target.is_plain && !target.is_weak)?;
        Some(self.find(tables, target, &take(&mut bytes)?)?.id)
    }
}
