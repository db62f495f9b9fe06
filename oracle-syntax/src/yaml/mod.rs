//! YAML 1.2, with anchors and `<<`.

mod budget;
mod cursor;
mod errors;

use crate::problem::{Code, Problem, Problems, quoted};
use crate::tree::{Entry, Kind, Tree};
use budget::Budget;
use cursor::Cursor;
use foldhash::HashMap;
use oracle_schema::model::Span;
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError, StrInput, Tag};
use std::borrow::Cow;
use std::ops::Range;

/// Parses `text[range]`, and adds to `notes` what is legal but doubtful. Spans count from the start of `text`.
pub fn parse<'a>(file: u32, text: &'a str, range: Range<usize>, notes: &mut Problems) -> Result<Tree<'a>, Problem> {
    let yaml = &text[range.clone()];
    let mut reader = Reader {
        parser: Parser::new_from_str(yaml),
        text: &text[..range.end],
        start: range.start,
        file,
        cursor: Cursor::new(yaml),
        anchors: HashMap::default(),
        budget: Budget::default(),
        notes,
    };
    reader.document()
}

struct Reader<'a, 'n> {
    parser: Parser<'a, StrInput<'a>>,
    /// The file up to the end of the YAML, which begins at `start`.
    text: &'a str,
    start: usize,
    file: u32,
    cursor: Cursor<'a>,
    anchors: HashMap<usize, Tree<'a>>,
    budget: Budget,
    notes: &'n mut Problems,
}

