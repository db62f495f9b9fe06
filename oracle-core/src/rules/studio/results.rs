//! What one rule has found in each record, and which other records it read for that.

use super::StudioRule;
use super::evaluate::{Evaluator, FREE_STEPS, MAX_STEPS};
use crate::diagnostic::{Code, Problem};
use crate::model::Model;
use crate::resolve::{Edges, Key};
use crate::rules::found::Found;
use foldhash::{HashMap, HashSet};
use oracle_schema::model::TableId;
use rayon::prelude::*;

#[derive(Default)]
pub(crate) struct Results {
    pub found: HashMap<Key, Found>,
    /// If this is set, the rule has no other results.
    pub past_limit: Option<Problem>,
    costs: HashMap<Key, u64>,
    /// From each record to those that the rule looked up for it.
    reads: Edges,
    /// For each table, the records whose result depends on all of it.
    readers: HashMap<TableId, HashSet<Key>>,
    /// The tables that were incomplete at the last update.
    incomplete: Vec<TableId>,
}

impl Results {
    /// `keys` are the records that may have changed, sorted.
    pub fn update(&mut self, model: &Model, rule: Option<&StudioRule>, keys: &[Key]) {
        let Some(rule) = rule else { return };
        let due = self.due(model, rule, keys);
        if due.is_empty() {
            return;
        }
        let is_kept = |key: &Key| due.binary_search(key).is_err();
        self.costs.retain(|key, _| is_kept(key));
        self.found.retain(|key, _| is_kept(key));
        for readers in self.readers.values_mut() {
            readers.retain(is_kept);
        }

        let evaluator = Evaluator::new(model, rule, self.costs.values().sum());
        let outcomes = due.par_iter().filter_map(|&key| {
            let record = model.tables.record(key).filter(|record| !record.is_abstract && !record.is_broken);
            let mut outcome = record.map(|record| evaluator.record(key.table(), record)).unwrap_or_default();
            let found = record.map(|one| Found::new(model, key.table(), one, std::mem::take(&mut outcome.problems)));
            outcome.records.retain(|read| !outcome.tables.contains(&read.table()));
            let found = found.filter(|found| !found.is_empty());
            (found.is_some() || outcome.cost > 0 || !rule.tables.is_empty()).then_some((key, outcome, found))
        });
        let outcomes: Vec<_> = super::DEEP_THREADS.install(|| outcomes.collect());
        if evaluator.is_past_limit() {
            let incomplete = std::mem::take(&mut self.incomplete);
            *self = Self { past_limit: Some(limit(model, rule)), incomplete, ..Self::default() };
            return;
        }

        let mut edges = Vec::new();
        for (key, outcome, found) in outcomes {
            self.found.extend(found.map(|found| (key, found)));
            self.costs.extend((outcome.cost > 0).then_some((key, outcome.cost)));
            for table in outcome.tables {
                self.readers.entry(table).or_default().insert(key);
            }
            edges.push((key, outcome.records));
        }
        self.reads.replace(edges);
    }

    /// The records to run the rule on again, sorted.
    fn due(&mut self, model: &Model, rule: &StudioRule, keys: &[Key]) -> Vec<Key> {
        let incomplete: Vec<_> = rule.tables.iter().copied().filter(|id| model.tables[*id].is_incomplete).collect();
        let mut changed: Vec<_> = keys.chunk_by(|a, b| a.table() == b.table()).map(|keys| keys[0].table()).collect();
        changed.extend(rule.tables.iter().filter(|id| incomplete.contains(id) != self.incomplete.contains(id)));
        self.incomplete = incomplete;

        let applies = |table: &TableId| rule.applies_to(&model.catalog, *table);
        let mut due: Vec<_> = keys.iter().copied().filter(|key| applies(&key.table())).collect();
        if self.past_limit.is_some() && changed.iter().any(|table| applies(table) || rule.tables.contains(table)) {
            self.past_limit = None;
            due.extend(model.catalog.table_ids().filter(applies).flat_map(|table| model.tables[table].keys()));
        }
        due.extend(keys.iter().flat_map(|key| self.reads.to(*key)));
        due.extend(changed.iter().filter_map(|table| self.readers.get(table)).flatten());
        due.sort();
        due.dedup();
        due
    }
}

fn limit(model: &Model, rule: &StudioRule) -> Problem {
    let config = &model.catalog.config.rules[rule.number];
    let message = format!("this rule takes more than {MAX_STEPS} steps, beyond the {FREE_STEPS} that each value has");
    let help = "each turn of a loop is a step; do not go through a large table for each record. \
                `unique` and `acyclic` need no loop, and a rule in build.rs has no limit";
    Problem::new(Code::Limit, config.check.span, message).help(help)
}
