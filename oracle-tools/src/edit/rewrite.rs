//! Giving a file new values while its prose, comments and layout stay.

use super::data::{Data, new_line, quoted};
use super::layout::{Layout, Member, Style, Written};
use super::saved::{Splice, spliced};
use oracle_syntax::{Format, Tree, frontmatter};
use std::ops::Range;

/// The least splices that give `text` the values `new`. `old` is what it parses to.
///
/// None where other values would change too, as under an anchor. Parsing the result shows that.
pub(super) fn splices(format: Format, text: &str, old: &Tree, new: &Data) -> Option<Vec<Splice>> {
    let block = block(format, text);
    let layout = Layout(&text[..block.end]);
    let mut splicer = Splicer { layout, is_json: matches!(format, Format::Json), splices: Vec::new() };
    if old.is_null() {
        let open_line = if layout.before(block.end).is_empty() { "" } else { "\n" };
        splicer.put(block.end..block.end, format!("{open_line}{}\n", new.block(0)));
    } else {
        let root = layout.read(document_start(layout.0, block.start), old)?;
        if splicer.value(&root, new).is_none() {
            let whole =
                if splicer.is_json || root.style == Style::Flow { splicer.inline(new, "") } else { new.block(0) };
            let root = Member { key: None, head: root.range.start..root.range.start, value: root };
            splicer.replace(&root, root.value.range.clone(), whole);
        }
    }
    let result = spliced(text, &splicer.splices)?;
    oracle_syntax::parse(format, 0, &result).is_ok_and(|now| Data::from(&now.tree) == *new).then_some(splicer.splices)
}

/// `text` with `new` as its values. Where splicing cannot do it, they are all written afresh.
pub(super) fn rewrite(format: Format, text: &str, old: &Tree, new: &Data) -> String {
    splices(format, text, old, new).and_then(|splices| spliced(text, &splices)).unwrap_or_else(|| {
        let (block, whole) =
            (block(format, text), if matches!(format, Format::Json) { new.json(0) } else { new.block(0) });
        [&text[..block.start], &whole, "\n", &text[block.end..]].concat()
    })
}

fn block(format: Format, text: &str) -> Range<usize> {
    match format {
        Format::Page(_) => frontmatter::split(0, text).map_or(0..0, |(block, _)| block),
        _ => 0..text.len(),
    }
}

/// Past the directives and the `---` that a YAML file may open with.
fn document_start(text: &str, start: usize) -> usize {
    let is_preamble = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with(['#', '%']);
    let at = start + text[start..].split_inclusive('\n').take_while(is_preamble).map(str::len).sum::<usize>();
    if text[at..].starts_with("---") { at + 3 } else { at }
}

/// Collects splices in text order. A method returns `None`, and adds nothing, if the value must be
/// replaced whole.
struct Splicer<'a> {
    layout: Layout<'a>,
    is_json: bool,
    splices: Vec<Splice>,
}

/// A new member, with its key in a mapping.
type Added<'a> = (Option<&'a str>, &'a Data);

