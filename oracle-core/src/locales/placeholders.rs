//! `{names}` in a text, which a game fills in.

use crate::diagnostic::{Code, Problem};
use crate::source::Sources;
use oracle_schema::model::Span;
use std::collections::BTreeSet;

/// A name may have a format after `:` or `,`, as in `{count:02}`.
fn names(text: &str) -> BTreeSet<&str> {
    let inside = text.split('{').skip(1).filter_map(|rest| Some(rest[..rest.find(['}', ':', ','])?].trim()));
    let is_name = |name: &&str| {
        !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || "_-.$".contains(letter))
    };
    inside.filter(is_name).collect()
}

/// Reports a translation, which is written at `span`, whose placeholders are not the source's.
pub(super) fn check(source: &str, translation: &str, span: Span, sources: &Sources) -> Option<Problem> {
    let (wanted, found) = (names(source), names(translation));
    let listed = |names: Vec<&&str>| names.iter().map(|name| format!("`{{{name}}}`")).collect::<Vec<_>>().join(", ");
    let (lacking, extra) = (listed(wanted.difference(&found).collect()), listed(found.difference(&wanted).collect()));
    let message = match (lacking.is_empty(), extra.is_empty()) {
        (true, true) => return None,
        (false, true) => format!("this translation lacks {lacking}"),
        (true, false) => format!("this translation has {extra}, which the source text has not"),
        (false, false) => format!("this translation has {extra}, and the source text has {lacking}"),
    };
    let written = sources.of(span).and_then(|source| source.text.get(span.range())).unwrap_or_default();
    let own = found
        .difference(&wanted)
        .find_map(|name| Some((span.start as usize + written.find(&format!("{{{name}"))? + 1, name.len())));
    let span = own.map_or(span, |(start, length)| Span::new(span.file, start..start + length));
    Some(
        Problem::new(Code::Placeholder, span, message)
            .help("the game fills in what stands in braces, so keep it as it is"),
    )
}
