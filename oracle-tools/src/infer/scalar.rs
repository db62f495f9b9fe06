//! The narrowest scalar type that keeps every value as it was meant.

use super::column::{Value, flag};
use super::naming::ends_in;
use foldhash::HashMap;
use oracle_core::check::{dynamic::core_schema, number};
use oracle_core::diagnostic::quoted;
use oracle_syntax::names::fold;
use oracle_syntax::{Kind, Tree};

const MAX_ENUM_VALUES: usize = 32;

/// The last words of keys that usually hold one of a few choices, and of those that seldom do.
const CHOICE_WORDS: &str = "type kind category class rarity tier slot element status state mode family faction rank";
const TEXT_WORDS: &str =
    "name names title description label labels text note notes id ids ref refs slug key icon image path tags keywords";

/// A whole number that is written as one. `007` and `+44` are codes, whose look would be lost.
pub(super) fn integer(text: &str) -> Option<i128> {
    let whole = number::whole(text).ok()?;
    (text.starts_with("0x") || whole.to_string() == text).then_some(whole)
}

/// Whether the key holds labels, such as version 1.10, that only look like fractions.
pub(super) fn is_label(key: &str) -> bool {
    ends_in(key, "version versions revision code codes section chapter patch")
}

/// Whether the values can have a type other than text. Those that are all in quotes were meant as
/// text, and so was a quoted one that `respelled` would change, such as `"1.10"`.
fn may_be_typed(values: &[Value], respelled: fn(&str) -> Option<String>) -> bool {
    let mut has_unquoted = false;
    for value in values {
        match &value.tree.kind {
            Kind::Quoted(text) if respelled(text).as_deref() != Some(text) => return false,
            Kind::Plain(_) => has_unquoted = true,
            _ => {}
        }
    }
    has_unquoted
}

pub(super) fn integer_type(values: &[Value]) -> Option<&'static str> {
    let name = narrowest_integer(values.iter().map(|value| value.tree.text()))?;
    may_be_typed(values, |text| Some(integer(text)?.to_string())).then_some(name)
}

pub(super) fn narrowest_integer<'a>(texts: impl Iterator<Item = Option<&'a str>>) -> Option<&'static str> {
    let (mut least, mut most) = (0, 0);
    for text in texts {
        let whole = integer(text?)?;
        (least, most) = (whole.min(least), whole.max(most));
    }
    let types = [
        ("uint32", 0..=u32::MAX.into()),
        ("int32", i32::MIN.into()..=i32::MAX.into()),
        ("uint64", 0..=u64::MAX.into()),
        ("int64", i64::MIN.into()..=i64::MAX.into()),
    ];
    types.into_iter().find(|(_, range)| range.contains(&least) && range.contains(&most)).map(|(name, _)| name)
}

/// A bool or a number with a fraction.
pub(super) fn other_type(values: &[Value]) -> Option<&'static str> {
    if values.iter().all(|value| flag(value.tree).is_some()) {
        return may_be_typed(values, |text| Some(number::bool(text)?.to_string())).then_some("bool");
    }
    if !may_be_typed(values, |text| Some(real(text)?.to_string())) {
        return None;
    }
    let texts = || values.iter().filter_map(|value| value.tree.text());
    // Whole numbers that fit no integer type keep their digits as text.
    if texts().all(|text| !text.contains(['.', 'e', 'E'])) {
        return None;
    }
    let reals = texts().map(real).collect::<Option<Vec<_>>>()?;
    let fits_single = |real: &f64| !real.is_finite() || (*real as f32).to_string().parse() == Ok(*real);
    Some(if reals.iter().all(fits_single) { "float" } else { "double" })
}

/// A number that an `f64` keeps.
fn real(text: &str) -> Option<f64> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let real = number::real(text, false).ok()?;
    let keeps_digits = number::whole(text).is_err() || number::whole(text) == number::whole(&real.to_string());
    let is_numeral = digits.starts_with(|first: char| first.is_ascii_digit() || first == '.');
    (is_numeral && !is_padded(digits) && keeps_digits).then_some(real)
}

fn is_padded(digits: &str) -> bool {
    digits.starts_with('0') && digits[1..].starts_with(|next: char| next.is_ascii_digit())
}

/// The first number in `tree` whose leading zeros a `google.protobuf.Value` would lose.
pub(super) fn padded_number<'t>(tree: &'t Tree) -> Option<&'t str> {
    match &tree.kind {
        Kind::Plain(text) if is_padded(text) && number::real(text, false).is_ok() => Some(text),
        Kind::List(elements) => elements.iter().find_map(padded_number),
        Kind::Map(entries) => entries.iter().find_map(|entry| padded_number(&entry.value)),
        _ => None,
    }
}

/// The values of a likely enum: a few short words that repeat. Each is as first spelled, with the
/// first row that has it and its count.
pub(super) fn choices<'a>(key: &str, values: &[Value<'a>]) -> Option<Vec<(&'a str, usize, usize)>> {
    if values.iter().all(|value| flag(value.tree).is_some()) {
        return None;
    }
    let (mut choices, mut positions) = (Vec::new(), HashMap::default());
    for value in values {
        let text = value.tree.text().filter(|text| is_choice(text))?;
        let position = *positions.entry(fold(text)).or_insert(choices.len());
        if position == choices.len() {
            choices.push((text, value.row, 0));
        }
        choices[position].2 += 1;
        if choices.len() > MAX_ENUM_VALUES || !is_respelling(text, choices[position].0) {
            return None;
        }
    }
    // If most values occur only once, the set is probably open and should not be an enum.
    let singles = choices.iter().filter(|(_, _, count)| *count == 1).count();
    let repeats = match ends_in(key, CHOICE_WORDS) {
        true => values.len() > choices.len(),
        false => values.len() >= choices.len() * 2 && singles * 2 <= choices.len(),
    };
    (choices.len() > 1 && repeats && !ends_in(key, TEXT_WORDS)).then_some(choices)
}

/// Whether two texts that fold alike also mean the same. `a` and `A` do not, nor do `t1-2` and `t12`.
fn is_respelling(text: &str, other: &str) -> bool {
    fn numbers(text: &str) -> impl Iterator<Item = &str> {
        text.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty())
    }
    text == other || text.len() > 1 && numbers(text).eq(numbers(other))
}

fn is_choice(text: &str) -> bool {
    let words = || text.split(['_', '-', ' ']);
    text.len() <= 40
        && text.matches(' ').count() < 3
        && words().all(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric()))
        && text.contains(|letter: char| letter.is_ascii_alphabetic())
}

/// Returns why `tree` cannot be a `google.protobuf.Value`, if it cannot.
pub(super) fn value_error(tree: &Tree) -> Option<String> {
    match &tree.kind {
        Kind::CommentedColor => Some("has a colour with no quotes here, which YAML reads as a comment".to_owned()),
        Kind::Plain(text) if core_schema(text).is_none() => {
            Some(format!("has {} here, among values whose only common type would round it", quoted(text)))
        }
        Kind::List(elements) => elements.iter().find_map(value_error),
        Kind::Map(entries) => entries.iter().find_map(|entry| match entry.bare {
            true => Some(format!("has {} here, which YAML reads as a key with no value", quoted(&entry.key))),
            false => value_error(&entry.value),
        }),
        _ => None,
    }
}
