//! Making the next generation of the content. All of it is verified before any of it is kept.

use super::candidate::Candidate;
use super::changes::{Changes, TableChanges};
use super::steps::{Head, Records};
use super::{Reload, ReloadError};
use crate::read::Table;
use crate::read::live::{Difference, Record};
use alloc::{borrow::ToOwned, collections::BTreeMap, format, vec::Vec};
use oracle_schema::reload::{Link, Listing, NOWHERE};
use std::sync::PoisonError;

/// Brings the content to the step that `head` names. Readers are not blocked, and see
/// the whole reload or none of it.
pub(super) fn load<C: Reload>(head: &Head, records: &mut Records) -> Result<Changes<C>, ReloadError> {
    if head.schema != C::SCHEMA {
        let reason =
            "a schema, a component, a derived tag, a layer or the version of `oracle` differs from this build's";
        return Err(ReloadError::RebuildNeeded(reason.to_owned()));
    }
    let shared = C::TABLES[0].live.shared;
    let mut step = shared.step.lock().unwrap_or_else(PoisonError::into_inner);
    let listings = records.listings(head.step, *step)?;
    let (mut plans, mut rest) = (Vec::new(), listings.all.as_slice());
    for table in C::TABLES {
        let own;
        (own, rest) = rest.split_at(rest.partition_point(|listing| listing[0] == table.live.number as u64));
        plans.push(Plan::new(table, own, listings.is_complete)?);
    }
    if !rest.is_empty() {
        return Err(ReloadError::Corrupt);
    }

    let resolve = |[table, stable]: Link| plans.get(usize::try_from(table).ok()?)?.index(stable);
    let mut candidates = Vec::new();
    for plan in &plans {
        for &(_, [_, stable, digest, start, size]) in &plan.to_read {
            let candidate = Candidate::parse(&records.read([start, size])?, digest, resolve);
            candidates.push(candidate.filter(|one| one.is_valid(plan.table, stable)).ok_or(ReloadError::Corrupt)?);
        }
    }

    let mut kept = candidates.into_iter().map(Candidate::leak);
    let mut tables = Vec::new();
    for plan in plans.iter().filter(|plan| !plan.changes.is_empty()) {
        tables.push((plan.table.live.number as u64, plan.apply(&mut kept)));
    }
    if !tables.is_empty() {
        shared.tables.store(shared.tables.load().with(&mut tables));
    }
    *step = Some(head.step);
    Ok(Changes::new(plans.into_iter().map(|plan| plan.changes).collect(), head.fingerprint))
}

/// The changes to make to one table. It is worked out before any record is read.
struct Plan {
    table: &'static Table,
    current: Difference,
    /// Its `removed` is sorted by index.
    changes: TableChanges,
    /// The indexes given to stable ids that are new in this reload.
    new: BTreeMap<u64, u32>,
    to_read: Vec<(u32, Listing)>,
}

impl Plan {
    fn new(table: &'static Table, listings: &[Listing], is_complete: bool) -> Result<Self, ReloadError> {
        let current = table.live.difference().copied().unwrap_or_default();
        let (mut changes, mut new, mut to_read) = (TableChanges::default(), BTreeMap::new(), Vec::new());
        let (count, mut listed) = (table.baked.count() + current.added, Vec::new());
        for &listing in listings {
            let [_, stable, digest, extent @ ..] = listing;
            let known = current.index(&table.baked, stable);
            let old = known.and_then(|index| table.live.digest(&current, index));
            if let Some(index) = known {
                listed.push(index);
            }
            if extent == NOWHERE {
                if let Some(index) = known
                    && old.is_some()
                {
                    changes.removed.push(index);
                }
            } else if old != Some(digest) {
                let next = count + new.len() as u32;
                let index = known.unwrap_or_else(|| *new.entry(stable).or_insert(next));
                if old.is_some() {
                    changes.changed.push(index)
                } else {
                    changes.added.push(index)
                }
                to_read.push((index, listing));
            }
        }
        if is_complete {
            listed.sort_unstable();
            let unlisted = (0..count).filter(|index| listed.binary_search(index).is_err());
            changes.removed.extend(unlisted.filter(|index| table.live.digest(&current, *index).is_some()));
        }
        changes.removed.sort_unstable();
        let first_built = changes.removed.first().filter(|index| **index < table.baked.count());
        if let Some(index) = first_built.filter(|_| table.live.has_constants) {
            let (name, id) = (table.live.name, table.baked.id(*index).str(0));
            let reason = format!("`{name}/{id}` is gone, and the game has a constant for it");
            return Err(ReloadError::RebuildNeeded(reason));
        }
        Ok(Self { table, current, changes, new, to_read })
    }

    /// The index of a record that the next generation has.
    fn index(&self, stable: u64) -> Option<u32> {
        let Some(index) = self.current.index(&self.table.baked, stable) else { return self.new.get(&stable).copied() };
        let is_back = || self.to_read.binary_search_by_key(&stable, |(_, listing)| listing[1]).is_ok();
        let is_there = self.table.live.digest(&self.current, index).is_some() || is_back();
        (is_there && self.changes.removed.binary_search(&index).is_err()).then_some(index)
    }

    /// The table's next version. It takes a record from `read` for each of `to_read`.
    fn apply(&self, read: &mut impl Iterator<Item = Record>) -> Difference {
        let mut records: Vec<_> = self.to_read.iter().map(|(index, _)| u64::from(*index)).zip(read).collect();
        for &index in &self.changes.removed {
            let removed = match self.current.record(index) {
                Some(last) => last.removed(),
                None => Record::removed_from(&self.table.baked, index),
            };
            records.push((index.into(), removed));
        }
        for (index, _) in &records {
            self.table.live.touch(*index as u32);
        }
        self.current.with(self.table, &mut records)
    }
}