impl<'a> Reader<'a, '_> {
    fn document(&mut self) -> Result<Tree<'a>, Problem> {
        let mut root = Tree { span: Span::new(self.file, self.start..self.start), kind: Kind::Null };
        loop {
            match self.next()? {
                (Event::StreamEnd, _) => return Ok(root),
                (Event::DocumentStart(_), start) => {
                    let (event, span) = self.next()?;
                    let tree = self.tree(event, span)?;
                    // A closing `---` with nothing after it is a habit from frontmatter, and is allowed.
                    if tree.is_null() {
                        continue;
                    }
                    if !root.is_null() {
                        return Err(Problem::new(Code::Syntax, start, "a second YAML document starts here")
                            .help("a file holds one document; write several records as a list"));
                    }
                    root = tree;
                }
                _ => {}
            }
        }
    }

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

    /// The value that starts with `event`.
    fn tree(&mut self, event: Event<'a>, span: Span) -> Result<Tree<'a>, Problem> {
        let named = |anchor: usize| (anchor != 0).then_some(anchor);
        if let Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) = event {
            self.budget.open(named(anchor), span)?;
        }
        let (anchor, tag, tree) = match event {
            Event::Alias(anchor) => return self.alias(anchor, span),
            Event::Scalar(text, style, anchor, tag) => {
                self.budget.scalar(named(anchor), span.range().len());
                let is_plain = match tag.as_ref().map(|tag| tag.suffix.as_str()) {
                    Some("int" | "float" | "bool" | "null") => true,
                    Some(_) => false,
                    None => style == ScalarStyle::Plain,
                };
                let text = self.borrow(text, span);
                let kind = match &*text {
                    "" | "~" | "null" | "Null" | "NULL" if is_plain => Kind::Null,
                    _ if is_plain => Kind::Plain(text),
                    _ => Kind::Quoted(text),
                };
                (anchor, tag, Tree { span, kind })
            }
            Event::SequenceStart(anchor, tag) => (anchor, tag, self.list(span)?),
            Event::MappingStart(anchor, tag) => (anchor, tag, self.map(span)?),
            _ => return Err(Problem::new(Code::Syntax, span, "expected a value")),
        };
        if let Some(tag) = tag.filter(|tag| !tag.is_yaml_core_schema()) {
            return Err(self.unknown_tag(&tag, span));
        }
        if anchor != 0 {
            errors::refuse_entity(&self.text[span.range()], span)?;
            self.anchors.insert(anchor, tree.clone());
        }
        Ok(tree)
    }

    /// Borrows a scalar's text from the source if possible, because the parser's buffers are oversized.
    fn borrow(&self, text: Cow<str>, span: Span) -> Cow<'a, str> {
        let written = &self.text[span.range()];
        let inner = written.strip_prefix(['"', '\'']).unwrap_or(written);
        inner.get(..text.len()).filter(|inner| *inner == text).map_or_else(|| text.into_owned().into(), Cow::Borrowed)
    }

    fn alias(&mut self, anchor: usize, span: Span) -> Result<Tree<'a>, Problem> {
        let Some(tree) = self.anchors.get(&anchor) else {
            return Err(Problem::new(Code::Syntax, span, "this alias is inside the value that it names"));
        };
        self.budget.alias(&anchor, span)?;
        Ok(tree.clone())
    }

    fn list(&mut self, span: Span) -> Result<Tree<'a>, Problem> {
        let is_flow = self.text[span.range()].starts_with('[');
        let mut elements = Vec::new();
        loop {
            elements.push(match self.next()? {
                (Event::SequenceEnd, _) => break,
                (Event::Scalar(text, ScalarStyle::Plain, 0, None), span) if text.is_empty() && !is_flow => {
                    self.empty_element(span)
                }
                (event, span) => self.tree(event, span)?,
            });
        }
        self.budget.close();
        Ok(Tree::list(span, elements))
    }

    fn map(&mut self, opening: Span) -> Result<Tree<'a>, Problem> {
        let is_flow = self.text[opening.range()].starts_with('{');
        let (mut entries, mut merged) = (Vec::<Entry>::new(), Vec::new());
        let mut first_merge = None;
        loop {
            let key = match self.next()? {
                (Event::MappingEnd, _) => break,
                (event, span) => self.tree(event, span)?,
            };
            let (event, span) = self.next()?;
            let mut value = self.tree(event, span)?;
            let mut bare = false;
            if value.is_null() && !self.text[value.span.range()].starts_with(['~', 'n', 'N']) {
                let rest = &self.text[key.span.end as usize..];
                value = Tree { span: key.span, kind: empty_value(rest) };
                bare = is_flow && !rest.trim_start().starts_with(':');
            }
            match key.kind {
                Kind::Plain(name) if name == "<<" => {
                    merge_into(&mut merged, &value)?;
                    match first_merge {
                        Some(first) => self.notes.push(repeated_merge(key.span, first)),
                        None => first_merge = Some(key.span),
                    }
                }
                kind => entries.push(Entry { bare, ..Entry::new(self.key(kind, key.span, is_flow)?, key.span, value) }),
            }
        }
        let span = entries.first().filter(|_| !is_flow).map_or(opening, |first| first.span);
        entries.append(&mut merged);
        entries.shrink_to_fit();
        self.budget.close();
        Ok(Tree::map(span, entries))
    }

    fn key(&self, kind: Kind<'a>, span: Span, is_flow: bool) -> Result<Cow<'a, str>, Problem> {
        let indent = || self.text[..span.start as usize].bytes().rev().take_while(|byte| matches!(byte, b' ' | b'\t'));
        if !is_flow && indent().any(|byte| byte == b'\t') {
            return Err(errors::tab(span));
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
        self.budget.scalar(None, 0);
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
        errors::explain(self.file, self.text, self.start..self.text.len(), at, error.info())
    }

    fn offset(&mut self, marker: Marker) -> usize {
        self.start + self.cursor.move_to(marker)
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
        let mut seen = HashMap::default();
        for entry in entries.iter().filter(|entry| !entry.merged) {
            if let Some(first) = seen.insert(&entry.key, entry.span) {
                return Err(entry.duplicate_of(first));
            }
        }
        merged.extend(entries.iter().map(|entry| Entry { merged: true, ..entry.clone() }));
    }
    Ok(())
}

/// YAML parsers disagree on this: some refuse it, and some let the later one win.
fn repeated_merge(span: Span, first: Span) -> Problem {
    Problem::new(Code::RepeatedMerge, span, "this mapping has `<<` twice, and the first wins where they share a key")
        .related(first, "the first is here")
        .help("write one, with the winner first: `<<: [*a, *b]`")
}
