//! Tells the parser that a large collection in brackets is no key. Otherwise it holds back every
//! token up to the closing bracket, at about a hundred times the size of the text.

use std::borrow::Cow;
use std::ops::Range;

/// YAML lets no key outside of brackets be longer.
const LONGEST_KEY: usize = 1024;

/// Text to insert, which changes no value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hint {
    /// Before an element of a list in brackets: makes it the value of a pair, which the reader unwraps.
    Pair,
    /// Between a collection's anchor or tag and its bracket: more spaces than a key has room for.
    Gap,
    /// The same after a tag, for a collection that has neither.
    TagAndGap,
}

/// What the parser is given.
pub(super) struct Hinted<'a> {
    pub text: Cow<'a, str>,
    /// Where the YAML begins in its file.
    start: usize,
    /// Each hint, its range in `text`, and its place in the file.
    inserted: Vec<(Hint, Range<usize>, usize)>,
}

impl<'a> Hinted<'a> {
    pub fn plain(file: &'a str, range: Range<usize>) -> Self {
        Self { start: range.start, text: file[range].into(), inserted: Vec::new() }
    }

    pub fn new(file: &'a str, range: Range<usize>, mut hints: Vec<(usize, Hint)>) -> Self {
        hints.sort_by_key(|(at, _)| *at);
        let (mut text, mut inserted, mut copied) = (String::new(), Vec::new(), range.start);
        for (at, hint) in hints {
            text += &file[std::mem::replace(&mut copied, at)..at];
            let (words, spaces) = match hint {
                Hint::Pair => ("_:", 1),
                Hint::Gap => ("", LONGEST_KEY + 1),
                Hint::TagAndGap => (if file[at..].starts_with('[') { "!!seq" } else { "!!map" }, LONGEST_KEY + 1),
            };
            inserted.push((hint, text.len()..text.len() + words.len() + spaces, at));
            text.extend(words.chars().chain(std::iter::repeat_n(' ', spaces)));
        }
        Self { text: (text + &file[copied..range.end]).into(), start: range.start, inserted }
    }

    /// The place in the file of an offset in `text`.
    pub fn place(&self, offset: usize) -> usize {
        let earlier = &self.inserted[..self.inserted.partition_point(|(_, range, _)| range.start <= offset)];
        earlier.last().map_or(self.start + offset, |(_, range, at)| at + offset.saturating_sub(range.end))
    }

    pub fn pairs(&self) -> usize {
        self.inserted.iter().filter(|(hint, ..)| *hint == Hint::Pair).count()
    }

    pub fn has_pair_at(&self, place: usize) -> bool {
        let found = self.inserted.binary_search_by_key(&place, |(.., at)| *at);
        found.is_ok_and(|index| self.inserted[index].0 == Hint::Pair)
    }
}
