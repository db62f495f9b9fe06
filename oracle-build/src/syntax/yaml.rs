//! YAML 1.2, with anchors and `<<`.

use super::{Entry, Kind, NESTING_LIMIT, Tree, slips, too_deep};
use crate::diagnostic::{Code, Problem, quoted};
use foldhash::HashMap;
use oracle_schema::model::Span;
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError, StrInput, Tag};
use std::borrow::Cow;
use std::ops::Range;

const ALIAS_NODE_LIMIT: usize = 100_000;
const ALIAS_TEXT_LIMIT: usize = 8 << 20;

/// Parses `text[range]`. Spans count from the start of `text`.
pub(crate) fn parse(file: u32, text: &str, range: Range<usize>) -> Result<Tree<'_>, Problem> {
    let mut reader = Reader {
        parser: Parser::new_from_str(&text[range.clone()]),
        text: &text[..range.end],
        start: range.start,
        file,
        cursor: Cursor { line: 1, column: 0, line_start: range.start, offset: range.start },
        anchors: HashMap::default(),
        read: Weight::default(),
        aliased: Weight::default(),
    };
    let mut root = Tree { span: Span::new(file, range.start..range.start), kind: Kind::Null };
    let mut documents = 0;
    loop {
        match reader.next()? {
            (Event::StreamEnd, _) => return Ok(root),
            (Event::DocumentStart(_), start) => {
                let (event, span) = reader.next()?;
                let (tree, _) = reader.tree(event, span, 0)?;
                // A closing `---` with nothing after it is a habit from frontmatter, and hides nothing.
                if tree.is_null() {
                    continue;
                }
                documents += 1;
                if documents > 1 {
                    return Err(Problem::new(Code::Syntax, start, "a second YAML document starts here")
                        .help("a file holds one document; write several records as a list"));
                }
                root = tree;
            }
            _ => {}
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Weight {
    nodes: usize,
    bytes: usize,
}

/// The parser counts characters; this follows it in bytes.
struct Cursor {
    line: usize,
    column: usize,
    line_start: usize,
    offset: usize,
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    /// The file up to the end of the YAML, which begins at `start`.
    text: &'a str,
    start: usize,
    file: u32,
    cursor: Cursor,
    /// Each anchor's tree, height and weight.
    anchors: HashMap<usize, (Tree<'a>, usize, Weight)>,
    /// All that was read so far, aliases expanded.
    read: Weight,
    aliased: Weight,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Span), Problem> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => {
                let start = self.offset(span.start);
                Ok((event, Span::new(self.file, start..self.offset(span.end).max(start))))
            }
            Some(Err(error)) => Err(self.syntax_error(&error)),
            None => Ok((Event::StreamEnd, Span::new(self.file, self.text.len()..self.text.len()))),
        }
    }

    /// The value that starts with `event`, and how many collections nest in it.
    fn tree(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<(Tree<'a>, usize), Problem> {
        let before = self.read;
        self.read.nodes += 1;
        let (anchor, tag, (tree, height)) = match event {
            Event::Alias(anchor) => return self.alias(anchor, span, depth),
            Event::Scalar(text, style, anchor, tag) => {
                self.read.bytes += text.len();
                let is_plain = match tag.as_ref().map(|tag| tag.suffix.as_str()) {
                    Some("int" | "float" | "bool" | "null") => true,
                    Some(_) => false,
                    None => style == ScalarStyle::Plain,
                };
                let kind = match &*text {
                    "" | "~" | "null" | "Null" | "NULL" if is_plain => Kind::Null,
                    _ if is_plain => Kind::Plain(text),
                    _ => Kind::Quoted(text),
                };
                (anchor, tag, (Tree { span, kind }, 0))
            }
            Event::SequenceStart(..) | Event::MappingStart(..) if depth >= NESTING_LIMIT => return Err(too_deep(span)),
            Event::SequenceStart(anchor, tag) => (anchor, tag, self.list(span, depth + 1)?),
            Event::MappingStart(anchor, tag) => (anchor, tag, self.map(span, depth + 1)?),
            _ => return Err(Problem::new(Code::Syntax, span, "expected a value")),
        };
        if let Some(tag) = tag.filter(|tag| !tag.is_yaml_core_schema()) {
            return Err(self.unknown_tag(&tag, span));
        }
        if anchor != 0 {
            slips::refuse_entity(&self.text[span.range()], span)?;
            let weight = Weight { nodes: self.read.nodes - before.nodes, bytes: self.read.bytes - before.bytes };
            self.anchors.insert(anchor, (tree.clone(), height, weight));
        }
        Ok((tree, height))
    }

    fn alias(&mut self, anchor: usize, span: Span, depth: usize) -> Result<(Tree<'a>, usize), Problem> {
        let Some((tree, height, weight)) = self.anchors.get(&anchor) else {
            return Err(Problem::new(Code::Syntax, span, "this alias is inside the value that it names"));
        };
        for total in [&mut self.read, &mut self.aliased] {
            *total = Weight { nodes: total.nodes + weight.nodes, bytes: total.bytes + weight.bytes };
        }
        if self.aliased.nodes > ALIAS_NODE_LIMIT || self.aliased.bytes > ALIAS_TEXT_LIMIT {
            let message = format!("this file's aliases add more than {ALIAS_NODE_LIMIT} values or 8 MiB of text");
            return Err(Problem::new(Code::Limit, span, message).help("share values through `inherits` or references"));
        }
        if depth + height > NESTING_LIMIT { Err(too_deep(span)) } else { Ok((tree.clone(), *height)) }
    }

    fn list(&mut self, span: Span, depth: usize) -> Result<(Tree<'a>, usize), Problem> {
        let is_flow = self.text[span.range()].starts_with('[');
        let (mut elements, mut height) = (Vec::new(), 0);
        loop {
            let (element, element_height) = match self.next()? {
                (Event::SequenceEnd, _) => return Ok((Tree::list(span, elements), height + 1)),
                (Event::Scalar(text, ScalarStyle::Plain, 0, None), span) if text.is_empty() && !is_flow => {
                    (self.empty_element(span), 0)
                }
                (event, span) => self.tree(event, span, depth)?,
            };
            height = height.max(element_height);
            elements.push(element);
        }
    }

    fn map(&mut self, opening: Span, depth: usize) -> Result<(Tree<'a>, usize), Problem> {
        let is_flow = self.text[opening.range()].starts_with('{');
        let (mut entries, mut merged, mut height) = (Vec::<Entry>::new(), Vec::new(), 0);
        loop {
            let key = match self.next()? {
                (Event::MappingEnd, _) => break,
                (event, span) => self.tree(event, span, depth)?.0,
            };
            let (event, span) = self.next()?;
            let (mut value, value_height) = self.tree(event, span, depth)?;
            height = height.max(value_height);
            let mut bare = false;
            if value.is_null() && !self.text[value.span.range()].starts_with(['~', 'n', 'N']) {
                let rest = &self.text[key.span.end as usize..];
                value = Tree { span: key.span, kind: empty_value(rest) };
                bare = is_flow && !rest.trim_start().starts_with(':');
            }
            match key.kind {
                Kind::Plain(name) if name == "<<" => merge_into(&mut merged, &value)?,
                kind => entries.push(Entry { bare, ..Entry::new(self.key(kind, key.span, is_flow)?, key.span, value) }),
            }
        }
        let span = entries.first().filter(|_| !is_flow).map_or(opening, |first| first.span);
        entries.append(&mut merged);
        Ok((Tree::map(span, entries), height + 1))
    }

    fn key(&self, kind: Kind<'a>, span: Span, is_flow: bool) -> Result<Cow<'a, str>, Problem> {
        let indent = || self.text[..span.start as usize].bytes().rev().take_while(|byte| matches!(byte, b' ' | b'\t'));
        if !is_flow && indent().any(|byte| byte == b'\t') {
            return Err(slips::tab(span));
        }
        match kind {
            Kind::Plain(key) if key.starts_with(char::is_whitespace) => {
                Err(Problem::new(Code::Syntax, span, "this line is indented with a no-break or other special space")
                    .help("indent with ordinary spaces"))
            }
            Kind::Plain(key) | Kind::Quoted(key) => Ok(key),
            Kind::Null | Kind::CommentedColor => Ok(self.text[span.range()].into()),
            Kind::List(_) | Kind::Map(_) => Err(Problem::new(Code::Syntax, span, "a key must be text")
                .help("put text that starts with `{` or `[` in quotes")),
        }
    }

    /// A `-` with no value after it.
    fn empty_element(&mut self, span: Span) -> Tree<'a> {
        self.read.nodes += 1;
        let line_start = self.text[..span.start as usize].rfind('\n').map_or(0, |line_break| line_break + 1);
        Tree { span, kind: empty_value(self.text[line_start..].trim_start_matches([' ', '-'])) }
    }

    /// `condition: !seen` is a tag on an empty value, which its author never means.
    fn unknown_tag(&self, tag: &Tag, value: Span) -> Problem {
        let written = format!("{}{}", tag.handle, tag.suffix);
        let at = self.text[..value.start as usize].rfind(&written);
        let span = at.map_or(value, |at| Span::new(self.file, at..at + written.len()));
        Problem::new(Code::Syntax, span, format!("{} is a YAML tag, and tags are not supported", quoted(&written)))
            .help("put text that starts with `!` in quotes")
    }

    fn syntax_error(&mut self, error: &ScanError) -> Problem {
        // An error at the very end belongs to the last line that has something on it.
        let at = self.offset(*error.marker()).min(self.text.trim_end().len()).max(self.start);
        slips::explain(self.file, self.text, self.start..self.text.len(), at, error.info())
    }

    fn offset(&mut self, marker: Marker) -> usize {
        let (text, cursor) = (self.text, &mut self.cursor);
        while cursor.line != marker.line().max(1) {
            let forward = cursor.line < marker.line();
            let start = if forward {
                let Some(length) = text[cursor.offset..].find('\n') else { return text.len() };
                cursor.offset + length + 1
            } else {
                text[..cursor.line_start - 1].rfind('\n').map_or(0, |line_break| line_break + 1)
            };
            let line = if forward { cursor.line + 1 } else { cursor.line - 1 };
            *cursor = Cursor { line, column: 0, line_start: start, offset: start };
        }
        while cursor.column > marker.col() {
            (cursor.column, cursor.offset) = (cursor.column - 1, text.floor_char_boundary(cursor.offset - 1));
        }
        if cursor.column == 0 {
            // The parser gives no column to a byte order mark that was pasted in with a line.
            cursor.offset = text.len() - text[cursor.offset..].trim_start_matches('\u{FEFF}').len();
        }
        for letter in
            text[cursor.offset..].chars().take(marker.col() - cursor.column).take_while(|letter| *letter != '\n')
        {
            (cursor.column, cursor.offset) = (cursor.column + 1, cursor.offset + letter.len_utf8());
        }
        cursor.offset
    }
}

/// `rest` is the text after the key or the `-`.
fn empty_value(rest: &str) -> Kind<'static> {
    let comment = rest.trim_start_matches([':', ' ', '\t']).strip_prefix('#');
    let word = comment.and_then(|comment| comment.split(char::is_whitespace).next()).unwrap_or_default();
    let is_color = matches!(word.len(), 3 | 4 | 6 | 8) && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    if is_color { Kind::CommentedColor } else { Kind::Null }
}

fn merge_into<'a>(merged: &mut Vec<Entry<'a>>, value: &Tree<'a>) -> Result<(), Problem> {
    for source in value.elements() {
        let Some(entries) = source.entries() else {
            let message = format!("`<<` takes a mapping or a list of mappings, found {}", source.describe());
            return Err(Problem::new(Code::Syntax, source.span, message));
        };
        // Once merged, a repeated key would look like one that is overridden.
        let mut places = HashMap::default();
        for entry in entries.iter().filter(|entry| !entry.merged) {
            if let Some(first) = places.insert(&entry.key, entry.span) {
                return Err(entry.duplicate_of(first));
            }
        }
        merged.extend(entries.iter().map(|entry| Entry { merged: true, ..entry.clone() }));
    }
    Ok(())
}
