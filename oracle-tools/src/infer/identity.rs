//! Finds the records' ids, and whether keys such as `draft` and `inherits` have their built-in
//! meaning.

use super::column::{self, Column, Ids, flag, named};
use super::id::{Chooser, IdSource};
use super::link::Target;
use super::naming::singular;
use super::rows::{Row, Rows};
use super::{parents, scalar};
use foldhash::{HashMap, HashSet};
use oracle_core::ident;
use oracle_core::schema::keys::RECORD_KEYS;
use oracle_syntax::names::same_name;

pub(super) struct Identity<'a> {
    pub source: IdSource<'a>,
    pub ids: Ids<'a>,
    /// The numeric key.
    pub key: Option<&'a str>,
    /// The built-in keys that the records use with their built-in meaning, and that need no field.
    pub kept: Vec<&'static str>,
    /// The pages' own names for `inherits`.
    pub parent_keys: Vec<&'a str>,
    /// The built-in keys that some record has in two spellings, which no schema accepts.
    pub doubled: Vec<&'static str>,
    pub notes: Vec<String>,
    /// The rows that are neither drafts nor abstract.
    concrete: Vec<usize>,
    keys: HashSet<i128>,
}

impl<'a> Identity<'a> {
    pub fn find(rows: &Rows<'a>, table: &str) -> Self {
        let mut columns = column::of(&rows.values());
        let is_doubled = |key: &&str| columns.iter().any(|column| column.is_exact && same_name(column.key, key));
        let doubled: Vec<_> = RECORD_KEYS.into_iter().filter(is_doubled).collect();
        columns.retain(|column| column.has_path());
        let mut notes = Vec::new();
        let drafts = marked_rows(&columns, "draft");
        let mut abstracts = marked_rows(&columns, "abstract");
        let is_draft = |row: &usize| rows.all[*row].is_in_draft || drafts.as_ref().is_some_and(|all| all.contains(row));
        let live: Vec<_> = (0..rows.all.len()).filter(|row| !is_draft(row)).collect();

        let (source, ids) = Chooser { rows, columns: &columns, live: &live, table }.choose(&mut notes);
        let parents = parents::find(&columns, &ids, &live, &abstracts.clone().unwrap_or_default(), &mut notes);
        if parents.has_failed && parents.keys.is_empty() && abstracts.as_ref().is_some_and(|all| !all.is_empty()) {
            // With no children, an abstract record's values would be lost, so treat it as concrete.
            abstracts = None;
        }
        if parents.keys.is_empty() && abstracts.as_ref().is_some_and(|all| !all.is_empty()) {
            notes.push("Nothing inherits from the abstract records, so their values are in no record.".to_owned());
        }
        let has_aliases = named(&columns, "aliases").is_none_or(|column| are_aliases(column, &ids, &live));

        let mut kept = Vec::new();
        for (key, fits) in [("draft", drafts.is_some()), ("abstract", abstracts.is_some()), ("aliases", has_aliases)] {
            if fits {
                kept.push(key);
            } else {
                notes.push(format!(
                    "`{key}` is a plain field here, since its values do not fit what it means in a table."
                ));
            }
        }
        if !parents.is_inherits_a_field {
            kept.push("inherits");
        }
        let parent_keys = parents.keys.into_iter().filter(|key| !same_name(key, "inherits")).collect();

        let abstracts = abstracts.unwrap_or_default();
        let concrete: Vec<_> = live.iter().copied().filter(|row| !abstracts.contains(row)).collect();
        let own = format!("{}_id", singular(table));
        let mut candidates = ["key", "id", &own, "number"].into_iter().filter_map(|key| named(&columns, key));
        let (key, keys) = candidates.find_map(|column| Some((column.key, numeric_keys(column, &concrete)?))).unzip();
        Self { source, ids, key, kept, parent_keys, doubled, notes, concrete, keys: keys.unwrap_or_default() }
    }

    /// Whether the table must say `id_from = "path"`.
    pub fn needs_paths(&self, rows: &Rows) -> bool {
        let writes_no_id = |row: &Row| row.tree.get("id").is_none_or(|id| id.is_null());
        rows.has_paths_as_names
            && match self.source {
                IdSource::File => true,
                IdSource::Default => rows.all.iter().any(|row| row.is_named_by_file() && writes_no_id(row)),
                IdSource::Key(_) => false,
            }
    }

    pub fn is_id(&self, key: &str) -> bool {
        same_name(key, if let IdSource::Key(own) = self.source { own } else { "id" })
    }

    pub fn has_distinct_constants(&self) -> bool {
        let mut constants = HashSet::default();
        self.concrete_ids().collect::<HashSet<_>>().into_iter().all(|id| constants.insert(ident::constant(id)))
    }

    pub fn concrete_ids(&self) -> impl Iterator<Item = &'a str> {
        self.concrete.iter().filter_map(|row| self.ids[*row])
    }

    pub fn target(&self, table: &'a str) -> Target<'a> {
        Target::new(table, self.concrete_ids().collect(), self.keys.clone())
    }
}

/// The rows where `key` is true. None if some value of it is no bool.
fn marked_rows(columns: &[Column], key: &str) -> Option<HashSet<usize>> {
    let mut rows = HashSet::default();
    for value in named(columns, key).iter().flat_map(|column| &column.values) {
        if !value.tree.is_null() && !value.tree.is_blank() && flag(value.tree)? {
            rows.insert(value.row);
        }
    }
    Some(rows)
}

/// Whether the column holds names that no other record has.
fn are_aliases(column: &Column, ids: &Ids, live: &[usize]) -> bool {
    let Some(lists) = parents::names_by_row(column, ids.len()) else { return false };
    let mut taken: HashSet<_> = live.iter().filter_map(|row| ids[*row]).collect();
    live.iter().flat_map(|row| &lists[*row]).all(|alias| taken.insert(alias))
}

/// The column's numbers, if each record has one of its own.
fn numeric_keys(column: &Column, concrete: &[usize]) -> Option<HashSet<i128>> {
    let values: Vec<_> = column.values.iter().copied().filter(|value| !value.tree.is_null()).collect();
    scalar::integer_type(&values)?;
    let by_row: HashMap<_, _> = values.iter().map(|value| (value.row, value.tree)).collect();
    let keys = concrete.iter().map(|row| scalar::integer(by_row.get(row)?.text()?)).collect::<Option<HashSet<_>>>()?;
    (keys.len() == concrete.len()).then_some(keys)
}
