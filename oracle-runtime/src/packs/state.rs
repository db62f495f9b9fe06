//! What lies over the built tables: a stack of packs, and over that what hot reload has brought.

use super::build::{Arena, Built, Drafts};
use super::stack::Stack;
use super::{Reload, changes::TableChanges};
use crate::read::Table;
use crate::read::live::{Difference, Record, Trie};
use alloc::{boxed::Box, collections::BTreeMap, vec::Vec};
use oracle_schema::portable::{Game, take_all};

/// For each table, records by index.
pub(crate) type Layer = Vec<BTreeMap<u32, Record>>;

/// It is locked for the length of a change, which no reader waits for.
pub(crate) struct State {
    game: Option<&'static Game<'static>>,
    /// For each table, the index of each stable id that was ever added. An index is never given to another.
    pub added: Vec<BTreeMap<u64, u32>>,
    /// Each stack that was ever accepted, by the checksums of its packs, so that it takes memory only once.
    pub(super) stacks: BTreeMap<Vec<u64>, &'static Stack>,
    pub(super) stack: Option<&'static Stack>,
    pub reloaded: Layer,
    /// The watcher's run, and the step that `reloaded` is at.
    #[cfg(feature = "reload")]
    pub step: Option<crate::reload::StepId>,
}

impl State {
    pub const fn new() -> Self {
        Self {
            game: None,
            added: Vec::new(),
            stacks: BTreeMap::new(),
            stack: None,
            reloaded: Vec::new(),
            #[cfg(feature = "reload")]
            step: None,
        }
    }

    /// Locks the state of `C`, and gives its types, which are read at the first call.
    pub fn of<C: Reload>() -> (spin::MutexGuard<'static, Self>, &'static Game<'static>) {
        let mut state = C::TABLES[0].live.shared.state.lock();
        let game =
            *state.game.get_or_insert_with(|| Box::leak(take_all(C::GAME).expect("the build wrote its own types")));
        state.added.resize_with(C::TABLES.len(), BTreeMap::new);
        state.reloaded.resize_with(C::TABLES.len(), BTreeMap::new);
        (state, game)
    }

    /// The record at `index` under the stack alone, unless that is the built one or there is none.
    pub fn in_stack(&self, table: &Table, index: u32) -> Option<&'static Record> {
        self.stack?.records[table.live.number].get(&index)
    }

    /// Keeps the drafts for good. `new` has the indexes that they were given beyond those of `added`.
    pub fn keep(
        &mut self,
        tables: &[&'static Table],
        mut arena: Arena,
        mut drafts: Drafts,
        new: Vec<BTreeMap<u64, u32>>,
    ) -> Built<Layer> {
        let game = self.game.ok_or_else(super::build::damaged)?;
        for (table, drafts) in tables.iter().zip(&mut drafts) {
            for (index, draft) in drafts {
                draft.name(&mut arena, game, table, *index)?;
            }
        }
        let (pack, mut layer, mut added) = (arena.leak(), Layer::new(), Vec::new());
        for ((table, drafts), new) in tables.iter().zip(drafts).zip(new) {
            let records: BTreeMap<_, _> =
                drafts.iter().map(|(index, draft)| (*index, draft.finish(pack, table))).collect();
            added.extend(
                records
                    .range(table.baked.count()..)
                    .map(|(index, record)| (table.live.added_key(*index), record.removed())),
            );
            self.added[table.live.number].extend(new);
            layer.push(records);
        }
        if !added.is_empty() {
            let all = &tables[0].live.shared.added;
            all.store(all.load().with(&mut added).leak());
        }
        Ok(layer)
    }

    /// Makes `stack` the one in force, and tells what that changed.
    pub(super) fn set_stack(&mut self, tables: &[&'static Table], stack: &'static Stack) -> Vec<TableChanges> {
        let mut all = Vec::new();
        for ((table, new), reloaded) in tables.iter().zip(&stack.records).zip(&self.reloaded) {
            let (old, mut changes) = (self.stack.map(|old| &old.records[table.live.number]), TableChanges::default());
            let gone = old.into_iter().flat_map(BTreeMap::keys).filter(|index| !new.contains_key(index));
            for &index in new.keys().chain(gone).filter(|index| !reloaded.contains_key(index)) {
                let digest = |record: Option<&Record>| {
                    record.map_or((index < table.baked.count()).then_some(0), |record| record.digest)
                };
                changes.note(index, digest(self.in_stack(table, index)), digest(new.get(&index)));
            }
            all.push(changes);
        }
        let is_reloaded = self.reloaded.iter().any(|records| !records.is_empty());
        tables[0].live.shared.tables.store(if is_reloaded {
            lay(tables, *stack.tables, &self.reloaded)
        } else {
            stack.tables
        });
        self.stack = Some(stack);
        all
    }
}

/// The tables that come of laying `layer` over `below`.
pub(crate) fn lay(tables: &[&'static Table], below: Trie<Difference>, layer: &Layer) -> &'static Trie<Difference> {
    let mut differences = Vec::new();
    for (table, records) in tables.iter().zip(layer).filter(|(_, records)| !records.is_empty()) {
        for index in records.keys() {
            table.live.touch(*index);
        }
        let number = table.live.number as u64;
        let mut records: Vec<_> = records.iter().map(|(index, record)| (u64::from(*index), *record)).collect();
        differences.push((number, below.get(number).copied().unwrap_or_default().with(table, &mut records)));
    }
    below.with(&mut differences).leak()
}
