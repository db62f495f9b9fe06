//! Finds the keys that name a record's parents, under whatever name the pages have for `inherits`.

use super::column::{self, Column, Ids, name_in};
use foldhash::HashSet;
use oracle_core::diagnostic::quoted;
use oracle_core::resolve::lineage::DEPTH_LIMIT;
use oracle_syntax::names::fold;

/// Folded keys that mean inheritance wherever they name records.
const CLEAR_KEYS: [&str; 7] = ["inherits", "inherit", "inheritsfrom", "extends", "extend", "copyfrom", "derivesfrom"];
/// Folded keys that may mean inheritance, or may only describe a tree.
const DOUBTFUL_KEYS: [&str; 6] = ["parent", "parents", "base", "basedon", "template", "prototype"];

#[derive(Default)]
pub(super) struct Parents<'a> {
    /// The keys that are to be read as `inherits`.
    pub keys: Vec<&'a str>,
    /// Whether a key that was meant for inheritance cannot be used for it.
    pub has_failed: bool,
    /// Whether `inherits` itself is a plain field.
    pub is_inherits_a_field: bool,
}

pub(super) fn is_usual_key(key: &str) -> bool {
    let key = fold(key);
    CLEAR_KEYS.contains(&&*key) || DOUBTFUL_KEYS.contains(&&*key)
}

/// Whether the column names some record, and nothing else.
pub(super) fn names_only_records(column: &Column, ids: &Ids, live: &[usize]) -> bool {
    let Some(lists) = names_by_row(column, ids.len()) else { return false };
    lists.iter().any(|list| !list.is_empty()) && dangling(&lists, ids, live).is_empty()
}

/// `live` has the rows that are no drafts, and `abstracts` the abstract ones.
pub(super) fn find<'a>(
    columns: &[Column<'a>],
    ids: &Ids,
    live: &[usize],
    abstracts: &HashSet<usize>,
    notes: &mut Vec<String>,
) -> Parents<'a> {
    let bases: HashSet<_> = abstracts.iter().filter_map(|row| ids[*row]).collect();
    let mut ordered: Vec<_> = columns.iter().collect();
    ordered.sort_by_key(|column| (fold(column.key) != "inherits", !CLEAR_KEYS.contains(&&*fold(column.key))));

    let mut found = Parents::default();
    let mut parents = vec![Vec::new(); ids.len()];
    let mut writing_rows = HashSet::<usize>::default();
    for column in ordered {
        let (folded, key) = (fold(column.key), quoted(column.key));
        let is_clear = CLEAR_KEYS.contains(&&*folded);
        let names_a_base = column.values.iter().any(|value| {
            let mut names = value.tree.elements().iter().filter_map(|element| element.text());
            names.any(|name| bases.contains(name) && ids[value.row] != Some(name))
        });
        // Beside an abstract record, a `parent` that names nothing was meant for inheritance too.
        let is_dangling =
            !bases.is_empty() && DOUBTFUL_KEYS.contains(&&*folded) && !names_only_records(column, ids, live);
        if !(is_clear || names_a_base || is_dangling && found.keys.is_empty()) {
            if DOUBTFUL_KEYS.contains(&&*folded) && names_only_records(column, ids, live) {
                notes.push(format!(
                    "{key} is a reference. If values should pass down it, rename the key to `inherits`."
                ));
            }
            continue;
        }

        let is_free =
            !found.is_inherits_a_field && column.values.iter().all(|value| !writing_rows.contains(&value.row));
        match with_column(&parents, column, ids, live) {
            Ok(all) if is_free => {
                parents = all;
                writing_rows.extend(column.values.iter().map(|value| value.row));
                found.keys.push(column.key);
            }
            outcome => {
                let reason = outcome.err().unwrap_or_else(|| "another key is in the way".to_owned());
                notes.push(format!("{key} is a plain field, and nothing is inherited by it, since {reason}."));
                found.has_failed = true;
                found.is_inherits_a_field |= folded == "inherits";
            }
        }
    }
    found
}

/// Each row's parents once those in `column` are added, or else why they cannot be.
fn with_column<'a>(
    parents: &[Vec<&'a str>],
    column: &Column<'a>,
    ids: &Ids,
    live: &[usize],
) -> Result<Vec<Vec<&'a str>>, String> {
    let mut lists = names_by_row(column, ids.len()).ok_or("some of its values are no ids")?;
    if let dangling @ [_, ..] = dangling(&lists, ids, live).as_slice() {
        return Err(format!("these name no record: {}", column::listed(dangling.iter().copied())));
    }
    for (list, known) in lists.iter_mut().zip(parents) {
        list.extend(known);
    }

    let (mut waiting, mut settled) = (live.to_vec(), HashSet::default());
    for _ in 0..DEPTH_LIMIT {
        let ready: Vec<_> =
            waiting.extract_if(.., |row| lists[*row].iter().all(|name| settled.contains(name))).collect();
        if ready.is_empty() {
            break;
        }
        settled.extend(ready.into_iter().filter_map(|row| ids[row]));
    }
    if waiting.is_empty() { Ok(lists) } else { Err(format!("it goes round, or more than {DEPTH_LIMIT} deep")) }
}

/// The names in `lists` that are no record's, each once.
fn dangling<'a>(lists: &[Vec<&'a str>], ids: &Ids, live: &[usize]) -> Vec<&'a str> {
    let mut known: HashSet<_> = live.iter().filter_map(|row| ids[*row]).collect();
    let mut dangling = Vec::new();
    for &name in live.iter().flat_map(|row| &lists[*row]) {
        if known.insert(name) {
            dangling.push(name);
        }
    }
    dangling
}

/// The names that each row has in `column`. None if some value is no name.
pub(super) fn names_by_row<'a>(column: &Column<'a>, rows: usize) -> Option<Vec<Vec<&'a str>>> {
    let mut lists = vec![Vec::new(); rows];
    for value in &column.values {
        let names = value.tree.elements().iter().filter(|one| !one.is_null() && !one.is_blank());
        lists[value.row] = names.map(|one| name_in(one)).collect::<Option<_>>()?;
    }
    Some(lists)
}
