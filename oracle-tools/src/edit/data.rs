//! A file's values as they are edited, and their text as YAML or JSON.

use oracle_core::check::LIST_OPERATORS;
use oracle_syntax::{Kind, Tree};
use std::fmt::Write;

/// A mapping or a list of them that is wider than this gets a line for each member.
const MAX_INLINE_WIDTH: usize = 80;

#[derive(Clone, Debug, Default)]
pub(crate) enum Data {
    #[default]
    Null,
    /// A number, a bool or a word, to be written as it is.
    Plain(String),
    Text(String),
    List(Vec<Data>),
    Map(Vec<(String, Data)>),
}

/// Quotes make no difference, since the schema decides a scalar's type.
impl PartialEq for Data {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Map(a), Self::Map(b)) => {
                // A key that overrides one from `<<` changes their order, which means nothing.
                a.len() == b.len() && a.iter().zip(b).all(|(x, y)| if x.0 == y.0 { x.1 == y.1 } else { b.contains(x) })
            }
            _ => self.text().is_some() && self.text() == other.text(),
        }
    }
}

impl From<&Tree<'_>> for Data {
    fn from(tree: &Tree) -> Self {
        let is_word = |text: &str| text.chars().all(|letter| letter.is_ascii_alphanumeric() || "+-._".contains(letter));
        match &tree.kind {
            Kind::Null | Kind::CommentedColor => Self::Null,
            Kind::Plain(text) if is_word(text) => Self::Plain(text.to_string()),
            Kind::Plain(text) | Kind::Quoted(text) => Self::Text(text.to_string()),
            Kind::List(elements) => Self::List(elements.iter().map(Self::from).collect()),
            Kind::Map(entries) => {
                let mut seen = foldhash::HashSet::default();
                let entries = entries.iter().filter(|entry| seen.insert(&entry.key) || !entry.merged);
                Self::Map(entries.map(|entry| (entry.key.to_string(), Self::from(&entry.value))).collect())
            }
        }
    }
}

impl From<serde_json::Value> for Data {
    fn from(json: serde_json::Value) -> Self {
        use serde_json::Value;
        match json {
            Value::Null => Self::Null,
            Value::Bool(_) | Value::Number(_) => Self::Plain(json.to_string()),
            Value::String(text) => Self::Text(text),
            Value::Array(elements) => Self::List(elements.into_iter().map(Self::from).collect()),
            Value::Object(entries) => Self::Map(entries.into_iter().map(|(key, one)| (key, one.into())).collect()),
        }
    }
}

