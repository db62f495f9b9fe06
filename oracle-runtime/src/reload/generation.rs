//! Making the next generation of the content. All of it is verified before any of it is kept.

use super::ReloadError;
use super::steps::{Head, Records};
use crate::packs::build::{Arena, Builder, Draft, Drafts, Ids, Scratch};
use crate::packs::changes::TableChanges;
use crate::packs::state::{Layer, State, lay};
use crate::read::Table;
use crate::read::live::Record;
use crate::{Changes, Reload};
use alloc::{borrow::ToOwned, collections::BTreeMap, format, vec::Vec};
use oracle_schema::format::stable_id;
use oracle_schema::portable::{self, Game, take_all};
use oracle_schema::reload::{Listing, Lookup, NOWHERE, record_checksum, take_number};

/// Brings the content to the step that `head` names. Readers are not blocked, and see
/// the whole reload or none of it.
pub(super) fn load<C: Reload>(head: &Head, records: &mut Records) -> Result<Changes<C>, ReloadError> {
    if head.schema != C::SCHEMA {
        let reason =
            "a schema, a component, a derived tag, a layer or the version of `oracle` differs from this build's";
        return Err(ReloadError::RebuildNeeded(reason.to_owned()));
    }
    let (mut state, game) = State::of::<C>();
    let listings = records.listings(head.step, state.step)?;
    let (mut plans, mut rest) = (Vec::new(), listings.all.as_slice());
    for table in C::TABLES {
        let own;
        (own, rest) = rest.split_at(rest.partition_point(|listing| listing[0] == table.live.number as u64));
        plans.push(Plan::new(&state, table, own, listings.is_complete)?);
    }
    if !rest.is_empty() {
        return Err(ReloadError::Corrupt);
    }

    let extents = plans.iter().flat_map(|plan| plan.to_read.values());
    let written = extents.map(|&[.., start, size]| records.read([start, size])).collect::<Result<Vec<_>, _>>()?;
    let mut layer = Layer::new();
    if !written.is_empty() {
        let next = Next { state: &state, plans: &plans };
        let (arena, drafts) = next.build(game, &written).ok_or(ReloadError::Corrupt)?;
        let new = plans.iter().map(|plan| plan.new.clone()).collect();
        layer = state.keep(C::TABLES, arena, drafts, new).map_err(|_| ReloadError::Corrupt)?;
    }
    layer.resize_with(plans.len(), BTreeMap::new);
    let changes: Vec<_> = plans.iter().zip(&mut layer).map(|(plan, records)| plan.apply(&mut state, records)).collect();
    if layer.iter().any(|records| !records.is_empty()) {
        let tables = &C::TABLES[0].live.shared.tables;
        tables.store(lay(C::TABLES, tables.load(), &layer));
    }
    state.step = Some(head.step);
    Ok(Changes::new(changes, head.fingerprint))
}

/// The changes to make to one table. It is worked out before any record is read.
struct Plan {
    table: &'static Table,
    /// The indexes given to stable ids that are new in this reload.
    new: BTreeMap<u64, u32>,
    to_read: BTreeMap<u32, Listing>,
    /// The records that are again as they were built.
    restored: Vec<u32>,
    /// Sorted.
    removed: Vec<u32>,
}

/// The index that this stable id has or had.
fn index_of(state: &State, table: &Table, stable: u64) -> Option<u32> {
    let built =
        table.baked.probe(Lookup::Name, stable, &|_| true).filter(|index| table.baked.id(*index).u64(8) == stable);
    built.or_else(|| state.added[table.live.number].get(&stable).copied())
}

/// The digest of a record as the watcher last gave it, unless there is no such record.
fn digest_of(state: &State, table: &Table, index: u32) -> Option<u64> {
    state.reloaded[table.live.number].get(&index).map_or_else(|| table.live.built_digest(index), |record| record.digest)
}

