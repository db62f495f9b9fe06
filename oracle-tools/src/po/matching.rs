//! Which old entry has the translation for each text, after texts have moved or changed.

use super::entry::{Old, Wanted};
use foldhash::HashMap;
use oracle_core::locales::Context;
use oracle_schema::model::TableId;

/// What two entries must share, from the surest sign to the weakest.
#[derive(Clone, Copy, PartialEq)]
enum Likeness {
    PlaceAndText,
    /// A list was reordered.
    RecordAndText,
    /// The record was renamed, and has no alias.
    PathAndText,
    /// The source text was edited.
    Place,
    /// It was edited, and moved in its list.
    RecordAndField,
}

impl Likeness {
    fn key<'a>(self, place: &Context<'a>, source: &'a str) -> (TableId, &'a str, String, &'a str) {
        let (id, path, source) = match self {
            Self::PlaceAndText => (place.id, place.path.clone(), source),
            Self::RecordAndText => (place.id, String::new(), source),
            Self::PathAndText => ("", place.path.clone(), source),
            Self::Place => (place.id, place.path.clone(), ""),
            Self::RecordAndField => {
                (place.id, place.path.split('.').filter(|step| step.parse::<usize>().is_err()).collect(), "")
            }
        };
        (place.table, id, path, source)
    }

    fn may_take(self, old: &Old) -> bool {
        match self {
            Self::PlaceAndText => true,
            Self::PathAndText => old.has_work() && !old.has_record && !old.is_of_draft,
            Self::RecordAndField => old.has_work() && !old.message.is_obsolete,
            _ => old.has_work(),
        }
    }
}

/// Gives the position in `old` for each of `wanted`, and for each of `old` whether it was taken.
pub(super) fn of(wanted: &[Wanted], old: &[Old]) -> (Vec<Option<usize>>, Vec<bool>) {
    use Likeness::{PathAndText, Place, PlaceAndText, RecordAndField, RecordAndText};
    let (mut matches, mut is_taken) = (vec![None; wanted.len()], vec![false; old.len()]);
    // The best come last, since they are taken from the end.
    let mut order: Vec<_> = (0..old.len()).rev().collect();
    order.sort_by_key(|at| (old[*at].has_work(), !old[*at].message.is_obsolete, !old[*at].entry.is_fuzzy()));
    for likeness in [PlaceAndText, RecordAndText, PathAndText, Place, RecordAndField] {
        let mut free = HashMap::<_, Vec<_>>::default();
        for &at in order.iter().filter(|at| !is_taken[**at] && likeness.may_take(&old[**at])) {
            if let Some(place) = &old[at].place {
                free.entry(likeness.key(place, &old[at].message.source)).or_default().push(at);
            }
        }
        for (one, found) in wanted.iter().zip(&mut matches).filter(|(_, found)| found.is_none()) {
            if likeness == PlaceAndText || !one.is_optional {
                *found = free.get_mut(&likeness.key(&one.place, one.source)).and_then(Vec::pop);
                found.inspect(|at| is_taken[*at] = true);
            }
        }
    }
    (matches, is_taken)
}
