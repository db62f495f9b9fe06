//! Content files to authored records: each typed, and nothing yet resolved.

mod cache;
pub mod discover;
mod empty;
mod record;
mod reshape;
mod select;
mod variants;

pub use cache::Cache;
pub use discover::discover;
pub use empty::note_empty_tables;
pub use variants::variant_id;

use crate::Progress;
use crate::config::TAGS;
use crate::diagnostic::{Code, Problem, Problems};
use crate::files::Files;
use crate::schema::Catalog;
use crate::source::{FILE_LIMIT, Flaw, Source, Sources};
use crate::value::Node;
use foldhash::{HashMap, HashSet};
use oracle_schema::model::{Span, TableId};
use oracle_syntax::{Entry, Format, Kind, Tree};
use rayon::prelude::*;
use record::{FromFile, TableReader};
use std::sync::Arc;

/// The records of a list are shared out among the cores in batches of this many.
const BATCH: usize = 1024;

/// An id, or what else names a record, with its place.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: Arc<str>,
    pub span: Span,
}

/// A record as its author wrote it.
#[derive(Clone)]
pub struct Authored {
    pub id: Name,
    pub parents: Vec<Name>,
    pub aliases: Vec<Name>,
    pub is_abstract: bool,
    /// Whether its id is its key in a mapping from id to record, and so stands outside it.
    pub is_keyed: bool,
    /// What it inherits from is wrong, and reported.
    pub has_wrong_parents: bool,
    /// For a variant, the id of the prefab that declares it.
    pub owner: Option<Arc<str>>,
    pub value: Node,
}

#[derive(Default)]
pub struct AuthoredTable {
    /// In the order of their files.
    pub records: Vec<Authored>,
    pub absent: Absent,
}

impl AuthoredTable {
    /// Lets references to these records be, by whichever of its values they name one, since they will not be resolved.
    pub fn excuse(&mut self, records: &[usize]) {
        self.absent.unreadable.reserve(records.len());
        for Authored { id, aliases, value, .. } in records.iter().map(|record| &self.records[*record]) {
            let values = value.fields().into_iter().flat_map(|fields| fields.iter()).map(|(_, node)| node);
            let values = values.filter(|node| node.text() != Some(&id.text));
            let values =
                values.filter_map(|node| node.text().map(str::to_owned).or(node.int().map(|key| key.to_string())));
            self.absent
                .unreadable
                .extend([id].into_iter().chain(aliases).map(|name| name.text.to_string()).chain(values));
        }
    }
}

/// What references may name, though it is no record.
#[derive(Default)]
pub struct Absent {
    /// The ids, keys and other names of drafts, each with where it is made a draft.
    pub drafts: HashMap<String, Span>,
    /// The names that records may have in files which could not be read.
    pub unreadable: HashSet<String>,
    /// A file that names its own records could not even be opened.
    has_unopened_file: bool,
}

impl Absent {
    /// Whether a record of this name may be in a file whose problem has been reported.
    pub fn may_have(&self, name: &str) -> bool {
        self.has_unopened_file || self.unreadable.contains(name)
    }

    /// Whether any record may be missing because of a problem that has been reported.
    pub fn is_uncertain(&self) -> bool {
        self.has_unopened_file || !self.unreadable.is_empty()
    }
}

/// What one file holds.
#[derive(Clone, Default)]
struct Found {
    records: Vec<(TableId, Authored)>,
    drafts: Vec<(TableId, String, Span)>,
    unreadable: Vec<(TableId, String)>,
    /// The tables to which it may give any name.
    unopened: Vec<TableId>,
    problems: Problems,
}

impl Found {
    fn append(&mut self, Self { records, drafts, unreadable, unopened, problems }: Self) {
        self.records.extend(records);
        self.drafts.extend(drafts);
        self.unreadable.extend(unreadable);
        self.unopened.extend(unopened);
        self.problems.extend(problems);
    }
}

