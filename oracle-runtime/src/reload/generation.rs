//! Making the next generation from a pack. All of it is verified before any of it is kept.

use super::changes::{Changes, TableChanges};
use super::overlay::Overlay;
use super::record::{Candidate, Record};
use super::{Reload, ReloadError};
use crate::read::Table;
use alloc::{borrow::ToOwned, format, vec, vec::Vec};
use oracle_schema::reload::{Link, Listing, groups, pack_checksum, take_block, take_number};
use std::fs::File;

/// One table of the next generation, before its records are read.
struct Plan {
    table: &'static Table,
    overlay: Overlay,
    changes: TableChanges,
    /// Which indexes the pack lists.
    is_listed: Vec<bool>,
    to_read: Vec<(u32, Listing)>,
}

pub(super) fn prepare<C: Reload>(
    current: &[Overlay],
    mut pack: &[u8],
    records: &mut File,
) -> Result<(Vec<Overlay>, Changes<C>), ReloadError> {
    take_number(&mut pack).filter(|checksum| *checksum == pack_checksum(pack)).ok_or(ReloadError::Corrupt)?;
    let [_run, Some(schema), Some(fingerprint)] = [(); 3].map(|()| take_number(&mut pack)) else {
        return Err(ReloadError::Corrupt);
    };
    if schema != C::SCHEMA {
        let reason =
            "a schema, a component, a derived tag, a layer or the version of `oracle` differs from this build's";
        return Err(ReloadError::RebuildNeeded(reason.to_owned()));
    }
    let plans = C::TABLES.iter().map(|table| {
        let listings = take_block(&mut pack).and_then(groups).ok_or(ReloadError::Corrupt)?;
        Plan::new(table, current.get(table.live.number).cloned().unwrap_or_default(), listings)
    });
    let plans = plans.collect::<Result<Vec<_>, _>>()?;

    let resolve = |[table, stable]: Link| plans.get(usize::try_from(table).ok()?)?.listed(stable);
    let candidates = plans.iter().map(|plan| {
        plan.to_read.iter().map(|(_, listing)| Candidate::read(records, *listing, plan.table, resolve)).collect()
    });
    let candidates = candidates.collect::<Result<Vec<Vec<_>>, _>>()?;
    let (overlays, changes) = plans.into_iter().zip(candidates).map(|(plan, read)| plan.finish(read)).unzip();
    Ok((overlays, Changes::new(changes, fingerprint)))
}

impl Plan {
    fn new(
        table: &'static Table,
        overlay: Overlay,
        listings: impl Iterator<Item = Listing>,
    ) -> Result<Self, ReloadError> {
        let is_listed = vec![false; (table.baked_count() + overlay.added()) as usize];
        let mut plan = Self { table, overlay, changes: TableChanges::default(), is_listed, to_read: Vec::new() };
        let mut order = Vec::<u32>::new();
        for listing in listings {
            order.push(plan.list(listing, order.last().map_or(0, |last| last + 1))?);
        }
        for index in 0..plan.is_listed.len() as u32 {
            if !plan.is_listed[index as usize] && plan.overlay.digest(table, index).is_some() {
                plan.remove(index)?;
            }
        }
        plan.overlay.order = (!order.iter().copied().eq(0..table.baked_count())).then(|| order.into());
        Ok(plan)
    }

    fn list(&mut self, listing: Listing, guess: u32) -> Result<u32, ReloadError> {
        let (table, [stable, digest, ..]) = (self.table, listing);
        let index = self.overlay.index(table, stable, guess).unwrap_or_else(|| {
            self.is_listed.push(false);
            *self.overlay.added.entry(stable).or_insert(self.is_listed.len() as u32 - 1)
        });
        if core::mem::replace(&mut self.is_listed[index as usize], true) {
            return Err(ReloadError::Corrupt);
        }
        match self.overlay.digest(table, index) {
            Some(current) if current == digest => return Ok(index),
            Some(_) => self.changes.changed.push(index),
            None => self.changes.added.push(index),
        }
        if table.live.baked_digest(index) == Some(digest) {
            self.overlay.records.remove(&index);
        } else {
            self.to_read.push((index, listing));
        }
        Ok(index)
    }

    fn remove(&mut self, index: u32) -> Result<(), ReloadError> {
        let table = self.table;
        if table.live.has_constants && index < table.baked_count() {
            let (name, id) = (table.live.name, table.baked_id(index).str(0));
            return Err(ReloadError::RebuildNeeded(format!(
                "`{name}/{id}` is gone, and the game has a constant for it"
            )));
        }
        let baked = || Record { row: table.baked(index), id: table.baked_id(index), slots: &[], digest: None };
        self.overlay.records.entry(index).or_insert_with(baked).digest = None;
        self.changes.removed.push(index);
        Ok(())
    }

    fn listed(&self, stable: u64) -> Option<u32> {
        self.overlay.index(self.table, stable, u32::MAX).filter(|index| self.is_listed[*index as usize])
    }

    fn finish(mut self, read: Vec<Candidate>) -> (Overlay, TableChanges) {
        let indexes = self.to_read.iter().map(|(index, _)| *index);
        self.overlay.records.extend(indexes.zip(read.into_iter().map(Candidate::keep)));
        self.overlay.index_slots();
        (self.overlay, self.changes)
    }
}
