//! The order of a table's ids, once records have come or gone.

use super::record::Record;
use super::trie::Trie;
use crate::read::Baked;
use alloc::vec::Vec;

/// The indexes by id, as runs of consecutive ones. Its size grows with the changes, and not with the table.
#[derive(Clone, Copy)]
pub(crate) struct Order(&'static [Run]);

#[derive(Clone, Copy)]
struct Run {
    /// One past the run's last position in the order.
    end: u32,
    /// One past the run's last record index.
    end_index: u32,
}

impl Order {
    /// None if it is the order that was built in. `records` are those that differ from the build.
    pub(super) fn of(table: &Baked, records: Trie<Record>) -> Option<Self> {
        // Each added record goes before a built one, and each removed one is passed over.
        let (mut added, mut removed) = (Vec::new(), Vec::new());
        records.visit(&mut |index, record| match (index as u32, record.digest) {
            (index, Some(_)) if index >= table.count() => added.push((record.id.str(0), index)),
            (index, None) if index < table.count() => removed.push(index),
            _ => {}
        });
        if added.is_empty() && removed.is_empty() {
            return None;
        }
        added.sort_unstable();
        removed.sort_unstable();

        let (mut runs, mut next) = (Vec::new(), 0);
        let mut removed = removed.into_iter().peekable();
        let added = added.into_iter().map(|(id, index)| (baked_before(table, id), index..index + 1));
        for (before, own) in added.chain([(table.count(), 0..0)]) {
            while let Some(gap) = removed.next_if(|gap| *gap < before) {
                push(&mut runs, next..gap);
                next = gap + 1;
            }
            push(&mut runs, next..before);
            push(&mut runs, own);
            next = before;
        }
        runs.shrink_to_fit();
        Some(Self(runs.leak()))
    }

    pub fn len(self) -> u32 {
        self.0.last().map_or(0, |run| run.end)
    }

    #[inline]
    pub fn index_at(self, position: u32) -> u32 {
        let run = self.0[self.0.partition_point(|run| run.end <= position)];
        run.end_index - (run.end - position)
    }
}

fn push(runs: &mut Vec<Run>, indexes: core::ops::Range<u32>) {
    let count = indexes.len() as u32;
    match runs.last_mut() {
        _ if count == 0 => {}
        Some(last) if last.end_index == indexes.start => *last = Run { end: last.end + count, end_index: indexes.end },
        last => {
            let end = last.map_or(0, |last| last.end) + count;
            runs.push(Run { end, end_index: indexes.end });
        }
    }
}

/// How many of the built ids sort before `id`.
fn baked_before(table: &Baked, id: &str) -> u32 {
    let (mut low, mut high) = (0, table.count());
    while low < high {
        let middle = low.midpoint(high);
        if table.id(middle).str(0) < id { low = middle + 1 } else { high = middle }
    }
    low
}
