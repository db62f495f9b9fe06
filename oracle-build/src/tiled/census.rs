//! Counts a map's objects by what they copy, so that a large map that is over its budget is refused
//! before its tree is built.

use foldhash::HashMap;

use super::{Error, ErrorKind, node::Node, properties::Budget, resolver::Resolver};

/// More kinds than this are left for the tree to show.
const MAX_KINDS: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Census<'a> {
    /// Where each of the map's tilesets begins.
    pub tilesets: Vec<usize>,
    /// Has paid for the dotted names of the objects' own properties.
    pub budget: Budget,
    /// By `template` and `gid` as they are written: where the first such object begins, and how many there are.
    kinds: HashMap<[&'a [u8]; 2], (usize, usize)>,
}

/// A file whose shape is within the limits.
pub(super) struct Surveyed<'a> {
    pub census: Census<'a>,
    /// Parses the node that begins at an offset; at 0, the whole file.
    pub parse_at: Box<dyn Fn(usize) -> Result<Node<'a>, Error> + 'a>,
}

impl<'a> Census<'a> {
    pub fn count(&mut self, start: usize, template_and_gid: [&'a [u8]; 2]) {
        if template_and_gid.iter().all(|written| written.is_empty()) {
            return;
        }
        if let Some((_, count)) = self.kinds.get_mut(&template_and_gid) {
            *count += 1;
        } else if self.kinds.len() < MAX_KINDS {
            self.kinds.insert(template_and_gid, (start, 1));
        }
    }
}

impl<'a> Surveyed<'a> {
    pub fn parse(self) -> Result<Node<'a>, Error> {
        (self.parse_at)(0)
    }

    /// Any fault but a limit is left for the tree to show, in its turn.
    pub fn refuse_if_over_budget(&self, resolver: Resolver) -> Result<(), Error> {
        self.weigh(resolver).or_else(|error| if error.kind == ErrorKind::Limit { Err(error) } else { Ok(()) })
    }

    fn weigh(&self, resolver: Resolver) -> Result<(), Error> {
        let mut resolver = resolver.with_budget(self.census.budget);
        let mut kinds: Vec<_> = self.census.kinds.values().copied().collect();
        if kinds.is_empty() {
            return Ok(());
        }
        kinds.sort_unstable();
        let entries =
            self.census.tilesets.iter().map(|start| (self.parse_at)(*start)).collect::<Result<Vec<_>, _>>()?;
        let tilesets = resolver.tilesets(entries.iter().collect())?;
        kinds.into_iter().try_for_each(|(start, count)| resolver.weigh(&(self.parse_at)(start)?, &tilesets, count))
    }
}
