//! Which old entry has the translation for each text, after texts have moved or changed.

use super::entry::{Old, Wanted};
use foldhash::HashMap;
use oracle_core::locales::Context;
use oracle_schema::model::TableId;

/// One text is compared with at most this many.
const MAX_COMPARED: usize = 32;

/// What two entries must share, from the surest sign to the weakest.
#[derive(Clone, Copy, PartialEq)]
enum Likeness {
    PlaceAndText,
    /// A list with no ids was reordered.
    FieldAndText,
    /// The source text was edited.
    Place,
    /// An element has another id.
    RecordAndText,
    /// The record was renamed, and has no alias.
    PathAndText,
    /// The source text was edited, and moved in its list.
    Field,
}

impl Likeness {
    const ALL: [Self; 6] =
        [Self::PlaceAndText, Self::FieldAndText, Self::Place, Self::RecordAndText, Self::PathAndText, Self::Field];

    fn key<'a>(self, place: &Context<'a>, source: &'a str) -> (TableId, &'a str, String, &'a str) {
        let field = || place.path.split('.').filter(|step| step.parse::<usize>().is_err()).collect();
        let (id, path, source) = match self {
            Self::PlaceAndText => (place.id, place.path.clone(), source),
            Self::FieldAndText => (place.id, field(), source),
            Self::Place => (place.id, place.path.clone(), ""),
            Self::RecordAndText => (place.id, String::new(), source),
            Self::PathAndText => ("", place.path.clone(), source),
            Self::Field => (place.id, field(), ""),
        };
        (place.table, id, path, source)
    }

    fn may_take(self, old: &Old) -> bool {
        match self {
            Self::PlaceAndText => true,
            Self::PathAndText => old.has_work() && !old.has_record && !old.is_of_draft,
            Self::Field => old.has_work() && !old.message.is_obsolete,
            _ => old.has_work(),
        }
    }
}

/// Gives the position in `old` for each of `wanted`, and for each of `old` whether it was taken.
pub(super) fn of(wanted: &mut [Wanted], old: &[Old]) -> (Vec<Option<usize>>, Vec<bool>) {
    let (mut matches, mut is_taken) = (vec![None; wanted.len()], vec![false; old.len()]);
    // The best come last, since they are taken from the end.
    let mut order: Vec<_> = (0..old.len()).rev().collect();
    order.sort_by_key(|at| (old[*at].has_work(), !old[*at].message.is_obsolete, !old[*at].entry.is_fuzzy()));
    for likeness in Likeness::ALL {
        // The entries that are free, and whether their translations differ.
        let mut free = HashMap::<_, (Vec<usize>, bool)>::default();
        for &at in order.iter().filter(|at| !is_taken[**at] && likeness.may_take(&old[**at])) {
            let Some(place) = &old[at].place else { continue };
            let (own, do_differ) = free.entry(likeness.key(place, &old[at].message.source)).or_default();
            *do_differ |= own.first().is_some_and(|first| old[*first].message.text != old[at].message.text);
            own.push(at);
        }
        let is_exact = likeness == Likeness::PlaceAndText;
        for (one, found) in
            wanted.iter_mut().zip(&mut matches).filter(|(one, found)| found.is_none() && (is_exact || !one.is_optional))
        {
            let Some((own, do_differ)) = free.get_mut(&likeness.key(&one.place, one.source)) else { continue };
            let fits = |at: &usize| likeness != Likeness::Field || is_similar(&old[*at].message.source, one.source);
            let Some(from_end) = own.iter().rev().take(MAX_COMPARED).position(fits) else { continue };
            let at = own.remove(own.len() - 1 - from_end);
            (*found, is_taken[at], one.is_unsure) = (Some(at), true, *do_differ && !is_exact);
        }
    }
    (matches, is_taken)
}

fn is_similar(old: &str, new: &str) -> bool {
    let [old, new] = [old, new].map(|text| &text[..text.floor_char_boundary(200)]);
    similar::TextDiff::from_chars(old, new).ratio() >= 0.6
}
