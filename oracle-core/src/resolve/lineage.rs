//! Who inherits from whom in one table, and the order in which ancestors apply.

use super::ancestry::Ancestry;
use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::graph::{self, Edge};
use crate::read::{Authored, Name};
use crate::value::{Fields, Node, Value};
use oracle_schema::model::Message;

pub const DEPTH_LIMIT: usize = 256;

pub struct Lineage {
    parents: Vec<Vec<Edge>>,
    /// Parents first, and without those that are too deep.
    order: Vec<usize>,
    is_broken: Vec<bool>,
    /// For an overlay's record, the one that it is laid over. That is its first parent.
    below: Vec<Option<usize>>,
}

/// One record's keys being applied.
pub struct Step<'a, S> {
    pub record: usize,
    /// True when the result is this record's own; it is then applied for the first time.
    pub is_own: bool,
    /// For an overlay's record, what the one below it resolved to.
    pub below: Option<&'a S>,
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
    pub fn new(
        records: &[&Authored],
        below: Vec<Option<usize>>,
        find: impl Fn(&str) -> Option<usize>,
        problems: &mut [Problems],
    ) -> Self {
        let (mut parents, mut is_broken) = (Vec::with_capacity(records.len()), Vec::with_capacity(records.len()));
        for (record, below) in records.iter().zip(&below) {
            let mut found: Vec<_> =
                record.parents.iter().filter_map(|parent| Some((find(&parent.text)?, parent.span))).collect();
            is_broken.push(record.has_wrong_parents || found.len() < record.parents.len());
            if let Some(below) = below {
                found.insert(0, (*below, record.id.span));
            }
            parents.push(found);
        }
        let name = |record: usize| &*records[record].id.text;
        let sorted = graph::sort(
            &mut parents,
            |record| (name(record), records[record].layer),
            |record| is_broken[record] = true,
        );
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
        Self { parents, order, is_broken, below }
    }

    pub fn is_broken(&self, record: usize) -> bool {
        self.is_broken[record]
    }

    /// Resolves every record that is not too deep, parents first. Each ancestor is applied once, before its children,
    /// so in a diamond the shared base does not undo what one side changed.
    ///
    /// `scalars` gives a record's fields as bits, if it does nothing but replace each of them. Such an ancestor
    /// is passed over when later ones replace the same fields.
    pub fn fold<S: Clone, F>(
        &self,
        scalars: &[Option<u64>],
        mut apply: F,
    ) -> impl Iterator<Item = (usize, S)> + use<'_, S, F>
    where
        F: FnMut(Option<S>, Step<S>) -> S,
    {
        let mut resolved: Vec<Option<S>> = vec![None; self.parents.len()];
        let mut ancestry = Ancestry::new(&self.parents, &self.order);
        for &record in &self.order {
            let mut needed = vec![record];
            let mut replaced = scalars[record].unwrap_or(0);
            for ancestor in ancestry.beyond_first_parent(record).into_iter().rev() {
                if scalars[ancestor].is_none_or(|fields| fields & !replaced != 0) {
                    needed.push(ancestor);
                    replaced |= scalars[ancestor].unwrap_or(0);
                }
            }
            let mut state = self.parents[record].first().and_then(|(first, _)| resolved[*first].clone());
            for next in needed.into_iter().rev() {
                let below = self.below[next].and_then(|below| resolved[below].as_ref());
                let step = Step {
                    record: next,
                    is_own: next == record,
                    below,
                    parents: &self.parents[next],
                    resolved: &resolved,
                };
                state = Some(apply(state, step));
            }
            resolved[record] = state;
        }
        self.order.iter().filter_map(move |record| Some((*record, resolved[*record].take()?)))
    }
}

/// Leaves in `value` what a child inherits. For an overlay's record, `below` gives the rest back.
pub fn keep_inherited(value: &mut Node, below: Option<&Node>, is_inherited: impl Fn(usize) -> bool) {
    value.fields_mut().retain(|field, _| is_inherited(field));
    for (field, node) in below.and_then(Node::fields).map_or(&[][..], Fields::written) {
        if !is_inherited(*field) {
            value.set(*field, node.clone());
        }
    }
}

/// The fields of `value` as bits, if each is a scalar that replaces the inherited one and `has_no_other_effect`.
pub fn scalar_fields(message: &Message, value: &Node, has_no_other_effect: impl Fn(usize) -> bool) -> Option<u64> {
    let mut bits = 0;
    for (field, node) in value.fields()?.written() {
        let is_scalar = matches!(node.value, Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::Enum(_))
            || node.text().is_some();
        if !is_scalar || message.fields[*field].oneof.is_some() || !has_no_other_effect(*field) {
            return None;
        }
        bits |= 1u64.checked_shl(*field as u32)?;
    }
    Some(bits)
}

pub fn duplicate(table: &str, name: &Name, first: &Name) -> Problem {
    Problem::new(Code::DuplicateId, name.span, format!("`{table}` has the id {} twice", quoted(&name.text)))
        .related(first.span, "first given here")
        .help("ids and aliases are unique in a table; a record without an id is named after its file")
}
