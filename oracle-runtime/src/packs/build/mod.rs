//! Makes rows from portable records, for packs and for hot reload alike.
//!
//! No byte of a record reaches a row unchecked: each value is read under the schema that it was written with, and written
//! anew under the game's. A row that comes out of here can therefore be read without a panic.

mod arena;
mod draft;
mod elements;
mod matching;
mod messages;
mod records;
mod references;
mod values;

pub(crate) use arena::{Arena, Scalar, number_at};
pub(crate) use draft::{Draft, Drafts};
pub(crate) use matching::Source;
pub(crate) use records::Scratch;

use super::PackErrorKind;
use alloc::{format, string::String, vec::Vec};
use elements::Pending;
use oracle_schema::portable::{self, Game};
use serde::Deserialize;

/// The records that references can name.
pub(crate) trait Ids {
    /// The index of the record that `name` finds, and its id.
    fn find<'a>(&'a self, table: usize, name: &'a str) -> Option<(u32, &'a str)>;
}

/// Why a value was not written. The text continues a sentence that starts with the field.
pub(crate) enum Fault {
    /// The game cannot hold it, so its unit is passed over.
    Skip(String),
    Refuse(PackErrorKind, String),
}

pub(crate) type Built<T = ()> = Result<T, Fault>;

pub(crate) fn damaged() -> Fault {
    Fault::Refuse(PackErrorKind::Damaged, "is damaged".into())
}

#[inline]
fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Built<T> {
    portable::take(bytes).ok_or_else(damaged)
}

/// Takes the number of elements that follow. Each has a byte at least.
#[inline]
fn take_count(bytes: &mut &[u8]) -> Built<usize> {
    take(bytes).and_then(|count| if count <= bytes.len() { Ok(count) } else { Err(damaged()) })
}

/// A type in the schema of the record, and the game's type that it fills.
#[derive(Clone, Copy)]
struct Types {
    from: usize,
    to: usize,
}

pub(crate) struct Builder<'a> {
    game: &'a Game<'a>,
    ids: &'a dyn Ids,
    pub arena: Arena,
    pub source: Source<'a>,
    /// The game's own schema, under which its defaults are written. It swaps with `source` for each.
    other_source: Source<'a>,
    /// The fields that lead to the value that is being written. A fault leaves it where it happened.
    path: Vec<&'a str>,
    depth: usize,
    pending: Vec<Pending<'a>>,
    /// What was left out of the current record, each as a sentence.
    pub skipped: Vec<String>,
}

impl<'a> Builder<'a> {
    pub fn new(game: &'a Game<'a>, ids: &'a dyn Ids, arena: Arena) -> Self {
        let (source, other_source) = (Source::new(&game.schema), Source::new(&game.schema));
        let (path, pending, skipped) = Default::default();
        Self { game, ids, arena, source, other_source, path, depth: 0, pending, skipped }
    }

    /// `text` after the name of the field that is being written.
    pub fn about_field(&self, text: &str) -> String {
        let path: Vec<_> = self.path.iter().copied().filter(|name| !name.is_empty()).collect();
        if path.is_empty() { format!("the record {text}") } else { format!("`{}` {text}", path.join(".")) }
    }

    /// Notes that the pack has a value for `name`, which the game has no longer.
    fn skip_lost(&mut self, name: &'a str, what: &str) -> Built {
        self.path.push(name);
        let note = self.about_field(&format!("is no {what} of this game"));
        self.path.pop();
        self.skip(note)
    }

    fn skip(&mut self, note: String) -> Built {
        self.arena.charge(note.len() + size_of::<String>())?;
        self.skipped.push(note);
        Ok(())
    }
}
