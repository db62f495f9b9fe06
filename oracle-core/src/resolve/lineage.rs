//! Who inherits from whom in one table, and the order in which ancestors apply.

use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::graph::{self, Edge};
use crate::read::{AuthoredTable, Name};
use foldhash::{HashMap, HashMapExt};
use oracle_syntax::names::Suggester;
use std::collections::hash_map::Entry;

pub const DEPTH_LIMIT: usize = 256;

pub struct Lineage {
    parents: Vec<Vec<Edge>>,
    /// Parents first, and without those that are too deep.
    order: Vec<usize>,
    /// These are not resolved, so that a refusal is quick.
    pub too_deep: Vec<usize>,
    is_broken: Vec<bool>,
    is_duplicate: Vec<bool>,
}

/// One record's keys being applied.
pub struct Step<'a, S> {
    pub record: usize,
    /// True when the result is this record's own; it is then applied for the first time.
    pub is_own: bool,
    parents: &'a [Edge],
    resolved: &'a [Option<S>],
}

impl<'a, S> Step<'a, S> {
    /// What each of this record's parents resolved to.
    pub fn parents(&self) -> impl Iterator<Item = &'a S> + Clone + use<'a, S> {
        let resolved = self.resolved;
        self.parents.iter().filter_map(move |(parent, _)| resolved[*parent].as_ref())
    }
}

impl Lineage {
    pub fn new(name: &str, table: &AuthoredTable, problems: &mut Problems) -> Self {
        let records = &table.records;
        let (mut by_id, mut is_duplicate) = (HashMap::with_capacity(records.len()), vec![false; records.len()]);
        for (position, record) in records.iter().enumerate() {
            match by_id.entry(&*record.id.text) {
                Entry::Vacant(vacant) => drop(vacant.insert(position)),
                Entry::Occupied(first) => {
                    is_duplicate[position] = true;
                    // The variants of a repeated prefab repeat with it.
                    if record.owner.is_none() || record.owner != records[*first.get()].owner {
                        problems.push(duplicate(name, &record.id, &records[*first.get()].id));
                    }
                }
            }
        }

        let mut is_broken: Vec<_> = records.iter().map(|record| record.has_wrong_parents).collect();
        let ids = Suggester::new(|| records.iter().map(|record| &*record.id.text).collect());
        let parents = records.iter().zip(&mut is_broken).map(|(record, is_broken)| {
            let found = record.parents.iter().filter_map(|parent| {
                let found = by_id.get(&*parent.text).map(|position| (*position, parent.span));
                if found.is_none() {
                    *is_broken = true;
                    problems.extend(missing_parent(name, parent, table, &ids));
                }
                found
            });
            found.collect()
        });
        let mut parents: Vec<Vec<_>> = parents.collect();
        let sorted = graph::sort(&mut parents, |record| is_broken[record] = true);
        problems.extend(
            sorted
                .cycles
                .iter()
                .map(|cycle| graph::cycle_problem("inheritance goes round", cycle, |record| &records[record].id.text)),
        );

        let mut depths = vec![0; records.len()];
        for &record in &sorted.order {
            depths[record] = parents[record].iter().map(|(parent, _)| depths[*parent] + 1).max().unwrap_or(0);
            // A loop that was cut is as deep as it is long, and has been reported.
            if depths[record] == DEPTH_LIMIT + 1 && !parents[record].iter().any(|(parent, _)| is_broken[*parent]) {
                let message = format!("inheritance is more than {DEPTH_LIMIT} deep here");
                problems.push(
                    Problem::new(Code::Limit, parents[record][0].1, message).help("inherit from a record higher up"),
                );
            }
            is_broken[record] |= parents[record].iter().any(|(parent, _)| is_broken[*parent]);
        }
        let (order, too_deep) = sorted.order.into_iter().partition(|record| depths[*record] <= DEPTH_LIMIT);
        Self { parents, order, too_deep, is_broken, is_duplicate }
    }

    pub fn is_broken(&self, record: usize) -> bool {
        self.is_broken[record]
    }

    /// Resolves every record, parents first. Each ancestor is applied once, before its children,
    /// so in a diamond the shared base does not undo what one side changed.
    pub fn fold<S: Clone, F>(&self, mut apply: F) -> impl Iterator<Item = (usize, S)> + use<'_, S, F>
    where
        F: FnMut(Option<S>, Step<S>) -> S,
    {
        let mut resolved: Vec<Option<S>> = vec![None; self.parents.len()];
        let mut applied_for = vec![usize::MAX; self.parents.len()];
        for &record in &self.order {
            let step = |ancestor| Step {
                record: ancestor,
                is_own: ancestor == record,
                parents: &self.parents[ancestor],
                resolved: &resolved,
            };
            let mut state = None;
            if let [(first, _), others @ ..] = self.parents[record].as_slice() {
                state.clone_from(&resolved[*first]);
                if !others.is_empty() {
                    self.visit_new(*first, record, &mut applied_for, &mut |_| {});
                }
                for (other, _) in others {
                    self.visit_new(*other, record, &mut applied_for, &mut |ancestor| {
                        state = Some(apply(state.take(), step(ancestor)))
                    });
                }
            }
            resolved[record] = Some(apply(state, step(record)));
        }
        self.order
            .iter()
            .filter(|record| !self.is_duplicate[**record])
            .filter_map(move |record| Some((*record, resolved[*record].take()?)))
    }

    /// Visits `record` and its ancestors, parents first, but for those applied for `heir` already.
    fn visit_new(&self, record: usize, heir: usize, applied_for: &mut [usize], visit: &mut dyn FnMut(usize)) {
        if std::mem::replace(&mut applied_for[record], heir) != heir {
            self.parents[record].iter().for_each(|(parent, _)| self.visit_new(*parent, heir, applied_for, visit));
            visit(record);
        }
    }
}

pub(super) fn duplicate(table: &str, name: &Name, first: &Name) -> Problem {
    Problem::new(Code::DuplicateId, name.span, format!("`{table}` has the id {} twice", quoted(&name.text)))
        .related(first.span, "first given here")
        .help("ids and aliases are unique in a table; a record without an id is named after its file")
}

fn missing_parent(table_name: &str, parent: &Name, table: &AuthoredTable, ids: &Suggester) -> Option<Problem> {
    if let Some(draft) = table.absent.drafts.get(&*parent.text) {
        return Some(super::link::draft(&parent.text, parent.span, *draft));
    }
    let message = format!("there is no {} in `{table_name}` to inherit from", quoted(&parent.text));
    let problem = Problem::new(Code::DanglingRef, parent.span, message).maybe_help(ids.advice(&parent.text));
    (!table.absent.may_have(&parent.text)).then_some(problem)
}
