//! Regular expressions for what the compiler reads loosely. JSON Schema's have no flags.

use crate::export::authoring::Range;
use oracle_schema::model::Number;
use oracle_syntax::names::fold;
use std::collections::BTreeSet;

const SEPARATORS: &str = "[-_ ]*";

pub(super) const TRUE: &str = "[Tt][Rr][Uu][Ee]|[Yy][Ee][Ss]|[Oo][Nn]";
pub(super) const FALSE: &str = "[Ff][Aa][Ll][Ss][Ee]|[Nn][Oo]|[Oo][Ff][Ff]";

/// The whole text is one of `choices`, with any blanks around it.
pub(super) fn trimmed(choices: &str) -> String {
    format!(r"^\s*(?:{choices})\s*$")
}

/// The whole text folds to one of `names`.
pub(super) fn key(names: &[impl AsRef<str>]) -> String {
    format!("^{}$", folded(names))
}

/// Any of `names`, with case, `_`, `-` and spaces making no difference.
pub(super) fn folded(names: &[impl AsRef<str>]) -> String {
    let names: BTreeSet<_> = names.iter().map(|name| fold(name.as_ref())).collect();
    let choices: Vec<String> = names.iter().map(|name| name.chars().map(either_case).collect()).collect();
    format!("{SEPARATORS}(?:{})", choices.join("|"))
}

/// What is one letter away from `name`, once folded.
pub(super) fn near_miss(name: &str) -> String {
    let letters: Vec<_> = fold(name).chars().map(either_case).collect();
    let any = format!("[^-_ ]{SEPARATORS}");
    let typos = (0..letters.len()).flat_map(|at| {
        let (before, own, after) = (letters[..at].concat(), &letters[at], letters[at + 1..].concat());
        let swapped = letters.get(at + 1).map(|next| format!("{before}{next}{own}{}", letters[at + 2..].concat()));
        [format!("{before}(?:{any})?{after}"), format!("{before}{any}{own}{after}")].into_iter().chain(swapped)
    });
    let typos: Vec<_> = typos.chain([letters.concat() + &any]).collect();
    format!("^{SEPARATORS}(?:{})$", typos.join("|"))
}

fn either_case(letter: char) -> String {
    match letter.to_uppercase().collect::<Vec<_>>()[..] {
        [upper] if upper != letter => format!("[{upper}{letter}]{SEPARATORS}"),
        _ => literal(&letter.to_string()) + SEPARATORS,
    }
}

pub(super) fn literal(text: &str) -> String {
    let escaped = |letter| r"^$\.*+?()[]{}|/".contains(letter).then_some('\\').into_iter().chain([letter]);
    text.chars().flat_map(escaped).collect()
}

/// A number in quotes. Its range is checked to the nearest whole numbers, where it is in plain decimals.
pub(super) fn number(range: Range) -> String {
    let unbounded = |bound: Option<Number>, sign: f64| bound.unwrap_or(Number::Real(sign * f64::INFINITY));
    let (min, max) = (unbounded(range.min, -1.0), unbounded(range.max, 1.0));
    let least = if let Number::Whole(min) = min { min } else { min.as_f64().floor() as i128 };
    let most = if let Number::Whole(max) = max { max } else { max.as_f64().ceil() as i128 };
    let digits = match range.is_whole {
        true => r"\d+(?:\.0*)?|\d*\.?\d+[eE][-+]?\d+",
        false => r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|\.?(?:inf|nan|NaN)|\.(?:Inf|INF|NAN)|Infinity",
    };
    let positive = (most >= 0).then(|| format!(r"\+?{}", magnitudes(least.max(0), most)));
    let negative =
        (least < 0).then(|| format!("-{}", magnitudes(most.min(0).saturating_neg(), least.saturating_neg())));
    let signs: Vec<_> = positive.into_iter().chain(negative).collect();
    trimmed(&format!("(?:{})(?:{digits}|0[xX][0-9a-fA-F]+|0o[0-7]+)", signs.join("|")))
}

/// Looks ahead, and refuses decimals outside `least..=most`.
fn magnitudes(least: i128, most: i128) -> String {
    let mut refusals = String::new();
    if least > 0 {
        refusals += &format!(r"(?!{}\s*$)", below(least));
    }
    if most < i128::MAX {
        refusals += &format!(r"(?:(?![\d.]+\s*$)|(?=(?:{}|0*{most}(?:\.0*)?)\s*$))", below(most));
    }
    refusals
}

/// Decimals below `limit`: with fewer digits, or with a first different digit that is lower.
fn below(limit: i128) -> String {
    let limit = limit.to_string();
    let shorter = (limit != "0").then(|| format!(r"\d{{0,{}}}", limit.len() - 1));
    let lower = limit
        .bytes()
        .enumerate()
        .filter(|(_, digit)| *digit != b'0')
        .map(|(at, digit)| format!(r"{}[0-{}]\d{{{}}}", &limit[..at], digit - b'1', limit.len() - at - 1));
    let choices: Vec<_> = shorter.into_iter().chain(lower).collect();
    if choices.is_empty() { "(?!)".to_owned() } else { format!(r"0*(?:{})(?:\.\d*)?", choices.join("|")) }
}
