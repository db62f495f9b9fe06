//! The limits on a YAML file's nesting, and on what its aliases add.

use crate::problem::{Code, Problem};
use crate::tree::{NESTING_LIMIT, too_deep};
use foldhash::HashMap;
use oracle_schema::model::Span;

const ALIAS_NODE_LIMIT: usize = 100_000;
const ALIAS_TEXT_LIMIT: usize = 8 << 20;

/// The parser's number for an anchor. A name that is used again gets a new one.
type Anchor = usize;

#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    /// The length of its scalars, as they are written.
    bytes: usize,
    /// How many collections nest in it.
    height: usize,
}

impl Size {
    fn add(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.bytes += other.bytes;
        self.height = self.height.max(other.height);
    }
}

/// Counts each value as it is parsed, and refuses the first that passes a limit.
#[derive(Default)]
pub(super) struct Budget {
    /// What the innermost open collection holds so far, with aliases expanded.
    inside: Size,
    /// What all aliases have added so far.
    aliased: Size,
    /// Each open collection's anchor, and what came before it in its parent.
    open: Vec<(Option<Anchor>, Size)>,
    anchors: HashMap<Anchor, Size>,
}

impl Budget {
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
        self.open.push((anchor, std::mem::take(&mut self.inside)));
        Ok(())
    }

    pub fn close(&mut self) {
        let (anchor, before) = self.open.pop().unwrap_or_default();
        let held = std::mem::replace(&mut self.inside, before);
        let size = Size { nodes: held.nodes + 1, height: held.height + 1, ..held };
        self.inside.add(size);
        if let Some(anchor) = anchor {
            self.anchors.insert(anchor, size);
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
