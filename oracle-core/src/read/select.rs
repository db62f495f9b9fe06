//! Whether a page is a record of the tables that claim it: `under`, `only`, `skip` and `draft`.

use super::Found;
use super::record::{FromFile, TableReader};
use crate::check::number;
use crate::config::{Condition, TableConfig};
use crate::diagnostic::{Code, Help, Problem, quoted};
use crate::schema::keys::is_site_key;
use oracle_schema::model::Span;
use oracle_syntax::names::{self, is_near_miss, same_name};
use oracle_syntax::{Entry, Kind, Tree};

pub(super) fn read(page: &Tree, origin: &FromFile, readers: &[&TableReader], found: &mut Found) {
    let (mut is_taken, mut is_checked_whole) = (false, false);
    let (mut refusals, mut lacking) = (Vec::new(), Vec::new());
    for reader in readers {
        let config = reader.config;
        let keys = config.only.iter().chain(&config.skip).map(|condition| &condition.key).chain(&config.under);
        for key in keys {
            if let Err(problem) = reader.unique(page, &[key]) {
                found.problems.push(problem);
            }
        }

        let skipped = config.skip.iter().find_map(|condition| holds(condition, page));
        let refusal = refusal(config, page);
        let record = config.under.as_ref().map_or(Some(page), |key| page.get(key));
        is_taken |= skipped.is_some() || refusal.is_none() && record.is_some();
        match (refusal, record) {
            (Some(condition), Some(_)) => refusals.push(condition),
            (None, Some(record)) => {
                is_checked_whole |= config.under.is_none();
                found.problems.extend(config.skip.iter().filter_map(|condition| not_a_bool(condition, page)));
                if skipped.is_none() {
                    let typos = config.skip.iter().filter_map(|condition| nearly_skipped(condition, page, reader));
                    found.problems.extend(typos);
                }
                // Pass on only the page's `draft` key. Searching the whole page for each of many records would take
                // quadratic time.
                let draft = page.entry("draft").filter(|_| config.under.is_some());
                let draft_only = draft.map(|draft| Tree::map(page.span, vec![draft.clone()]));
                let outer = draft_only.unwrap_or(Tree::new(page.span, Kind::Null));
                each_held(config, record, origin, |record, origin| {
                    reader.read(&outer, record, origin, skipped.map(|entry| entry.span), found);
                });
            }
            (_, None) if skipped.is_none() && reader.layer > 0 => {
                let message =
                    format!("this has no `{}`, which holds a record", config.under.as_deref().unwrap_or_default());
                found.problems.push(
                    Problem::new(Code::MissingField, page.span, message).help("write it as the table's own pages do"),
                );
            }
            (_, None) if skipped.is_none() => lacking.extend(config.under.as_deref()),
            (_, None) => {}
        }
    }
    let misspelt = misspelt_under(page, &lacking, readers).filter(|_| !is_checked_whole);
    if let Some(problem) = misspelt.or_else(|| refused(page, &refusals, readers.len() > 1).filter(|_| !is_taken)) {
        found.problems.push(problem);
        found.incomplete.extend(readers.iter().map(|reader| reader.table));
    }
}

/// None if a sheet's row is for another table, and else where `skip` matches if it does. A row need not have the keys of `only`.
pub(super) fn of_row(config: &TableConfig, row: &Tree) -> Option<Option<Span>> {
    let is_wanted =
        config.only.iter().all(|condition| row.entry(&condition.key).is_none_or(|entry| fits(condition, entry)));
    is_wanted.then(|| config.skip.iter().find_map(|condition| holds(condition, row)).map(|entry| entry.span))
}

/// The first condition of `only` that the page does not meet.
pub(super) fn refusal<'a>(config: &'a TableConfig, page: &Tree) -> Option<&'a Condition> {
    config.only.iter().find(|condition| !condition.values.is_empty() && holds(condition, page).is_none())
}

/// Visits the records in `held`. The `under` key may hold a list of them or a mapping from id to record, as a file may.
pub(super) fn each_held(config: &TableConfig, held: &Tree, origin: &FromFile, mut visit: impl FnMut(&Tree, &FromFile)) {
    match &held.kind {
        Kind::List(records) => {
            for record in records.iter().filter(|record| !record.is_null()) {
                visit(record, &FromFile::NOTHING);
            }
        }
        Kind::Map(_) if config.keyed && config.under.is_some() && origin.body.is_none() => {
            for entry in super::keyed_entries(held) {
                visit(&entry.value, &FromFile::keyed(entry));
            }
        }
        _ => visit(held, origin),
    }
}

fn holds<'a>(condition: &Condition, page: &'a Tree) -> Option<&'a Entry<'a>> {
    page.entry(&condition.key).filter(|entry| fits(condition, entry))
}

fn fits(condition: &Condition, entry: &Entry) -> bool {
    let mut written = entry.value.elements().iter().filter_map(Tree::text);
    written.any(|text| condition.values.iter().any(|wanted| equals(wanted, text)))
}

/// Compares `text` with a condition's value, parsing it as a bool or a number if the condition has
/// one.
fn equals(wanted: &Tree, text: &str) -> bool {
    match &wanted.kind {
        Kind::Plain(flag) if number::bool(flag).is_some() => number::bool(flag) == number::bool(text),
        Kind::Plain(real) if number::real(real, false).is_ok() => {
            number::real(real, false) == number::real(text, false)
        }
        _ => wanted.text() == Some(text),
    }
}