pub fn read(
    catalog: &Catalog,
    claims: &[(String, Vec<TableId>)],
    files: &dyn Files,
    sources: &mut Sources,
    progress: &Progress,
    cache: Option<&mut Cache>,
    problems: &mut Problems,
) -> Vec<AuthoredTable> {
    let readers: Vec<_> = catalog.table_ids().map(|table| TableReader::new(catalog, table)).collect();
    let mut derived = Found::default();
    for tag in &catalog.rust.tags {
        readers[TAGS.0].derived(&tag.name, &tag.record, &mut derived);
    }

    let read = |file, source: &Source, flaw: Option<Flaw>, tables: &[TableId]| {
        let readers: Vec<_> = tables.iter().map(|table| &readers[table.0]).collect();
        let mut found = Found::default();
        if flaw.is_some() && source.text.is_empty() {
            let is_page = matches!(Format::of(&source.path), Some(Format::Page(_)));
            let naming = readers.iter().filter(|reader| !is_page || reader.config.id.is_some());
            found.unopened.extend(naming.map(|reader| reader.table));
        }
        let outcome = flaw.map_or(Ok(()), |flaw| Err(flaw.problem(file)));
        if let Err(problem) = outcome.and_then(|()| read_file(file, source, &readers, &mut found)) {
            found.problems.push(problem);
            readers.iter().for_each(|reader| reader.salvage(source, &mut found));
        }
        progress(claims.len());
        found
    };
    let found = match cache {
        Some(cache) => cache.read(claims, files, sources, read),
        None => read_all(claims, files, sources, read),
    };

    let mut tables: Vec<_> = catalog.table_ids().map(|_| AuthoredTable::default()).collect();
    for found in [derived].into_iter().chain(found) {
        found.records.first().into_iter().for_each(|(table, _)| tables[table.0].records.reserve(found.records.len()));
        found.records.into_iter().for_each(|(table, record)| tables[table.0].records.push(record));
        found
            .drafts
            .into_iter()
            .for_each(|(table, name, span)| _ = tables[table.0].absent.drafts.entry(name).or_insert(span));
        found.unreadable.into_iter().for_each(|(table, name)| _ = tables[table.0].absent.unreadable.insert(name));
        found.unopened.into_iter().for_each(|table| tables[table.0].absent.has_unopened_file = true);
        problems.extend(found.problems);
    }
    tables
}

fn read_all(
    claims: &[(String, Vec<TableId>)],
    files: &dyn Files,
    sources: &mut Sources,
    read: impl Fn(u32, &Source, Option<Flaw>, &[TableId]) -> Found + Sync,
) -> Vec<Found> {
    let first_file = sources.len();
    let each = claims.par_iter().enumerate().map(|(position, (path, tables))| {
        let (source, flaw) = Source::read(files, path, FILE_LIMIT);
        (read(first_file + position as u32, &source, flaw, tables), source)
    });
    let (found, read_sources): (Vec<_>, Vec<_>) = each.unzip();
    read_sources.into_iter().for_each(|source| _ = sources.add(source));
    found
}

fn read_file(file: u32, source: &Source, readers: &[&TableReader], found: &mut Found) -> Result<(), Problem> {
    let Some(format) = Format::of(&source.path) else { return Ok(()) };
    let mut document = oracle_syntax::parse(format, file, &source.text)?;
    found.problems.append(&mut document.notes);
    let tree = &document.tree;
    match (&tree.kind, document.body.as_ref()) {
        (Kind::List(elements), None) => {
            read_many(elements, found, |element, found| {
                if !element.is_null() {
                    let outcome = read_record(element, &FromFile::NOTHING, readers, found);
                    found.problems.extend(outcome.err());
                }
            });
            Ok(())
        }
        (Kind::Map(_), None) => {
            // With `under`, the mapping from id to record is that key's value.
            let (keyed, others): (Vec<_>, Vec<_>) =
                readers.iter().partition(|reader| reader.config.keyed && reader.config.under.is_none());
            if !keyed.is_empty() {
                read_many(&keyed_entries(tree), found, |entry, found| {
                    let outcome = read_record(&entry.value, &FromFile::keyed(entry), &keyed, found);
                    if let Err(problem) = outcome {
                        found.problems.push(problem.help(NOT_KEYED));
                        found.unreadable.extend(keyed.iter().map(|reader| (reader.table, entry.key.to_string())));
                    }
                });
            }
            read_record(tree, &FromFile::whole(&source.path, None), &others, found)
        }
        (_, body) => read_record(tree, &FromFile::whole(&source.path, body), readers, found),
    }
}

const NOT_KEYED: &str = "the table has `keyed = true`, so each top-level key is an id, with its record below it";

/// The entries of a mapping from id to record.
pub fn keyed_entries<'t>(mapping: &'t Tree<'t>) -> Vec<&'t Entry<'t>> {
    let (mut ids, mut entries) = (HashSet::default(), Vec::new());
    for entry in mapping.entries().unwrap_or_default() {
        // An entry that `<<` copied yields to an earlier one.
        let is_new = ids.insert(&*entry.key);
        if entry.key != "$schema" && (is_new || !entry.merged) {
            entries.push(entry);
        }
    }
    entries
}

/// Reads the records of one file on all cores, and keeps their order.
fn read_many<T: Sync>(records: &[T], found: &mut Found, read: impl Fn(&T, &mut Found) + Sync) {
    let batches = records.par_chunks(BATCH).map(|batch| {
        let mut found = Found { records: Vec::with_capacity(batch.len()), ..Found::default() };
        for record in batch {
            read(record, &mut found);
        }
        found
    });
    let batches: Vec<_> = batches.collect();
    found.records.reserve_exact(batches.iter().map(|batch| batch.records.len()).sum());
    for batch in batches {
        found.append(batch);
    }
}

fn read_record(tree: &Tree, origin: &FromFile, readers: &[&TableReader], found: &mut Found) -> Result<(), Problem> {
    if tree.entries().is_none() {
        return Err(Problem::new(Code::Type, tree.span, format!("expected a record, found {}", tree.describe()))
            .help("a record is a mapping: lines of `key: value`, with a space after the colon"));
    }
    select::read(tree, origin, readers, found);
    Ok(())
}