impl Splicer<'_> {
    fn put(&mut self, range: Range<usize>, text: String) {
        self.splices.push((range, text));
    }

    fn value(&mut self, old: &Written, new: &Data) -> Option<()> {
        match (Data::from(old.tree), new, old.style) {
            (was, ..) if was == *new => {}
            (Data::Map(was), Data::Map(new), Style::Block | Style::Flow) => {
                let value_of = |key| new.iter().find(|(name, _)| Some(name.as_str()) == key).map(|(_, value)| value);
                let is_own = |key: &str| old.members.iter().any(|member| member.key == Some(key));
                let added = new.iter().filter(|entry| !is_own(&entry.0) && !was.contains(entry));
                let added: Vec<_> = added.map(|(key, value)| (Some(key.as_str()), value)).collect();
                self.members(old, &old.members.iter().map(|member| value_of(member.key)).collect::<Vec<_>>(), &added)?;
            }
            (Data::List(was), Data::List(new), Style::Block | Style::Flow) => {
                let (mut surplus, mut rest) = (was.len().saturating_sub(new.len()), new.iter().peekable());
                let mut new_values = Vec::new();
                for element in &was {
                    if surplus > 0 && rest.peek() != Some(&element) {
                        surplus -= 1;
                        new_values.push(None);
                    } else {
                        new_values.push(rest.next());
                    }
                }
                self.members(old, &new_values, &rest.map(|value| (None, value)).collect::<Vec<_>>())?;
            }
            (_, Data::Plain(text) | Data::Text(text), Style::Quoted(quote)) => {
                let is_single = quote == '\'' && !quoted(&text.replace(['"', '\\'], "")).contains('\\');
                self.put(
                    old.range.clone(),
                    if is_single { format!("'{}'", text.replace('\'', "''")) } else { quoted(text) },
                );
            }
            (_, Data::Text(text), Style::Lines) => self.lines(old, text)?,
            _ => return None,
        }
        Some(())
    }

    /// Replaces the text of a `|` or `>` block scalar. Returns `None` if the new text cannot be
    /// written as one.
    fn lines(&mut self, old: &Written, text: &str) -> Option<()> {
        let (header_end, all) = (self.layout.line_end(old.range.start), self.layout.0);
        let header = all[old.range.start..].split_whitespace().next()?;
        if !matches!(header, "|" | ">" | "|-" | ">-") {
            return None;
        }
        let (body, chomping) = text.strip_suffix('\n').map_or((text, "-"), |body| (body, ""));
        let style = if body.contains('\n') { "|" } else { &header[..1] };
        let first_line = all.get(header_end..old.range.end)?.lines().find(|line| !line.trim().is_empty())?;
        let indent = new_line(first_line.len() - first_line.trim_start().len());
        let needs_escapes = quoted(&body.replace(['"', '\\', '\n'], "")).contains('\\');
        if needs_escapes || body.is_empty() || body.trim() != body {
            return None;
        }
        let lines =
            body.split('\n').map(|line| if line.is_empty() { "\n".to_owned() } else { format!("{indent}{line}") });
        self.put(old.range.start..old.range.start + header.len(), [style, chomping].concat());
        self.put(header_end..self.layout.line_end(old.range.end), lines.collect());
        Some(())
    }

    /// `new_values` has the new value of each old member that stays.
    fn members(&mut self, old: &Written, new_values: &[Option<&Data>], added: &[Added]) -> Option<()> {
        let is_flow = old.style == Style::Flow;
        if old.members.is_empty() && !old.tree.entries()?.is_empty() {
            // It holds nothing but a `<<`.
            let at = old.range.start + usize::from(is_flow);
            let column = self.layout.before(at).len();
            for (key, value) in added {
                let entry = if is_flow {
                    format!(" {},", self.in_flow((*key, value), ""))
                } else {
                    value.under((*key)?, column) + &new_line(column)
                };
                self.put(at..at, entry);
            }
            return Some(());
        }
        let last_kept = new_values.iter().rposition(Option::is_some)?;
        for (position, (member, new_value)) in old.members.iter().zip(new_values).enumerate() {
            let next = old.members.get(position + 1).map(|next| next.head.start);
            match new_value {
                Some(new) => self.change(member, new, is_flow),
                None if !is_flow => self.remove_lines(member, next),
                None if position < last_kept => self.remove(member, member.head.start..next?, ""),
                None => self.remove(member, old.members[position - 1].value.range.end..member.value.range.end, " "),
            }
        }
        let last = old.members.last()?;
        let before = self.layout.before(last.head.start);
        let column = before.len();
        let end = if is_flow { last.value.range.end } else { self.layout.last_line_end(last) };
        for &(key, value) in added {
            let text = match key {
                _ if is_flow && before.trim().is_empty() => {
                    format!(",\n{before}{}", self.in_flow((key, value), before))
                }
                _ if is_flow => format!(", {}", self.in_flow((key, value), before)),
                Some(key) => new_line(column) + &value.under(key, column),
                None if last.value.style == Style::Flow => format!("{}- {}", new_line(column), value.inline()),
                None => format!("{}- {}", new_line(column), value.block(column + 2)),
            };
            self.put(end..end, text);
        }
        Some(())
    }

    fn change(&mut self, member: &Member, new: &Data, is_in_flow: bool) {
        if self.value(&member.value, new).is_some() {
            return;
        }
        let (old, before) = (&member.value, self.layout.before(member.head.start));
        let below = if !is_in_flow && member.key.is_some() { new.below_key(before.len()) } else { None };
        let after_head = member.head.end..old.range.end;
        match (below, old.style) {
            (Some(below), _) => self.replace(member, after_head, below),
            (None, Style::Empty | Style::Block) => self.replace(member, after_head, format!(" {}", new.inline())),
            (None, _) => self.replace(member, old.range.clone(), self.inline(new, before)),
        }
    }

    /// The comments in what is replaced move above the member.
    fn replace(&mut self, member: &Member, range: Range<usize>, text: String) {
        let comments = self.comments_of(member, range.clone());
        if !comments.is_empty() {
            self.put(member.head.start..member.head.start, comments);
        }
        self.put(range, text);
    }

    fn remove(&mut self, member: &Member, range: Range<usize>, before_comments: &str) {
        let comments = self.comments_of(member, range.clone());
        self.put(range, if comments.is_empty() { comments } else { format!("{before_comments}{comments}") });
    }

    /// Removes a block's member, but for its comments. `next` is where the one after it starts.
    fn remove_lines(&mut self, member: &Member, next: Option<usize>) {
        let (start, end) = (member.head.start, self.layout.last_line_end(member));
        let (before, comments) = (self.layout.before(start), self.comments_of(member, start..end));
        let is_next_below = |next: &usize| self.layout.0.get(end..*next).is_some_and(|gap| gap.trim().is_empty());
        let range = match (start.checked_sub(before.len() + 1).filter(|_| before.trim().is_empty()), next) {
            _ if !comments.is_empty() => start..end,
            (Some(line_break), _) => line_break..end,
            (None, next) => start..next.filter(is_next_below).unwrap_or(end),
        };
        self.put(range, comments.trim_end().to_owned());
    }

    /// Returns the comments in `range`, each followed by a line break and the member's indent.
    fn comments_of(&self, member: &Member, range: Range<usize>) -> String {
        let indent = new_line(self.layout.before(member.head.start).len());
        self.layout.comments(range, member).iter().flat_map(|comment| [*comment, &indent]).collect()
    }

    /// Formats a value in flow style. JSON spans several lines only if the member starts its line,
    /// which is when `before` is blank.
    fn inline(&self, value: &Data, before: &str) -> String {
        match (self.is_json, before.trim().is_empty()) {
            (false, _) => value.inline(),
            (true, true) => value.json(0).replace('\n', &format!("\n{before}")),
            (true, false) => value.json(0).lines().map(str::trim_start).collect::<Vec<_>>().join(" "),
        }
    }

    fn in_flow(&self, (key, value): Added, before: &str) -> String {
        let key = key.map(|key| self.inline(&Data::Text(key.to_owned()), before) + ": ");
        key.unwrap_or_default() + &self.inline(value, before)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(old: &str, new: &str) -> String {
        let [old_tree, new_tree] = [old, new].map(|text| oracle_syntax::parse(Format::Yaml, 0, text).unwrap().tree);
        rewrite(Format::Yaml, old, &old_tree, &Data::from(&new_tree))
    }

    #[test]
    fn only_what_changed_is_rewritten() {
        let old = "# top\na: 1 # one\nb:\n  # inner\n  c: 'x'\n  d: [1,2]\ngone:\n- 1\n\n# last\ne:   5\n";
        let new = "{ a: 2, b: { c: 'y: z', d: [1, 2], f: true }, e: 5, g: [h] }";
        let expected =
            "# top\na: 2 # one\nb:\n  # inner\n  c: 'y: z'\n  d: [1,2]\n  f: true\n\n# last\ne:   5\ng: [h]\n";
        assert_eq!(rewritten(old, new), expected);
    }

    #[test]
    fn lists_grow_in_place() {
        let old = "l:\n  # first\n  - a: 1\n  - { a: 2 }\n\nz: 0";
        let new = "{ l: [{ a: 1, b: 1 }, { a: 3 }, { a: 4, b: 5 }], z: 0 }";
        assert_eq!(rewritten(old, new), "l:\n  # first\n  - a: 1\n    b: 1\n  - { a: 3 }\n  - { a: 4, b: 5 }\n\nz: 0");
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
