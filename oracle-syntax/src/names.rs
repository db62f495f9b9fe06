//! Matching what authors type with known names, and guessing what a typo meant.

use crate::problem::Help;
use foldhash::{HashMap, HashMapExt};
use oracle_schema::format::stable_id;

/// Longer texts get no suggestion: comparing them costs the square of their length.
const LONGEST_SUGGESTED: usize = 80;

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| !is_separator(*letter)).flat_map(char::to_lowercase)
}

/// A faster [`folded`] for ASCII names.
fn folded_ascii(name: &str) -> impl Iterator<Item = char> {
    name.bytes().map(|letter| char::from(letter.to_ascii_lowercase())).filter(|letter| !is_separator(*letter))
}

fn is_separator(letter: char) -> bool {
    matches!(letter, '_' | '-' | ' ')
}

/// `name` without its case, `_`, `-` and spaces.
pub fn fold(name: &str) -> String {
    if name.is_ascii() { folded_ascii(name).collect() } else { folded(name).collect() }
}

pub fn same_name(a: &str, b: &str) -> bool {
    let is_plain = |name: &str| name.as_bytes().first().is_some_and(u8::is_ascii_alphabetic);
    // Fast path: most names differ in their first letter.
    if is_plain(a) && is_plain(b) && !a[..1].eq_ignore_ascii_case(&b[..1]) {
        return false;
    }
    a == b || if a.is_ascii() && b.is_ascii() { folded_ascii(a).eq(folded_ascii(b)) } else { folded(a).eq(folded(b)) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    One(usize),
    /// Several names fold to this one.
    Ambiguous,
}

/// Finds names exactly, or else folded. Names that were added in an earlier rank win.
#[derive(Default)]
pub struct Names {
    exact: HashMap<String, usize>,
    folded: HashMap<String, (u8, Match)>,
}

impl Names {
    pub fn add(&mut self, rank: u8, name: &str, index: usize) {
        let (known_rank, known) = self.folded.entry(fold(name)).or_insert((rank, Match::One(index)));
        if *known_rank == rank && *known != Match::One(index) {
            *known = Match::Ambiguous;
        }
        if *known_rank == rank {
            self.exact.entry(name.to_owned()).or_insert(index);
        }
    }

    pub fn find(&self, name: &str) -> Option<Match> {
        let exact = self.exact.get(name).map(|index| Match::One(*index));
        exact.or_else(|| self.folded.get(&fold(name)).map(|(_, found)| *found))
    }

    pub fn index(&self, name: &str) -> Option<usize> {
        match self.find(name)? {
            Match::One(index) => Some(index),
            Match::Ambiguous => None,
        }
    }
}

/// The candidate that `typed` is most likely a typo of.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if typed.len() > LONGEST_SUGGESTED {
        return None;
    }
    let typed = fold(typed);
    let (length, letters) = signature(&typed);
    let allowed = (length / 3).clamp(1, 3);
    // An edit changes the length by one at most, and the set of letters by two.
    let may_be_close = |candidate: &&str| {
        let (own_length, own_letters) = signature(candidate);
        own_length.abs_diff(length) <= allowed && (own_letters ^ letters).count_ones() as usize <= 2 * allowed
    };
    let close = candidates.into_iter().filter(|candidate| candidate.len() <= LONGEST_SUGGESTED).filter(may_be_close);
    let scored = close.map(|candidate| (strsim::osa_distance(&typed, &fold(candidate)), candidate));
    scored.filter(|(distance, _)| *distance <= allowed).min().map(|(_, candidate)| candidate)
}

/// The folded name's length, and a bit for each of its letters.
fn signature(name: &str) -> (usize, u128) {
    folded(name).fold((0, 0), |(length, letters), letter| (length + 1, letters | 1 << (u32::from(letter) % 128)))
}

/// Whether one letter is missing, added, wrong or swapped; or only case and separators differ.
pub fn is_near_miss(typed: &str, known: &str) -> bool {
    typed.len().max(known.len()) <= LONGEST_SUGGESTED && strsim::osa_distance(&fold(typed), &fold(known)) <= 1
}

/// Returns a "did you mean" help, or else lists the choices if there are few.
pub fn advice<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str> + Clone) -> Option<Help> {
    nearest(typed, candidates.clone()).map(Help::did_you_mean).or_else(|| choices(candidates))
}

/// The choices, if there are few.
pub fn choices<'a>(candidates: impl IntoIterator<Item = &'a str>) -> Option<Help> {
    const MOST_LISTED: usize = 12;
    let choices: Vec<_> = candidates.into_iter().take(MOST_LISTED + 1).collect();
    (1..=MOST_LISTED).contains(&choices.len()).then(|| format!("expected one of `{}`", choices.join("`, `")).into())
}

/// Suggests from a set of names of any size. It finds near misses without comparing with each name: two texts
/// within one edit are equal once at most one letter is dropped from each.
pub struct Suggester<N> {
    names: Vec<N>,
    by_hash: HashMap<u64, u32>,
}

impl<N: AsRef<str>> Suggester<N> {
    pub fn new(names: Vec<N>) -> Self {
        let mut by_hash = HashMap::new();
        for (name, index) in names.iter().zip(0..) {
            for hash in deletion_hashes(name.as_ref()) {
                by_hash.entry(hash).or_insert(index);
            }
        }
        // Whole names go in last, so that they win over another name with a letter deleted.
        by_hash.extend(names.iter().zip(0..).map(|(name, index)| (stable_id(&fold(name.as_ref())), index)));
        Self { names, by_hash }
    }

    pub fn nearest(&self, typed: &str) -> Option<&str> {
        // Among few names, a comparison with each also finds those that are more than one edit away.
        const MOST_COMPARED: usize = 200;
        let few = if self.names.len() <= MOST_COMPARED { self.names.as_slice() } else { &[] };
        self.within_one_edit(typed).or_else(|| nearest(typed, few.iter().map(N::as_ref)))
    }

    pub fn advice(&self, typed: &str) -> Option<Help> {
        self.nearest(typed).map(Help::did_you_mean)
    }

    fn within_one_edit(&self, typed: &str) -> Option<&str> {
        let hits = deletion_hashes(typed).into_iter().filter_map(|hash| self.by_hash.get(&hash));
        nearest(typed, hits.map(|index| self.names[*index as usize].as_ref()))
    }
}

/// The hashes of the folded name, and of each text that deleting one of its letters gives.
fn deletion_hashes(name: &str) -> Vec<u64> {
    if name.len() > LONGEST_SUGGESTED {
        return Vec::new();
    }
    let name = fold(name);
    let dropped = name.char_indices().map(|(at, letter)| [&name[..at], &name[at + letter.len_utf8()..]].concat());
    dropped.map(|rest| stable_id(&rest)).chain([stable_id(&name)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_finds_each_kind_of_typo() {
        let index = Suggester::new(vec!["iron-sword", "iron-axe", "café"]);
        for typed in ["iron-swrod", "iron-swor", "iron-sworde", "iron-swerd", "Iron_Sword"] {
            assert_eq!(index.within_one_edit(typed), Some("iron-sword"), "{typed}");
        }
        assert_eq!(index.within_one_edit("cafe"), Some("café"));
        assert_eq!(index.within_one_edit("steel-sword"), None);
    }

    #[test]
    fn names_that_fold_alike_match_only_exactly() {
        let mut names = Names::default();
        names.add(0, "ab_c", 0);
        names.add(0, "a_bc", 1);
        assert_eq!([names.find("a_bc"), names.find("abc")], [Some(Match::One(1)), Some(Match::Ambiguous)]);
    }
}
