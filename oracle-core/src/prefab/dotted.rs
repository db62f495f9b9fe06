//! Dotted paths such as `Health.max`, as map properties and the registry write them.

use oracle_schema::model::Span;
use oracle_syntax::{Entry, Kind, NESTING_LIMIT, Tree};
use std::collections::BTreeMap;

/// A dotted path, the place where it is written, and its value.
type PathValue<'a> = (&'a str, Span, Tree<'a>);

/// Turns values with dotted paths into the mappings and lists that a page would have.
pub fn nested<'a>(values: impl IntoIterator<Item = PathValue<'a>>) -> Tree<'a> {
    let mut leaves = Vec::new();
    let mut groups = BTreeMap::<&str, Vec<PathValue>>::new();
    for (path, span, value) in values {
        // A path that is deeper than any type stays one key, which the checker then reports.
        if let Some((first, rest)) = path.split_once('.')
            && path.matches('.').count() < NESTING_LIMIT
        {
            groups.entry(first).or_default().push((rest, span, value));
        } else {
            leaves.push(Entry::new(path, span, value));
        }
    }

    let mut entries = Vec::new();
    for (key, group) in groups {
        let (_, span, _) = group[0];
        entries.push(Entry::new(key, span, nested(group)));
    }
    entries.extend(leaves);
    let span = entries.first().map_or(Span::NONE, |first| first.span);
    entries.sort_by_key(|entry| entry.key.parse::<usize>().ok());
    if is_list(&entries) {
        Tree::list(span, entries.into_iter().map(|entry| entry.value).collect())
    } else {
        Tree::map(span, entries)
    }
}

/// Whether the keys count up from 0.
fn is_list(entries: &[Entry]) -> bool {
    match entries {
        [] => false,
        // A lone `0` with no value is how the registry names the field of a tuple.
        [only] if matches!(only.value.kind, Kind::Null) => false,
        _ => entries.iter().enumerate().all(|(index, entry)| entry.key.parse() == Ok(index)),
    }
}
