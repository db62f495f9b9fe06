//! Who inherits from whom in one table, and the order in which ancestors apply.

use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::graph::{self, Edge};
use crate::read::{Authored, Name};

pub const DEPTH_LIMIT: usize = 256;

pub struct Lineage {
    parents: Vec<Vec<Edge>>,
    /// Parents first, and without those that are too deep.
    order: Vec<usize>,
    is_broken: Vec<bool>,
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
    /// `find` gives the position of a parent in `records`, which must hold every ancestor that exists.
    /// `problems` has a list for each record.
    pub fn new(records: &[&Authored], find: impl Fn(&str) -> Option<usize>, problems: &mut [Problems]) -> Self {
        let (mut parents, mut is_broken) = (Vec::with_capacity(records.len()), Vec::with_capacity(records.len()));
        for record in records {
            let found: Vec<_> =
                record.parents.iter().filter_map(|parent| Some((find(&parent.text)?, parent.span))).collect();
            is_broken.push(record.has_wrong_parents || found.len() < record.parents.len());
            parents.push(found);
        }
        let name = |record: usize| &*records[record].id.text;
        let sorted = graph::sort(&mut parents, name, |record| is_broken[record] = true);
        for cycle in &sorted.cycles {
            problems[cycle[0].0].push(graph::cycle_problem("inheritance goes round", cycle, name));
        }

        let mut depths = vec![0; records.len()];
        for &record in &sorted.order {
            depths[record] = parents[record].iter().map(|(parent, _)| depths[*parent] + 1).max().unwrap_or(0);
            // A loop that was cut is as deep as it is long, and has been reported.
            if depths[record] == DEPTH_LIMIT + 1 && !parents[record].iter().any(|(parent, _)| is_broken[*parent]) {
                let message = format!("inheritance is more than {DEPTH_LIMIT} deep here");
                problems[record].push(
                    Problem::new(Code::Limit, parents[record][0].1, message).help("inherit from a record higher up"),
                );
            }
            is_broken[record] |= parents[record].iter().any(|(parent, _)| is_broken[*parent]);
        }
        let mut order = sorted.order;
        order.retain(|record| depths[*record] <= DEPTH_LIMIT);
        Self { parents, order, is_broken }
    }

    pub fn is_broken(&self, record: usize) -> bool {
        self.is_broken[record]
    }

    /// Resolves every record that is not too deep, parents first. Each ancestor is applied once, before its children,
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
        self.order.iter().filter_map(move |record| Some((*record, resolved[*record].take()?)))
    }

    /// Visits `record` and its ancestors, parents first, but for those applied for `heir` already.
    fn visit_new(&self, record: usize, heir: usize, applied_for: &mut [usize], visit: &mut dyn FnMut(usize)) {
        if std::mem::replace(&mut applied_for[record], heir) != heir {
            for (parent, _) in &self.parents[record] {
                self.visit_new(*parent, heir, applied_for, visit);
            }
            visit(record);
        }
    }
}

pub fn duplicate(table: &str, name: &Name, first: &Name) -> Problem {
    Problem::new(Code::DuplicateId, name.span, format!("`{table}` has the id {} twice", quoted(&name.text)))
        .related(first.span, "first given here")
        .help("ids and aliases are unique in a table; a record without an id is named after its file")
}
