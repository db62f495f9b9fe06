//! gettext's PO files. ferrocat-po reads each message. It keeps no places and not every comment, so the file is first cut
//! into its entries here.

use crate::problem::{Code, Problem};
use oracle_schema::model::Span;
use std::ops::Range;

#[derive(Default)]
pub struct Entry<'a> {
    /// From its first comment to the end of its last line.
    pub range: Range<usize>,
    /// The lines before the message.
    pub comments: &'a str,
    /// None for the header, and for comments that no message follows.
    pub message: Option<Message>,
    /// The lines of these two keywords.
    pub msgid: Range<usize>,
    pub msgstr: Range<usize>,
}

pub struct Message {
    pub context: Option<String>,
    pub source: String,
    /// Of a message with plurals, the first form.
    pub text: String,
    pub has_plurals: bool,
    pub is_obsolete: bool,
}

impl<'a> Entry<'a> {
    /// The comments that start with `mark`, such as `#:`, each without it.
    pub fn marked(&self, mark: &str) -> impl Iterator<Item = &'a str> {
        self.comments.lines().filter_map(move |line| Some(line.trim().strip_prefix(mark)?.trim()))
    }

    pub fn flags(&self) -> impl Iterator<Item = &'a str> {
        self.marked("#,").flat_map(|line| line.split(',')).map(str::trim).filter(|flag| !flag.is_empty())
    }

    pub fn is_fuzzy(&self) -> bool {
        self.flags().any(|flag| flag == "fuzzy")
    }

    /// The source text that a fuzzy translation was made for.
    pub fn previous_source(&self) -> Option<String> {
        let lines: Vec<_> = self.marked("#|").chain(self.marked("#~|")).collect();
        Some(ferrocat_po::parse_po(&lines.join("\n")).ok()?.items.pop()?.msgid)
    }
}

pub fn parse(file: u32, text: &str) -> Result<Vec<Entry<'_>>, Problem> {
    let mut entries = cut(file, text)?;
    for entry in &mut entries {
        let start = entry.range.start + entry.comments.len();
        let wrong = |at: usize, why: &str| syntax(file, at..at, why);
        let parsed = ferrocat_po::parse_po(&text[start..entry.range.end]);
        let parsed =
            parsed.map_err(|error| wrong(start + error.position().map_or(0, |at| at.offset()), error.message()))?;
        if start < entry.range.end && (entry.msgid.is_empty() || entry.msgstr.is_empty()) {
            return Err(wrong(start, "this entry needs a `msgid` and a `msgstr`"));
        }
        entry.message = parsed.items.into_iter().next().map(|item| Message {
            context: item.msgctxt,
            source: item.msgid,
            has_plurals: item.msgid_plural.is_some(),
            text: item.msgstr.into_vec().into_iter().next().unwrap_or_default(),
            is_obsolete: item.obsolete,
        });
    }
    Ok(entries)
}

fn syntax(file: u32, at: Range<usize>, why: &str) -> Problem {
    let help =
        "an entry is `msgctxt`, `msgid` and `msgstr`, each with its text in `\"`; in a text, write a quote as `\\\"`";
    Problem::new(Code::Syntax, Span::new(file, at), format!("this is no valid PO: {why}")).help(help)
}

/// Gives each entry's places. It also refuses what the library would read as empty text, or as the later of two.
fn cut(file: u32, text: &str) -> Result<Vec<Entry<'_>>, Problem> {
    let (mut entries, mut keyword, mut end) = (Vec::<Entry>::new(), "", 0);
    for whole in text.split_inclusive('\n') {
        let line = end..end + whole.trim_end().len();
        end += whole.len();
        let content = whole.trim().strip_prefix("#~").filter(|rest| !rest.starts_with('|')).unwrap_or(whole).trim();
        if content.is_empty() {
            continue;
        }
        let word =
            if content.starts_with('#') { "#" } else { content.split(['"', ' ', '\t', '[']).next().unwrap_or("") };
        if entries.is_empty() || keyword == "msgstr" && matches!(word, "#" | "msgctxt" | "msgid") {
            entries.push(Entry { range: line.clone(), ..Entry::default() });
            keyword = "#";
        }
        let is_in_order = match word {
            "#" | "msgctxt" => keyword == "#",
            "msgid" => matches!(keyword, "#" | "msgctxt"),
            "msgid_plural" => keyword == "msgid",
            "msgstr" => keyword.starts_with("msgid") || keyword == "msgstr" && content.starts_with("msgstr["),
            "" => keyword != "#",
            _ => return Err(syntax(file, line, "this line starts with no keyword")),
        };
        if !is_in_order {
            return Err(syntax(file, line, "this line is out of place"));
        }
        let quoted = content[word.len()..].trim_start_matches(|letter: char| matches!(letter, '[' | ']' | '0'..='9'));
        if word != "#" && !is_one_string(quoted.trim_start()) {
            return Err(syntax(file, line, "this text is not enclosed in quotes"));
        }
        if word != "#" && has_escaped_bytes(quoted) {
            let problem =
                Problem::new(Code::Encoding, Span::new(file, line), "this text has its letters as escaped bytes");
            return Err(problem.help("save it as plain UTF-8, as `msgcat --no-escape` does"));
        }
        let Some(entry) = entries.last_mut() else { continue };
        (keyword, entry.range.end) = (if word.is_empty() { keyword } else { word }, line.end);
        match (keyword, word) {
            ("#", _) => entry.comments = &text[entry.range.clone()],
            ("msgid", "msgid") => entry.msgid = line,
            ("msgid", _) => entry.msgid.end = line.end,
            ("msgstr", _) if entry.msgstr.is_empty() => entry.msgstr = line,
            ("msgstr", _) => entry.msgstr.end = line.end,
            _ => {}
        }
    }
    Ok(entries)
}

/// The library would take each byte of `\303\204` for a letter.
fn has_escaped_bytes(text: &str) -> bool {
    let is_high = |rest: &str| matches!(rest.as_bytes(), [b'2' | b'3', b'0'..=b'7', b'0'..=b'7', ..] | [b'x', b'8' | b'9' | b'a'..=b'f' | b'A'..=b'F', ..]);
    text.contains('\\') && text.split("\\\\").any(|part| part.split('\\').skip(1).any(is_high))
}

fn is_one_string(text: &str) -> bool {
    let inside = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.is_some_and(|inside| (inside.len() - inside.trim_end_matches('\\').len()).is_multiple_of(2))
}

/// Appends the lines of a keyword and its text, each after `mark`.
pub fn write(out: &mut String, mark: &str, keyword: &str, text: &str) {
    let quoted = |text: &str| format!("\"{}\"\n", ferrocat_po::escape_string(text).replace('\0', "\\000"));
    let has_lines = text.trim_end_matches('\n').contains('\n');
    out.extend([mark, keyword, " ", &quoted(if has_lines { "" } else { text })]);
    for line in text.split_inclusive('\n').filter(|_| has_lines) {
        out.extend([mark, &quoted(line)]);
    }
}
