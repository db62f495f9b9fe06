//! How the cells of a row nest, as the dots in their headings say.

use super::Step;
use oracle_syntax::{Entry, Tree};
use std::collections::BTreeMap;

pub(super) enum Shape {
    Empty,
    /// The position of a column.
    Cell(usize),
    /// Its steps are all keys, or all positions.
    Inner(BTreeMap<Step, Shape>),
}

impl Shape {
    /// The error is a column that has this place already, or one in it or around it.
    pub fn insert(&mut self, path: &[Step], column: usize) -> Result<(), usize> {
        match (&mut *self, path) {
            (Self::Empty, []) => *self = Self::Cell(column),
            (Self::Empty, [_, ..]) => {
                *self = Self::Inner(BTreeMap::new());
                return self.insert(path, column);
            }
            (Self::Inner(inner), [step, rest @ ..])
                if inner.keys().take(1).all(|known| is_key(known) == is_key(step)) =>
            {
                return inner.entry(step.clone()).or_insert(Self::Empty).insert(rest, column);
            }
            _ => return Err(self.first()),
        }
        Ok(())
    }

    fn first(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Cell(column) => *column,
            Self::Inner(inner) => inner.values().next().map_or(0, Self::first),
        }
    }

    /// Takes each column's value from `values`. None if all are empty.
    pub fn tree<'a>(&'a self, values: &mut [Option<Tree<'a>>]) -> Option<Tree<'a>> {
        let inner = match self {
            Self::Empty => return None,
            Self::Cell(column) => return values[*column].take(),
            Self::Inner(inner) => inner,
        };
        let (mut entries, mut elements) = (Vec::with_capacity(inner.len()), Vec::new());
        for (step, shape) in inner {
            match (step, shape.tree(values)) {
                (Step::Key(key), Some(value)) => entries.push(Entry::new(key.as_str(), value.span, value)),
                (Step::Position(_), Some(value)) => elements.push(value),
                (_, None) => {}
            }
        }
        match (entries.first(), elements.first()) {
            (Some(first), _) => Some(Tree::map(first.span, entries)),
            (_, first) => Some(Tree::list(first?.span, elements)),
        }
    }
}

fn is_key(step: &Step) -> bool {
    matches!(step, Step::Key(_))
}
