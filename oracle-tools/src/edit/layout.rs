//! Where the values of a parsed text begin and end. A tree's spans tell only where they begin, and
//! under an alias they are those of the anchor.

use oracle_syntax::{Kind, Tree};
use std::ops::Range;

/// A value as it is written.
pub(super) struct Written<'a> {
    pub tree: &'a Tree<'a>,
    /// Without its anchor and tag.
    pub range: Range<usize>,
    pub style: Style,
    /// Without those that `<<` brings.
    pub members: Vec<Member<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Empty,
    Alias,
    Plain,
    Quoted(char),
    /// Text below a `|` or a `>`.
    Lines,
    Flow,
    Block,
}

pub(super) struct Member<'a> {
    pub key: Option<&'a str>,
    /// Its key and colon, or its dash. Empty in a flow list.
    pub head: Range<usize>,
    pub value: Written<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Layout<'a>(pub &'a str);

impl<'a> Layout<'a> {
    /// The value that is written next after `from`, and that parsed to `tree`.
    pub fn read(self, from: usize, tree: &'a Tree<'a>) -> Option<Written<'a>> {
        let mut start = self.skip_blank(from);
        let is_after_key = tree.span.start as usize >= from;
        let leaf = |range, style| Some(Written { tree, range, style, members: Vec::new() });
        if self.0[start..].starts_with('*') && !is_after_key {
            return leaf(start..self.word_end(start), Style::Alias);
        }
        if tree.is_null() && (!is_after_key || tree.span.range().is_empty()) {
            return leaf(from..from, Style::Empty);
        }
        while self.0[start..].starts_with(['&', '!']) {
            start = self.skip_blank(self.word_end(start));
        }
        match (&tree.kind, self.0[start..].chars().next()?) {
            (Kind::List(_) | Kind::Map(_), _) => self.collection(start, tree),
            (_, quote @ ('"' | '\'')) => leaf(start..self.quoted_end(start)?, Style::Quoted(quote)),
            (_, '|' | '>') => {
                leaf(start..self.0.get(..tree.span.end as usize)?.trim_end().len().max(start + 1), Style::Lines)
            }
            _ => leaf(start..start.max(tree.span.end as usize), Style::Plain),
        }
    }

    fn collection(self, start: usize, tree: &'a Tree<'a>) -> Option<Written<'a>> {
        let is_flow = self.0[start..].starts_with(if tree.entries().is_some() { '{' } else { '[' });
        let (mut members, mut end) = (Vec::new(), start + usize::from(is_flow));
        if let Some(entries) = tree.entries() {
            for entry in entries.iter().filter(|entry| !entry.merged) {
                let key = entry.span.range();
                let is_quoted = self.0.get(key.start..)?.starts_with(['"', '\'']);
                let key_end = if is_quoted { self.quoted_end(key.start)? } else { key.end };
                let head = key.start..self.past(key_end, ':').unwrap_or(key_end);
                members.push(Member { key: Some(&entry.key), value: self.read(head.end, &entry.value)?, head });
                end = members.last()?.value.range.end;
            }
        } else {
            for element in tree.elements() {
                let head = match is_flow {
                    true => self.skip_blank(self.past(end, ',').unwrap_or(end)),
                    false => self.past(end, '-')? - 1,
                };
                let head = head..head + usize::from(!is_flow);
                members.push(Member { key: None, value: self.read(head.end, element)?, head });
                end = members.last()?.value.range.end;
            }
        }
        let (end, style) = if is_flow { (self.closing(end)?, Style::Flow) } else { (end, Style::Block) };
        Some(Written { tree, range: start..end, style, members })
    }

    /// The comments in `range`, which holds nothing but `member`, punctuation and comments.
    pub fn comments(self, range: Range<usize>, member: &Member) -> Vec<&'a str> {
        let mut texts = Vec::new();
        self.texts(member, &mut texts);
        let (mut comments, mut at) = (Vec::new(), range.start);
        while let Some(found) = self.0.get(at..range.end).and_then(|rest| rest.find('#')).map(|found| at + found) {
            at = found + 1;
            if self.0[..found].ends_with(char::is_whitespace) && !texts.iter().any(|text| text.contains(&found)) {
                at = self.line_end(found);
                comments.push(&self.0[found..at]);
            }
        }
        comments
    }

    fn texts(self, Member { head, value, .. }: &Member, texts: &mut Vec<Range<usize>>) {
        texts.push(head.clone());
        match value.style {
            Style::Flow | Style::Block => {
                for inner in &value.members {
                    self.texts(inner, texts);
                }
            }
            Style::Lines => texts.push(self.line_end(value.range.start)..value.range.end),
            _ => texts.push(value.range.clone()),
        }
    }

    /// What precedes `at` on its line.
    pub fn before(self, at: usize) -> &'a str {
        self.0[..at].rsplit('\n').next().unwrap_or_default()
    }

    pub fn line_end(self, at: usize) -> usize {
        self.0[at..].find('\n').map_or(self.0.len(), |length| at + length)
    }

    /// The end of the last line of a block's member. A `<<` may follow its last value.
    pub fn last_line_end(self, member: &Member) -> usize {
        let column = self.before(member.head.start).len();
        let mut end = self.line_end(member.value.range.end);
        let mut at = end;
        for line in self.0[end..].split('\n').skip(1) {
            at += 1 + line.len();
            match line.trim_start() {
                words if words.is_empty() || words.starts_with('#') => {}
                words if line.len() - words.len() > column => end = at,
                _ => break,
            }
        }
        end
    }

    /// Past white space and comments.
    fn skip_blank(self, mut at: usize) -> usize {
        loop {
            at = self.0.len() - self.0[at..].trim_start_matches([' ', '\t', '\n']).len();
            if !self.0[at..].starts_with('#') {
                return at;
            }
            at = self.line_end(at);
        }
    }

    /// Just past the next `sign`. Only a `<<` and its aliases may come before a dash.
    fn past(self, from: usize, sign: char) -> Option<usize> {
        let mut at = self.skip_blank(from);
        while sign == '-' && self.0[at..].starts_with("<<") {
            at = self.skip_blank(self.line_end(at));
        }
        self.0[at..].starts_with(sign).then_some(at + 1)
    }

    fn word_end(self, start: usize) -> usize {
        self.0[start..].find([' ', '\t', '\n', ',', ']', '}']).map_or(self.0.len(), |length| start + length.max(1))
    }

    fn quoted_end(self, start: usize) -> Option<usize> {
        let (bytes, mut at) = (self.0.as_bytes(), start + 1);
        loop {
            at += match (bytes[start], *bytes.get(at)?, bytes.get(at + 1)) {
                (b'"', b'\\', _) | (b'\'', b'\'', Some(b'\'')) => 2,
                (quote, byte, _) if byte == quote => return Some(at + 1),
                _ => 1,
            };
        }
    }

    /// Just past the bracket that closes a flow collection whose last value ends at `at`.
    fn closing(self, mut at: usize) -> Option<usize> {
        let mut depth = 1;
        while depth > 0 {
            at = self.skip_blank(at);
            let letter = self.0[at..].chars().next()?;
            depth += i32::from(matches!(letter, '[' | '{')) - i32::from(matches!(letter, ']' | '}'));
            at += letter.len_utf8();
        }
        Some(at)
    }
}
