//! Changing a value that a table's `rename` lets pages put under other keys.

use super::change::{Action, Step};
use super::cursor::Cursor;
use super::refusal::Refusal;
use crate::edit::Data;
use oracle_schema::model::Type;
use oracle_syntax::names::same_name;

/// The keys as pages have them, and as the message has.
pub(super) type Rename<'a> = (&'a [String], &'a [String]);

/// Like [`Cursor::apply`], but edits the keys that the page uses before they are renamed.
pub(super) fn apply(
    cursor: Cursor,
    renames: &[Rename],
    page: &mut Data,
    path: &[Step],
    action: Action,
) -> Result<(), Refusal> {
    let is_removal = matches!(action, Action::Revert | Action::Remove);
    for &(from, to) in renames {
        let is_used = find(page, from).is_some_and(|found| !to.starts_with(from) || found.text().is_some());
        if !is_used || !agree(to, path) {
            continue;
        }
        if is_removal && path.len() <= to.len() {
            let from: Vec<_> = from.iter().map(|key| key.as_str().into()).collect();
            Cursor { ty: &Type::Unknown, ..cursor }.apply(page, &from, Action::Revert)?;
            if path.len() == to.len() {
                return Ok(());
            }
        } else if let Some(rest) = path.get(to.len()..) {
            return below(cursor, to).apply(slot(page, from), rest, action);
        }
    }

    // Lists are transparent to a rename, so it holds within each entry.
    if let Some(depth) = path.iter().position(|step| matches!(step, Step::Position(_)))
        && let (list, [Step::Position(position), rest @ ..]) = path.split_at(depth)
        && !rest.is_empty()
    {
        let is_inside = |keys: &[String]| keys.len() > depth && agree(keys, list);
        let inside: Vec<_> = renames.iter().filter(|(from, to)| is_inside(from) && is_inside(to)).collect();
        if let Some(keys) = inside.first().map(|(from, _)| &from[..depth]).filter(|keys| find(page, keys).is_some()) {
            let (list, inner) = (below(cursor, keys), inside.iter().map(|(from, to)| (&from[depth..], &to[depth..])));
            let (entries, at) = list.entry(slot(page, keys), *position)?;
            return apply(list.element(*position), &inner.collect::<Vec<_>>(), &mut entries[at], rest, action);
        }
    }
    cursor.apply(page, path, action)
}

/// Whether the shorter path is a prefix of the longer.
fn agree(keys: &[String], path: &[Step]) -> bool {
    keys.iter().zip(path).all(|(name, step)| matches!(step, Step::Key(key) if same_name(name, key)))
}

fn below<'a>(cursor: Cursor<'a>, keys: &[String]) -> Cursor<'a> {
    keys.iter().fold(cursor, |cursor, key| cursor.member(key).0)
}

fn find<'a>(page: &'a Data, keys: &[String]) -> Option<&'a Data> {
    keys.iter().try_fold(page, |data, name| data.find(|key| same_name(key, name)))
}

fn slot<'a>(page: &'a mut Data, keys: &[String]) -> &'a mut Data {
    keys.iter().fold(page, |data, name| data.slot(name, |key| same_name(key, name)))
}
