//! YAML 1.2, with anchors and `<<`.

mod budget;
mod cursor;
mod ends;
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
///
/// Returns the tree and the first error. After an error, the tree holds what came before it.
pub fn parse<'a>(file: u32, text: &'a str, range: Range<usize>, notes: &mut Problems) -> (Tree<'a>, Option<Problem>) {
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
        error: None,
    };
    let tree = reader.document();
    (tree, reader.error)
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
    /// The first error. Once it is set, no more events are read and each open collection is closed.
    error: Option<Problem>,
}

impl<'a> Reader<'a, '_> {
    fn document(&mut self) -> Tree<'a> {
        let mut root = Tree::new(Span::new(self.file, self.start..self.start), Kind::Null);
        while let Some((event, start)) = self.next() {
            match event {
                Event::StreamEnd => break,
                Event::DocumentStart(_) => {
                    let Some(tree) = self.next_tree() else { break };
                    // A closing `---` with nothing after it is a habit from frontmatter, and is allowed.
                    if tree.is_null() {
                        continue;
                    }
                    if root.is_null() {
                        root = tree;
                    } else {
                        self.fail(
                            Problem::new(Code::Syntax, start, "a second YAML document starts here")
                                .help("a file holds one document; write several records as a list"),
                        );
                    }
                }
                _ => {}
            }
        }
        root
    }

    /// Records an error, unless there is an earlier one.
    fn fail(&mut self, error: Problem) {
        self.error.get_or_insert(error);
    }

    /// Returns the value of `result`, or records its error.
    fn check<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.fail(error);
                None
            }
        }
    }

    /// Returns the next event, or `None` once there is an error.
    fn next(&mut self) -> Option<(Event<'a>, Span)> {
        if self.error.is_some() {
            return None;
        }
        match self.parser.next_event() {
            Some(Ok((event, span))) => {
                let start = self.offset(span.start);
                Some((event, Span::new(self.file, start..self.offset(span.end).max(start))))
            }
            Some(Err(error)) => {
                self.error = Some(self.syntax_error(&error));
                None
            }
            None => Some((Event::StreamEnd, Span::new(self.file, self.text.len()..self.text.len()))),
        }
    }

    fn next_tree(&mut self) -> Option<Tree<'a>> {
        let (event, span) = self.next()?;
        self.tree(event, span)
    }

    /// Reads the value that starts with `event`. Returns `None` if an error leaves nothing of it.
    fn tree(&mut self, event: Event<'a>, span: Span) -> Option<Tree<'a>> {
        let named = |anchor: usize| (anchor != 0).then_some(anchor);
        if let Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) = event {
            let opened = self.budget.open(named(anchor), span);
            self.check(opened)?;
        }
        let (anchor, tag, tree) = match event {
            Event::Alias(anchor) => {
                let tree = self.alias(anchor, span);
                return self.check(tree);
            }
            Event::Scalar(text, style, anchor, tag) => {
                self.budget.scalar(named(anchor), span.range().len());
                let is_plain = match tag.as_ref().map(|tag| tag.suffix.as_str()) {
                    Some("int" | "float" | "bool" | "null") => true,
                    Some(_) => false,
                    None => style == ScalarStyle::Plain,
                };
                // A value that is left out has the span of a token next to it.
                let is_omitted = text.is_empty() && style == ScalarStyle::Plain && anchor == 0 && tag.is_none();
                let end = if is_omitted { span.start as usize } else { ends::scalar(self.text, span.range(), style) };
                let text = self.borrow(text, span);
                let kind = match &*text {
                    "" | "~" | "null" | "Null" | "NULL" if is_plain => Kind::Null,
                    _ if is_plain => Kind::Plain(text),
                    _ => Kind::Quoted(text),
                };
                (anchor, tag, Tree::new(span, kind).with_end(end))
            }
            Event::SequenceStart(anchor, tag) => (anchor, tag, self.list(span)),
            Event::MappingStart(anchor, tag) => (anchor, tag, self.map(span)),
            _ => {
                self.fail(Problem::new(Code::Syntax, span, "expected a value"));
                return None;
            }
        };
        if let Some(tag) = tag.filter(|tag| !tag.is_yaml_core_schema()) {
            self.fail(self.unknown_tag(&tag, span));
        }
        if anchor != 0 {
            if let Err(error) = errors::refuse_entity(&self.text[span.range()], span) {
                self.fail(error);
            }
            self.anchors.insert(anchor, tree.clone());
        }
        Some(tree)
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
        Ok(tree.clone().with_end(span.end as usize))
    }

    fn list(&mut self, opening: Span) -> Tree<'a> {
        let is_flow = self.text[opening.range()].starts_with('[');
        let mut elements = Vec::new();
        let mut end = opening.start as usize;
        while let Some((event, span)) = self.next() {
            let element = match event {
                Event::SequenceEnd => {
                    end = ends::bracket(self.text, span.range()).unwrap_or(end);
                    break;
                }
                Event::Scalar(text, ScalarStyle::Plain, 0, None) if text.is_empty() && !is_flow => {
                    Some(self.empty_element(span))
                }
                event => self.tree(event, span),
            };
            if let Some(element) = element {
                end = element.end();
                elements.push(element);
            }
        }
        self.close(Tree::list(opening, elements), end)
    }

    fn map(&mut self, opening: Span) -> Tree<'a> {
        let is_flow = self.text[opening.range()].starts_with('{');
        let (mut entries, mut merged) = (Vec::<Entry>::new(), Vec::new());
        let mut first_merge = None;
        let mut end = opening.start as usize;
        while let Some((event, span)) = self.next() {
            if event == Event::MappingEnd {
                end = ends::bracket(self.text, span.range()).unwrap_or(end);
                break;
            }
            let Some(key) = self.tree(event, span) else { break };
            let (value, bare) = self.value_of(&key, is_flow);
            end = value.end();
            match key.kind {
                Kind::Plain(name) if name == "<<" => match (merge_into(&mut merged, &value), first_merge) {
                    (Err(error), _) => self.fail(error),
                    (Ok(()), Some(first)) => self.notes.push(repeated_merge(key.span, first)),
                    (Ok(()), None) => first_merge = Some(key.span),
                },
                kind => match self.key(kind, key.span, is_flow) {
                    Ok(name) => entries.push(Entry { bare, ..Entry::new(name, key.span, value) }),
                    Err(error) => self.fail(error),
                },
            }
        }
        let span = entries.first().filter(|_| !is_flow).map_or(opening, |first| first.span);
        entries.append(&mut merged);
        entries.shrink_to_fit();
        self.close(Tree::map(span, entries), end)
    }

    /// Reads the value that follows `key`, and says whether the entry is [bare](Entry::bare).
    fn value_of(&mut self, key: &Tree<'a>, is_flow: bool) -> (Tree<'a>, bool) {
        let mut written_end = None;
        if let Some((event, span)) = self.next() {
            let is_omitted = matches!(&event, Event::Scalar(text, ScalarStyle::Plain, 0, None) if text.is_empty());
            match self.tree(event, span) {
                Some(value) if !value.is_null() || self.text[value.span.range()].starts_with(['~', 'n', 'N']) => {
                    return (value, false);
                }
                Some(value) if !is_omitted => written_end = Some(value.end()),
                _ => {}
            }
        }
        let end = written_end.unwrap_or_else(|| ends::after(self.text, key.end(), ':'));
        let rest = &self.text[key.span.end as usize..];
        let bare = is_flow && !rest.trim_start().starts_with(':');
        (Tree::new(key.span, empty_value(rest)).with_end(end), bare)
    }

    /// Finishes a collection whose text reaches to `end`. After an error it reaches to the error.
    fn close(&mut self, collection: Tree<'a>, end: usize) -> Tree<'a> {
        self.budget.close();
        let error_start = self.error.as_ref().map_or(0, |error| error.span.start as usize);
        collection.with_end(end.max(error_start))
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
        Tree::new(span, empty_value(self.text[line_start..].trim_start_matches([' ', '-'])))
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
