//! All the values that one key has, across records.

use foldhash::{HashMap, HashSet};
use oracle_core::check::number;
use oracle_core::diagnostic::quoted;
use oracle_syntax::Tree;
use oracle_syntax::names::{fold, is_near_miss, same_name};

/// Each row's id, if it has one.
pub(super) type Ids<'a> = Vec<Option<&'a str>>;

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    /// The record that it is in.
    pub row: usize,
    pub tree: &'a Tree<'a>,
}

pub(super) struct Column<'a> {
    /// As it is first spelled.
    pub key: &'a str,
    pub values: Vec<Value<'a>>,
    /// Some mapping has both this key and one that folds alike, so it matches only as spelled.
    pub is_exact: bool,
}

impl Column<'_> {
    /// Whether a key path in oracle.toml can name this key and no other.
    pub fn has_path(&self) -> bool {
        !self.is_exact && !self.key.contains(['.', ' ']) && !fold(self.key).is_empty()
    }
}

/// The columns of `mappings`, in the order in which they first appear. Spellings that fold alike are one.
pub(super) fn of<'a>(mappings: &[Value<'a>]) -> Vec<Column<'a>> {
    let spelled = as_spelled(mappings);
    let folds: HashMap<_, _> = spelled.iter().map(|column| (column.key, fold(column.key))).collect();
    let (mut ambiguous, mut spellings) = (HashSet::default(), HashMap::default());
    for (position, mapping) in mappings.iter().enumerate() {
        for entry in mapping.tree.entries().unwrap_or_default() {
            let folded = &folds[&*entry.key];
            if spellings
                .insert(folded, (position, &entry.key))
                .is_some_and(|(at, key)| at == position && *key != entry.key)
            {
                ambiguous.insert(folded);
            }
        }
    }
    // A key with a space matches only as its field's JSON name.
    let mut first_spellings = HashMap::default();
    for Column { key, .. } in &spelled {
        let first = *first_spellings.entry(&folds[key]).or_insert(*key);
        if first != *key && (first.contains(' ') || key.contains(' ')) {
            ambiguous.insert(&folds[key]);
        }
    }
    let (mut columns, mut positions) = (Vec::<Column>::new(), HashMap::default());
    for mut column in spelled {
        let folded = &folds[column.key];
        column.is_exact = ambiguous.contains(folded);
        match *positions.entry(folded).or_insert(columns.len()) {
            first if first < columns.len() && !column.is_exact => columns[first].values.append(&mut column.values),
            _ => columns.push(column),
        }
    }
    columns
}

/// A column for each spelling, as the keys of a map are taken.
pub(super) fn as_spelled<'a>(mappings: &[Value<'a>]) -> Vec<Column<'a>> {
    let (mut columns, mut seen) = (Vec::<Column>::new(), HashMap::default());
    for (position, mapping) in mappings.iter().enumerate() {
        for entry in mapping.tree.entries().unwrap_or_default() {
            let (column, last_mapping) = seen.entry(&*entry.key).or_insert_with(|| {
                columns.push(Column { key: &entry.key, values: Vec::new(), is_exact: false });
                (columns.len() - 1, usize::MAX)
            });
            // A mapping's own key takes precedence over one merged in by `<<`.
            if *last_mapping != position {
                *last_mapping = position;
                columns[*column].values.push(Value { row: mapping.row, tree: &entry.value });
            }
        }
    }
    columns
}

pub(super) fn named<'c, 'a>(columns: &'c [Column<'a>], key: &str) -> Option<&'c Column<'a>> {
    columns.iter().find(|column| same_name(column.key, key))
}

/// Returns the text of a scalar, unless it is blank.
pub(super) fn name_in<'a>(tree: &'a Tree) -> Option<&'a str> {
    tree.text().filter(|text| !text.trim().is_empty())
}

pub(super) fn flag(tree: &Tree) -> Option<bool> {
    number::bool(tree.text()?)
}

/// The first few of `names`, for a note.
pub(super) fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    const MAX: usize = 8;
    let names: Vec<_> = names.collect();
    let shown = names.iter().take(MAX).map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
    if names.len() > MAX { format!("{shown} and {} more", names.len() - MAX) } else { shown }
}

/// Finds likely typos: rare words that are one letter from a common word. Returns the positions of
/// each pair. They need a note, because the inferred schema would accept them.
pub(super) fn typos(counted: &[(&str, usize)]) -> Vec<(usize, usize)> {
    let is_word = |text: &str| text.len() > 3 && !text.contains(|letter: char| letter.is_ascii_digit());
    let words = || counted.iter().enumerate().filter(|(_, (text, _))| is_word(text));
    let typos = words().filter(|(_, (_, count))| *count <= 2).filter_map(|(rare, (typed, few))| {
        let (common, _) = words().find(|(_, (known, many))| *many >= few * 4 && is_near_miss(typed, known))?;
        Some((rare, common))
    });
    typos.collect()
}
