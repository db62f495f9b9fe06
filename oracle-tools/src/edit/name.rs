//! Putting one name in place of another, in any format that is read.

use super::data::{Data, quoted};
use super::saved::Splice;
use oracle_core::source::Source;
use oracle_syntax::Format;
use std::ops::Range;

/// The places of `word` in `text` where it is not part of a longer name.
pub(crate) fn find_word<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_in_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-' | '@');
    let places = text.match_indices(word).map(|(at, _)| at);
    places.filter(move |at| !text[..*at].ends_with(is_in_name) && !text[at + word.len()..].starts_with(is_in_name))
}

/// Where `name` stands in the value at `range`. None if it is written with escapes.
pub(crate) fn find_name(source: &Source, range: Range<usize>, name: &str) -> Option<Range<usize>> {
    // A proto's default is known by its field's name, and stands among the options after that.
    if source.path.ends_with(".proto") {
        let statement = source.text.get(range.start..)?.split(';').next()?;
        let options = range.start + find_word(statement, "default").next()?;
        let start = options + find_word(&source.text[options..range.start + statement.len()], name).next()?;
        return Some(start..start + name.len());
    }
    // In a map's property, the value comes after the property's own name.
    let start = range.start + find_word(source.text.get(range)?, name).last()?;
    Some(start..start + name.len())
}

/// The splice that makes the value at `range` say `new` where it says `old`. It keeps the quotes that are there.
pub(crate) fn replace_name(source: &Source, range: Range<usize>, old: &str, new: &str) -> Option<Splice> {
    let found = find_name(source, range.clone(), old);
    let format = Format::of(&source.path).filter(|format| source.grid.is_none() && !matches!(format, Format::Tiled));
    let Some(format) = format else { return Some((found?, new.to_owned())) };

    let is_number = |text: &str| text.parse::<i64>().is_ok_and(|number| number.to_string() == text);
    let is_quoted = source.text[range.start..].starts_with(['"', '\'']);
    let stays_in_place = match is_quoted {
        true => quoted(new).len() == new.len() + 2 && !new.contains('\''),
        false if is_number(old) && is_number(new) => true,
        false => !matches!(format, Format::Json) && Data::Text(new.to_owned()).inline() == new,
    };
    Some(match found {
        Some(found) if stays_in_place => (found, new.to_owned()),
        Some(found) if is_quoted => (range.start..found.end + 1, quoted(new)),
        Some(found) => (found, quoted(new)),
        None => (range, quoted(new)),
    })
}
