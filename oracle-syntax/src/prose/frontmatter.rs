//! A page's frontmatter as its expressions see it. Astro types it by YAML's core schema, not by
//! the table's message, and passes it to the page as JSON.

use super::failure::Failure;
use crate::{Kind, Tree};
use prost_types::Timestamp;

/// How many keys, values and bytes one page's expressions may read. Without a limit, a page that
/// shows a long value many times would take the square of its size.
const BUDGET: usize = 4 << 20;

pub(super) struct Frontmatter<'a> {
    tree: &'a Tree<'a>,
    budget: usize,
}

impl<'a> Frontmatter<'a> {
    pub(super) fn new(tree: &'a Tree<'a>) -> Self {
        Self { tree, budget: BUDGET }
    }

    /// The text that Astro shows for the value at `keys`.
    pub(super) fn text_at(&mut self, keys: &[String]) -> Result<String, Failure> {
        let mut tree = self.tree;
        for (position, key) in keys.iter().enumerate() {
            let is_length = key == "length" && position + 1 == keys.len();
            let inner = match &tree.kind {
                Kind::Map(entries) => {
                    self.spend(entries.len())?;
                    let matching = entries.iter().filter(|entry| entry.key == **key);
                    matching.min_by_key(|entry| entry.merged).map(|entry| &entry.value)
                }
                Kind::List(elements) if is_length => return Ok(elements.len().to_string()),
                Kind::List(elements) => key.parse().ok().and_then(|index: usize| elements.get(index)),
                Kind::Plain(_) | Kind::Quoted(_) => return Err(Failure::Unsupported),
                Kind::Null | Kind::CommentedColor => None,
            };
            tree = inner.ok_or(Failure::Missing)?;
        }
        self.text(tree)
    }

    fn text(&mut self, tree: &Tree) -> Result<String, Failure> {
        self.spend(1 + tree.text().map_or(0, str::len))?;
        match &tree.kind {
            Kind::Null | Kind::CommentedColor => Err(Failure::Blank),
            Kind::Map(_) => Err(Failure::Mapping),
            Kind::Quoted(text) => Ok(text.to_string()),
            Kind::Plain(text) => plain_text(text).ok_or(Failure::Blank),
            Kind::List(elements) => {
                // Astro puts nothing between the elements.
                let mut joined = String::new();
                for element in elements.iter() {
                    match self.text(element) {
                        Ok(text) => joined += &text,
                        Err(Failure::Blank) => {}
                        Err(failure) => return Err(failure),
                    }
                }
                Ok(joined)
            }
        }
    }

    fn spend(&mut self, cost: usize) -> Result<(), Failure> {
        self.budget = self.budget.checked_sub(cost).ok_or(Failure::TooLarge)?;
        Ok(())
    }
}

/// What an unquoted scalar shows. False shows nothing, and JSON makes null of infinity and NaN.
fn plain_text(text: &str) -> Option<String> {
    match text {
        "true" | "True" | "TRUE" => Some("true".to_owned()),
        "false" | "False" | "FALSE" => None,
        _ => match number(text) {
            Some(number) => number.is_finite().then(|| number_text(number)),
            None => Some(date_text(text).unwrap_or_else(|| text.to_owned())),
        },
    }
}

/// The number that YAML's core schema reads, rounded as JavaScript rounds it.
fn number(text: &str) -> Option<f64> {
    for (prefix, radix) in [("0x", 16), ("0o", 8)] {
        if let Some(digits) = text.strip_prefix(prefix).filter(|digits| !digits.starts_with('+')) {
            return u128::from_str_radix(digits, radix).ok().map(|whole| whole as f64);
        }
    }
    match text.strip_prefix(['-', '+']).unwrap_or(text) {
        ".inf" | ".Inf" | ".INF" | ".nan" | ".NaN" | ".NAN" => Some(f64::NAN),
        // Rust would also read the words `inf` and `nan`.
        unsigned if unsigned.starts_with(char::is_alphabetic) => None,
        _ => text.parse().ok(),
    }
}

/// A finite number as JavaScript prints it.
pub(super) fn number_text(number: f64) -> String {
    match number.abs() {
        0.0 => "0".to_owned(),
        ..1e-6 => format!("{number:e}"),
        1e21.. => format!("{number:e}").replace('e', "e+"),
        _ => number.to_string(),
    }
}

/// A date or a time as JavaScript writes it in JSON.
fn date_text(text: &str) -> Option<String> {
    if !text.is_ascii() || !text.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let Timestamp { seconds, nanos } = text.parse().ok()?;
    let whole = Timestamp { seconds, nanos: 0 }.to_string();
    Some(format!("{}.{:03}Z", whole.trim_end_matches('Z'), nanos / 1_000_000))
}
