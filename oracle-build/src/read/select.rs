//! Whether a page is a record of the tables that claim it: `under`, `only`, `skip` and `draft`.

use super::Found;
use super::record::{Origin, TableReader, is_site_key};
use crate::check::number;
use crate::config::Condition;
use crate::diagnostic::{Code, Problem, quoted};
use crate::names::{self, is_near_miss, same_name};
use crate::syntax::{Entry, Kind, Tree};

pub(super) fn read(page: &Tree, origin: &Origin, readers: &[&TableReader], found: &mut Found) {
    let (mut is_taken, mut refusals) = (false, Vec::new());
    for reader in readers {
        let config = reader.config;
        let keys = config.only.iter().chain(&config.skip).map(|condition| &condition.key).chain(&config.under);
        found.problems.extend(keys.filter_map(|key| reader.unique(page, &[key]).err()));

        let skipped = config.skip.iter().find_map(|condition| holds(condition, page));
        let refusal = config.only.iter().find(|condition| holds(condition, page).is_none());
        let record = config.under.as_ref().map_or(Some(page), |key| page.get(key));
        is_taken |= skipped.is_some() || refusal.is_none() && record.is_some();
        match (refusal, record) {
            (Some(condition), Some(_)) => refusals.push(condition),
            (None, Some(record)) => {
                found.problems.extend(config.skip.iter().filter_map(|condition| not_a_bool(condition, page)));
                reader.read(page, record, origin, skipped.map(|entry| entry.span), found);
            }
            (_, None) => {}
        }
    }
    if !is_taken {
        found.problems.extend(misspelt_under(page, readers).or_else(|| refused(page, &refusals, readers.len() > 1)));
    }
}

fn holds<'a>(condition: &Condition, page: &'a Tree) -> Option<&'a Entry<'a>> {
    let entry = page.entry(&condition.key)?;
    let mut written = entry.value.elements().iter().filter_map(Tree::text);
    written.any(|text| condition.values.iter().any(|wanted| equals(wanted, text))).then_some(entry)
}

/// The condition's own type decides how the page's text is read.
fn equals(wanted: &Tree, text: &str) -> bool {
    match &wanted.kind {
        Kind::Plain(flag) if number::bool(flag).is_some() => number::bool(flag) == number::bool(text),
        Kind::Plain(real) if number::real(real, false).is_ok() => {
            number::real(real, false) == number::real(text, false)
        }
        _ => wanted.text() == Some(text),
    }
}

/// `drafted: ture` must not publish a draft.
fn not_a_bool(condition: &Condition, page: &Tree) -> Option<Problem> {
    let wants_bool =
        condition.values.iter().all(|value| matches!(&value.kind, Kind::Plain(flag) if number::bool(flag).is_some()));
    let value = page.get(&condition.key).filter(|value| wants_bool && !value.is_null())?;
    super::record::flag(value).err()
}

fn misspelt_under(page: &Tree, readers: &[&TableReader]) -> Option<Problem> {
    let keys = || readers.iter().filter_map(|reader| reader.config.under.as_deref());
    let is_ignored = |key: &str| {
        readers.iter().flat_map(|reader| &reader.config.ignore).any(|path| path.len() == 1 && same_name(&path[0], key))
    };
    let strangers = page.entries()?.iter().filter(|entry| {
        !is_site_key(&entry.key) && !is_ignored(&entry.key) && !keys().any(|key| same_name(key, &entry.key))
    });
    strangers.into_iter().find_map(|entry| {
        let is_record = matches!(entry.value.kind, Kind::Map(_));
        let meant = keys()
            .find(|key| is_near_miss(&entry.key, key))
            .or_else(|| names::nearest(&entry.key, keys()).filter(|_| is_record))?;
        let message = format!("this page is no record, since it has {} and not `{meant}`", quoted(&entry.key));
        Some(Problem::new(Code::UnknownField, entry.span, message).help(format!("did you mean `{meant}`?")))
    })
}

/// Where tables share pages, every page must be taken. Elsewhere only a likely typo is an error.
fn refused(page: &Tree, refusals: &[&Condition], is_shared: bool) -> Option<Problem> {
    let mut fallback = None;
    for condition in refusals {
        let key = &condition.key;
        let same_key = refusals.iter().filter(|other| other.key == *key);
        let wanted = same_key.flat_map(|other| &other.values).filter_map(Tree::text);
        let (span, message, help, is_slip) = match page.entry(key) {
            Some(Entry { value, .. }) => {
                let text = value.text().unwrap_or_default();
                let is_word = text.chars().count() > 2 && number::real(text, false).is_err();
                let is_slip = is_word && wanted.clone().any(|wanted| is_near_miss(text, wanted));
                (
                    value.span,
                    format!("no table takes a page whose `{key}` is {}", value.describe()),
                    names::advice(text, wanted),
                    is_slip,
                )
            }
            None => {
                let near =
                    page.entries()?.iter().find(|entry| !is_site_key(&entry.key) && is_near_miss(&entry.key, key));
                let help = near.map_or_else(|| names::advice("", wanted), |_| Some(format!("did you mean `{key}`?")));
                (
                    near.map_or(page.span, |entry| entry.span),
                    format!("no table takes a page without `{key}`"),
                    help,
                    near.is_some(),
                )
            }
        };
        let problem = Problem::new(Code::UnknownField, span, message).maybe_help(help);
        if is_slip {
            return Some(problem);
        }
        fallback = fallback.or(Some(problem));
    }
    fallback.filter(|_| is_shared)
}