impl Plan {
    fn new(state: &State, table: &'static Table, listings: &[Listing], is_complete: bool) -> Result<Self, ReloadError> {
        let mut plan =
            Self { table, new: BTreeMap::new(), to_read: BTreeMap::new(), restored: Vec::new(), removed: Vec::new() };
        let (count, mut listed) = (table.baked.count() + state.added[table.live.number].len() as u32, Vec::new());
        for &listing in listings {
            let [_, stable, digest, extent @ ..] = listing;
            let known = index_of(state, table, stable);
            let old = known.and_then(|index| digest_of(state, table, index));
            listed.extend(known);
            if extent == NOWHERE {
                plan.removed.extend(known.filter(|_| old.is_some()));
            } else if old != Some(digest) {
                let next = count + plan.new.len() as u32;
                let index = known.unwrap_or_else(|| *plan.new.entry(stable).or_insert(next));
                if table.live.built_digest(index) == Some(digest) {
                    plan.restored.push(index);
                } else {
                    plan.to_read.insert(index, listing);
                }
            }
        }
        if is_complete {
            listed.sort_unstable();
            let unlisted = (0..count).filter(|index| listed.binary_search(index).is_err());
            plan.removed.extend(unlisted.filter(|index| digest_of(state, table, *index).is_some()));
        }
        plan.removed.sort_unstable();
        let first_built = plan.removed.first().filter(|index| **index < table.baked.count());
        if let Some(index) = first_built.filter(|_| table.live.has_constants) {
            let (name, id) = (table.live.name, table.baked.id(*index).str(0));
            let reason = format!("`{name}/{id}` is gone, and the game has a constant for it");
            return Err(ReloadError::RebuildNeeded(reason));
        }
        Ok(plan)
    }

    /// Brings the state up to date. `records` has those that were read, and gains all others that change.
    fn apply(&self, state: &mut State, records: &mut BTreeMap<u32, Record>) -> TableChanges {
        let (table, number, mut changes) = (self.table, self.table.live.number, TableChanges::default());
        let built = |index| Record::built(&table.baked, index);
        let now = |index: u32| {
            table.live.record(index).copied().or_else(|| (index < table.baked.count()).then(|| built(index)))
        };
        state.reloaded[number].extend(&*records);
        for &index in &self.restored {
            state.reloaded[number].remove(&index);
            records.insert(index, state.in_stack(table, index).copied().unwrap_or_else(|| built(index)));
        }
        for (index, last) in self.removed.iter().filter_map(|index| Some((*index, now(*index)?.removed()))) {
            if index < table.baked.count() {
                state.reloaded[number].insert(index, last);
                records.insert(index, last);
            } else {
                state.reloaded[number].remove(&index);
                records.insert(index, state.in_stack(table, index).copied().unwrap_or(last));
            }
        }
        for (&index, record) in &*records {
            changes.note(index, now(index).and_then(|old| old.digest), record.digest);
        }
        changes
    }
}

/// The records of the generation that is being made.
struct Next<'a> {
    state: &'a State,
    plans: &'a [Plan],
}

impl Next<'_> {
    /// `written` has the bytes of each record that the plans read. A watcher has the game's own schema, so a record that
    /// does not fit it whole is damaged.
    fn build<'b>(&self, game: &'static Game, written: &'b [Vec<u8>]) -> Option<(Arena, Drafts<'b>)> {
        let mut builder = Builder::new(game, self, Arena::new(self.plans[0].table.baked.pack, usize::MAX));
        let (mut written, mut drafts, mut scratch) = (written.iter(), Drafts::new(), Scratch::default());
        for (number, plan) in self.plans.iter().enumerate() {
            let mut own = BTreeMap::new();
            for (&index, &[_, stable, digest, ..]) in &plan.to_read {
                let mut bytes = written.next()?.as_slice();
                take_number(&mut bytes).filter(|checksum| *checksum == record_checksum(digest, bytes))?;
                let record =
                    take_all::<portable::Record>(bytes).filter(|one| one.is_whole && stable_id(one.id) == stable)?;
                let mut draft = Draft::empty(&mut builder.arena, plan.table, record.id).ok()?;
                builder.record(&mut draft, game.schema.tables[number].message, number, &record, &mut scratch).ok()?;
                draft.digest = digest;
                own.insert(index, draft.into());
            }
            drafts.push(own);
        }
        builder.skipped.is_empty().then_some((builder.arena, drafts))
    }
}

impl Ids for Next<'_> {
    fn find<'a>(&'a self, table: usize, id: &'a str) -> Option<(u32, &'a str)> {
        let (plan, stable) = (&self.plans[table], stable_id(id));
        let index = index_of(self.state, plan.table, stable).or_else(|| plan.new.get(&stable).copied())?;
        let is_back = || plan.to_read.contains_key(&index) || plan.restored.contains(&index);
        let is_there = digest_of(self.state, plan.table, index).is_some() || is_back();
        (is_there && plan.removed.binary_search(&index).is_err()).then_some((index, id))
    }
}
