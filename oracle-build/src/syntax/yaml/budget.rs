//! The limits on a YAML file's nesting, and on what its aliases add.

use crate::diagnostic::{Code, Problem};
use crate::syntax::{NESTING_LIMIT, too_deep};
use foldhash::HashMap;
use oracle_schema::model::Span;
use std::hash::Hash;

const ALIAS_NODE_LIMIT: usize = 100_000;
const ALIAS_TEXT_LIMIT: usize = 8 << 20;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Size {
    pub nodes: usize,
    /// Of scalars, as they are written.
    pub bytes: usize,
    /// How many collections nest in it.
    pub height: usize,
}

impl Size {
    fn add(&mut self, other: Self) {
        *self = Self {
            nodes: self.nodes + other.nodes,
            bytes: self.bytes + other.bytes,
            height: self.height.max(other.height),
        };
    }
}

/// Is told of each value in a file's order, and refuses the first that passes a limit.
#[derive(Default)]
pub(super) struct Gauge<Anchor> {
    /// What the innermost open collection holds so far, aliases expanded.
    pub inside: Size,
    pub aliased: Size,
    /// Each open collection's anchor, and what came before it in its parent.
    open: Vec<(Option<Anchor>, Size)>,
    anchors: HashMap<Anchor, Size>,
}

impl<Anchor: Eq + Hash> Gauge<Anchor> {
    pub fn scalar(&mut self, anchor: Option<Anchor>, bytes: usize) {
        let size = Size { nodes: 1, bytes, height: 0 };
        self.inside.add(size);
        if let Some(anchor) = anchor {
            self.anchors.insert(anchor, size);
        }
    }

    pub fn open(&mut self, anchor: Option<Anchor>, span: Span) -> Result<(), Problem> {
        if self.open.len() >= NESTING_LIMIT {
            return Err(too_deep(span));
        }
        if let Some(anchor) = &anchor {
            self.anchors.remove(anchor);
        }
        self.open.push((anchor, std::mem::take(&mut self.inside)));
        Ok(())
    }

    pub fn close(&mut self) {
        let (anchor, before) = self.open.pop().unwrap_or_default();
        let held = std::mem::replace(&mut self.inside, before);
        let size = Size { nodes: held.nodes + 1, height: held.height + 1, ..held };
        self.inside.add(size);
        if let Some(anchor) = anchor {
            // An anchor of the same name inside it is the later one.
            self.anchors.entry(anchor).or_insert(size);
        }
    }

    pub fn alias(&mut self, anchor: &Anchor, span: Span) -> Result<(), Problem> {
        let size = self.anchors.get(anchor).copied().unwrap_or_default();
        self.inside.add(size);
        self.aliased.add(size);
        if self.aliased.nodes > ALIAS_NODE_LIMIT || self.aliased.bytes > ALIAS_TEXT_LIMIT {
            let message = format!("this file's aliases add more than {ALIAS_NODE_LIMIT} values or 8 MiB of text");
            return Err(Problem::new(Code::Limit, span, message).help("share values through `inherits` or references"));
        }
        if self.open.len() + size.height > NESTING_LIMIT { Err(too_deep(span)) } else { Ok(()) }
    }
}
