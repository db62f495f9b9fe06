//! Merging two edits of one text, line by line.

use serde::Serialize;
use similar::{Algorithm, DiffTag};
use std::ops::Range;
use std::time::{Duration, Instant};

/// After this long, a diff settles for larger hunks. The merge is then still right, but has more clashes.
const DIFF_TIME: Duration = Duration::from_secs(1);

/// Both edits together. The two texts are the same unless there are clashes.
#[derive(Default, Serialize)]
pub(super) struct Merged {
    /// With my lines where the edits clash.
    pub mine: String,
    /// With their lines where the edits clash.
    pub theirs: String,
    pub clashes: Vec<Clash>,
}

/// Lines that both edits changed, in different ways.
#[derive(Serialize)]
pub(super) struct Clash {
    mine: String,
    theirs: String,
}

/// Some lines of the base, and the text that one edit has in their place.
struct Hunk {
    lines: Range<usize>,
    text: String,
    is_mine: bool,
}

/// Unlike in Git, changes to neighbouring lines do not clash: in frontmatter each line is a value of its own.
pub(super) fn merge(base: &str, mine: &str, theirs: &str) -> Merged {
    let base: Vec<_> = base.split_inclusive('\n').collect();
    let mut hunks = hunks_of(&base, mine, true);
    hunks.extend(hunks_of(&base, theirs, false));
    hunks.sort_by_key(|hunk| (hunk.lines.start, hunk.lines.end));

    let (mut merged, mut done, mut rest) = (Merged::default(), 0, hunks.as_slice());
    while let Some(first) = rest.first() {
        let (mut lines, mut count) = (first.lines.clone(), 1);
        // Two insertions at one place overlap too.
        while let Some(next) = rest.get(count).filter(|next| next.lines.start < lines.end || next.lines == lines) {
            lines.end = lines.end.max(next.lines.end);
            count += 1;
        }
        let overlapping;
        (overlapping, rest) = rest.split_at(count);
        merged.push(&base[done..lines.start].concat());
        done = lines.end;
        let [mine, theirs] = [true, false].map(|is_mine| edited(&base, lines.clone(), overlapping, is_mine));
        if count == 1 || mine == theirs {
            merged.push(if first.is_mine { &mine } else { &theirs });
        } else {
            push_lines(&mut merged.mine, &mine);
            push_lines(&mut merged.theirs, &theirs);
            merged.clashes.push(Clash { mine, theirs });
        }
    }
    merged.push(&base[done..].concat());
    merged
}

impl Merged {
    fn push(&mut self, lines: &str) {
        push_lines(&mut self.mine, lines);
        push_lines(&mut self.theirs, lines);
    }
}

/// One edit may have a last line with no line break, after which the other adds more.
fn push_lines(text: &mut String, lines: &str) {
    if !text.is_empty() && !text.ends_with('\n') && !lines.is_empty() {
        text.push('\n');
    }
    text.push_str(lines);
}

fn hunks_of(base: &[&str], edit: &str, is_mine: bool) -> Vec<Hunk> {
    let edit: Vec<_> = edit.split_inclusive('\n').collect();
    let deadline = Some(Instant::now() + DIFF_TIME);
    let (mut hunks, mut line) = (Vec::new(), 0);
    for operation in similar::capture_diff_slices_deadline(Algorithm::Patience, base, &edit, deadline) {
        let (tag, old, new) = operation.as_tag_tuple();
        let lines = line..line + old.len();
        line = lines.end;
        if tag != DiffTag::Equal {
            hunks.push(Hunk { lines, text: edit[new].concat(), is_mine });
        }
    }
    hunks
}

/// These lines of the base, with one side's hunks applied.
fn edited(base: &[&str], lines: Range<usize>, hunks: &[Hunk], is_mine: bool) -> String {
    let (mut text, mut done) = (String::new(), lines.start);
    for hunk in hunks.iter().filter(|hunk| hunk.is_mine == is_mine) {
        text += &base[done..hunk.lines.start].concat();
        text += &hunk.text;
        done = hunk.lines.end;
    }
    text + &base[done..lines.end].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn neighbouring_lines_merge() {
        let merged = merge("a\nb\nc\n", "A\nb\nc\nd\n", "a\nB\n");
        assert_eq!((merged.mine.as_str(), merged.clashes.len()), ("A\nB\nd\n", 0));
    }

    #[test]
    fn one_line_changed_twice_clashes_and_the_rest_is_merged() {
        let merged = merge("a\nb\nc\nd\n", "a\nmine\nc\nd\n", "a\ntheirs\nc\nD\n");
        assert_eq!([merged.mine, merged.theirs], ["a\nmine\nc\nD\n", "a\ntheirs\nc\nD\n"]);
        assert_eq!(merged.clashes[0].theirs, "theirs\n");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn an_edit_survives_a_merge_with_nothing_or_with_itself(base in "[abc\n]{0,20}", edit in "[abc\n]{0,20}") {
            for merged in [merge(&base, &edit, &base), merge(&base, &base, &edit), merge(&base, &edit, &edit)] {
                prop_assert_eq!(&merged.mine, &edit);
                prop_assert!(merged.clashes.is_empty());
            }
        }
    }
}
