//! Fitting a change to a record that somebody else may have changed since the designer saw it.

use super::change::{Action, Step, ValueChange, json_at, names};
use super::cursor::Cursor;
use super::refusal::Refusal;
use serde_json::{Value, json};

/// Moves the list positions in the change's path to where their entries are now. `now` is the record in the
/// form of [`ValueChange::was`]. It is a conflict if the value to change is no longer the one that was seen.
pub(super) fn rebase(cursor: Cursor, now: &Value, change: &mut ValueChange) -> Result<(), Refusal> {
    let Some(was) = change.was.take() else { return Ok(()) };
    let what = change.describe();
    let gone = || Refusal::Stale(format!("{what} was removed or replaced elsewhere in the meantime"));
    let (mut old, mut new, mut cursor) = (&was, now, cursor);
    let mut theirs = None;
    for depth in 0..change.path.len() {
        let is_last = depth + 1 == change.path.len();
        match change.path[depth].clone() {
            // A name in a list of names means the same whatever else is in the list.
            Step::Key(_) if old.is_array() => return Ok(()),
            Step::Key(_) if new.is_null() && !old.is_null() => return Err(gone()),
            Step::Key(key) => {
                for arm in cursor.other_arms(&key) {
                    if !new[arm].is_null() && !is_equal(&old[arm], &new[arm]) {
                        theirs = Some(json!({ arm: new[arm] }));
                    }
                }
                (old, new, cursor) = (&old[&key], &new[&key], cursor.member(&key).0);
            }
            Step::Position(position) => {
                let [before, after] = [old, new].map(|list| list.as_array().map_or(&[][..], Vec::as_slice));
                let is_removal = is_last && matches!(change.action, Action::Remove);
                let moved = follow(before, after, position, is_removal).ok_or_else(gone)?;
                change.path[depth] = Step::Position(moved);
                (old, new, cursor) = (&old[position], &new[moved], cursor.element(moved));
                if names(old) != names(new) {
                    theirs = Some(new.clone());
                }
            }
        }
    }
    let agrees = match &change.action {
        Action::Add(_) => true,
        Action::Set(wanted) => is_equal(old, new) || is_equal(wanted, new),
        Action::Revert | Action::Remove => is_equal(old, new),
    };
    if agrees && theirs.is_none() {
        return Ok(());
    }
    let theirs = theirs.unwrap_or_else(|| json_at(now, &change.path).clone());
    let choice = json!({ "theirs": theirs, "was": now, "path": change.path });
    Err(Refusal::Conflict(format!("{what} was changed elsewhere in the meantime"), choice))
}

/// Where the entry at `position` in the list `before` is in the list `after`.
fn follow(before: &[Value], after: &[Value], position: usize, is_removal: bool) -> Option<usize> {
    let entry = before.get(position)?;
    let is_in_place = before.len() == after.len()
        && (0..before.len()).all(|other| other == position || is_equal(&before[other], &after[other]));
    // Similar entries are matched by their order, but only if their number has not changed.
    let among = |is_alike: &dyn Fn(&Value) -> bool| {
        let [old, new] = [before, after].map(|list| Vec::from_iter((0..list.len()).filter(|at| is_alike(&list[*at]))));
        let rank = old.iter().position(|at| *at == position)?;
        (old.len() == new.len()).then(|| new[rank])
    };
    let unchanged = among(&|other| is_equal(other, entry));
    if unchanged.is_some() || is_removal && !is_in_place {
        return unchanged;
    }
    if is_in_place {
        return Some(position);
    }
    among(&|other| !names(entry).is_empty() && names(other) == names(entry))
}

/// A number that has been through the page's JavaScript may be spelt otherwise, or differ in its last digit.
fn is_equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => {
            let [a, b] = [a, b].map(|number| number.as_f64().unwrap_or_default());
            (a - b).abs() <= a.abs() * 4.0 * f64::EPSILON
        }
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_equal(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_equal(a, b)))
        }
        _ => a == b,
    }
}
