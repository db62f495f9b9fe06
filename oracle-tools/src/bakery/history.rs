//! What each browser tab can undo and redo.

use super::merge::merge;
use super::refusal::{Refusal, stale};
use crate::edit::Saved;
use crate::transaction::{self, Write};
use oracle_core::diagnostic::Diagnostic;
use serde::Deserialize;
use std::path::Path;

const MAX_ENTRIES: usize = 50;
/// Beyond this many, the tab that saved longest ago loses its history.
const MAX_TABS: usize = 32;

/// Which way to go in a tab's history.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Direction {
    /// Takes back the last save.
    Undo,
    /// Takes back the last undo.
    Redo,
}

impl Direction {
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Undo => Self::Redo,
            Self::Redo => Self::Undo,
        }
    }
}

/// A save, an undo or a redo that has been made.
pub(super) struct Entry {
    pub name: String,
    pub writes: Vec<Write>,
    /// The errors that it fixed. Reversing it is allowed to bring them back.
    pub fixed: Vec<Diagnostic>,
}

impl Entry {
    /// Returns the writes that reverse this entry. Later changes to other lines are kept.
    pub fn reversal(&self, folder: &Path) -> Result<Vec<Write>, Refusal> {
        let mut writes = Vec::new();
        for write in &self.writes {
            let current = transaction::read(folder, write.file.as_ref())?;
            if current == write.after {
                writes.push(write.reversed());
                continue;
            }
            let decoded = [&write.after, &write.before, &current].map(|bytes| Saved::decode(bytes.as_deref()?));
            let [Some(base), Some(wanted), Some(theirs)] = decoded else { return Err(stale(&write.file)) };
            let merged = merge(&base.text(), &wanted.text(), &theirs.text());
            let after = theirs.with_text(&merged.mine).filter(|_| merged.clashes.is_empty());
            let after = Some(after.ok_or_else(|| stale(&write.file))?);
            writes.push(Write { file: write.file.clone(), before: current, after });
        }
        Ok(writes)
    }
}

#[derive(Default)]
struct Tab {
    id: String,
    /// For each [`Direction`], the entries with the latest last.
    stacks: [Vec<Entry>; 2],
}

/// The tabs, with the one that saved last at the end.
#[derive(Default)]
pub(super) struct History(Vec<Tab>);

impl History {
    /// Records a new save, after which there is nothing to redo.
    pub fn saved(&mut self, tab: &str, entry: Entry) {
        self.tab(tab).stacks[Direction::Redo as usize].clear();
        self.push(tab, Direction::Undo, entry);
    }

    pub fn push(&mut self, tab: &str, direction: Direction, entry: Entry) {
        let stack = &mut self.tab(tab).stacks[direction as usize];
        stack.push(entry);
        stack.drain(..stack.len().saturating_sub(MAX_ENTRIES));
    }

    pub fn pop(&mut self, tab: &str, direction: Direction) -> Option<Entry> {
        self.0.iter_mut().find(|own| own.id == tab)?.stacks[direction as usize].pop()
    }

    /// The name of what [`pop`](Self::pop) would give.
    pub fn peek(&self, tab: &str, direction: Direction) -> Option<&str> {
        Some(&self.0.iter().find(|own| own.id == tab)?.stacks[direction as usize].last()?.name)
    }

    fn tab(&mut self, id: &str) -> &mut Tab {
        let tab = match self.0.iter().position(|own| own.id == id) {
            Some(position) => self.0.remove(position),
            None => Tab { id: id.to_owned(), ..Tab::default() },
        };
        self.0.drain(..self.0.len().saturating_sub(MAX_TABS - 1));
        self.0.push_mut(tab)
    }
}
