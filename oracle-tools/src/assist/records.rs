//! Searching a table for what has been typed.

use super::candidates::{Candidate, CandidateKind, LIMIT};
use oracle_core::Location;
use oracle_core::model::Model;
use oracle_core::resolve::{Key, Record};
use oracle_schema::model::{Reference, TableId};
use oracle_syntax::names::fold;
use std::borrow::Cow;

/// In a larger table, the middles of ids and the names are searched only if no id starts with what was typed.
const MAX_ALWAYS_SEARCHED: usize = 5000;
const MAX_SYMBOLS: usize = 256;

pub(super) fn for_reference<'a>(model: &'a Model, reference: &Reference, typed: &str) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for &table in &reference.tables {
        match model.catalog.lookups(reference, table).first() {
            Some(None) => candidates.extend(by_id(model, table, model.tables[table].keys(), typed)),
            Some(&Some(field)) => {
                let name_of = |record: &'a Record| record.value.get(field)?.as_name();
                let found = search(model, table, model.tables[table].keys(), typed, name_of).take(LIMIT);
                candidates.extend(found.map(|one| Candidate { is_plain: reference.number.is_some(), ..one }));
            }
            None => {}
        }
    }
    candidates
}

/// Abstract records come first, since they are made to be inherited from.
pub(super) fn for_parent(model: &Model, table: TableId, typed: &str) -> Vec<Candidate> {
    let own = &model.tables[table];
    [own.abstract_keys(), own.keys()].into_iter().flat_map(|keys| by_id(model, table, keys, typed)).collect()
}

/// `keys` are sorted by id.
fn by_id(model: &Model, table: TableId, keys: &[Key], typed: &str) -> Vec<Candidate> {
    let own = &model.tables[table];
    let from = keys.partition_point(|key| *own[*key].id.text < *typed);
    let begun = keys[from..].iter().map(|key| &own[*key]).take_while(|record| record.id.text.starts_with(typed));
    let begun = begun.filter(|record| !record.is_derived).take(LIMIT);
    let mut found: Vec<_> = begun.map(|record| candidate(model, table, record, &record.id.text)).collect();
    if found.is_empty() || keys.len() <= MAX_ALWAYS_SEARCHED {
        let others = search(model, table, keys, typed, |record| Some(Cow::from(&*record.id.text)));
        let room = LIMIT - found.len();
        found.extend(others.filter(|one| !one.label.starts_with(typed)).take(room));
    }
    found
}

/// The records that have `typed` in the value that names them, in their id or in their title.
fn search<'a>(
    model: &'a Model,
    table: TableId,
    keys: &'a [Key],
    typed: &str,
    name_of: impl Fn(&'a Record) -> Option<Cow<'a, str>>,
) -> impl Iterator<Item = Candidate> {
    let typed = fold(typed);
    keys.iter().map(move |key| &model.tables[table][*key]).filter_map(move |record| {
        let name = name_of(record).filter(|_| !record.is_derived)?;
        let is_match = fold(&name).contains(&typed) || has(model, table, record, &typed);
        is_match.then(|| candidate(model, table, record, &name))
    })
}

fn has(model: &Model, table: TableId, record: &Record, folded: &str) -> bool {
    fold(&record.id.text).contains(folded) || fold(model.title(table, record, None)).contains(folded)
}

fn candidate(model: &Model, table: TableId, record: &Record, name: &str) -> Candidate {
    let title = Some(model.title(table, record, None)).filter(|title| *title != name);
    let detail = title.unwrap_or(if record.is_abstract { "abstract" } else { "" });
    Candidate::new(CandidateKind::Record, name, detail, "")
}

pub struct Symbol<'a> {
    pub table: &'a str,
    pub id: &'a str,
    pub title: &'a str,
    pub location: Location,
}

/// The records that have `query` in their id or their title. `items/sw` searches one table.
pub fn symbols<'a>(model: &'a Model, query: &str) -> Vec<Symbol<'a>> {
    let in_table = query.split_once('/').and_then(|(table, rest)| Some((model.catalog.config.table(table)?, rest)));
    let (only, query) = in_table.map_or((None, fold(query)), |(table, rest)| (Some(table), fold(rest)));
    let mut found = Vec::new();
    for table in model.catalog.table_ids().filter(|table| only.is_none_or(|only| only == *table)) {
        let records = model.tables[table].records().chain(model.tables[table].abstracts());
        found.extend(records.filter(|one| !one.is_derived && has(model, table, one, &query)).map(|one| (table, one)));
    }
    // The shortest ids are the closest matches, and one that was typed whole is never cut off.
    found.sort_by_key(|(_, record)| record.id.text.len());
    let symbol = |(table, record): (TableId, &'a Record)| {
        let (title, location) = (model.title(table, record, None), model.locate(record.id.span)?);
        Some(Symbol { table: model.catalog.table_name(table), id: &record.id.text, title, location })
    };
    found.into_iter().filter_map(symbol).take(MAX_SYMBOLS).collect()
}
