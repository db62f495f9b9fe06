//! Parses content files into typed records. Inheritance and references are resolved later.

pub mod discover;
mod empty_table;
mod outline;
mod record;
mod reshape;
mod select;
pub mod sheet;

pub use empty_table::empty_table;
pub use outline::Outline;
pub use record::{missing_key, variant_id};

use crate::config::TAGS;
use crate::diagnostic::{Code, Problem, Problems};
use crate::locales::InPage;
use crate::schema::Catalog;
use crate::source::{ReadError, Source};
use crate::value::Node;
use foldhash::HashSet;
use oracle_schema::model::{Span, TableId};
use oracle_syntax::{Entry, Format, Kind, Tree};
use rayon::prelude::*;
use record::{FromFile, TableReader};
use std::sync::Arc;

/// The records of a list are shared out among the cores in batches of this many.
const BATCH: usize = 1024;

/// An id, or what else names a record, with its place.
#[derive(Clone, Debug, PartialEq)]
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
    /// Whether it says `abstract: false`.
    pub denies_abstract: bool,
    /// Whether its id is its key in a mapping from id to record, and so stands outside it.
    pub is_keyed: bool,
    /// Whether its `inherits` has an error, which has been reported.
    pub has_wrong_parents: bool,
    /// For a variant, the id of the prefab that declares it.
    pub owner: Option<Arc<str>>,
    /// Whether it counts only where no other record has its id.
    pub yields: bool,
    /// 0 in the game's own content, and else the number of its overlay.
    pub layer: usize,
    pub value: Node,
    pub in_page: Option<Box<InPage>>,
}

impl Authored {
    /// Whether the two say the same, at the same places.
    pub fn is_identical(&self, other: &Self) -> bool {
        let Self {
            id,
            parents,
            aliases,
            is_abstract,
            denies_abstract,
            is_keyed,
            has_wrong_parents,
            owner,
            yields,
            layer: _,
            value,
            in_page,
        } = self;
        (id, parents, aliases, owner) == (&other.id, &other.parents, &other.aliases, &other.owner)
            && [*is_abstract, *denies_abstract, *is_keyed, *has_wrong_parents, *yields]
                == [other.is_abstract, other.denies_abstract, other.is_keyed, other.has_wrong_parents, other.yields]
            && value.is_identical(&other.value)
            && *in_page == other.in_page
    }
}

/// What one file holds.
#[derive(Clone, Default)]
pub struct Found {
    pub records: Vec<(TableId, Authored)>,
    /// The ids, keys and other names of drafts, each with where it is made a draft.
    pub drafts: Vec<(TableId, String, Span)>,
    /// The tables that lack a record of this file, because of one of its problems.
    pub incomplete: Vec<TableId>,
    pub problems: Problems,
}

impl Found {
    fn append(&mut self, Self { records, drafts, incomplete, problems }: Self) {
        self.records.extend(records);
        self.drafts.extend(drafts);
        self.incomplete.extend(incomplete);
        self.problems.extend(problems);
    }
}

/// Reads the content files of one catalog.
pub struct Reader<'a> {
    catalog: &'a Catalog,
    /// By layer and table.
    tables: Vec<Vec<TableReader<'a>>>,
}

impl<'a> Reader<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let of_layer = |layer| catalog.table_ids().map(|table| TableReader::new(catalog, table, layer)).collect();
        Self { catalog, tables: (0..=catalog.config.overlays.len()).map(of_layer).collect() }
    }

    /// A reader that takes each key as it is, whatever `ignore` and `rename` say.
    pub fn without_renames(mut self) -> Self {
        for table in self.tables.iter_mut().flatten() {
            table.reshaper = reshape::Reshaper::default();
        }
        self
    }

    /// The tags that are declared in Rust.
    pub fn derived_tags(&self) -> Found {
        let (reader, mut found) = (&self.tables[0][TAGS.0], Found::default());
        for tag in &reader.catalog.rust.tags {
            reader.derived(tag, &mut found);
        }
        found
    }

    /// Reads the source with the number `file`, for the `tables` that claim it.
    pub fn file(&self, file: u32, source: &Source, error: Option<ReadError>, tables: &[TableId]) -> Found {
        let layer = self.catalog.config.layer_of(&source.path).unwrap_or(0);
        let readers: Vec<_> = tables.iter().map(|table| &self.tables[layer][table.0]).collect();
        let mut found = Found::default();
        let outcome = match error {
            Some(error) => Err(error.problem(file)),
            None => read_file(file, source, &readers, &mut found),
        };
        if let Err(problem) = outcome {
            found.problems.push(problem);
            found.incomplete.extend(tables);
        }
        found
    }
}

fn read_file(file: u32, source: &Source, readers: &[&TableReader], found: &mut Found) -> Result<(), Problem> {
    let Some(format) = Format::of(&source.path) else { return Ok(()) };
    let mut document = oracle_syntax::parse(format, file, &source.text)?;
    found.problems.append(&mut document.notes);
    let tree = &document.tree;
    match (&tree.kind, document.body.as_ref()) {
        (Kind::List(elements), None) => {
            read_many(elements, found, |element, found| {
                if !element.is_null()
                    && let Err(problem) = read_record(element, &FromFile::NOTHING, readers, found)
                {
                    found.problems.push(problem);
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
                        found.incomplete.extend(keyed.iter().map(|reader| reader.table));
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
        // An entry merged in by `<<` is skipped if its key was seen already.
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