impl Data {
    pub fn text(&self) -> Option<&str> {
        if let Self::Plain(text) | Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn find(&self, is_key: impl Fn(&str) -> bool) -> Option<&Self> {
        let Self::Map(entries) = self else { return None };
        entries.iter().find(|(key, _)| is_key(key)).map(|(_, value)| value)
    }

    pub fn is_empty_map(&self) -> bool {
        matches!(self, Self::Map(entries) if entries.is_empty())
    }

    /// Returns the entries of a mapping. Any other value is first replaced by an empty mapping.
    pub fn entries(&mut self) -> &mut Vec<(String, Self)> {
        if !matches!(self, Self::Map(_)) {
            *self = Self::Map(Vec::new());
        }
        let Self::Map(entries) = self else { unreachable!() };
        entries
    }

    /// Whether this is a list that is written as changes to the inherited one.
    pub fn is_list_operators(&self) -> bool {
        let Self::Map(entries) = self else { return false };
        !entries.is_empty() && entries.iter().all(|(key, _)| LIST_OPERATORS.contains(&key.as_str()))
    }

    /// Replaces what [`elements`](Self::elements) gives. If nothing is then left to say, this becomes null.
    pub fn set_elements(&mut self, elements: Vec<Self>) {
        if !elements.is_empty() {
            *self.elements() = elements;
        } else if self.is_list_operators() && self.find(|key| key != "$add").is_some() {
            self.entries().retain(|(key, _)| key != "$add");
        } else {
            *self = Self::Null;
        }
    }

    /// The elements that a list writes itself: null has none, one value is a list of one, and
    /// operators have those under `$add`.
    pub fn elements(&mut self) -> &mut Vec<Self> {
        if self.is_list_operators() {
            return self.slot("$add", |key| key == "$add").elements();
        }
        *self = match std::mem::take(self) {
            Self::Null => Self::List(Vec::new()),
            list @ Self::List(_) => list,
            one => Self::List(vec![one]),
        };
        let Self::List(elements) = self else { unreachable!() };
        elements
    }

    /// The value under the key that `is_key` takes, or else a new null under `name`.
    pub fn slot(&mut self, name: &str, is_key: impl Fn(&str) -> bool) -> &mut Self {
        let entries = self.entries();
        let position = entries.iter().position(|(key, _)| is_key(key)).unwrap_or_else(|| {
            entries.push((name.to_owned(), Self::Null));
            entries.len() - 1
        });
        &mut entries[position].1
    }

    /// `path` has the position of an entry or an element at each level.
    pub fn at(&mut self, path: &[usize]) -> Option<&mut Self> {
        let Some((step, rest)) = path.split_first() else { return Some(self) };
        match self {
            Self::List(elements) => elements.get_mut(*step)?.at(rest),
            Self::Map(entries) => entries.get_mut(*step)?.1.at(rest),
            _ => None,
        }
    }

    /// YAML on one line.
    pub fn inline(&self) -> String {
        match self {
            Self::Null => "null".to_owned(),
            Self::Plain(text) => text.clone(),
            Self::Text(text) => scalar(text),
            Self::List(elements) => format!("[{}]", elements.iter().map(Self::inline).collect::<Vec<_>>().join(", ")),
            Self::Map(entries) if entries.is_empty() => "{}".to_owned(),
            Self::Map(entries) => {
                let entries = entries.iter().map(|(key, value)| format!("{}: {}", scalar(key), value.inline()));
                format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
            }
        }
    }

    /// YAML that starts at `column`, and indents its later lines to it.
    pub fn block(&self, column: usize) -> String {
        let lines: Vec<_> = match self {
            Self::Map(entries) => entries.iter().map(|(key, value)| value.under(key, column)).collect(),
            Self::List(elements) => elements.iter().map(|one| format!("- {}", one.block(column + 2))).collect(),
            _ => Vec::new(),
        };
        if lines.is_empty() { self.inline() } else { lines.join(&new_line(column)) }
    }

    /// The entry of a block mapping, whose keys are at `column`.
    pub fn under(&self, key: &str, column: usize) -> String {
        format!("{}:{}", scalar(key), self.below_key(column).unwrap_or_else(|| format!(" {}", self.inline())))
    }

    /// The lines below a key at `column`, for a value that does not go on the key's own.
    pub(super) fn below_key(&self, column: usize) -> Option<String> {
        let is_block = match self {
            Self::Map(_) => self.inline().len() > MAX_INLINE_WIDTH,
            Self::List(elements) => elements.iter().any(|one| matches!(one, Self::Map(_))),
            _ => false,
        };
        is_block.then(|| new_line(column + 2) + &self.block(column + 2))
    }

    pub fn json(&self, column: usize) -> String {
        let (members, [open, close]): (Vec<_>, _) = match self {
            Self::Null | Self::Plain(_) => return self.inline(),
            Self::Text(text) => return quoted(text),
            Self::List(elements) => (elements.iter().map(|one| one.json(column + 2)).collect(), ['[', ']']),
            Self::Map(entries) => {
                let entries = entries.iter().map(|(key, one)| format!("{}: {}", quoted(key), one.json(column + 2)));
                (entries.collect(), ['{', '}'])
            }
        };
        let (inner, outer) = (new_line(column + 2), new_line(column));
        match members.is_empty() {
            true => format!("{open}{close}"),
            false => format!("{open}{inner}{}{outer}{close}", members.join(&format!(",{inner}"))),
        }
    }
}

pub(super) fn new_line(column: usize) -> String {
    format!("\n{:column$}", "")
}

/// Writes a text as a YAML scalar. It is quoted unless every YAML parser would read it as this
/// text.
fn scalar(text: &str) -> String {
    const WORDS: [&str; 9] = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];
    let is_bare = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && !text.ends_with(' ')
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || " _-./()".contains(letter))
        && !WORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_bare || ["$add", "$mul", "$patch", "$remove"].contains(&text) { text.to_owned() } else { quoted(text) }
}

/// Quotes a text for both YAML and JSON. The result is one line, so it cannot end a page's
/// frontmatter.
pub(crate) fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        let is_invisible =
            matches!(letter, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}');
        match letter {
            '"' | '\\' => quoted.extend(['\\', letter]),
            '\n' => quoted.push_str("\\n"),
            _ if is_invisible || letter.is_control() => _ = write!(quoted, "\\u{:04X}", u32::from(letter)),
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}
