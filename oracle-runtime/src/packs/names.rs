//! Which record each name in a stack stands for. It is settled first, since a record may name one that comes later.

use super::build::Ids;
use crate::read::Table;
use alloc::{collections::BTreeMap, vec, vec::Vec};
use oracle_schema::format::stable_id;
use oracle_schema::portable::{Game, Record};
use oracle_schema::reload::Lookup;

pub(super) struct Names<'a> {
    tables: &'a [&'static Table],
    /// For each table, the names that the stack gives, by stable id.
    given: Vec<BTreeMap<u64, Name<'a>>>,
    /// For each table, the indexes of the stable ids that were never added before.
    pub new: Vec<BTreeMap<u64, u32>>,
}

#[derive(Clone, Copy)]
struct Name<'a> {
    text: &'a str,
    index: u32,
    /// Its record's id.
    id: &'a str,
}

impl<'a> Names<'a> {
    pub fn new(tables: &'a [&'static Table]) -> Self {
        Self { tables, given: vec![BTreeMap::new(); tables.len()], new: vec![BTreeMap::new(); tables.len()] }
    }

    /// The index and the id of the record that `record` is laid over or becomes, if there is one. `added` has the indexes
    /// of earlier stacks. The error is a name that another record has.
    pub fn place(
        &mut self,
        game: &Game,
        added: &BTreeMap<u64, u32>,
        table: usize,
        record: &mut Record<'a>,
    ) -> Result<Option<(u32, &'a str)>, &'a str> {
        let built = &self.tables[table].baked;
        let only = game.tables[table].only_record.filter(|_| !is_derived(record.id));
        let (index, id) =
            match self.record(table, record.id).or_else(|| only.map(|index| (index, built.id(index).str(0)))) {
                Some(found) => found,
                None if record.is_whole && !record.id.is_empty() && table + 1 < self.tables.len() => {
                    let (stable, next) =
                        (stable_id(record.id), built.count() + (added.len() + self.new[table].len()) as u32);
                    let index =
                        added.get(&stable).copied().unwrap_or_else(|| *self.new[table].entry(stable).or_insert(next));
                    self.give(table, Name { text: record.id, index, id: record.id })?;
                    (index, record.id)
                }
                None => return Ok(None),
            };
        let mut gained = Vec::new();
        for &text in &record.aliases {
            if self.record(table, text).is_none_or(|(own, _)| own != index) {
                self.give(table, Name { text, index, id })?;
                gained.push(text);
            }
        }
        record.aliases = gained;
        Ok(Some((index, id)))
    }

    fn record(&self, table: usize, name: &str) -> Option<(u32, &'a str)> {
        let (built, stable) = (&self.tables[table].baked, stable_id(name));
        match built.probe(Lookup::Name, stable, &|detail| detail.str(0) == name) {
            Some(index) => Some((index, built.id(index).str(0))),
            None => {
                self.given[table].get(&stable).filter(|given| given.text == name).map(|given| (given.index, given.id))
            }
        }
    }

    fn give(&mut self, table: usize, name: Name<'a>) -> Result<(), &'a str> {
        let stable = stable_id(name.text);
        let is_built = self.tables[table].baked.probe(Lookup::Name, stable, &|_| true).is_some();
        if is_built || self.given[table].insert(stable, name).is_some() { Err(name.text) } else { Ok(()) }
    }
}

/// Whether it is the id of a row that `dataOverrides` made.
pub(super) fn is_derived(id: &str) -> bool {
    id.contains('@')
}

impl Ids for Names<'_> {
    fn find<'a>(&'a self, table: usize, name: &'a str) -> Option<(u32, &'a str)> {
        self.record(table, name)
    }
}