/// Reports a `skip` key whose value should be a bool and is not, so that `drafted: ture` does not
/// publish a draft.
fn not_a_bool(condition: &Condition, page: &Tree) -> Option<Problem> {
    let wants_bool =
        condition.values.iter().all(|value| matches!(&value.kind, Kind::Plain(flag) if number::bool(flag).is_some()));
    let value = page.get(&condition.key).filter(|value| wants_bool && !value.is_null() && !value.is_blank())?;
    super::record::flag(value).err()
}

/// Reports a page that misses a `skip` condition by a likely typo in its key or value, such as
/// `status: Draft` for `status: draft`.
fn nearly_skipped(condition: &Condition, page: &Tree, reader: &TableReader) -> Option<Problem> {
    let (span, written, meant) = match page.entry(&condition.key) {
        Some(Entry { value, .. }) => {
            let is_asked_for = |only: &Condition| same_name(&only.key, &condition.key);
            let wanted = condition.values.iter().filter(|wanted| matches!(wanted.kind, Kind::Quoted(_)));
            let text = value.text().filter(|_| !reader.config.only.iter().any(is_asked_for))?;
            (value.span, text, wanted.filter_map(Tree::text).find(|wanted| is_typo_of(text, wanted))?)
        }
        None => {
            let entries = page.entries().filter(|_| reader.config.under.is_some())?;
            let near = entries.iter().find(|entry| is_typo_of(&entry.key, &condition.key) && fits(condition, entry))?;
            (near.span, &*near.key, condition.key.as_str())
        }
    };
    let message = format!("this page is not skipped, since it has {} and not `{meant}`", quoted(written));
    Some(Problem::new(Code::NearMiss, span, message).help(Help::did_you_mean(meant)).about("", written))
}

/// Whether `text` is a likely typo of `wanted`. Short words and numbered names, such as `tier1` and
/// `tier2`, never count.
fn is_typo_of(text: &str, wanted: &str) -> bool {
    let digits = |text: &str| text.replace(|letter: char| !letter.is_ascii_digit(), "");
    same_name(text, wanted) || text.chars().count() > 2 && is_near_miss(text, wanted) && digits(text) == digits(wanted)
}

/// A key that is nearly one of `lacking`, the `under` keys that the page does not have.
fn misspelt_under(page: &Tree, lacking: &[&str], readers: &[&TableReader]) -> Option<Problem> {
    if lacking.is_empty() {
        return None;
    }
    let keys = || readers.iter().filter_map(|reader| reader.config.under.as_deref());
    let is_ignored = |key: &str| {
        readers.iter().flat_map(|reader| &reader.config.ignore).any(|path| path.len() == 1 && same_name(&path[0], key))
    };
    let mut unknown_entries = page.entries()?.iter().filter(|entry| {
        !is_site_key(&entry.key) && !is_ignored(&entry.key) && !keys().any(|key| same_name(key, &entry.key))
    });
    unknown_entries.find_map(|entry| {
        let is_record = matches!(entry.value.kind, Kind::Map(_));
        let near_miss = lacking.iter().copied().find(|key| is_near_miss(&entry.key, key));
        let meant = near_miss.or_else(|| names::nearest(&entry.key, lacking.iter().copied()).filter(|_| is_record))?;
        let message = format!("this page is no record, since it has {} and not `{meant}`", quoted(&entry.key));
        let help =
            Help::followed_by(Some(Help::did_you_mean(meant)), "if not, list the key under `ignore` in oracle.toml");
        Some(Problem::new(Code::UnknownField, entry.span, message).help(help))
    })
}

/// Reports a page that no table's `only` accepts. This is always an error if several tables share
/// the page, and otherwise only for a likely typo.
fn refused(page: &Tree, refusals: &[&Condition], is_shared: bool) -> Option<Problem> {
    let mut fallback = None;
    for condition in refusals {
        let key = &condition.key;
        let same_key = refusals.iter().filter(|other| other.key == *key);
        let wanted = same_key.flat_map(|other| &other.values).filter_map(Tree::text);
        let (span, message, help, is_typo) = match page.entry(key) {
            Some(Entry { value, .. }) => {
                let text = value.text().unwrap_or_default();
                let is_typo = number::real(text, false).is_err() && wanted.clone().any(|one| is_typo_of(text, one));
                (
                    value.span,
                    format!("no table takes a page whose `{key}` is {}", value.describe()),
                    names::advice(text, wanted),
                    is_typo,
                )
            }
            None => {
                let near =
                    page.entries()?.iter().find(|entry| !is_site_key(&entry.key) && is_near_miss(&entry.key, key));
                let help = near.map_or_else(|| names::choices(wanted), |_| Some(Help::did_you_mean(key)));
                (
                    near.map_or(page.span, |entry| entry.span),
                    format!("no table takes a page without `{key}`"),
                    help,
                    near.is_some(),
                )
            }
        };
        let on_purpose = "a page that is no record belongs under a table's `skip` or `exclude` in oracle.toml";
        let help = Help::followed_by(help, on_purpose);
        let problem = Problem::new(Code::UnknownField, span, message).help(help);
        if is_typo {
            return Some(problem);
        }
        fallback = fallback.or(Some(problem));
    }
    fallback.filter(|_| is_shared)
}
