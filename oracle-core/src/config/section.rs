//! Reading one table of oracle.toml, so that every wrong key is reported in one run.

use crate::diagnostic::{Code, Problem, Problems, quoted};
use oracle_schema::model::{Number, Span};
use oracle_syntax::names;
use oracle_syntax::{Entry, Kind, Tree};

/// A line that is added at the end of the file lands in its last table.
const HOMES: [(&[&str], &str); 3] = [
    (
        &["content", "proto", "proto_include", "rust", "assets", "baseline", "group", "wire", "pooled"],
        "this key is the whole project's: move it above the first `[…]` heading",
    ),
    (
        &["message", "files", "sheets", "key", "index", "single", "body", "constants"],
        "this key is a table's: move it below that table's `[tables.NAME]` heading",
    ),
    (
        &["sheet", "into", "decimal", "encoding", "creates"],
        "this key is one sheet's: write it beside the file, as in `sheets = [{ file = \"a.csv\", decimal = \".\" }]`",
    ),
];

/// Text with its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub value: String,
    pub span: Span,
}

pub(super) struct Section<'a> {
    entries: &'a [Entry<'static>],
    /// False if something else stands where the table should, which is reported.
    is_table: bool,
    known: Vec<&'static str>,
    pub problems: &'a mut Problems,
}

impl<'a> Section<'a> {
    /// Reads `tree` with `read`, then reports the keys that it never asked for.
    pub fn read<T>(tree: &Tree<'static>, problems: &mut Problems, read: impl FnOnce(&mut Section) -> T) -> T {
        let mut section =
            Section { entries: table(tree, problems), is_table: tree.entries().is_some(), known: Vec::new(), problems };
        let value = read(&mut section);
        for entry in section.entries.iter().filter(|entry| !section.known.contains(&&*entry.key)) {
            let problem = Problem::new(Code::Config, entry.span, format!("unknown key {}", quoted(&entry.key)));
            let home = HOMES.iter().find(|(keys, _)| keys.contains(&&*entry.key)).map(|(_, help)| (*help).into());
            let help = home.or_else(|| names::advice(&entry.key, section.known.iter().copied()));
            section.problems.push(problem.maybe_help(help));
        }
        value
    }

    pub fn get(&mut self, key: &'static str) -> Option<&'a Tree<'static>> {
        if !self.known.contains(&key) {
            self.known.push(key);
        }
        self.entries.iter().find(|entry| entry.key == key).map(|entry| &entry.value)
    }

    /// Whether a key is missing, and no other error will say so: a misspelt one is reported as unknown.
    pub fn lacks(&self, key: &str) -> bool {
        self.is_table && self.entries.iter().all(|entry| names::nearest(&entry.key, [key]).is_none())
    }

    pub fn text(&mut self, key: &'static str) -> Option<Text> {
        text(self.get(key)?, self.problems)
    }

    /// A list of texts, or one alone.
    pub fn texts(&mut self, key: &'static str) -> Option<Vec<Text>> {
        Some(self.get(key)?.elements().iter().filter_map(|element| text(element, self.problems)).collect())
    }

    pub fn flag(&mut self, key: &'static str) -> Option<bool> {
        self.plain(key, "`true` or `false`", |text| text.parse().ok())
    }

    pub fn number(&mut self, key: &'static str) -> Option<Number> {
        self.plain(key, "a number", Number::parse)
    }

    pub fn table(&mut self, key: &'static str) -> &'a [Entry<'static>] {
        self.get(key).map_or(&[], |tree| table(tree, self.problems))
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.problems.push(Problem::new(Code::Config, span, message));
    }

    fn plain<T>(&mut self, key: &'static str, what: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let tree = self.get(key)?;
        let value = if let Kind::Plain(text) = &tree.kind { parse(text) } else { None };
        value.or_else(|| expected(what, tree, self.problems))
    }
}

pub(super) fn text(tree: &Tree, problems: &mut Problems) -> Option<Text> {
    match &tree.kind {
        Kind::Quoted(text) => Some(Text { value: text.to_string(), span: tree.span }),
        _ => expected("text in quotes", tree, problems),
    }
}

pub(super) fn table<'a>(tree: &'a Tree<'static>, problems: &mut Problems) -> &'a [Entry<'static>] {
    tree.entries().or_else(|| expected("a table", tree, problems)).unwrap_or_default()
}

/// A table's values by dotted path, so that `a.b = 1` and `"a.b" = 1` are the same.
pub(super) fn flattened<'a>(entries: &'a [Entry<'static>]) -> Vec<(Text, &'a Tree<'static>)> {
    let paths = entries.iter().flat_map(|entry| match &entry.value.kind {
        Kind::Map(inner) => {
            let prefixed =
                |(path, value): (Text, _)| (Text { value: format!("{}.{}", entry.key, path.value), ..path }, value);
            flattened(inner).into_iter().map(prefixed).collect()
        }
        _ => vec![(Text { value: entry.key.to_string(), span: entry.span }, &entry.value)],
    });
    paths.collect()
}

pub(super) fn expected<T>(what: &str, found: &Tree, problems: &mut Problems) -> Option<T> {
    problems.push(Problem::new(Code::Config, found.span, format!("expected {what}, found {}", found.describe())));
    None
}
