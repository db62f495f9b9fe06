//! Giving a file new values while its prose, comments and layout stay.

use super::data::{Data, new_line};
use crate::syntax::{self, Entry, Format, Kind, Tree, frontmatter};
use std::ops::Range;

/// `text` with `new` as its values. `old` is what it parses to.
pub(super) fn rewrite(format: Format, text: &str, old: &Tree, new: &Data) -> String {
    let block = match format {
        Format::Json => return new.json(0) + "\n",
        Format::Page(_) => frontmatter::split(0, text).map_or(0..0, |(block, _)| block),
        _ => 0..text.len(),
    };
    let with = |edits: Vec<Edit>| {
        let (mut result, mut done) = (String::new(), 0);
        for (range, replacement) in &edits {
            result.extend([text.get(done..range.start)?, replacement]);
            done = range.end;
        }
        Some(result + &text[done..])
    };
    let whole = new.block(0) + "\n";
    let edits = match old.is_null() {
        true => Some(vec![(block.end..block.end, whole.clone())]),
        false => Splicer(&text[..block.end]).value(old, new),
    };
    // Anchors and some layouts defeat the splicer, which parsing its result shows.
    let is_right = |result: &String| syntax::parse(format, 0, result).is_ok_and(|now| Data::from(&now.tree) == *new);
    edits.and_then(with).filter(is_right).unwrap_or_else(|| [&text[..block.start], &whole, &text[block.end..]].concat())
}

type Edit = (Range<usize>, String);

/// Its methods give edits in the text's order, or None where what holds the value must be replaced.
#[derive(Clone, Copy)]
struct Splicer<'a>(&'a str);

impl Splicer<'_> {
    fn value(self, old: &Tree, new: &Data) -> Option<Vec<Edit>> {
        let written = self.0.get(old.span.range())?;
        match (&old.kind, new) {
            _ if Data::from(old) == *new => Some(Vec::new()),
            (Kind::Plain(text), Data::Plain(_) | Data::Text(_)) if text == written => {
                Some(vec![(old.span.range(), new.inline())])
            }
            (Kind::Map(old), Data::Map(new)) if !written.starts_with('{') => self.map(old, new),
            (Kind::List(old), Data::List(new)) if old.len() <= new.len() => self.list(old, new),
            _ => None,
        }
    }

    fn map(self, old: &[Entry], new: &[(String, Data)]) -> Option<Vec<Edit>> {
        let own = old.iter().filter(|entry| !entry.merged);
        let column = self.before(own.clone().next()?.span.start as usize).len();
        let (mut edits, mut end) = (Vec::new(), 0);
        for entry in own {
            let start = entry.span.start as usize;
            end = self.end(start, column, true);
            match new.iter().find(|(key, _)| *key == entry.key) {
                Some((key, value)) => edits.extend(
                    self.value(&entry.value, value).unwrap_or_else(|| vec![(start..end, value.under(key, column))]),
                ),
                None => edits.push((start.checked_sub(column + 1)?..end, String::new())),
            }
        }
        let is_there = |key: &str, value: &Data| {
            old.iter()
                .find(|entry| entry.key == key)
                .is_some_and(|entry| !entry.merged || Data::from(&entry.value) == *value)
        };
        let added = new.iter().filter(|(key, value)| !is_there(key, value));
        edits.extend(added.map(|(key, value)| (end..end, new_line(column) + &value.under(key, column))));
        Some(edits)
    }

    fn list(self, old: &[Tree], new: &[Data]) -> Option<Vec<Edit>> {
        let (mut edits, mut last) = (Vec::new(), None);
        for (element, value) in old.iter().zip(new) {
            let start = element.span.start as usize;
            let column = self.before(start).trim_end().strip_suffix('-')?.len();
            let end = self.end(start, column, false);
            edits.extend(self.value(element, value).unwrap_or_else(|| vec![(start..end, value.inline())]));
            last = Some((column, end));
        }
        let (column, end) = last?;
        let added = new[old.len()..].iter();
        edits.extend(added.map(|value| (end..end, format!("{}- {}", new_line(column), value.block(column + 2)))));
        Some(edits)
    }

    /// What precedes `at` on its line.
    fn before(&self, at: usize) -> &str {
        self.0[..at].rsplit('\n').next().unwrap_or_default()
    }

    /// The end of the last line of what begins at `start`, under a key or a dash at `column`.
    fn end(self, start: usize, column: usize, is_key: bool) -> usize {
        let mut lines = self.0[start..].split('\n');
        let mut end = start + lines.next().map_or(0, str::len);
        let mut at = end;
        for line in lines {
            at += 1 + line.len();
            let words = line.trim_start_matches(' ');
            let indent = line.len() - words.len();
            match words {
                _ if words.trim().is_empty() || words.starts_with('#') => {}
                // A key's list need not be indented.
                _ if indent > column || is_key && indent == column && words.starts_with("- ") => end = at,
                _ => break,
            }
        }
        end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(old: &str, new: &str) -> String {
        let [old_tree, new_tree] = [old, new].map(|text| syntax::parse(Format::Yaml, 0, text).unwrap().tree);
        rewrite(Format::Yaml, old, &old_tree, &Data::from(&new_tree))
    }

    #[test]
    fn only_what_changed_is_rewritten() {
        let old = "# top\na: 1 # one\nb:\n  # inner\n  c: 'x'\n  d: [1,2]\ngone:\n- 1\n\n# last\ne:   5\n";
        let new = "{ a: 2, b: { c: 'y: z', d: [1, 2], f: true }, e: 5, g: [h] }";
        let expected =
            "# top\na: 2 # one\nb:\n  # inner\n  c: \"y: z\"\n  d: [1,2]\n  f: true\n\n# last\ne:   5\ng: [h]\n";
        assert_eq!(rewritten(old, new), expected);
    }

    #[test]
    fn lists_grow_in_place() {
        let old = "l:\n  # first\n  - a: 1\n  - { a: 2 }\n\nz: 0";
        let new = "{ l: [{ a: 1, b: 1 }, { a: 3 }, { a: 4, b: 5 }], z: 0 }";
        assert_eq!(rewritten(old, new), "l:\n  # first\n  - a: 1\n    b: 1\n  - { a: 3 }\n  - a: 4\n    b: 5\n\nz: 0");
    }

    #[test]
    fn changing_an_anchored_value_leaves_its_aliases_alone() {
        assert_eq!(rewritten("a: &n 1\nb: *n\n", "{ a: 2, b: 1 }"), "a: 2\nb: 1\n");
    }

    #[test]
    fn a_file_of_comments_keeps_them() {
        assert_eq!(rewritten("# schema\n", "a: 1"), "# schema\na: 1\n");
    }
}
